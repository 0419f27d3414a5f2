import FreeCell.Checker.Coverage
import FreeCell.Proof.AnEarlierGameAllowsAllThatALaterOneDoes
import FreeCell.Proof.SettlingIsMadeOfMoves

/-!
# Settling respects regions

When a card goes home that could have traded places, the choice decides where its sibling is left. The checker tries
every choice, so it is enough that one of them stands for the real result.
-/

namespace FreeCell

/-- Whatever passes the test is lost, in the game that names these cards. -/
def ShowsLoss (start : Start) (layer : Layer) (named : CardSet) (test : State → Bool) : Prop :=
  ∀ state table, InLayer start layer table → StandsFor start.rules.build (start.tradable layer named) state table →
    test state → ¬ Winnable start.rules table

def Listing.IsTrue (start : Start) (layer : Layer) : Listing → Prop
  | .dead => ∀ table, InLayer start layer table → ¬ Winnable start.rules table
  | .living games => ∀ regions ∈ games, ShowsLoss start layer regions.named regions.covers

def AllTrue (start : Start) (checked : Checked) : Prop :=
  ∀ (layer : Layer) (listing : Listing), checked[layer]? = some listing → listing.IsTrue start layer

variable {start : Start} {layer later : Layer} {checked : Checked} {named : CardSet} {state : State}
  {table : Arrangement}
  {card : Card}

theorem has_tradable : (start.tradable layer named).has card ↔ (start.loose layer).has card ∧ ¬ named.has card := by
  simp [Start.tradable]

/-- A loose card stays loose until it goes home. -/
theorem tradable_later (tradable : (start.tradable layer named).has card)
    (fewer : ∀ card, later.stuck.has card → layer.stuck.has card) (away : layer.away.has card → later.away.has card) :
    (start.tradable later named).has card := by
  have := @hidden_mono start layer later card fewer
  grind [has_tradable, has_loose, has_visible]

theorem Shows.sentHome {names : Renaming start.rules.build (start.tradable layer named)}
    (shows : Shows state names.new table) :
    StandsFor start.rules.build (start.tradable (layer.sentHome card) named) (state.sentHome card (names.new card))
      (table.put card .home) := by
  let traded := names.andTrade (names.new_mem_standIns (card := card))
  have own : traded.new card = card := by simp only [traded, Renaming.andTrade]; grind [exchange]
  have shown := Shows.put (names := traded) (card := card) (place := .home) shows.traded
  rw [own] at shown
  refine ⟨{ traded with traded := fun other moved => ?_ }, shown⟩
  exact tradable_later (traded.traded other moved) (by simp +contextual [Layer.sentHome])
    (by grind [Layer.sentHome, CardSet.has_without])

theorem Route.covers_of_isDead {route : Route} (dead : route.isDead) : route.covers state := by
  cases route <;> simp_all [Route.isDead, Route.covers]

theorem settling_respects_regions (known : AllTrue start checked) {cards : Nat} :
    ShowsLoss start layer named fun state => (start.route checked named layer cards).covers state := by
  induction cards generalizing layer with
  | zero => simp [ShowsLoss, Start.route, Route.covers]
  | succ cards induct =>
    intro state table inside stands covered
    simp only [Start.route] at covered
    split at covered
    next card found =>
      have ⟨after, stillWins⟩ := settling_is_made_of_moves inside found
      obtain ⟨names, shows⟩ := stands
      refine mt stillWins (induct _ _ after shows.sentHome ?_)
      split at covered
      next dead => exact Route.covers_of_isDead dead
      next => exact List.all_eq_true.mp covered _ names.new_mem_standIns
    next =>
      split at covered
      next listed => exact known _ _ listed table inside
      next games listed =>
        obtain ⟨regions, there, covered⟩ := List.any_eq_true.mp covered
        have ⟨there, earlier⟩ := List.mem_filter.mp there
        refine known _ _ listed regions there state table inside (stands.mono fun card => ?_) covered
        have := @CardSet.within_has _ _ card earlier
        grind [has_tradable]
      next => simp [Route.covers] at covered

end FreeCell
