import FreeCell.Checker.Check
import FreeCell.Proof.DeadLayers
import FreeCell.Proof.SettlingRespectsRegions

/-!
# Covered positions lead to covered positions

A move from a covered position either stays among those of its layer, or leads to one that is already known to be lost.
-/

namespace FreeCell

variable {start : Start} {layer : Layer} {checked : Checked} {named : CardSet} {survey : Survey} {state : State}
  {table : Arrangement} {flood : Flood}

theorem lost_of_closed (covered : Arrangement → Prop) (unfinished : deck.any layer.away.has)
    (closed : ∀ table card place, InLayer start layer table → covered table → CanMove start.rules table card place →
      Winnable start.rules (table.put card place) →
      InLayer start layer (table.put card place) ∧ covered (table.put card place))
    (inside : InLayer start layer table) (isCovered : covered table) : ¬ Winnable start.rules table := by
  intro wins
  induction wins with
  | won all =>
    obtain ⟨card, -, away⟩ := List.any_eq_true.mp unfinished
    exact (inside.away card).mp away (all card)
  | move move wins induct =>
    have ⟨after, still⟩ := closed _ _ _ inside isCovered move wins
    exact induct after still

/-! ## A dead layer -/

theorem lost_of_isDead (known : AllTrue start checked) (unfinished : deck.any layer.away.has)
    (dead : start.isDead checked layer) : Listing.IsTrue start layer .dead := by
  refine fun table inside => lost_of_closed (fun _ => True) unfinished
      (fun table card place inside _ move wins => ?_) inside trivial
  have lost {next : Layer} (after : InLayer start next (table.put card place)) :
      ¬ (start.route checked 0 next).isDead :=
    fun dead => settling_respects_regions known _ _ after standsFor_of (Route.covers_of_isDead dead) wins
  simp only [Start.isDead, Bool.and_eq_true, List.all_eq_true] at dead
  obtain ⟨rfl, next⟩ | ⟨stays, anchor⟩ | ⟨-, -, after⟩ := inside.move_cases move
  · simpa [lost (inside.sentHome move), inside.mayGoHome move] using dead.1 card next
  · simpa [lost (inside.unstuck move stays), inside.mayMove move stays] using dead.2 card anchor
  · exact ⟨after, trivial⟩

/-! ## The flood -/

/-- The exits of a state are covered, and its neighbours have been reached. -/
def Visited (start : Start) (survey : Survey) (reached : Std.HashSet State) (state : State) : Prop :=
  start.exitsAreCovered survey state state.sight ∧ ∀ next ∈ start.neighbours survey state state.sight, next ∈ reached

theorem reach_all (states : List State) :
    (∀ state, state ∈ (states.foldl Flood.reach flood).reached ↔ state ∈ flood.reached ∨ state ∈ states) ∧
    ∀ state, state ∈ flood.waiting ∨ state ∈ states ∧ state ∉ flood.reached →
      state ∈ (states.foldl Flood.reach flood).waiting := by
  induction states generalizing flood with
  | nil => simp
  | cons first others induct =>
    have := @induct (flood.reach first)
    grind [Flood.reach]

theorem spread_visits {visits : Nat} {reached : Std.HashSet State}
    (ended : start.spread survey flood visits = some reached)
    (pending : ∀ state ∈ flood.reached, state ∈ flood.waiting ∨ Visited start survey flood.reached state) :
    ∀ state ∈ reached, Visited start survey reached state := by
  fun_induction Start.spread start survey flood visits with
  | case1 | case4 => simp at ended
  | case2 => simp_all
  | case3 visits before state waiting sight covered induct =>
    have ⟨grown, waits⟩ := @reach_all ⟨before, waiting⟩ (start.neighbours survey state sight)
    refine induct ended fun other there => ?_
    have := pending other
    have := waits other
    grind [Visited]

/-! ## A living layer -/

theorem lost_of_regions {states : List State} {regions : Regions} (known : AllTrue start checked)
    (unfinished : deck.any layer.away.has) (flooded : start.regions checked layer named states = some regions) :
    ShowsLoss start layer regions.named regions.covers := by
  obtain ⟨reached, ended, rfl⟩ := Option.map_eq_some_iff.mp flooded
  have visited := spread_visits ended fun state there =>
    .inl ((reach_all _).2 state (.inr ⟨by simpa using ((reach_all _).1 state).mp there, by simp⟩))
  refine fun state table inside stands covered => lost_of_closed
    (fun table => ∃ state ∈ reached, StandsFor start.rules.build (start.tradable layer named) state table) unfinished ?_
    inside ⟨_, covered, stands.sorted⟩
  rintro table card place inside ⟨state, there, names, shows⟩ move wins
  obtain ⟨exits, neighbours⟩ := visited state there
  simp only [Start.exitsAreCovered, Start.survey, Bool.and_eq_true, List.all_map, List.all_eq_true, Function.comp,
    Bool.or_eq_true] at exits
  obtain ⟨rfl, next⟩ | ⟨stays, anchor⟩ | ⟨stays, loose, after⟩ := inside.move_cases move
  · refine (settling_respects_regions known (cards := 53) _ _ (inside.sentHome move) shows.sentHome ?_ wins).elim
    refine (exits.2 card next).elim Route.covers_of_isDead fun all => ?_
    simpa [shows.uncovered (move.bare (.inl rfl))] using all _ names.new_mem_standIns
  · have own : names.new card = card := by have := names.traded card; grind [Start.anchors, has_tradable, has_loose]
    have stands : StandsFor _ (start.tradable (layer.unstuck card) named) _ (table.put card place) :=
      StandsFor.mono ⟨names, shows.put⟩ fun _ tradable => tradable_later tradable
          (by simp +contextual [Layer.unstuck]) id
    refine (settling_respects_regions known (cards := 53) _ _ (inside.unstuck move stays) stands ?_ wins).elim
    refine (exits.1 card anchor).elim Route.covers_of_isDead fun all => ?_
    have listed := shows.destinations move stays
    rw [own] at listed ⊢
    exact all _ listed
  · refine ⟨after, _, neighbours _ (List.mem_map_of_mem (List.mem_append_right _ ?_)),
      StandsFor.sorted ⟨names, shows.put⟩⟩
    refine List.mem_flatMap.mpr ⟨names.new card, ?_, List.mem_map_of_mem (shows.destinations move stays)⟩
    have := names.tradable_new (card := card)
    grind [Start.survey, CardSet.mem_cards, has_tradable]

/-! ## All the layers -/

theorem confirm_isTrue {claim : Claim} {listing : Listing} (known : AllTrue start checked)
    (unfinished : deck.any layer.away.has) (confirmed : start.confirm checked layer claim = some listing) :
    listing.IsTrue start layer := by
  cases claim <;> simp only [Start.confirm, Option.ite_none_right_eq_some, Option.some.injEq] at confirmed <;>
    obtain ⟨holds, rfl⟩ := confirmed
  · exact lost_of_isDead known unfinished holds
  · intro regions there
    obtain ⟨_, _, -, flooded⟩ := by simpa using there
    exact lost_of_regions known unfinished flooded

theorem covered_positions_are_lost {claims : List (Layer × Claim)} {all : Checked} (known : AllTrue start checked)
    (confirmed : start.confirmAll checked claims = .ok all) : AllTrue start all := by
  fun_induction Start.confirmAll start checked claims with
  | case1 => simp_all
  | case2 checked layer claim shallower unfinished listing holds induct =>
    have := confirm_isTrue known unfinished holds
    exact induct (by grind [AllTrue]) confirmed
  | case3 | case4 => simp at confirmed

end FreeCell
