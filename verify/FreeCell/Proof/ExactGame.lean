import FreeCell.Checker.Arrangement
import FreeCell.Proof.Counting

/-! The exact game: possible arrangements, their moves, and what it is to win. -/

namespace FreeCell

def Arrangement.put (table : Arrangement) (card : Card) (place : Place) : Arrangement :=
  fun other => if other = card then place else table other

structure Possible (rules : Rules) (table : Arrangement) : Prop where
  inColumn : ∀ card beneath, table card = .on beneath → table beneath ≠ .home ∧ table beneath ≠ .cell
  alone : ∀ one two beneath, table one = .on beneath → table two = .on beneath → one = two
  cells : AtMost rules.cells (table · = .cell)
  bases : AtMost rules.columns (table · = .base)

def Bare (table : Arrangement) (card : Card) : Prop := ∀ other, table other ≠ .on card

/-- All the cards above this one lie on parents. -/
inductive BearsRun (rules : Rules) (table : Arrangement) : Card → Prop
  | intro {card : Card} : (∀ child, table child = .on card → rules.build.allows child card) →
    (∀ child, table child = .on card → BearsRun rules table child) → BearsRun rules table card

/-- A card can go to another place. There is room for it just if the result is possible. -/
structure CanMove (rules : Rules) (table : Arrangement) (card : Card) (place : Place) : Prop where
  away : table card ≠ .home
  elsewhere : table card ≠ place
  canLie : rules.canLie card place
  run : BearsRun rules table card
  single : rules.runsMoveWhole = false → Bare table card
  next : place = .home → ∀ other, card.waitsFor other → table other = .home
  room : Possible rules (table.put card place)

inductive Winnable (rules : Rules) : Arrangement → Prop
  | won {table : Arrangement} : (∀ card, table card = .home) → Winnable rules table
  | move {table : Arrangement} {card : Card} {place : Place} :
    CanMove rules table card place → Winnable rules (table.put card place) → Winnable rules table

variable {rules : Rules} {table : Arrangement} {card parent : Card} {place : Place}

theorem rank_of_allows {build : Build} (allowed : build.allows card parent) : card.rank + 1 = parent.rank := by
  simp_all [Build.allows]

theorem Bare.bearsRun (bare : Bare table card) : BearsRun rules table card :=
  ⟨fun child lies => (bare child lies).elim, fun child lies => (bare child lies).elim⟩

theorem CanMove.bare (move : CanMove rules table card place) (leaves : place = .home ∨ place = .cell) :
    Bare table card := by
  intro other lies
  have := move.room.inColumn other card
  obtain ⟨builds, -⟩ := move.run
  have := rank_of_allows (builds other lies)
  grind [Arrangement.put]

end FreeCell
