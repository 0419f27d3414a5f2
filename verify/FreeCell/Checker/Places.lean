import FreeCell.Checker.Layer

/-! Whether a card can leave a layer from some possible arrangement, whichever that is. It is a matter of counting. -/

namespace FreeCell

/-- The siblings of each rank that have one of these suits, from the kings down. -/
def descending (suits : Nat → List Nat) : List (List Card) :=
  (List.range 13).reverse.map fun row => (suits row).map fun suit => Fin.ofNat 52 (4 * row + suit)

def alternatingGroups : List (List Card) :=
  [0, 1].flatMap fun first => [] :: descending fun row => if row % 2 = first then [0, 1] else [2, 3]

def sameSuitGroups : List (List Card) := [0, 1, 2, 3].flatMap fun suit => [] :: descending fun _ => [suit]

def anySuitGroups : List (List Card) := descending fun _ => [0, 1, 2, 3]

/-- The deck in groups of siblings. Each group comes right after its parents, so kings come after an empty one. -/
def Build.groups : Build → List (List Card)
  | .alternateColours => alternatingGroups
  | .sameSuit => sameSuitGroups
  | .anySuit => anySuitGroups

/-- Whether each `homeless` card of the groups can have one of the `parents`, a cell or a column. The first group has
`offered` parents. Those for which no parent is left are shared between cells and bases in every way, since a card in a
cell is no parent. -/
def havePlaces (rules : Rules) (homeless parents : CardSet) : List (List Card) → (offered cells columns : Nat) → Bool
  | [], _, _, _ => true
  | group :: later, offered, cells, columns =>
    let left := group.countP homeless.has - offered
    let noParents := group.countP fun card => homeless.has card && !parents.has card
    (List.range (left + 1)).any fun parked =>
      parked ≤ cells && left - parked ≤ columns && (left ≤ parked || group.any rules.startsColumn) &&
        havePlaces rules homeless parents later (group.countP parents.has - (parked - noParents)) (cells - parked)
          (columns - (left - parked))

namespace Start

variable (start : Start) (layer : Layer)

/-- Whether a card still lies at the base where it started, and is stuck or hidden. Its column has an anchor. -/
def holdsColumn (hidden : CardSet) (card : Card) : Bool :=
  start.bases.has card && (layer.stuck.has card || hidden.has card)

def findPlaces (homeless parents : CardSet) : Bool :=
  let held := deck.countP (start.holdsColumn layer (start.hidden layer))
  havePlaces start.rules homeless parents start.rules.build.groups 0 start.rules.cells (start.rules.columns - held)

def mayGoHome (card : Card) : Bool := start.findPlaces layer (start.loose layer) ((start.visible layer).without card)

def mayMove (anchor : Card) : Bool :=
  let visible := start.visible layer
  start.findPlaces layer (start.loose layer ||| .only anchor)
    (if start.rules.runsMoveWhole then visible else visible.without anchor)

end FreeCell.Start
