import FreeCell.Checker.Layer

/-! An arrangement in 52 bytes, its trades and its moves. -/

namespace FreeCell

@[inline] def Card.code (card : Card) : UInt8 := card.val.toUInt8

@[inline] def Place.code : Place → UInt8
  | .on beneath => beneath.code
  | .base => 52
  | .cell => 53
  | .home => 54

/-- The code of each card's place. It stands for all that trades make of it. -/
structure State where
  bytes : ByteArray
  full : bytes.size = 52
  deriving DecidableEq

instance : Hashable State := ⟨fun state => hash state.bytes⟩

@[inline] def exchange (one two card : Card) : Card := if card = one then two else if card = two then one else card

namespace State

@[inline] def get (state : State) (card : Card) : UInt8 := state.bytes[card.val]'(by simp [state.full])

@[inline] def put (state : State) (card : Card) (code : UInt8) : State :=
  ⟨state.bytes.set! card.val code, by simp [state.full]⟩

def blank : State := ⟨⟨.replicate 52 0⟩, rfl⟩

@[inline] def ofCodes (code : Card → UInt8) : State := deck.foldl (fun state card => state.put card (code card)) blank

def of (table : Arrangement) : State := ofCodes fun card => (table card).code

/-- Two cards trade places, and what lay on one then lies on the other. -/
def traded (state : State) (one two : Card) : State :=
  if one = two then state else ofCodes fun card =>
    let code := state.get (exchange one two card)
    if code = one.code then two.code else if code = two.code then one.code else code

/-- Puts the cards of each pair in the order of their places, so that most arrangements of a state are alike. -/
def sorted (state : State) (pairs : List (Card × Card)) : State :=
  pairs.foldl (fun state (high, low) => if state.get high < state.get low then state.traded high low else state) state

/-- Sorting leaves the order of siblings at bases open. These are the other orders. -/
def reordered (state : State) (pairs : List (Card × Card)) : List State :=
  pairs.filterMap fun (high, low) =>
    if state.get high = Place.base.code ∧ state.get low = Place.base.code then some (state.traded high low) else none

end State

/-- What the moves of a state depend on. -/
structure Sight where
  /-- The cards that have one on them. -/
  covered : CardSet
  cells : Nat
  bases : Nat

def State.sight (state : State) : Sight where
  covered := .unionOver deck fun card =>
    if isCard : (state.get card).toNat < 52 then .only ⟨_, isCard⟩ else 0
  cells := deck.countP (state.get · = Place.cell.code)
  bases := deck.countP (state.get · = Place.base.code)

/-- The codes of the places, other than home, to which a card that is not hidden can go. -/
def Start.destinations (start : Start) (state : State) (sight : Sight) (card : Card) : List UInt8 :=
  let isBare := !sight.covered.has card
  if isBare || start.rules.runsMoveWhole then
    let isFree (parent : Card) :=
      !sight.covered.has parent && state.get parent != Place.cell.code && state.get parent != Place.home.code
    let parents := ((start.parents.get card).filter isFree).map Card.code
    let inColumns :=
      if sight.bases < start.rules.columns && start.rules.startsColumn card then Place.base.code :: parents else parents
    let all := if isBare && sight.cells < start.rules.cells then Place.cell.code :: inColumns else inColumns
    all.filter (· != state.get card)
  else []

end FreeCell
