import FreeCell.Checker.Check
import FreeCell.File.Board

/-!
Reads a certificate, and refuses one whose games, layers or states are not as the format demands. The theorem needs none
of that, since it holds for whatever is read.
-/

namespace FreeCell

def readSet (word : String) : Option CardSet :=
  if word.isEmpty then none else word.foldl (init := some 0) fun set digit =>
    if digit.isDigit then set.map (16 * · + (digit.toNat - '0'.toNat))
    else if digit.isHexDigit then set.map (16 * · + (digit.toLower.toNat - 'a'.toNat + 10))
    else none

def Layer.name (rules : Rules) (layer : Layer) : String :=
  " ".intercalate ([layer.stuck, rules.deck.minus layer.away].map fun set => .ofList (Nat.toDigits 16 set))

/-- The size of the deck less the depth, so a deeper layer is lower. -/
def Layer.height (layer : Layer) : Nat := layer.stuck.cards.length + layer.away.cards.length

namespace Start

variable (start : Start)

def readGame (format : Nat) (earlier : Array CardSet) (named linked : String) : Except String CardSet := do
  let named ← expect (readSet named) "expected a set of cards"
  demand (readSet linked = some start.rules.deck) "only games that link every card can be checked"
  let kin := if start.rules.build = .anySuit then Build.anySuit else .alternateColours
  demand (named.within start.rules.deck && (format = 2 || named = start.rules.deck) &&
    named.cards.all fun card => (deck.filter (kin.siblings card)).all named.has) "a game names the wrong cards"
  demand (earlier.all (·.within named) && earlier.size < 64)
      "a game forgets what one before it remembers, or is one too many"
  return named

def readLayer (first : Layer) (whole : CardSet) (stuck home : String) : Except String Layer := do
  let home ← expect ((readSet home).filter (·.within whole)) "expected a set of cards"
  let layer : Layer := ⟨← expect (readSet stuck) "expected a set of cards", whole.minus home⟩
  let hidden := start.hidden layer
  demand (layer.stuck.within first.stuck && CardSet.within (hidden &&& first.stuck) layer.stuck &&
    home.avoids (layer.stuck ||| hidden) && layer.away.within first.away && CardSet.within (home / 16) home)
    "no play leaves just these cards stuck and at home"
  demand (start.settlingCard layer).isNone "a safe card has not gone home"
  return layer

def readPlace (card : Card) : Char → Option Place
  | 'c' => some .cell
  | 'b' => some .base
  | letter => (start.parents.get card).find? (suitLetters[·.suit]! = letter) |>.map .on

/-- `bare` has the layer's other cards in their places. -/
def readState (loose : List Card) (bare : State) (letters : String) : Except String State := do
  let letters := if letters = "-" then [] else letters.toList
  demand (letters.length = loose.length) "a state does not have one place for each loose card"
  let places ← expect ((loose.zip letters).mapM fun (card, letter) =>
    ((start.readPlace card letter).filter (start.rules.canLie card)).map (card, ·)) "a card of a state cannot lie there"
  let state := places.foldl (fun state (card, place) => state.put card place.code) bare
  let hasOwnParent : Card × Place → Bool
    | (_, .on parent) => state.get parent ≤ Place.base.code && deck.countP (state.get · = parent.code) = 1
    | _ => true
  let sight := state.sight
  demand (sight.cells ≤ start.rules.cells && sight.bases ≤ start.rules.columns && places.all hasOwnParent)
    "a state is not possible"
  return state

def readClaim (games : Array CardSet) (layer : Layer) (lines : List (List String)) : Except String Claim := do
  let loose := (start.loose layer).cards
  let bare := State.of fun card => if layer.away.has card then start.table card else .home
  let mut states := games.map (·, ([] : List State))
  for line in lines do
    let [game, letters] := line | throw "expected a state, a layer or the end"
    let game ← expect (game.toNat?.filter (· < games.size)) "the game of a state is not listed"
    let state ← start.readState loose bare letters
    states := states.modify game fun (named, others) => (named, state :: others)
  return .living (states.toList.filter (!·.2.isEmpty))

def readCertificate (format : Nat) (lines : List (List String)) : Except String Certificate := do
  let (gameLines, lines) := lines.span (·.head? = some "game")
  let games ← gameLines.foldlM (init := #[]) fun earlier line => do
    let [_, named, linked] := line | throw "expected two sets of cards after \"game\""
    return earlier.push (← start.readGame format earlier named linked)
  let (first, whole) := (start.firstLayer, start.rules.deck)
  let mut deepestFirst : List (Layer × Claim) := []
  let mut listed : Std.HashSet Layer := {}
  for paragraph in lines.splitBy fun _ next => next.length < 3 do
    let [kind, stuck, home] :: states := paragraph | throw "expected a layer"
    let located {α : Type} (read : Except String α) := read.mapError (s!"in layer {stuck.quote} {home.quote}, " ++ ·)
    let layer ← located (start.readLayer first whole stuck home)
    located <| demand (!listed.contains layer && deepestFirst.head?.all (layer.height ≤ ·.1.height))
      "the layer comes twice, or after a deeper one"
    let claim ← located <| match kind, states with
      | "layer", _ => start.readClaim games layer states
      | "dead", [] => if format = 2 then pure .dead else throw "format 1 has no dead layers"
      | _, _ => throw "expected a layer, or a dead one with no states"
    deepestFirst := (layer, claim) :: deepestFirst
    listed := listed.insert layer
  return ⟨← expect games.back? "no game is listed", deepestFirst⟩

end Start

def words (line : String.Slice) : List String :=
  ((line.split Char.isWhitespace).toList.filter (!·.isEmpty)).map (·.copy)

def readFile (text : String) : Except String (Rules × Position × Certificate) := do
  let lines := (((text.dropPrefix '\uFEFF').split '\n').toList.map words).filter (!·.isEmpty)
  let ["freecell-certificate", format] :: lines := lines | throw "expected the line \"freecell-certificate 1\" or 2"
  let format ← expect (format.toNat?.filter fun format => format = 1 ∨ format = 2) "the format is unknown"
  demand (lines.getLast? = some ["end"]) "the last line is not \"end\""
  let (rules, position, lines) ← readBoard lines.dropLast
  demand (position.IsProper rules) "the board has a card twice, or more cards in cells than there are cells"
  let table : Memo position.arrangement := {}
  let start ← expect (Start.of rules table.get) "the board is not possible"
  return (rules, position, ← start.readCertificate format lines)

end FreeCell
