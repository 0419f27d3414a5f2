import FreeCell.Proof.MovesKeepAnArrangementPossible
import FreeCell.Proof.SettlingLosesNothing

/-! # Settling is made of moves -/

namespace FreeCell

variable {start : Start} {layer : Layer} {table : Arrangement} {card : Card}

/-- The card that settling takes is safe, and has nothing on it. -/
theorem InLayer.settlingCard (inside : InLayer start layer table) (found : start.settlingCard layer = some card) :
    table card ≠ .home ∧ Safe start.rules table card ∧ Bare table card := by
  have := List.find?_some found
  simp only [Memo.get_eq, Bool.and_eq_true, Bool.or_eq_true, CardSet.avoids_of, has_visible] at this
  obtain ⟨⟨⟨away, notHidden⟩, childless⟩, safe⟩ := this
  have home (other : Card) (gone : layer.away.has other = false) : table other = .home := by
    simpa [gone] using inside.away other
  refine ⟨(inside.away card).mp away, ?_, fun above lies => ?_⟩
  · rcases safe with needed | needed <;> exact ⟨_, fun other needs => home other (needed other needs)⟩
  by_cases fixed : layer.stuck.has above ∨ (start.hidden layer).has above
  · exact notHidden (hidden_iff.mpr ⟨above, fixed, inside.unmoved above fixed ▸ lies⟩)
  have builds : start.rules.build.allows above card := by have := inside.stuck above; grind [Rules.canLie]
  have := childless above builds
  have := @has_visible start layer above
  have := inside.away above
  grind

/-- Sending it home is a move, after which the game can be won if it could before. -/
theorem settling_is_made_of_moves (inside : InLayer start layer table) (found : start.settlingCard layer = some card) :
    InLayer start (layer.sentHome card) (table.put card .home) ∧
      (Winnable start.rules table → Winnable start.rules (table.put card .home)) :=
  have ⟨away, safe, bare⟩ := inside.settlingCard found
  ⟨inside.sentHome (safe.canMove inside.possible away bare), (settling_loses_nothing · inside.possible safe bare)⟩

end FreeCell
