import FreeCell.Proof.AMoveWithinALayerCanBeUndone
import FreeCell.Proof.TheTheorem

/-! The build fails if the theorem comes to rest on anything but Lean's own three axioms. -/

/-- info: 'FreeCell.unsolvable_of_no_flaw' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in
#print axioms FreeCell.unsolvable_of_no_flaw
