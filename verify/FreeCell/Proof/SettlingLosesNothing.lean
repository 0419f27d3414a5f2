import FreeCell.Proof.ExactGame

/-!
# Settling loses nothing

A win is followed on a second table, on which some safe cards have gone home early.
-/

namespace FreeCell

def Safe (rules : Rules) (table : Arrangement) (card : Card) : Prop :=
  ∃ long, ∀ other, rules.build.needs long card other → table other = .home

variable {rules : Rules} {table first second third : Arrangement} {card child : Card} {place : Place}

/-- Each child of a safe card is at home or is safe itself. -/
theorem Safe.of_child (safe : Safe rules table card) (builds : rules.build.allows child card)
    (away : table child ≠ .home) : Safe rules table child := by
  obtain ⟨long, needed⟩ := safe
  refine ⟨true, fun other needs => needed other ?_⟩
  have notNeeded := mt (needed child) away
  generalize rules.build = build at *
  cases build <;> cases long <;>
    simp [Build.needs, Build.allows, Card.waitsFor, Card.colour, Card.suit, Card.rank] at builds needs notNeeded ⊢ <;>
    grind

theorem Safe.mono (safe : Safe rules first card) (more : ∀ other, first other = .home → second other = .home) :
    Safe rules second card :=
  safe.imp fun _ needed other needs => more other (needed other needs)

/-- Each card lies alike on both tables, or is safe and at home on the second. -/
def Ahead (rules : Rules) (first second : Arrangement) : Prop :=
  ∀ card, second card = first card ∨ second card = .home ∧ Safe rules second card

theorem Ahead.trans (one : Ahead rules first second) (two : Ahead rules second third) : Ahead rules first third := by
  intro card
  have := @Safe.mono rules second third card
  grind [Ahead]

/-- With fewer cards there is no less room. -/
theorem Possible.of_fewer (possible : Possible rules first)
    (fewer : ∀ card, second card = first card ∨ second card = .home)
    (upheld : ∀ card beneath, second card = .on beneath → second beneath ≠ .home) : Possible rules second where
  inColumn card beneath := by have := possible.inColumn card beneath; grind
  alone one two beneath := by have := possible.alone one two beneath; grind
  cells := possible.cells.narrow (by grind)
  bases := possible.bases.narrow (by grind)

theorem Possible.home (possible : Possible rules table) (bare : Bare table card) :
    Possible rules (table.put card .home) :=
  possible.of_fewer (by grind [Arrangement.put]) fun other beneath => by
    have := possible.inColumn other beneath
    grind [Arrangement.put, Bare]

theorem Safe.ahead (safe : Safe rules table card) : Ahead rules table (table.put card .home) := by
  have := safe.mono (second := table.put card .home) (by grind [Arrangement.put])
  grind [Ahead, Arrangement.put]

theorem Safe.canMove (safe : Safe rules table card) (possible : Possible rules table) (away : table card ≠ .home)
    (bare : Bare table card) : CanMove rules table card .home :=
  have ⟨_, needed⟩ := safe
  ⟨away, away, rfl, bare.bearsRun, fun _ => bare, fun _ other waits => needed other (by simp [Build.needs, waits]),
    possible.home bare⟩

/-- A safe card can go home after the run on it, whose cards are safe too. -/
theorem BearsRun.goes_home (run : BearsRun rules table card) (possible : Possible rules table)
    (safe : Safe rules table card) :
    ∃ later, Ahead rules table later ∧ Possible rules later ∧ later card = .home ∧
      (Winnable rules later → Winnable rules table) := by
  induction run with | @intro card builds _ induct
  obtain ⟨cleared, ahead, possible', bare, back⟩ : ∃ cleared, Ahead rules table cleared ∧ Possible rules cleared ∧
      Bare cleared card ∧ (Winnable rules cleared → Winnable rules table) := by
    by_cases covered : ∃ child, table child = .on card
    · obtain ⟨child, lies⟩ := covered
      obtain ⟨cleared, ahead, possible', gone, back⟩ := induct child lies (safe.of_child (builds child lies) (by grind))
      exact ⟨cleared, ahead, possible', fun other => by have := possible.alone other child card; grind [Ahead], back⟩
    · exact ⟨table, fun _ => .inl rfl, possible, by grind [Bare], id⟩
  by_cases gone : cleared card = .home
  · exact ⟨cleared, ahead, possible', gone, back⟩
  have safe' : Safe rules cleared card := safe.mono (by grind [Ahead])
  exact ⟨_, ahead.trans safe'.ahead, possible'.home bare, by simp [Arrangement.put],
    fun wins => back (.move (safe'.canMove possible' gone bare) wins)⟩

theorem BearsRun.of_ahead (run : BearsRun rules first card) (ahead : Ahead rules first second) :
    BearsRun rules second card := by
  induction run with | intro builds _ induct
  exact ⟨fun child lies => builds child (by grind [Ahead]), fun child lies => induct child (by grind [Ahead])⟩

/-- The second table can make the same move, unless the card or its new parent is early. -/
theorem CanMove.of_ahead (move : CanMove rules first card place) (ahead : Ahead rules first second)
    (possible : Possible rules second) (away : second card ≠ .home)
    (parentAway : ∀ parent, place = .on parent → second parent ≠ .home) : CanMove rules second card place where
  away := away
  elsewhere := by have := move.elsewhere; grind [Ahead]
  canLie := move.canLie
  run := move.run.of_ahead ahead
  single limited other := by have := move.single limited other; grind [Ahead]
  next home other waits := by have := move.next home other waits; grind [Ahead]
  room := move.room.of_fewer (by grind [Ahead, Arrangement.put]) fun other beneath => by
    have := possible.inColumn other beneath
    have := move.room.inColumn other beneath
    have := ahead other
    grind [Arrangement.put]

theorem Winnable.of_ahead (wins : Winnable rules first) (ahead : Ahead rules first second)
    (possible : Possible rules second) : Winnable rules second := by
  induction wins generalizing second with
  | won all => exact .won (by grind [Ahead])
  | @move first card place move _ induct =>
    have stays : ∀ later, Ahead rules first later → later card = .home → Ahead rules (first.put card place) later := by
      have := move.away
      grind [Ahead, Arrangement.put]
    by_cases early : second card = .home
    · exact induct (stays _ ahead early) possible
    by_cases onEarly : ∃ parent, place = .on parent ∧ second parent = .home
    · obtain ⟨parent, rfl, gone⟩ := onEarly
      have safe : Safe rules second parent := by
        have := move.room.inColumn card parent
        have := ahead parent
        grind [Arrangement.put]
      obtain ⟨later, further, possible', gone, back⟩ :=
        (move.run.of_ahead ahead).goes_home possible (safe.of_child move.canLie early)
      exact back (induct (stays _ (ahead.trans further) gone) possible')
    have same := move.of_ahead ahead possible early (by grind)
    refine .move same (induct (fun other => ?_) same.room)
    have := @Safe.mono rules second (second.put card place) other
    have := ahead other
    grind [Arrangement.put]

theorem settling_loses_nothing (wins : Winnable rules table) (possible : Possible rules table)
    (safe : Safe rules table card) (bare : Bare table card) : Winnable rules (table.put card .home) :=
  wins.of_ahead safe.ahead (possible.home bare)

end FreeCell
