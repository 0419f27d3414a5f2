import FreeCell.Checker.Places
import FreeCell.Proof.MovesKeepAnArrangementPossible

/-!
# Dead layers

If a card can leave a layer, the arrangement itself shows that the loose cards find places. The count never misses that.
-/

namespace FreeCell

/-- An arrangement gives each homeless card a cell, a base or one of the parents. -/
structure Houses (rules : Rules) (homeless parents : CardSet) (table : Arrangement) : Prop where
  possible : Possible rules table
  canLie : ∀ card, homeless.has card → table card ≠ .home ∧ rules.canLie card (table card)
  parent : ∀ card parent, homeless.has card → table card = .on parent → parents.has parent

/-- The parents of each group are in the one before it. -/
def followParents (build : Build) : List Card → List (List Card) → Bool
  | _, [] => true
  | before, group :: later =>
    group.all (fun card => deck.all fun parent => !build.allows card parent || before.contains parent) &&
      followParents build group later

theorem groups_follow_parents (build : Build) : followParents build [] build.groups ∧ build.groups.flatten.Nodup := by
  cases build <;> decide +kernel

variable {rules : Rules} {start : Start} {layer : Layer} {homeless parents : CardSet} {table : Arrangement}
  {card : Card}
  {place : Place}

/-- How many homeless cards of a list are in cells, or at bases. -/
def housed (homeless : CardSet) (table : Arrangement) (place : Place) (cards : List Card) : Nat :=
  cards.countP fun card => homeless.has card && table card = place

/-- How many cards of a list can bear one. -/
def bearers (parents : CardSet) (table : Arrangement) (cards : List Card) : Nat :=
  cards.countP fun card => parents.has card && table card != .cell

theorem Houses.count_homeless {group before : List Card} (houses : Houses rules homeless parents table)
    (differ : group.Nodup)
    (follows : ∀ card ∈ group, ∀ parent, rules.build.allows card parent → parent ∈ before) :
    group.countP homeless.has ≤
      housed homeless table .cell group + housed homeless table .base group + bearers parents table before := by
  let isOnParent (card : Card) := homeless.has card && table card != .cell && table card != .base
  have split : group.countP homeless.has =
      housed homeless table .cell group + housed homeless table .base group + group.countP isOnParent := by
    clear differ follows
    induction group <;> grind [housed]
  suffices group.countP isOnParent ≤ bearers parents table before by omega
  simp only [bearers, List.countP_eq_length_filter]
  refine length_le_of_partners (table · = .on ·) (differ.filter _) (fun card there => ?_) houses.possible.alone
  have ⟨inGroup, onParent⟩ := List.mem_filter.mp there
  have isHomeless : homeless.has card := by grind
  have can := houses.canLie card isHomeless
  cases lies : table card with
  | home | cell | base => grind
  | on parent =>
    have := houses.parent card parent isHomeless lies
    have := houses.possible.inColumn card parent lies
    have := follows card inGroup parent (by simpa [lies, Rules.canLie] using can.2)
    exact ⟨parent, by grind, rfl⟩

/-- Each homeless card in a cell is a bearer less, unless it is no parent anyway. -/
theorem count_bearers (group : List Card) :
    bearers parents table group ≤ group.countP parents.has ∧
      bearers parents table group + housed homeless table .cell group ≤
        group.countP parents.has + group.countP fun card => homeless.has card && !parents.has card := by
  induction group <;> grind [bearers, housed]

theorem Houses.havePlaces {groups : List (List Card)} {before : List Card} {offered cells columns : Nat}
    (houses : Houses rules homeless parents table) (follow : followParents rules.build before groups)
    (differ : groups.flatten.Nodup) (bearing : bearers parents table before ≤ offered)
    (inCells : housed homeless table .cell groups.flatten ≤ cells)
    (atBases : housed homeless table .base groups.flatten ≤ columns) :
    havePlaces rules homeless parents groups offered cells columns := by
  induction groups generalizing before offered cells columns with
  | nil => rfl
  | cons group later induct =>
    simp only [followParents, Bool.and_eq_true] at follow
    have ⟨groupDiffers, laterDiffer, _⟩ := List.nodup_append.mp differ
    have all := houses.count_homeless (before := before) groupDiffers (by grind [mem_deck])
    have left := @count_bearers homeless parents table group
    have parts (place : Place) : housed homeless table place (group :: later).flatten =
      housed homeless table place group + housed homeless table place later.flatten := List.countP_append
    rw [parts] at inCells atBases
    have starts : 0 < housed homeless table .base group → ∃ card ∈ group, rules.startsColumn card := fun some =>
      (List.countP_pos_iff.mp some).imp fun card _ => by have := houses.canLie card; grind [Rules.canLie]
    simp only [FreeCell.havePlaces, List.any_eq_true, List.mem_range, Bool.and_eq_true, Bool.or_eq_true,
        decide_eq_true_eq]
    refine ⟨min (housed homeless table .cell group) (group.countP homeless.has - offered), by omega,
      ⟨⟨by omega, by omega⟩, Decidable.or_iff_not_imp_left.mpr fun _ => starts (by omega)⟩,
      induct follow.2 laterDiffer (by omega) (by omega) (by omega)⟩

theorem Houses.findPlaces (houses : Houses start.rules homeless parents table)
    (room : AtMost (start.rules.columns - deck.countP (start.holdsColumn layer (start.hidden layer)))
      fun card => homeless.has card ∧ table card = .base) : start.findPlaces layer homeless parents :=
  have ⟨follow, differ⟩ := groups_follow_parents start.rules.build
  houses.havePlaces follow differ (Nat.le_refl _) (houses.possible.cells.countP_le differ (by simp))
    (room.countP_le differ (by simp))

theorem holdsColumn_iff : start.holdsColumn layer (start.hidden layer) card ↔
    start.table card = .base ∧ (layer.stuck.has card ∨ (start.hidden layer).has card) := by
  simp [Start.holdsColumn, start.bases_eq]

/-- The loose cards at bases have the columns with no anchor. -/
theorem InLayer.loose_bases (inside : InLayer start layer table) :
    AtMost (start.rules.columns - deck.countP (start.holdsColumn layer (start.hidden layer)))
      fun card => (start.loose layer).has card ∧ table card = .base :=
  inside.possible.bases.besides nodup_deck (fun card => by have := inside.unmoved card; grind [holdsColumn_iff])
    (by grind [holdsColumn_iff, has_loose, has_visible])

theorem InLayer.houses (inside : InLayer start layer table) :
    Houses start.rules (start.loose layer) (start.visible layer) table where
  possible := inside.possible
  canLie card := by have := inside.away card; have := inside.stuck card; grind [has_loose, has_visible]
  parent card parent loose lies := by
    refine has_visible.mpr ⟨(inside.away parent).mpr (inside.possible.inColumn card parent lies).1, fun hidden => ?_⟩
    obtain ⟨above, fixed, covers⟩ := inside.cover hidden
    have := inside.possible.alone card above parent lies covers
    grind [has_loose, has_visible]

theorem Houses.without (houses : Houses rules homeless parents table) (bare : Bare table card) :
    Houses rules homeless (parents.without card) table where
  possible := houses.possible
  canLie := houses.canLie
  parent child parent isHomeless lies := by
    have := houses.parent child parent isHomeless lies
    grind [Bare, CardSet.has_without]

theorem InLayer.mayGoHome (inside : InLayer start layer table) (move : CanMove start.rules table card .home) :
    start.mayGoHome layer card :=
  (inside.houses.without (move.bare (.inl rfl))).findPlaces inside.loose_bases

theorem InLayer.houses_after (inside : InLayer start layer table) (move : CanMove start.rules table card place)
    (stays : place ≠ .home) :
    Houses start.rules (start.loose layer ||| .only card) (start.visible layer) (table.put card place) where
  possible := move.room
  canLie other := by
    have := inside.houses.canLie other
    have := move.canLie
    grind [Arrangement.put, CardSet.has_union, CardSet.has_only]
  parent child parent isHomeless lies := by
    by_cases same : child = card
    · have := move.room.inColumn child parent lies
      refine has_visible.mpr ⟨(inside.away parent).mpr (by have := move.away; grind [Arrangement.put]),
        fun hidden => ?_⟩
      obtain ⟨above, -, covers⟩ := inside.cover hidden
      have := move.room.alone child above parent lies
      have := move.elsewhere
      grind [Arrangement.put]
    · exact inside.houses.parent child parent (by grind [CardSet.has_union, CardSet.has_only])
        (by grind [Arrangement.put])

theorem InLayer.mayMove (inside : InLayer start layer table) (move : CanMove start.rules table card place)
    (stays : place ≠ .home) : start.mayMove layer card := by
  have houses := inside.houses_after move stays
  have room : AtMost (start.rules.columns - deck.countP (start.holdsColumn layer (start.hidden layer)))
      fun other => CardSet.has (start.loose layer ||| .only card) other ∧ table.put card place other = .base := by
    by_cases toBase : place = .base
    · have := move.elsewhere
      have := inside.unmoved
      exact move.room.bases.besides nodup_deck (by grind [holdsColumn_iff, Arrangement.put])
        (by grind [holdsColumn_iff, has_loose, has_visible, CardSet.has_union, CardSet.has_only])
    · exact inside.loose_bases.narrow (by grind [Arrangement.put, CardSet.has_union, CardSet.has_only])
  unfold Start.mayMove
  cases whole : start.rules.runsMoveWhole
  · refine (houses.without fun above lies => ?_).findPlaces room
    have := move.single whole above
    have := @rank_of_allows card card start.rules.build
    have := move.canLie
    grind [Arrangement.put, Rules.canLie]
  · exact houses.findPlaces room

end FreeCell
