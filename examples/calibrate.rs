//! Measures the scale of difficulty that `freecell rate` uses, and prints its file.

const DEALS: usize = 10_000;

fn main() {
    print!("{}", freecell::internals::calibrate(DEALS));
}
