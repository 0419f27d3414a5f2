import FreeCell.File.Read
import FreeCell.Proof.TheTheorem

open FreeCell

def FreeCell.Flaw.text (rules : Rules) : Flaw → String
  | .position => "the board is not possible"
  | .won => "a layer has every card at home"
  | .escape layer => s!"a move out of layer {layer.name rules} leads to a state that is not covered"
  | .start => "the start is not covered"

def refuse (cause : String) (code : UInt32) : IO UInt32 := do
  IO.eprintln s!"error: {cause}"
  return code

/-- This can be called only with a proof that the position is unsolvable. -/
def announce (rules : Rules) (position : Position) (_proof : Unsolvable rules position) : IO UInt32 := do
  (boardLines rules position).forM IO.println
  IO.println "The certificate holds: no play wins this position, as long as no card comes back from home."
  return 0

def readInput : IO (Rules × Position × Certificate) := do
  let text := String.fromUTF8? (← (← IO.getStdin).readBinToEnd)
  .ofExcept (expect text "this is not UTF-8 text; if it is compressed, pipe it through zcat" >>= readFile)

/-- Exits with 0 if the certificate on standard input holds, with 1 if it has a flaw, and with 2 if it is ill-formed. -/
def main (arguments : List String) : IO UInt32 := do
  unless arguments.isEmpty do return ← refuse "the certificate goes to standard input, as in: zcat PROOF | verify" 2
  match ← readInput.toBaseIO with
  | .error cause => refuse (toString cause) 2
  | .ok (rules, position, certificate) =>
    match holds : flaw rules position certificate with
    | some flaw => refuse (flaw.text rules) 1
    | none => announce rules position (unsolvable_of_no_flaw rules position certificate holds)
