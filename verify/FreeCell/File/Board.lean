import FreeCell.Checker.CardSet

/-! The rules and the board at the head of a certificate, read and written. -/

namespace FreeCell

def suitLetters : List Char := ['C', 'S', 'D', 'H']

def Card.name (card : Card) : String := .ofList ["A23456789TJQK".toList[card.rank - 1]!, suitLetters[card.suit]!]

def Build.name : Build → String
  | .alternateColours => "alternate-colours"
  | .sameSuit => "same-suit"
  | .anySuit => "any-suit"

def Fill.name : Fill → String
  | .anyCard => "any-card"
  | .kings => "kings"
  | .nothing => "nothing"

/-- The lines that state some rules and a position. A column starts with its buried card. -/
def boardLines (rules : Rules) (position : Position) : List String :=
  let pile (word : String) (cards : List Card) := " ".intercalate (word :: cards.map Card.name)
  let runs := if rules.runsMoveWhole then " runs whole" else ""
  s!"rules cells {rules.cells} columns {rules.columns} ranks {rules.ranks} \
      build {rules.build.name} fill {rules.fill.name}{runs}"
    :: position.columns.map (pile "column" ·.reverse) ++ [pile "cells" position.cells]

def expect {α : Type} (value : Option α) (complaint : String) : Except String α := value.elim (.error complaint) .ok

def demand (holds : Bool) (complaint : String) : Except String Unit := if holds then .ok () else .error complaint

def readRules : List String → Option Rules
  | "rules" :: "cells" :: cells :: "columns" :: columns :: "ranks" :: ranks :: "build" :: build :: "fill" :: fill ::
      runs => do
    guard (runs = [] ∨ runs = ["runs", "whole"])
    return {
      cells := ← cells.toNat?
      columns := ← columns.toNat?
      ranks := ← ranks.toNat?.filter fun ranks => 1 ≤ ranks ∧ ranks ≤ 13
      build := ← [Build.alternateColours, .sameSuit, .anySuit].find? (·.name = build)
      fill := ← [Fill.anyCard, .kings, .nothing].find? (·.name = fill)
      runsMoveWhole := runs ≠ [] }
  | _ => none

def readPile (keyword : String) : List String → Option (List Card)
  | first :: names => if first = keyword then names.mapM fun name => deck.find? (·.name = name) else none
  | [] => none

def Rules.deck (rules : Rules) : CardSet := .of (·.rank ≤ rules.ranks)

/-- Whether the other cards of the deck make foundations. -/
def leavesFoundations (rules : Rules) (away : CardSet) : Bool :=
  away.within rules.deck && CardSet.within (away * 16 &&& rules.deck) away

/-- The rules, the position, and the lines after them. -/
def readBoard (lines : List (List String)) : Except String (Rules × Position × List (List String)) := do
  let rules ← expect (lines.head?.bind readRules) "expected the rules"
  let columns ← expect ((lines.tail.take rules.columns).mapM (readPile "column"))
    "expected a line for each column, with cards such as AS and TH"
  let later := lines.tail.drop rules.columns
  let cells ← expect (later.head?.bind (readPile "cells")) "expected the cells"
  let position := Position.mk (columns.map .reverse) cells
  demand (leavesFoundations rules (.of position.cards.contains)) "the cards that the board lacks make no foundations"
  return (rules, position, later.tail)

end FreeCell
