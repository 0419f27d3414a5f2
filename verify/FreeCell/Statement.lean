/-!
# What is claimed

This file defines the cards, a position, a move and a win, and so what the theorem means by `Unsolvable`. As in the usual
rules, a card that has gone home never comes back.
-/

namespace FreeCell

/-- The cards are numbered: the four aces are 0 to 3, the twos are 4 to 7, and so on. -/
abbrev Card := Fin 52

/-- From 1 for an ace to 13 for a king. -/
def Card.rank (card : Card) : Nat := card.val / 4 + 1

/-- 0 for clubs, 1 for spades, 2 for diamonds and 3 for hearts. -/
def Card.suit (card : Card) : Nat := card.val % 4

/-- 0 for black and 1 for red. -/
def Card.colour (card : Card) : Nat := card.suit / 2

/-- How cards may be put on each other. -/
inductive Build | alternateColours | sameSuit | anySuit
  deriving DecidableEq

/-- What may go into an empty column. -/
inductive Fill | anyCard | kings | nothing

structure Rules where
  cells : Nat
  /-- A position lists each of these, the empty ones too. -/
  columns : Nat
  /-- The rank of a king, which is 13 in a full deck. -/
  ranks : Nat
  build : Build
  fill : Fill
  /-- Whether a run moves as one, however little room there is. If not, moving a run is short for moving its cards one
  by one through cells and empty columns, so it needs no rule of its own. -/
  runsMoveWhole : Bool

/-- Whether `card` may be put on `parent`. -/
def Build.allows (build : Build) (card parent : Card) : Bool :=
  card.rank + 1 == parent.rank && match build with
    | .alternateColours => card.colour != parent.colour
    | .sameSuit => card.suit == parent.suit
    | .anySuit => true

def Rules.startsColumn (rules : Rules) (card : Card) : Bool :=
  match rules.fill with
  | .anyCard => true
  | .kings => card.rank == rules.ranks
  | .nothing => false

/-- A card that is in no column and no cell is at home. -/
structure Position where
  /-- Each column starts with its top card, the one that is free to move. -/
  columns : List (List Card)
  cells : List Card

def Position.cards (position : Position) : List Card := position.cells ++ position.columns.flatten

/-- What a player picks up: a card from a cell, or so many cards from the top of a column. Columns count from 0. -/
inductive Source | cell (card : Card) | column (index count : Nat)

/-- Where the player puts that. -/
inductive Target | home | cell | column (index : Nat)

/-- Whether each card lies on one that it may be put on. -/
def isRun (rules : Rules) : List Card → Bool
  | card :: beneath :: rest => rules.build.allows card beneath && isRun rules (beneath :: rest)
  | _ => true

/-- The cards in the player's hand and the position without them, if they may be picked up. -/
def pickUp (rules : Rules) (position : Position) : Source → Option (List Card × Position)
  | .cell card =>
    if card ∈ position.cells then some ([card], { position with cells := position.cells.erase card }) else none
  | .column index count => do
    let column ← position.columns[index]?
    if isRun rules (column.take count) ∧ (count = 1 ∨ rules.runsMoveWhole) then
      some (column.take count, { position with columns := position.columns.set index (column.drop count) })
    else none

/-- Whether `card` may be put on top of a column. -/
def takes (rules : Rules) (card : Card) : List Card → Bool
  | [] => rules.startsColumn card
  | top :: _ => rules.build.allows card top

/-- The position once the hand has been put down, if it may be. -/
def putDown (rules : Rules) (position : Position) : Target → List Card → Option Position
  | .home, [card] =>
    -- It is the next of its suit if no lower one is left on the table.
    if ∀ other ∈ position.cards, other.suit = card.suit → card.rank < other.rank then some position else none
  | .cell, [card] =>
    if position.cells.length < rules.cells then some { position with cells := card :: position.cells } else none
  | .column index, hand => do
    let column ← position.columns[index]?
    let highest ← hand.getLast?
    if takes rules highest column then
      some { position with columns := position.columns.set index (hand ++ column) }
    else none
  | _, _ => none

/-- Whether these moves are legal, one after the other, and leave every card at home. `any` is false of `none`, which
stands for a move that is not allowed. -/
def wins (rules : Rules) (position : Position) : List (Source × Target) → Bool
  | [] => position.cards.isEmpty
  | (source, target) :: later =>
    (pickUp rules position source).any fun (hand, rest) =>
      (putDown rules rest target hand).any fun next => wins rules next later

/-- No play wins, unless it takes a card back from home. -/
def Unsolvable (rules : Rules) (position : Position) : Prop := ∀ moves, wins rules position moves = false

/-! ## These rules let a real game be won -/

namespace Example

def C (rank : Nat) : Card := Fin.ofNat 52 (4 * (rank - 1))
def S (rank : Nat) : Card := C rank + 1
def D (rank : Nat) : Card := C rank + 2
def H (rank : Nat) : Card := C rank + 3

def freecell : Rules :=
  { cells := 4, columns := 8, ranks := 13, build := .alternateColours, fill := .anyCard, runsMoveWhole := false }

def deal1 : Position where
  cells := []
  columns := [
    [S 6, D 6, S 3, C 4, S 2, D 13, D 11],
    [C 9, S 8, D 10, C 5, S 13, C 13, D 2],
    [H 2, D 8, S 4, S 10, D 9, S 9, H 9],
    [H 6, S 12, H 10, H 12, D 12, S 5, C 11],
    [C 6, H 8, H 4, S 11, D 1, D 5],
    [D 3, C 2, C 1, S 1, C 12, H 7],
    [C 8, H 11, D 4, H 1, H 13, C 7],
    [C 10, D 7, S 7, C 3, H 3, H 5]]

def top (index : Nat) (target : Target) : Source × Target := (.column index 1, target)
def parked (card : Card) (target : Target) : Source × Target := (.cell card, target)

def solution : List (Source × Target) :=
  [top 5 .cell, top 5 .cell, top 5 .home, top 5 .home, parked (C 2) .home, top 6 .cell, top 6 .cell, top 6 .cell,
   top 6 .home, top 2 .home, top 5 (.column 6), parked (H 11) (.column 6), top 5 .cell, top 7 (.column 6),
   parked (C 8) (.column 5), top 7 (.column 5), top 7 (.column 2), top 7 .home, top 7 .home, top 0 (.column 5),
   top 0 (.column 2), top 0 .cell, top 0 .home, top 0 .home, parked (S 3) .home, top 4 .cell, top 4 (.column 1),
   top 4 .home, top 7 .home, top 3 .home, parked (H 7) .home, top 1 .home, top 4 (.column 7), top 4 .home,
   top 4 (.column 5), top 0 (.column 4), top 3 (.column 4), top 1 (.column 3), top 1 .cell, top 1 (.column 7),
   top 1 .home, parked (C 6) .home, top 0 (.column 4), top 1 .cell, top 1 (.column 0), top 1 .home,
   parked (D 3) .home, parked (D 4) .home, top 5 .home, top 2 .home, top 5 (.column 1), top 5 .home, top 2 .cell,
   top 2 .home, top 2 .home, top 2 (.column 4), top 2 .home, top 2 (.column 7), top 2 .home, top 3 (.column 2),
   top 3 .home, top 6 .cell, top 6 .home, top 3 .home, top 3 (.column 0), top 3 .home, top 1 .home,
   parked (S 7) .home, parked (S 8) .home, top 7 .home, top 4 .home, top 6 .cell, top 6 .home, top 6 .home,
   top 5 .home, top 2 .home, parked (C 10) .home, top 7 .home, top 3 .home, top 7 .home, top 4 .home,
   parked (C 12) .home, top 4 .home, top 0 .home, top 0 .home, parked (S 13) .home, top 4 .home]

theorem deal1_is_won : wins freecell deal1 solution = true := by decide +kernel

/-- The same moves fail with a cell less, in suit, and without the last. -/
example : wins { freecell with cells := 3 } deal1 solution = false := by decide +kernel
example : wins { freecell with build := .sameSuit } deal1 solution = false := by decide +kernel
example : wins freecell deal1 solution.dropLast = false := by decide +kernel

/-- Two cards move to an empty column together only if runs move whole, and only if the higher may start a column. -/
def endgame : Position := { cells := [], columns := [[H 12, S 13, S 12, H 13], []] }
def ending : List (Source × Target) := [(.column 0 2, .column 1), top 0 .home, top 1 .home, top 0 .home, top 1 .home]
example : wins freecell endgame ending = false := by decide +kernel
example : wins { freecell with runsMoveWhole := true, fill := .kings } endgame ending = true := by decide +kernel
example : wins { freecell with runsMoveWhole := true, fill := .nothing } endgame ending = false := by decide +kernel

end FreeCell.Example
