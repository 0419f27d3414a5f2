//! Trains a set of weights, and prints their file: `train SET [PERCENT]`, as told in `docs/training.md`.

use std::error::Error;
use std::num::NonZeroUsize;

use freecell::internals::Course;
use freecell::{Count, Rules, Variant};

const USAGE: &str = "usage: train SET [PERCENT], with a SET of docs/training.md";

fn main() -> Result<(), Box<dyn Error>> {
    let percent = std::env::args().nth(2).map_or(Ok(100), |text| text.parse().map(NonZeroUsize::get)).or(Err(USAGE))?;
    let part = |whole: usize| whole * percent / 100;
    let plain = |rules, quota, rounds| Course::Quick { rules, is_sprint: false, quota, rounds: part(rounds) };
    let dives = |rules, length_price| Course::Dives { rules, length_price, rounds: part(3000) };
    let course = match std::env::args().nth(1).as_deref() {
        Some("sprint") => Course::Quick { rules: Rules::FREECELL, is_sprint: true, quota: 100, rounds: part(1200) },
        Some("4-cells") => plain(Rules::FREECELL, 150, 1200),
        Some("2-cells") => plain(Rules::FREECELL.with_cells(2)?, 300, 800),
        Some("forecell") => plain(Rules::of(Variant::Forecell), 200, 600),
        Some("seahaven") => plain(Rules::of(Variant::Seahaven), 200, 600),
        Some("dive-verdicts") => dives(Rules::FREECELL, 1.0),
        Some("dive-solutions") => dives(Rules::FREECELL, 22.0),
        Some("dive-forecell") => dives(Rules::of(Variant::Forecell), 8.0),
        Some("dive-seahaven") => dives(Rules::of(Variant::Seahaven), 8.0),
        Some("moves") => Course::Beam { rules: Rules::FREECELL, deals: part(400) },
        Some("cards") => Course::Beam { rules: Rules::FREECELL.with_count(Count::Cards), deals: part(400) },
        Some("roomless") => Course::Beam { rules: Rules::of(Variant::BakersDozen), deals: part(150) },
        _ => return Err(USAGE.into()),
    };
    print!("{}", course.train(|figure, measure| eprintln!("{figure:.3} {measure}")));
    Ok(())
}
