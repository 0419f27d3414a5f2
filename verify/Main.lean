import FreeCell.File.Read

open FreeCell

def FreeCell.Flaw.text (rules : Rules) : Flaw → String
  | .position => "the board is not possible"
  | .won => "a layer has every card at home"
  | .escape layer => s!"a move out of layer {layer.name rules} leads to a state that is not covered"
  | .start => "the start is not covered"

def refuse (cause : String) (code : UInt32) : IO UInt32 := do
  IO.eprintln s!"error: {cause}"
  return code

/-- Exits with 0 if the certificate on standard input holds, with 1 if it has a flaw, and with 2 if it is ill-formed. -/
def main (arguments : List String) : IO UInt32 := do
  unless arguments.isEmpty do return ← refuse "the certificate goes to standard input, as in: zcat PROOF | verify" 2
  let bytes ← (← IO.getStdin).readBinToEnd
  match expect (String.fromUTF8? bytes) "this is not text; if it is compressed, pipe it through zcat" >>= readFile with
  | .error cause => refuse cause 2
  | .ok (rules, position, certificate) =>
    match flaw rules position certificate with
    | some flaw => refuse (flaw.text rules) 1
    | none =>
      (boardLines rules position).forM IO.println
      IO.println "The certificate holds: no play wins this position."
      return 0
