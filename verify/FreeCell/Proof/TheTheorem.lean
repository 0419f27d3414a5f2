import FreeCell.Proof.CoveredPositionsLeadToCoveredPositions
import FreeCell.Proof.ExactGameHasEveryRealMove

/-! # The theorem -/

namespace FreeCell

/-- If the checker finds no flaw in a certificate, no play wins its position. -/
theorem unsolvable_of_no_flaw (rules : Rules) (position : Position) (certificate : Certificate)
    (holds : flaw rules position certificate = none) : Unsolvable rules position := by
  unfold flaw at holds
  dsimp only at holds
  split at holds <;> try contradiction
  next start made =>
  split at holds <;> try contradiction
  next proper =>
  split at holds <;> try contradiction
  next checked confirmed =>
  split at holds <;> try contradiction
  next covered =>
  have ⟨sameRules, sameTable⟩ : start.rules = rules ∧ start.table = position.arrangement := by
    obtain ⟨_, same⟩ := Option.dite_none_right_eq_some.mp made
    exact Option.some.inj same ▸ ⟨rfl, funext (Memo.get_eq _)⟩
  subst sameRules
  have known := covered_positions_are_lost (by simp [AllTrue]) confirmed
  have lost := settling_respects_regions known _ _ (inLayer_first (sameTable ▸ proper.possible)) standsFor_of covered
  exact fun moves => Bool.eq_false_iff.mpr fun won => lost (sameTable ▸ exact_game_has_every_real_move proper won)

end FreeCell
