import FreeCell.Checker.Places
import FreeCell.Checker.State
import Std.Data.HashMap
import Std.Data.HashSet

/-!
The check itself. It takes the layers from the deepest up, so all that a layer's exits lead to is known to be lost
before its turn comes.
-/

namespace FreeCell

/-- The regions of one layer in one game. -/
structure Regions where
  named : CardSet
  pairs : List (Card × Card)
  states : Std.HashSet State

def Regions.covers (regions : Regions) (state : State) : Bool := regions.states.contains (state.sorted regions.pairs)

inductive Listing | dead | living (games : List Regions)

/-- The layers that have been checked. -/
abbrev Checked := Std.HashMap Layer Listing

/-- How to tell whether a state of some layer, which need not be settled, is covered. -/
inductive Route
  | dead
  | lookUp (games : List Regions)
  /-- A card goes home, from the place of any of its stand-ins. -/
  | settle (card : Card) (standIns : List Card) (rest : Route)

def Route.isDead : Route → Bool
  | .dead => true
  | _ => false

def State.sentHome (state : State) (card standIn : Card) : State := (state.traded card standIn).put card Place.home.code

def Route.covers (state : State) : Route → Bool
  | .dead => true
  | .lookUp games => games.any (·.covers state)
  | .settle card standIns rest => standIns.all fun standIn => rest.covers (state.sentHome card standIn)

/-- A way out of a layer. -/
structure Exit where
  card : Card
  standIns : List Card
  route : Route

/-- What is the same for all the states of a layer in one game. -/
structure Survey where
  loose : List Card
  pairs : List (Card × Card)
  anchors : List (Card × Route)
  goingHome : List Exit

namespace Start

variable (start : Start) (checked : Checked)

/-- The route for the game that names these cards. At most `cards` go home by settling. -/
def route (named : CardSet) (layer : Layer) : (cards : Nat := 53) → Route
  | 0 => .lookUp []
  | cards + 1 =>
    match start.settlingCard layer with
    | some card =>
      let rest := route named (layer.sentHome card) cards
      if rest.isDead then .dead else .settle card (start.standIns (start.tradable layer named) card) rest
    | none =>
      match checked[layer]? with
      | some .dead => .dead
      | some (.living games) => .lookUp (games.filter (·.named.within named))
      | none => .lookUp []

/-- Whether every way out of a layer leads to a dead one. -/
def isDead (layer : Layer) : Bool :=
  let leadsToDead (next : Layer) := (start.route checked 0 next).isDead
  (start.nextCards layer).all (fun card => leadsToDead (layer.sentHome card) || !start.mayGoHome layer card) &&
    (start.anchors layer).all fun anchor => leadsToDead (layer.unstuck anchor) || !start.mayMove layer anchor

def survey (named : CardSet) (layer : Layer) : Survey where
  loose := (start.loose layer).cards
  pairs := start.tradingPairs (start.tradable layer named)
  anchors := (start.anchors layer).map fun anchor => (anchor, start.route checked named (layer.unstuck anchor))
  goingHome := (start.nextCards layer).map fun card =>
    ⟨card, start.standIns (start.tradable layer named) card, start.route checked named (layer.sentHome card)⟩

/-- Whether each move of a state that leaves its layer leads to a covered one. -/
def exitsAreCovered (survey : Survey) (state : State) (sight : Sight) : Bool :=
  (survey.anchors.all fun (anchor, route) =>
    route.isDead || (start.destinations state sight anchor).all fun code => route.covers (state.put anchor code)) &&
  survey.goingHome.all fun ⟨card, standIns, route⟩ =>
    route.isDead || standIns.all fun standIn => sight.covered.has standIn || route.covers (state.sentHome card standIn)

/-- What a state's moves within its layer lead to. -/
def neighbours (survey : Survey) (state : State) (sight : Sight) : List State :=
  let moved := survey.loose.flatMap fun card => (start.destinations state sight card).map (state.put card)
  (state.reordered survey.pairs ++ moved).map (·.sorted survey.pairs)

end Start

/-- The states that have been reached, and those of them that are still to be visited. -/
structure Flood where
  reached : Std.HashSet State := {}
  waiting : List State := []

def Flood.reach (flood : Flood) (state : State) : Flood :=
  if flood.reached.contains state then flood else ⟨flood.reached.insert state, state :: flood.waiting⟩

/-- All the states that the flood reaches, if their exits are covered. It gives up after so many visits. -/
def Start.spread (start : Start) (survey : Survey) (flood : Flood) : (visits : Nat) → Option (Std.HashSet State)
  | 0 => none
  | visits + 1 =>
    match flood with
    | ⟨reached, []⟩ => some reached
    | ⟨reached, state :: waiting⟩ =>
      let sight := state.sight
      if start.exitsAreCovered survey state sight then
        spread start survey ((start.neighbours survey state sight).foldl .reach ⟨reached, waiting⟩) visits
      else none

/-- More than any memory holds. -/
def mostVisits : Nat := 2 ^ 60

/-- The regions of some states, in the game that names these cards, if every way out of them is covered. -/
def Start.regions (start : Start) (checked : Checked) (layer : Layer) (named : CardSet) (states : List State) :
    Option Regions :=
  let survey := start.survey checked named layer
  let flood := (states.map (·.sorted survey.pairs)).foldl Flood.reach {}
  (start.spread survey flood mostVisits).map (⟨named, survey.pairs, ·⟩)

end FreeCell
