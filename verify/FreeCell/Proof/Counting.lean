import FreeCell.Checker.CardSet

/-! The pigeonhole principle, in the forms that the proof needs. -/

namespace FreeCell

/-- If each of some different things has a partner to itself, there are at least as many partners. -/
theorem length_le_of_partners {α β : Type} [DecidableEq β] (partners : α → β → Prop) {things : List α} {others : List β}
    (differ : things.Nodup) (each : ∀ one ∈ things, ∃ other ∈ others, partners one other)
    (own : ∀ one two other, partners one other → partners two other → one = two) :
    things.length ≤ others.length := by
  induction things generalizing others with
  | nil => simp
  | cons one rest induct =>
    obtain ⟨other, there, paired⟩ := each one (by simp)
    have fewer := induct (others := others.erase other) (List.nodup_cons.mp differ).2 fun two later => by
      obtain ⟨its, there, paired⟩ := each two (by simp [later])
      exact ⟨its, (List.mem_erase_of_ne (by grind)).mpr there, paired⟩
    have := List.length_pos_of_mem there
    grind

/-- At most `limit` cards have the property. -/
def AtMost (limit : Nat) (property : Card → Prop) : Prop :=
  ∀ cards : List Card, cards.Nodup → (∀ card ∈ cards, property card) → cards.length ≤ limit

variable {limit : Nat} {property narrower : Card → Prop}

theorem AtMost.narrow (most : AtMost limit property) (implies : ∀ card, narrower card → property card) :
    AtMost limit narrower :=
  fun cards differ all => most cards differ fun card there => implies card (all card there)

theorem AtMost.countP_le {test : Card → Bool} {cards : List Card} (most : AtMost limit property) (differ : cards.Nodup)
    (implies : ∀ card, test card → property card) : cards.countP test ≤ limit := by
  rw [List.countP_eq_length_filter]
  exact most _ (differ.filter _) (by grind)

/-- Cards that pass a test take their share of the limit. -/
theorem AtMost.besides {test : Card → Bool} {cards : List Card} (most : AtMost limit property) (differ : cards.Nodup)
    (passing : ∀ card, test card → property card) (others : ∀ card, narrower card → property card ∧ ¬ test card) :
    AtMost (limit - cards.countP test) narrower := by
  intro chosen chosenDiffer all
  have := most (chosen ++ cards.filter test) (List.nodup_append.mpr ⟨chosenDiffer, differ.filter _, by grind⟩)
      (by grind)
  simp only [List.length_append, List.countP_eq_length_filter] at *
  omega

theorem AtMost.pos {card : Card} (most : AtMost limit property) (holds : property card) : 0 < limit :=
  most [card] (by simp) (by simpa)

end FreeCell
