import FreeCell.Proof.ExactGame

/-!
# A move within a layer can be undone

This checker plays every move, so its theorem does not need this. The prover and the checker of `freecell` do, when they
let a tidy state stand for its region.
-/

namespace FreeCell

variable {rules : Rules} {table : Arrangement} {card top : Card} {place : Place}

theorem BearsRun.put (run : BearsRun rules table top) (low : top.rank ≤ card.rank) (canLie : rules.canLie card place) :
    BearsRun rules (table.put card place) top := by
  induction run with | @intro top builds _ induct
  have stays (child : Card) (lies : table.put card place child = .on top) : table child = .on top := by
    have := @rank_of_allows card top rules.build
    grind [Arrangement.put, Rules.canLie]
  refine ⟨fun child lies => builds child (stays child lies), fun child lies => induct child (stays child lies) ?_⟩
  have := rank_of_allows (builds child (stays child lies))
  omega

theorem a_move_within_a_layer_can_be_undone (possible : Possible rules table) (move : CanMove rules table card place)
    (stays : place ≠ .home) (notStuck : rules.canLie card (table card)) :
    CanMove rules (table.put card place) card (table card) ∧ (table.put card place).put card (table card) = table := by
  have back : (table.put card place).put card (table card) = table := by funext; grind [Arrangement.put]
  have := move.away
  have := move.elsewhere
  refine ⟨⟨by grind [Arrangement.put], by grind [Arrangement.put], notStuck, move.run.put (Nat.le_refl _) move.canLie,
    fun limited above => ?_, by grind, back.symm ▸ possible⟩, back⟩
  have := move.single limited above
  have := @rank_of_allows card card rules.build
  have := move.canLie
  grind [Arrangement.put, Rules.canLie]

end FreeCell
