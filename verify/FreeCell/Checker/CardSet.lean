import FreeCell.Statement

/-! Sets of cards as numbers, with a bit for each card, and loops over the deck. -/

namespace FreeCell

def deck : List Card := List.finRange 52

@[simp] theorem mem_deck (card : Card) : card ∈ deck := List.mem_finRange card

theorem nodup_deck : deck.Nodup := by decide +kernel

/-- The values of a function for each card, worked out once. -/
structure Memo {α : Type} (function : Card → α) where
  values : Vector α 52 := .ofFn function
  agree : values = .ofFn function := by rfl

@[inline] def Memo.get {α : Type} {function : Card → α} (memo : Memo function) (card : Card) : α := memo.values[card]

@[simp] theorem Memo.get_eq {α : Type} {function : Card → α} (memo : Memo function) (card : Card) :
    memo.get card = function card := by
  simp [get, memo.agree]

abbrev CardSet := Nat

namespace CardSet

@[inline] def has (set : CardSet) (card : Card) : Bool := Nat.testBit set card.val

def singles : Memo fun card => (2 ^ card.val : CardSet) := {}

@[inline] def only (card : Card) : CardSet := singles.get card

@[inline] def minus (set other : CardSet) : CardSet := set ^^^ (set &&& other)

@[inline] def without (set : CardSet) (card : Card) : CardSet := if set.has card then set.minus (only card) else set

@[inline] def avoids (set other : CardSet) : Bool := set &&& other == 0

@[inline] def within (part whole : CardSet) : Bool := part.minus whole == 0

/-- The union of a set for each of some cards. -/
@[inline] def unionOver (cards : List Card) (part : Card → CardSet) : CardSet :=
  cards.foldl (fun union card => union ||| part card) 0

@[inline] def of (test : Card → Bool) : CardSet := unionOver deck fun card => if test card then only card else 0

def cards (set : CardSet) : List Card := deck.filter set.has

variable {set other : CardSet} {card : Card}

@[simp] theorem has_zero : has 0 card = false := by simp [has]

@[simp] theorem has_union : has (set ||| other) card = (set.has card || other.has card) := by simp [has]

@[simp] theorem has_only {one : Card} : (only one).has card = decide (one = card) := by
  simp [has, only, Nat.testBit_two_pow, Fin.ext_iff]

@[simp] theorem has_minus : (set.minus other).has card = (set.has card && !other.has card) := by
  simp only [has, minus, Nat.testBit_xor, Nat.testBit_and]
  cases Nat.testBit set card <;> simp

@[simp] theorem has_without {one : Card} : (set.without one).has card = (set.has card && decide (card ≠ one)) := by
  unfold without
  split <;> simp <;> grind

theorem avoids_has (avoid : set.avoids other) (there : set.has card) : other.has card = false := by
  have : Nat.testBit (set &&& other) card = false := by simp_all [avoids]
  simp_all [has]

theorem within_has (inside : set.within other) (there : set.has card) : other.has card := by
  have : (set.minus other).has card = false := by rw [show set.minus other = 0 by simpa [within] using inside]; simp
  simp_all

@[simp] theorem has_unionOver {cards : List Card} {part : Card → CardSet} :
    (unionOver cards part).has card ↔ ∃ one ∈ cards, (part one).has card := by
  suffices ∀ first : CardSet, has (cards.foldl (fun union card => union ||| part card) first) card ↔
      first.has card ∨ ∃ one ∈ cards, (part one).has card by simpa [unionOver] using this 0
  induction cards <;> simp_all [or_assoc]

@[simp] theorem has_of {test : Card → Bool} : (of test).has card = test card := by
  rw [Bool.eq_iff_iff, of, has_unionOver]
  constructor
  · rintro ⟨one, -, there⟩
    split at there <;> simp_all
  · exact fun passes => ⟨card, by simp [passes]⟩

theorem of_lt {test : Card → Bool} : of test < 2 ^ 52 := by
  suffices ∀ (cards : List Card) (first : Nat), first < 2 ^ 52 →
      cards.foldl (fun union card => union ||| if test card then only card else 0) first < 2 ^ 52 from
    this _ 0 (by decide)
  intro cards
  induction cards with
  | nil => exact fun _ => id
  | cons card others induct =>
    refine fun first small => induct _ (Nat.or_lt_two_pow small ?_)
    split
    · rw [only, Memo.get_eq]
      exact Nat.pow_lt_pow_right (by decide) card.isLt
    · decide

theorem avoids_of {test : Card → Bool} : set.avoids (of test) ↔ ∀ card, test card → set.has card = false := by
  refine ⟨fun avoid card passes => by have := @avoids_has set (of test) card avoid; simp_all, fun none => ?_⟩
  refine beq_iff_eq.mpr (Nat.eq_of_testBit_eq fun bit => ?_)
  by_cases isCard : bit < 52
  · have := none ⟨bit, isCard⟩
    have := @has_of ⟨bit, isCard⟩ test
    grind [has]
  · have beyond : 2 ^ 52 ≤ 2 ^ bit := Nat.pow_le_pow_right (by decide) (Nat.not_lt.mp isCard)
    simp [Nat.testBit_lt_two_pow (Nat.lt_of_lt_of_le (@of_lt test) beyond)]

@[simp] theorem mem_cards : card ∈ set.cards ↔ set.has card := by simp [cards]

end FreeCell.CardSet
