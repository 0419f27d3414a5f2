//! Measures the scales of difficulty that `freecell rate` uses, and prints their file.

fn main() {
    print!("{}", freecell::internals::calibrate());
}
