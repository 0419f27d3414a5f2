import FreeCell.Checker.Arrangement
import FreeCell.Checker.CardSet

/-! The start, the layers that come of it, and settling. -/

namespace FreeCell

/-- The starting arrangement and its rules, as sets. -/
structure Start where
  rules : Rules
  table : Arrangement
  /-- All the cards that lie beneath each. -/
  beneath : Vector CardSet 52
  beneath_iff : ∀ top card : Card,
    beneath[top].has card ↔ ∃ above, (above = top ∨ beneath[top].has above) ∧ table above = .on card
  bases : CardSet := .of (table · = .base)
  bases_eq : bases = .of (table · = .base) := by rfl
  parents : Memo fun card => deck.filter (rules.build.allows card) := {}
  children : Memo fun card => CardSet.of (rules.build.allows · card) := {}
  siblings : Memo fun card => deck.filter (rules.build.siblings card) := {}
  earlier : Memo fun card => CardSet.of card.waitsFor := {}
  needsShort : Memo fun card => CardSet.of (rules.build.needs false card) := {}
  needsLong : Memo fun card => CardSet.of (rules.build.needs true card) := {}

def cardsBeneath (table : Arrangement) : Nat → Card → CardSet
  | 0, _ => 0
  | depth + 1, card => if let .on next := table card then .only next ||| cardsBeneath table depth next else 0

/-- It is `none` only if cards lie on each other in a circle, as they do in no position. -/
def Start.of (rules : Rules) (table : Arrangement) : Option Start :=
  let beneath : Vector CardSet 52 := .ofFn (cardsBeneath table 52)
  if agree : ∀ top card : Card,
      beneath[top].has card ↔ ∃ above, (above = top ∨ beneath[top].has above) ∧ table above = .on card then
    some { rules, table, beneath, beneath_iff := agree }
  else none

structure Layer where
  stuck : CardSet
  /-- The cards that are not at home. -/
  away : CardSet
  deriving DecidableEq, Hashable

/-- The layer after a card has moved, but not home. -/
def Layer.unstuck (layer : Layer) (card : Card) : Layer := { layer with stuck := layer.stuck.without card }

def Layer.sentHome (layer : Layer) (card : Card) : Layer := ⟨layer.stuck.without card, layer.away.without card⟩

namespace Start

variable (start : Start) (layer : Layer)

def firstLayer : Layer := ⟨.of fun card => !start.rules.canLie card (start.table card), .of (start.table · ≠ .home)⟩

def hidden : CardSet := .unionOver deck fun card => if layer.stuck.has card then start.beneath[card] else 0

/-- The anchors and the loose cards. -/
def visible : CardSet := layer.away.minus (start.hidden layer)

def loose : CardSet := (start.visible layer).minus layer.stuck

def anchors : List Card := CardSet.cards (start.visible layer) |>.filter layer.stuck.has

/-- The cards that are the next of their suits, and not hidden. -/
def nextCards : List Card := (start.visible layer).cards.filter fun card => layer.away.avoids (start.earlier.get card)

/-- The card that settling sends home first, if the layer is not settled. The lowest safe card that is not hidden has no
loose child, so to ask for that changes nothing. -/
def settlingCard : Option Card :=
  let visible := start.visible layer
  deck.find? fun card =>
    visible.has card && visible.avoids (start.children.get card) &&
      (layer.away.avoids (start.needsShort.get card) || layer.away.avoids (start.needsLong.get card))

/-- The cards that may trade places in the game that names these. -/
def tradable (named : CardSet) : CardSet := (start.loose layer).minus named

/-- The cards whose places a trade can give to this one, itself included. -/
def standIns (tradable : CardSet) (card : Card) : List Card :=
  if tradable.has card then (start.siblings.get card).filter tradable.has else [card]

/-- Each two cards that may trade places, from the highest rank down. -/
def tradingPairs (tradable : CardSet) : List (Card × Card) :=
  tradable.cards.reverse.flatMap fun high => ((start.standIns tradable high).filter (· < high)).map (high, ·)

end FreeCell.Start
