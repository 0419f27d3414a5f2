import FreeCell.Statement

/-! An arrangement gives each card its place. It does not say which cell or column, since that never matters. -/

namespace FreeCell

inductive Place | home | cell | base | on (beneath : Card)
  deriving DecidableEq

abbrev Arrangement := Card → Place

/-- Whether a move could put a card there. A card that lies elsewhere is stuck. -/
def Rules.canLie (rules : Rules) (card : Card) : Place → Bool
  | .home | .cell => true
  | .base => rules.startsColumn card
  | .on beneath => rules.build.allows card beneath

/-- The place of a card that is put on a pile, whose lowermost card is at `bottom`. -/
def placeOn (bottom : Place) : List Card → Place
  | [] => bottom
  | top :: _ => .on top

/-- Each card of such a pile with its place. -/
def placed (bottom : Place) : List Card → List (Card × Place)
  | [] => []
  | card :: rest => (card, placeOn bottom rest) :: placed bottom rest

def Position.places (position : Position) : List (Card × Place) :=
  position.cells.map (·, .cell) ++ position.columns.flatMap (placed .base)

def Position.arrangement (position : Position) : Arrangement := fun card => (position.places.lookup card).getD .home

/-- No card is there twice, and the cells and columns are no more than the rules have. -/
def Position.IsProper (position : Position) (rules : Rules) : Prop :=
  position.cards.Nodup ∧ position.cells.length ≤ rules.cells ∧ position.columns.length ≤ rules.columns

instance (position : Position) (rules : Rules) : Decidable (position.IsProper rules) := by
  unfold Position.IsProper
  infer_instance

/-- Siblings have the same parents and children. A card counts as its own sibling. -/
def Build.siblings (build : Build) (one other : Card) : Bool :=
  one.rank == other.rank && match build with
    | .alternateColours => one.colour == other.colour
    | .sameSuit => one.suit == other.suit
    | .anySuit => true

/-- Whether `other` has to go home before `card` can. -/
def Card.waitsFor (card other : Card) : Bool := other.suit == card.suit && other.rank < card.rank

/-- A card is safe if all that it needs are home, under either the short condition or the `long` one. -/
def Build.needs (build : Build) (long : Bool) (card other : Card) : Bool :=
  card.waitsFor other || match build, long with
    | .alternateColours, false => other.colour != card.colour && other.rank < card.rank
    | .alternateColours, true => other.rank + (if other.colour = card.colour then 3 else 2) ≤ card.rank
    | .sameSuit, _ => false
    | .anySuit, _ => 2 < card.rank && other.rank < card.rank

end FreeCell
