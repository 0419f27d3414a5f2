//! Each trainer learns within a few rounds.

#![cfg(feature = "train")]

use freecell::Rules;
use freecell::internals::Course;

/// Asserts that the last figure of one `measure` is below a `share` of the first, and gives the file of weights.
fn assert_falls(course: Course, measure: &str, share: f32) -> String {
    let mut figures = Vec::new();
    let file = course.train(|figure, of| figures.extend((of == measure).then_some(figure)));
    assert!(figures[figures.len() - 1] < share * figures[0], "{figures:?} {measure}");
    file
}

#[test]
fn the_quick_search_learns_the_same_on_any_number_of_threads() {
    let course = Course::Quick { rules: Rules::FREECELL, is_sprint: true, quota: 100, rounds: 10 };
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| assert_falls(course, "positions a deal", 0.9))
    });
    assert_eq!(one, three);
}

#[test]
fn the_dives_learn() {
    assert_falls(Course::Dives { rules: Rules::FREECELL, length_price: 1.0, rounds: 40 }, "moves a deal", 0.9);
}

#[test]
fn the_beam_learns() {
    assert_falls(Course::Beam { rules: Rules::FREECELL, deals: 4 }, "loss", 0.9);
}
