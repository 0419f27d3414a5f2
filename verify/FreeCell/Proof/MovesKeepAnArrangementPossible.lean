import FreeCell.Checker.Layer
import FreeCell.Proof.ExactGame

/-!
# Moves keep an arrangement possible

A move of the exact game has a possible result by its definition. What is left to show is that the result lies in the
layer that the checker works out.
-/

namespace FreeCell

/-- A possible arrangement of a layer. -/
structure InLayer (start : Start) (layer : Layer) (table : Arrangement) : Prop where
  possible : Possible start.rules table
  away : ∀ card, layer.away.has card ↔ table card ≠ .home
  stuck : ∀ card, layer.stuck.has card ↔ ¬ start.rules.canLie card (table card)
  unmoved : ∀ card, layer.stuck.has card ∨ (start.hidden layer).has card → table card = start.table card

variable {start : Start} {layer later : Layer} {table : Arrangement} {card : Card} {place : Place}

theorem has_hidden : (start.hidden layer).has card ↔ ∃ top, layer.stuck.has top ∧ start.beneath[top].has card := by
  simp only [Start.hidden, CardSet.has_unionOver, mem_deck, true_and]
  exact exists_congr fun top => by split <;> simp_all

/-- A card is hidden just if a stuck or hidden card started on it. -/
theorem hidden_iff : (start.hidden layer).has card ↔
    ∃ above, (layer.stuck.has above ∨ (start.hidden layer).has above) ∧ start.table above = .on card := by
  simp only [has_hidden]
  constructor
  · rintro ⟨top, stuck, under⟩
    obtain ⟨above, rfl | under, lies⟩ := (start.beneath_iff top card).mp under
    · exact ⟨above, .inl stuck, lies⟩
    · exact ⟨above, .inr ⟨top, stuck, under⟩, lies⟩
  · rintro ⟨above, stuck | ⟨top, stuck, under⟩, lies⟩
    · exact ⟨above, stuck, (start.beneath_iff _ _).mpr ⟨above, .inl rfl, lies⟩⟩
    · exact ⟨top, stuck, (start.beneath_iff _ _).mpr ⟨above, .inr under, lies⟩⟩

theorem hidden_mono (fewer : ∀ card, later.stuck.has card → layer.stuck.has card)
    (hidden : (start.hidden later).has card) : (start.hidden layer).has card :=
  has_hidden.mpr ((has_hidden.mp hidden).imp fun top both => ⟨fewer top both.1, both.2⟩)

theorem has_visible : (start.visible layer).has card ↔ layer.away.has card ∧ ¬ (start.hidden layer).has card := by
  simp [Start.visible]

theorem has_loose : (start.loose layer).has card ↔ (start.visible layer).has card ∧ ¬ layer.stuck.has card := by
  simp [Start.loose]

theorem inLayer_first (possible : Possible start.rules start.table) : InLayer start start.firstLayer start.table :=
  ⟨possible, by simp [Start.firstLayer], by simp [Start.firstLayer], fun _ _ => rfl⟩

/-- A stuck or hidden card lies on each hidden one. -/
theorem InLayer.cover (inside : InLayer start layer table) (hidden : (start.hidden layer).has card) :
    ∃ above, (layer.stuck.has above ∨ (start.hidden layer).has above) ∧ table above = .on card :=
  (hidden_iff.mp hidden).imp fun above ⟨fixed, lies⟩ => ⟨fixed, (inside.unmoved above fixed).trans lies⟩

theorem InLayer.not_hidden (inside : InLayer start layer table) (run : BearsRun start.rules table card) :
    ¬ (start.hidden layer).has card := by
  induction run with | intro builds _ induct
  intro hidden
  obtain ⟨above, stuck | hidden, lies⟩ := inside.cover hidden
  · exact (inside.stuck above).mp stuck (lies ▸ builds above lies)
  · exact induct above lies hidden

theorem InLayer.visible (inside : InLayer start layer table) (move : CanMove start.rules table card place) :
    (start.visible layer).has card :=
  has_visible.mpr ⟨(inside.away card).mpr move.away, inside.not_hidden move.run⟩

theorem InLayer.sentHome (inside : InLayer start layer table) (move : CanMove start.rules table card .home) :
    InLayer start (layer.sentHome card) (table.put card .home) where
  possible := move.room
  away other := by have := inside.away other; grind [Layer.sentHome, Arrangement.put, CardSet.has_without]
  stuck other := by
    have := inside.stuck other
    grind [Layer.sentHome, Arrangement.put, CardSet.has_without, Rules.canLie]
  unmoved other := by
    have := inside.unmoved other
    have := inside.not_hidden move.run
    have := @hidden_mono start layer (layer.sentHome card) other (by simp +contextual [Layer.sentHome])
    grind [Layer.sentHome, Arrangement.put, CardSet.has_without]

theorem InLayer.unstuck (inside : InLayer start layer table) (move : CanMove start.rules table card place)
    (stays : place ≠ .home) : InLayer start (layer.unstuck card) (table.put card place) where
  possible := move.room
  away other := by have := inside.away other; have := move.away; grind [Layer.unstuck, Arrangement.put]
  stuck other := by
    have := inside.stuck other
    have := move.canLie
    grind [Layer.unstuck, Arrangement.put, CardSet.has_without]
  unmoved other := by
    have := inside.unmoved other
    have := inside.not_hidden move.run
    have := @hidden_mono start layer (layer.unstuck card) other (by simp +contextual [Layer.unstuck])
    grind [Layer.unstuck, Arrangement.put, CardSet.has_without]

/-- The three kinds of move: home, of an anchor, and within the layer. -/
theorem InLayer.move_cases (inside : InLayer start layer table) (move : CanMove start.rules table card place) :
    place = .home ∧ card ∈ start.nextCards layer ∨ place ≠ .home ∧ card ∈ start.anchors layer ∨
      place ≠ .home ∧ (start.loose layer).has card ∧ InLayer start layer (table.put card place) := by
  have visible := inside.visible move
  by_cases home : place = .home
  · refine .inl ⟨home, List.mem_filter.mpr ⟨by simpa, ?_⟩⟩
    rw [Memo.get_eq, CardSet.avoids_of]
    exact fun other waits => by have := move.next home other waits; have := inside.away other; grind
  by_cases stuck : layer.stuck.has card
  · exact .inr (.inl ⟨home, by simp [Start.anchors, *]⟩)
  · exact .inr (.inr ⟨home, has_loose.mpr ⟨visible, stuck⟩, by
      simpa [Layer.unstuck, CardSet.without, stuck] using inside.unstuck move home⟩)

end FreeCell
