import FreeCell.Checker.Coverage

/-! The function that the theorem is about. -/

namespace FreeCell

/-- What a certificate says of a layer. -/
inductive Claim
  | dead
  /-- For some games, the named cards and the listed states. -/
  | living (games : List (CardSet × List State))

structure Certificate where
  /-- The named cards of the last game. -/
  named : CardSet
  deepestFirst : List (Layer × Claim)

/-- What is then known of a layer, if the claim holds. -/
def Start.confirm (start : Start) (checked : Checked) (layer : Layer) : Claim → Option Listing
  | .dead => if start.isDead checked layer then some .dead else none
  | .living games =>
    let confirmed := games.map fun (named, states) => start.regions checked layer named states
    if confirmed.all Option.isSome then some (.living (confirmed.filterMap id)) else none

inductive Flaw
  /-- A card is there twice, or the cells or columns are too many. -/
  | position
  /-- Every card is at home in a layer. -/
  | won
  /-- A move out of this layer leads to a state that is not covered. -/
  | escape (layer : Layer)
  /-- The settled start is not covered. -/
  | start

def Start.confirmAll (start : Start) (checked : Checked) : List (Layer × Claim) → Except Flaw Checked
  | [] => .ok checked
  | (layer, claim) :: shallower =>
    if deck.any layer.away.has then
      match start.confirm checked layer claim with
      | some listing => confirmAll start (checked.insert layer listing) shallower
      | none => .error (.escape layer)
    else .error .won

/-- The first flaw of a certificate, or `none` if it holds. -/
def flaw (rules : Rules) (position : Position) (certificate : Certificate) : Option Flaw :=
  let table : Memo position.arrangement := {}
  match Start.of rules table.get with
  | none => some .position
  | some start =>
    if position.IsProper rules then
      match start.confirmAll {} certificate.deepestFirst with
      | .error flaw => some flaw
      | .ok checked =>
        if (start.route checked certificate.named start.firstLayer).covers (.of start.table) then none else some .start
    else some .position

end FreeCell
