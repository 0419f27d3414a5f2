import FreeCell.Checker.State
import FreeCell.Proof.MovesKeepAnArrangementPossible

/-!
# An earlier game allows all that a later one does

A state stands for a real arrangement if it shows that with some siblings renamed. Each real move is then a move of the
state, under the new names.
-/

namespace FreeCell

/-- What any number of trades come to. -/
structure Renaming (build : Build) (tradable : CardSet) where
  new : Card → Card
  old : Card → Card
  old_new : ∀ card, old (new card) = card
  new_old : ∀ card, new (old card) = card
  siblings : ∀ card, build.siblings card (new card)
  traded : ∀ card, new card ≠ card → tradable.has card

def Place.renamed (new : Card → Card) : Place → Place
  | .on beneath => .on (new beneath)
  | place => place

def Shows (state : State) (new : Card → Card) (table : Arrangement) : Prop :=
  ∀ card, state.get (new card) = ((table card).renamed new).code

def StandsFor (build : Build) (tradable : CardSet) (state : State) (table : Arrangement) : Prop :=
  ∃ names : Renaming build tradable, Shows state names.new table

variable {start : Start} {build : Build} {tradable more : CardSet} {state : State} {table : Arrangement}
  {card one two : Card} {place : Place}

/-! ## Bytes -/

@[simp] theorem Card.toNat_code : card.code.toNat = card.val := by
  simp only [Card.code, Nat.toUInt8, UInt8.toNat_ofNat']
  omega

theorem Place.code_inj {other : Place} : place.code = other.code ↔ place = other := by
  cases place <;> cases other <;> simp [Place.code, ← UInt8.toNat_inj, Fin.ext_iff] <;> omega

@[simp] theorem State.get_put {code : UInt8} :
    (state.put one code).get two = if two = one then code else state.get two := by
  have := state.full
  grind [State.get, State.put]

@[simp] theorem State.get_ofCodes {code : Card → UInt8} : (State.ofCodes code).get card = code card := by
  suffices ∀ (cards : List Card) (first : State),
      (cards.foldl (fun state card => state.put card (code card)) first).get card =
      if card ∈ cards then code card else first.get card from (this deck .blank).trans (by simp)
  intro cards
  induction cards <;> simp_all <;> grind

/-! ## Trades -/

theorem siblings_self : build.siblings card card := by
  cases build <;> simp [Build.siblings]

theorem siblings_symm (alike : build.siblings one two) : build.siblings two one := by
  cases build <;> simp_all [Build.siblings]

theorem siblings_trans (first : build.siblings card one) (second : build.siblings one two) :
    build.siblings card two := by
  cases build <;> simp_all [Build.siblings]

theorem standsFor_of : StandsFor build tradable (.of table) table :=
  ⟨⟨id, id, by simp, by simp, fun _ => siblings_self, by simp⟩, fun card => by
    cases lies : table card <;> simp [State.of, Place.renamed, lies]⟩

theorem StandsFor.mono (stands : StandsFor build tradable state table)
    (wider : ∀ card, tradable.has card → more.has card) :
    StandsFor build more state table :=
  have ⟨names, shows⟩ := stands
  ⟨{ names with traded := fun card moved => wider card (names.traded card moved) }, shows⟩

theorem Renaming.new_inj (names : Renaming build tradable) : names.new one = names.new two ↔ one = two :=
  ⟨fun same => by rw [← names.old_new one, same, names.old_new], congrArg _⟩

theorem Renaming.tradable_new (names : Renaming build tradable) (moved : names.new card ≠ card) :
    tradable.has (names.new card) :=
  names.traded _ (mt names.new_inj.mp moved)

theorem Renaming.new_mem_standIns (names : Renaming start.rules.build tradable) :
    names.new card ∈ start.standIns tradable card := by
  have := names.siblings card
  have := names.traded card
  have := names.tradable_new (card := card)
  simp only [Start.standIns, Memo.get_eq]
  grind [mem_deck]

/-- The names after one more trade. -/
def Renaming.andTrade (names : Renaming start.rules.build tradable) (may : two ∈ start.standIns tradable one) :
    Renaming start.rules.build tradable where
  new card := exchange one two (names.new card)
  old card := names.old (exchange one two card)
  old_new card := by have := names.old_new card; grind [exchange]
  new_old card := by have := names.new_old (exchange one two card); grind [exchange]
  siblings card := siblings_trans (names.siblings card) <| by
    simp only [Start.standIns, Memo.get_eq] at may
    grind [exchange, siblings_self, siblings_symm]
  traded card := by
    have := names.traded card
    simp only [Start.standIns, Memo.get_eq] at may
    grind [exchange]

theorem Shows.traded {new : Card → Card} (shows : Shows state new table) :
    Shows (state.traded one two) (fun card => exchange one two (new card)) table := by
  unfold State.traded
  split
  · rwa [show (fun card => exchange one two (new card)) = new by grind [exchange]]
  intro card
  have twice : exchange one two (exchange one two (new card)) = new card := by grind [exchange]
  have isOn (place : Place) (card : Card) : place.code = card.code ↔ place = .on card :=
      Place.code_inj (other := .on card)
  simp only [State.get_ofCodes, twice, shows card, isOn]
  cases table card <;> simp [Place.renamed, exchange] <;> grind [Place.code]

theorem StandsFor.sorted (stands : StandsFor start.rules.build tradable state table) :
    StandsFor start.rules.build tradable (state.sorted (start.tradingPairs tradable)) table := by
  refine List.foldlRecOn (motive := (StandsFor _ _ · _)) _ _ stands fun state stands ⟨high, low⟩ listed => ?_
  have may : low ∈ start.standIns tradable high := by grind [Start.tradingPairs]
  obtain ⟨names, shows⟩ := stands
  dsimp only
  split
  · exact ⟨names.andTrade may, shows.traded⟩
  · exact ⟨names, shows⟩

/-! ## Moves -/

variable {names : Renaming start.rules.build tradable}

theorem Shows.put (shows : Shows state names.new table) :
    Shows (state.put (names.new card) (place.renamed names.new).code) names.new (table.put card place) := by
  intro other
  simp only [State.get_put, names.new_inj, Arrangement.put, shows other]
  split <;> rfl

theorem Shows.get_eq (shows : Shows state names.new table) :
    state.get (names.new card) = (place.renamed names.new).code ↔ table card = place := by
  rw [shows card, Place.code_inj]
  cases table card <;> cases place <;> simp [Place.renamed, names.new_inj]

theorem Shows.uncovered (shows : Shows state names.new table) (bare : Bare table card) :
    state.sight.covered.has (names.new card) = false := by
  refine Bool.eq_false_iff.mpr fun covered => ?_
  obtain ⟨above, -, lies⟩ := CardSet.has_unionOver.mp covered
  refine bare (names.old above) (shows.get_eq.mp ?_)
  split at lies <;> simp_all [names.new_old, Place.renamed, Place.code, ← UInt8.toNat_inj, Fin.ext_iff]

/-- If there is room for one more card in a cell or at a base, the state has fewer there than the limit. -/
theorem Shows.count_lt {limit : Nat} (shows : Shows state names.new table) (plain : place.renamed names.new = place)
    (elsewhere : table card ≠ place) (room : AtMost limit (table.put card place · = place)) :
    deck.countP (state.get · = place.code) < limit := by
  have lies (other : Card) : state.get other = place.code ↔ table (names.old other) = place := by
    rw [← shows.get_eq, names.new_old, plain]
  have differ : ((deck.filter (state.get · = place.code)).map names.old).Nodup :=
    (nodup_deck.filter _).map _ fun one two differ same => differ (by rw [← names.new_old one, same, names.new_old])
  have := room (card :: _) (List.nodup_cons.mpr ⟨by grind, differ⟩) (by grind [Arrangement.put])
  rwa [List.length_cons, List.length_map, ← List.countP_eq_length_filter] at this

theorem Renaming.canLie (names : Renaming start.rules.build tradable) (can : start.rules.canLie card place) :
    start.rules.canLie (names.new card) (place.renamed names.new) := by
  have alike := names.siblings
  cases place with
  | home | cell => rfl
  | base =>
    have sameRank : (names.new card).rank = card.rank := (beq_iff_eq.mp (Bool.and_eq_true _ _ ▸ alike card).1).symm
    simpa [Rules.canLie, Place.renamed, Rules.startsColumn, sameRank] using can
  | on parent =>
    have first := alike card
    have second := alike parent
    simp only [Rules.canLie, Place.renamed] at can ⊢
    generalize names.new card = one, names.new parent = two at *
    cases build : start.rules.build <;> simp [build, Build.siblings, Build.allows] at first second can ⊢ <;> omega

/-- The state has each real move that does not go home. -/
theorem Shows.destinations (shows : Shows state names.new table) (move : CanMove start.rules table card place)
    (stays : place ≠ .home) :
    (place.renamed names.new).code ∈ start.destinations state state.sight (names.new card) := by
  have lifts : !state.sight.covered.has (names.new card) || start.rules.runsMoveWhole := by
    cases whole : start.rules.runsMoveWhole <;> simp [fun limited => shows.uncovered (move.single limited), whole]
  have can := names.canLie move.canLie
  simp only [Start.destinations, lifts, if_true]
  refine List.mem_filter.mpr ⟨?_, bne_iff_ne.mpr fun same => move.elsewhere (shows.get_eq.mp same.symm)⟩
  cases place with
  | home => exact (stays rfl).elim
  | cell =>
    have room : state.sight.cells < _ := shows.count_lt rfl move.elsewhere move.room.cells
    simp [room, shows.uncovered (move.bare (.inr rfl)), Place.renamed]
  | base =>
    have room : state.sight.bases < _ := shows.count_lt rfl move.elsewhere move.room.bases
    have starts : start.rules.startsColumn (names.new card) := can
    simp only [room, starts, Place.renamed]
    split <;> simp
  | on parent =>
    have other : parent ≠ card := by have := rank_of_allows move.canLie; grind
    have bare : Bare table parent := fun above => by
      have := move.room.alone above card parent
      have := move.elsewhere
      grind [Arrangement.put]
    have inColumn : table parent ≠ .home ∧ table parent ≠ .cell := by
      simpa [Arrangement.put, other] using move.room.inColumn card parent
    have listed : (names.new parent).code ∈ (((start.parents.get (names.new card)).filter fun parent =>
        !state.sight.covered.has parent && state.get parent != Place.cell.code &&
          state.get parent != Place.home.code).map Card.code) := by
      refine List.mem_map_of_mem (List.mem_filter.mpr ⟨by simpa [Rules.canLie, Place.renamed] using can, ?_⟩)
      simp only [shows.uncovered bare, Bool.not_false, Bool.true_and, Bool.and_eq_true, bne_iff_ne]
      exact ⟨mt (shows.get_eq (place := .cell)).mp inColumn.2, mt (shows.get_eq (place := .home)).mp inColumn.1⟩
    split <;> split <;> repeat first | exact listed | apply List.mem_cons_of_mem

end FreeCell
