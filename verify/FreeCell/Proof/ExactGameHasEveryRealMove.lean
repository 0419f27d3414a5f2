import FreeCell.Proof.ExactGame

/-!
# The exact game has every real move

The arrangement of a position is possible, and a real move changes the place of one card at most.
-/

namespace FreeCell

open List

variable {rules : Rules} {position rest next : Position} {card beneath : Card} {place bottom : Place}
  {pile hand : List Card}

/-! ## Piles -/

theorem placeOn_ne_home : placeOn .base pile ≠ .home := by
  cases pile <;> simp [placeOn]

theorem mem_of_placeOn (lies : placeOn .base pile = .on beneath) : beneath ∈ pile := by
  cases pile <;> simp_all [placeOn]

@[simp] theorem map_fst_placed : (placed bottom pile).map (·.1) = pile := by
  induction pile <;> simp_all [placed]

theorem placed_append : placed bottom (hand ++ pile) = placed (placeOn bottom pile) hand ++ placed bottom pile := by
  induction hand with
  | nil => rfl
  | cons card others induct => cases others <;> simp_all [placed, placeOn]

theorem mem_of_placed (there : (card, place) ∈ placed bottom pile) : card ∈ pile := by
  induction pile <;> grind [placed]

theorem placed_cases (there : (card, place) ∈ placed bottom pile) :
    place = bottom ∨ ∃ beneath ∈ pile, place = .on beneath := by
  induction pile with
  | nil => simp [placed] at there
  | cons top others induct => cases others <;> grind [placed, placeOn]

theorem placed_of_mem (there : card ∈ pile) : ∃ place, (card, place) ∈ placed bottom pile := by
  induction pile <;> grind [placed]

theorem allows_of_isRun (run : isRun rules pile) (there : (card, .on beneath) ∈ placed bottom pile)
    (above : bottom ≠ .on beneath) : rules.build.allows card beneath := by
  induction pile with
  | nil => simp [placed] at there
  | cons top others induct => cases others <;> grind [placed, placeOn, isRun]

def Place.beneath? : Place → Option Card
  | .on beneath => some beneath
  | _ => none

theorem covered_placed : (placed .base pile).filterMap (·.2.beneath?) = pile.tail := by
  induction pile with
  | nil => rfl
  | cons top others induct => cases others <;> simp_all [placed, placeOn, Place.beneath?]

theorem bases_placed : (placed .base pile).countP (·.2 = .base) ≤ 1 := by
  induction pile with
  | nil => simp [placed]
  | cons top others induct => cases others <;> simp_all [placed, placeOn]

/-! ## The arrangement of a position -/

theorem map_fst_places : position.places.map (·.1) = position.cards := by
  simp [Position.places, Position.cards, map_flatMap, Function.comp_def]

theorem mem_cards_of_places (there : (card, place) ∈ position.places) : card ∈ position.cards :=
  map_fst_places ▸ mem_map.mpr ⟨_, there, rfl⟩

theorem mem_places : (card, place) ∈ position.places ↔
    card ∈ position.cells ∧ place = .cell ∨ ∃ column ∈ position.columns, (card, place) ∈ placed .base column := by
  simp only [Position.places, mem_append, mem_map, mem_flatMap]
  grind

theorem arrangement_of_mem (differ : position.cards.Nodup) (there : (card, place) ∈ position.places) :
    position.arrangement card = place := by
  rw [← map_fst_places] at differ
  unfold Position.arrangement
  generalize position.places = places at *
  induction places with
  | nil => simp at there
  | cons first others induct =>
    obtain ⟨one, its⟩ := first
    have : (card, place) ∈ others → card ∈ others.map (·.1) := fun there => mem_map.mpr ⟨_, there, rfl⟩
    simp only [map_cons, nodup_cons] at differ
    grind

theorem mem_of_arrangement (lies : position.arrangement card = place) (away : place ≠ .home) :
    (card, place) ∈ position.places := by
  unfold Position.arrangement at lies
  generalize position.places = places at *
  induction places with
  | nil => simp_all
  | cons first others induct => obtain ⟨one, its⟩ := first; grind

theorem arrangement_home (absent : card ∉ position.cards) : position.arrangement card = .home :=
  Classical.byContradiction fun away => absent (mem_cards_of_places (mem_of_arrangement rfl away))

theorem beneath_in_column (there : (card, .on beneath) ∈ position.places) :
    ∃ place, (beneath, place) ∈ position.places ∧ place ≠ .home ∧ place ≠ .cell := by
  obtain ⟨column, listed, there⟩ := (mem_places.mp there).resolve_left (by simp)
  obtain ⟨place, lies⟩ := placed_of_mem (bottom := .base) (show beneath ∈ column by simpa using placed_cases there)
  exact ⟨place, mem_places.mpr (.inr ⟨column, listed, lies⟩), by have := placed_cases lies; grind⟩

theorem covered_differ (differ : position.cards.Nodup) : (position.places.filterMap (·.2.beneath?)).Nodup := by
  refine Nodup.sublist (Sublist.append ?_ ?_ |> (filterMap_append ▸ ·)) differ
  · induction position.cells <;> simp_all [Place.beneath?]
  · induction position.columns with
    | nil => simp
    | cons column others induct => simpa [covered_placed] using (tail_sublist column).append induct

theorem atMost_of_countP {limit : Nat} (away : place ≠ .home) (count : position.places.countP (·.2 = place) ≤ limit) :
    AtMost limit (position.arrangement · = place) := by
  intro cards differ all
  refine Nat.le_trans (length_le_of_partners (· = ·.1) differ ?_ (by grind)) (countP_eq_length_filter ▸ count)
  exact fun card there => ⟨(card, place), by simpa using mem_of_arrangement (all card there) away, rfl⟩

theorem Position.IsProper.possible (proper : position.IsProper rules) : Possible rules position.arrangement where
  inColumn card beneath lies := by
    obtain ⟨place, there, inColumn⟩ := beneath_in_column (mem_of_arrangement lies (by simp))
    rwa [arrangement_of_mem proper.1 there]
  alone one two beneath first second := by
    have first := mem_of_arrangement first (by simp)
    have second := mem_of_arrangement second (by simp)
    have differ := pairwise_filterMap.mp (covered_differ proper.1)
    generalize position.places = places at *
    induction places with
    | nil => simp at first
    | cons entry others induct =>
      have ⟨own, later⟩ := pairwise_cons.mp differ
      rcases mem_cons.mp first with rfl | first <;> rcases mem_cons.mp second with same | second
      · simp_all
      · exact (own _ second _ rfl _ rfl rfl).elim
      · exact (own _ first _ (same ▸ rfl) _ rfl rfl).elim
      · exact induct first second later
  cells := atMost_of_countP (by simp) <| by
    have none : (position.columns.flatMap (placed .base)).countP (·.2 = .cell) = 0 := by
      simp only [countP_eq_zero, mem_flatMap]
      rintro ⟨card, place⟩ ⟨column, -, there⟩
      have := placed_cases there
      grind
    simpa [Position.places, none, Function.comp_def] using proper.2.1
  bases := atMost_of_countP (by simp) <| by
    have few : (position.columns.flatMap (placed .base)).countP (·.2 = .base) ≤ position.columns.length := by
      induction position.columns with
      | nil => simp
      | cons column others induct => have := @bases_placed column; grind
    simpa [Position.places, Function.comp_def] using Nat.le_trans few proper.2.2

/-! ## A move -/

/-- `position` is `rest` with the cards of `hand` in a pile at `bottom`. -/
def Holds (position rest : Position) (hand : List Card) (bottom : Place) : Prop :=
  position.places ~ placed bottom hand ++ rest.places

theorem Holds.cards (holds : Holds position rest hand bottom) : position.cards ~ hand ++ rest.cards := by
  simpa [map_fst_places] using Perm.map (·.1) holds

theorem holds_column {columns : List (List Card)} {cells : List Card} {index : Nat} (inside : index < columns.length) :
    Holds ⟨columns.set index (hand ++ pile), cells⟩ ⟨columns.set index pile, cells⟩ hand (placeOn .base pile) := by
  simp only [Holds, Position.places, set_eq_take_append_cons_drop, inside, if_true, flatMap_append, flatMap_cons,
    placed_append, perm_iff_count, count_append]
  omega

theorem holds_cell {columns : List (List Card)} {cells others : List Card} (same : cells ~ card :: others) :
    Holds ⟨columns, cells⟩ ⟨columns, others⟩ [card] .cell :=
  (same.map _).append_right _

/-- What picking up leaves, and where the hand has been. -/
structure Lifted (rules : Rules) (position rest : Position) (hand : List Card) (bottom : Place) : Prop where
  holds : Holds position rest hand bottom
  away : bottom ≠ .home
  stays : ∀ beneath, bottom = .on beneath → beneath ∈ rest.cards
  run : isRun rules hand
  single : rules.runsMoveWhole = false → hand.length ≤ 1
  cells : rest.cells.length ≤ position.cells.length
  columns : rest.columns.length = position.columns.length

theorem lifted_of_pickUp {source : Source} (picked : pickUp rules position source = some (hand, rest)) :
    ∃ bottom, Lifted rules position rest hand bottom := by
  obtain ⟨columns, cells⟩ := position
  cases source with
  | cell card =>
    obtain ⟨there, rfl, rfl⟩ := by simpa [pickUp] using picked
    exact ⟨.cell, holds_cell (perm_cons_erase there), by simp, by simp, rfl, by simp, length_erase_le, rfl⟩
  | column index count =>
    obtain ⟨column, found, ⟨run, single⟩, rfl, rfl⟩ := by simpa [pickUp, Option.bind_eq_some_iff] using picked
    obtain ⟨inside, rfl⟩ := List.getElem?_eq_some_iff.mp found
    have holds := holds_column (hand := columns[index].take count) (pile := columns[index].drop count)
        (cells := cells) inside
    rw [take_append_drop, set_getElem_self] at holds
    refine ⟨_, holds, placeOn_ne_home, fun beneath lies => ?_, run, by grind, by simp, by simp⟩
    exact mem_append_right _ (mem_flatten.mpr ⟨_, mem_set inside _, mem_of_placeOn lies⟩)

/-- What putting down a hand whose lowermost card is `card` leads to. -/
structure Landed (rules : Rules) (next rest : Position) (above : List Card) (card : Card) (place : Place) : Prop where
  holds : place ≠ .home → Holds next rest (above ++ [card]) place
  home : place = .home → next = rest ∧ above = [] ∧ ∀ other ∈ rest.cards, ¬ card.waitsFor other
  canLie : rules.canLie card place
  cells : rest.cells.length ≤ rules.cells → next.cells.length ≤ rules.cells
  columns : next.columns.length = rest.columns.length

theorem landed_of_putDown {target : Target} (put : putDown rules rest target hand = some next) :
    ∃ above card place, hand = above ++ [card] ∧ Landed rules next rest above card place := by
  obtain ⟨columns, cells⟩ := rest
  unfold putDown at put
  split at put
  · obtain ⟨lowest, rfl⟩ := by simpa using put
    exact ⟨[], _, .home, rfl, by simp, fun _ => ⟨rfl, rfl, by grind [Card.waitsFor]⟩, rfl, id, rfl⟩
  · obtain ⟨room, rfl⟩ := by simpa using put
    exact ⟨[], _, .cell, rfl, fun _ => holds_cell .rfl, by simp, rfl, fun _ => room, rfl⟩
  · obtain ⟨column, found, card, last, taken, rfl⟩ := by simpa [Option.bind_eq_some_iff] using put
    obtain ⟨inside, same⟩ := List.getElem?_eq_some_iff.mp found
    obtain ⟨above, rfl⟩ := getLast?_eq_some_iff.mp last
    have holds := holds_column (hand := above ++ [card]) (pile := column) (cells := cells) inside
    rw [show columns.set _ column = columns from same ▸ set_getElem_self _] at holds
    exact ⟨above, card, _, rfl, fun _ => holds, (placeOn_ne_home · |>.elim), by cases column <;> exact taken,
        id, by simp⟩
  · simp at put

variable {above : List Card}

theorem Holds.mem (holds : Holds position rest (above ++ [card]) bottom) {other : Card} :
    (other, place) ∈ position.places ↔
      (other, place) ∈ placed (.on card) above ∨ other = card ∧ place = bottom ∨ (other, place) ∈ rest.places := by
  simp [Perm.mem_iff holds, placed_append, placed, placeOn]

/-- Only cards of the hand lie on the hand, and each on a parent. -/
theorem Lifted.closed (lifted : Lifted rules position rest hand bottom) (differ : position.cards.Nodup)
    (lies : position.arrangement card = .on beneath) (held : beneath ∈ hand) :
    card ∈ hand ∧ rules.build.allows card beneath := by
  have apart : beneath ∉ rest.cards := fun there =>
    (nodup_append.mp (lifted.holds.cards.nodup differ)).2.2 _ held _ there rfl
  rcases mem_append.mp ((Perm.mem_iff lifted.holds).mp (mem_of_arrangement lies (by simp))) with there | there
  · exact ⟨mem_of_placed there, allows_of_isRun lifted.run there (mt (lifted.stays _) apart)⟩
  · obtain ⟨_, there, -⟩ := beneath_in_column there
    exact (apart (mem_cards_of_places there)).elim

theorem Lifted.bearsRun (lifted : Lifted rules position rest hand bottom) (differ : position.cards.Nodup)
    (held : card ∈ hand) : BearsRun rules position.arrangement card := by
  induction rank : card.rank using Nat.strongRecOn generalizing card with | _ _ induct
  refine ⟨fun _ lies => (lifted.closed differ lies held).2, fun child lies => ?_⟩
  have ⟨childHeld, builds⟩ := lifted.closed differ lies held
  exact induct _ (by have := rank_of_allows builds; omega) childHeld rfl

theorem proper_after (proper : position.IsProper rules) (lifted : Lifted rules position rest (above ++ [card]) bottom)
    (landed : Landed rules next rest above card place) : next.IsProper rules := by
  have differ := lifted.holds.cards.nodup proper.1
  refine ⟨?_, landed.cells (Nat.le_trans lifted.cells proper.2.1), landed.columns ▸ lifted.columns ▸ proper.2.2⟩
  by_cases home : place = .home
  · exact (landed.home home).1 ▸ (nodup_append.mp differ).2.1
  · exact (landed.holds home).cards.symm.nodup differ

theorem arrangement_after (proper : position.IsProper rules)
    (lifted : Lifted rules position rest (above ++ [card]) bottom)
    (landed : Landed rules next rest above card place) : next.arrangement = position.arrangement.put card place := by
  have differ := lifted.holds.cards.nodup proper.1
  funext other
  have := @arrangement_of_mem position other (next.arrangement other) proper.1
  have := @arrangement_of_mem next other (position.arrangement other) (proper_after proper lifted landed).1
  have := @mem_of_arrangement position other _ rfl
  have := @mem_of_arrangement next other _ rfl
  have := @lifted.holds.mem
  unfold Arrangement.put
  by_cases home : place = .home
  · obtain ⟨rfl, rfl, -⟩ := landed.home home
    have := arrangement_home (position := next) (card := card) (by grind)
    grind [placed]
  · have := @(landed.holds home).mem
    have := @arrangement_of_mem next card place (proper_after proper lifted landed).1
    grind

/-- A real win is a win of the exact game. -/
theorem exact_game_has_every_real_move {moves : List (Source × Target)} (proper : position.IsProper rules)
    (won : wins rules position moves) : Winnable rules position.arrangement := by
  induction moves generalizing position with
  | nil => exact .won fun card => arrangement_home (by simp_all [wins])
  | cons move later induct =>
    simp only [wins, Option.any_eq_true] at won
    obtain ⟨⟨hand, rest⟩, picked, next, put, won⟩ := won
    obtain ⟨bottom, lifted⟩ := lifted_of_pickUp picked
    obtain ⟨above, card, place, rfl, landed⟩ := landed_of_putDown put
    have after := proper_after proper lifted landed
    have won := induct after won
    have room := after.possible
    rw [arrangement_after proper lifted landed] at won room
    by_cases same : position.arrangement card = place
    · rwa [show position.arrangement.put card place = position.arrangement by funext; grind [Arrangement.put]] at won
    have lies := arrangement_of_mem proper.1 (lifted.holds.mem.mpr (.inr (.inl ⟨rfl, rfl⟩)))
    refine .move ⟨lies ▸ lifted.away, same, landed.canLie, lifted.bearsRun proper.1 (by simp), ?_, ?_, room⟩ won
    · intro limited other onIt
      have ⟨held, builds⟩ := lifted.closed proper.1 onIt (by simp)
      have : above = [] := by simpa using lifted.single limited
      have := rank_of_allows builds
      grind
    · intro home other waits
      obtain ⟨rfl, rfl, lowest⟩ := landed.home home
      exact arrangement_home (by have := lifted.holds.cards.mem_iff (a := other); grind [Card.waitsFor])

end FreeCell
