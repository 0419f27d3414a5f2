//! Switches each technique off in turn, and prints what it earns as a Markdown table.
//!
//! ```sh
//! cargo bench --features train --bench techniques                        # all of them, in some minutes
//! cargo bench --features train --bench techniques -- focus "2 cells" 4   # one, in one job, on four times the deals
//! ```
//!
//! A technique is tried on each job in which its counter shows that it acts. Every trial goes to standard error, and the
//! table has the job in which it earns most.

use std::time::Duration;

use cpu_time::ThreadTime;
use freecell::internals::{Technique, Techniques};
use freecell::{Aim, Deal, Options, Program, Rules, Solver, Variant, Verdict};
use strum::VariantArray;

/// Nothing was trained or tuned on the deals from here on.
const FIRST_DEAL: u64 = 400_000_001;
/// The trials of a job take turns at so many parts of its deals, so that a busy machine slows them alike.
const PARTS: usize = 20;
/// A deal is given up after so many positions. That can only understate what a technique earns.
const MOST_POSITIONS: u64 = 2_000_000;
/// A trial is stopped once it has taken so many times as long as that with every technique.
const PATIENCE: f64 = 4.0;

struct Job {
    name: &'static str,
    rules: Rules,
    aim: Aim,
    deals: u64,
    techniques: Techniques,
}

/// Each takes about half a second, but for the last: only a large sweep has a beam before it.
fn jobs() -> Vec<Job> {
    let job = |name, rules, aim, deals| Job { name, rules, aim, deals, techniques: Techniques::ALL };
    let cells = |cells| Rules::FREECELL.with_cells(cells).unwrap();
    let six_columns = Rules::FREECELL.with_columns(6).unwrap();
    let one_by_one = job("FreeCell, one deal a call", cells(4), Aim::Verdict, 50_000);
    vec![
        job("FreeCell", cells(4), Aim::Verdict, 100_000),
        Job { techniques: Techniques::ALL.without(Technique::Dives), ..one_by_one },
        job("3 cells", cells(3), Aim::Verdict, 10_000),
        job("2 cells", cells(2), Aim::Verdict, 2000),
        job("2 cells, in PySolFC", cells(2).with_program(Program::Pysol), Aim::Verdict, 300),
        job("1 cell", cells(1), Aim::Verdict, 600),
        job("no cells", cells(0), Aim::Verdict, 10_000),
        job("6 columns", six_columns, Aim::Verdict, 400),
        job("Baker's Game", Rules::of(Variant::BakersGame), Aim::Verdict, 3000),
        job("Seahaven", Rules::of(Variant::Seahaven), Aim::Verdict, 2000),
        job("Forecell", Rules::of(Variant::Forecell), Aim::Verdict, 2000),
        job("Streets and Alleys", Rules::of(Variant::StreetsAndAlleys), Aim::Verdict, 600),
        job("Baker's Dozen", Rules::of(Variant::BakersDozen), Aim::Verdict, 400),
        job("Good Measure", Rules::of(Variant::GoodMeasure), Aim::Verdict, 60),
        job("FreeCell, short", cells(4), Aim::Short, 20),
        job("2 cells, short", cells(2), Aim::Short, 20),
        job("6 columns, short", six_columns, Aim::Short, 40),
        job("Forecell, short", Rules::of(Variant::Forecell), Aim::Short, 20),
        job("Baker's Dozen, short", Rules::of(Variant::BakersDozen), Aim::Short, 20),
        job("FreeCell, shortest", cells(4), Aim::Shortest, 20),
    ]
}

/// The sums over the parts that a trial has done.
#[derive(Clone, Copy, Default)]
struct Sums {
    time: Duration,
    wins: usize,
    moves: usize,
}

impl Sums {
    fn add(&mut self, solver: &mut Solver, job: &Job, techniques: Techniques, deals: &[Deal]) {
        let most_positions = if job.aim == Aim::Shortest { 5 * MOST_POSITIONS } else { MOST_POSITIONS };
        let clock = ThreadTime::now();
        // A batch takes its deals in chunks too, which keeps their boards and solutions in the processor's cache.
        for outcome in deals.chunks(1024).flat_map(|chunk| solver.trial(chunk, job.rules, techniques, most_positions)) {
            if let Verdict::Solved(solution) = outcome.verdict {
                self.wins += 1;
                self.moves += solution.moves().len();
            }
        }
        self.time += clock.elapsed();
    }

    fn mean_length(self) -> f64 {
        self.moves as f64 / self.wins.max(1) as f64
    }
}

/// What doing a job without a technique costs.
struct Cost {
    technique: Technique,
    job: &'static str,
    /// As a multiple of the time with it.
    time: f64,
    /// The moves that a short solution gets longer by.
    moves: f64,
    /// Its counter, for each deal.
    acts: f64,
}

impl Cost {
    /// Time and moves as one figure. Doubling the width of the beam, and so its time, saves about 0.3 moves.
    fn worth(&self) -> f64 {
        self.time * (self.moves / 0.3).exp2()
    }

    fn row(&self) -> String {
        let Cost { technique, job, time, moves, acts } = self;
        let time = if *time > PATIENCE { format!("over {PATIENCE}") } else { format!("{time:.2}") };
        let moves = if *moves == 0.0 { String::new() } else { format!("{moves:+.2}") };
        format!("| `{technique}` | {job} | {time} | {moves} | {acts:.2} |")
    }
}

/// Whether a technique has any part in making a solution shorter. The others are judged on verdicts alone.
fn shortens(technique: Technique) -> bool {
    technique as u8 >= Technique::Scout as u8
}

fn costs(job: &Job, wanted: &[Technique], scale: u64) -> Vec<Cost> {
    let deals: Vec<Deal> =
        (FIRST_DEAL..).take((job.deals * scale) as usize).map(|number| Deal::new(number).unwrap()).collect();
    let mut options = Options::default();
    options.aim = job.aim;
    let solver = &mut Solver::new(options);
    let wanted = wanted.iter().filter(|&&technique| shortens(technique) == (job.aim != Aim::Verdict));
    if wanted.clone().count() == 0 {
        return Vec::new();
    }

    Technique::VARIANTS.iter().for_each(|technique| _ = technique.take_count());
    let mut whole = Sums::default();
    whole.add(solver, job, job.techniques, &deals);
    let acting = wanted.map(|&technique| (technique, technique.take_count())).filter(|&(_, count)| count > 0);
    let mut trials: Vec<_> = acting.map(|(technique, count)| (technique, count, Sums::default())).collect();

    let mut with_all = Sums::default();
    for part in deals.chunks(deals.len().div_ceil(PARTS)) {
        with_all.add(solver, job, job.techniques, part);
        for (technique, _, without) in &mut trials {
            if without.time < whole.time.mul_f64(PATIENCE + 1.0) {
                without.add(solver, job, job.techniques.without(*technique), part);
            }
        }
    }
    let cost = |(technique, count, without): (Technique, u64, Sums)| Cost {
        technique,
        job: job.name,
        time: without.time.div_duration_f64(with_all.time),
        moves: if job.aim == Aim::Short { without.mean_length() - with_all.mean_length() } else { 0.0 },
        acts: count as f64 / deals.len() as f64,
    };
    trials.into_iter().map(cost).inspect(|cost| eprintln!("{}", cost.row())).collect()
}

/// Those that the arguments name, or all if they name none.
fn named<T>(all: Vec<T>, arguments: &[String], name: impl Fn(&T) -> String) -> Vec<T> {
    let (named, others): (Vec<T>, Vec<T>) = all.into_iter().partition(|one| arguments.contains(&name(one)));
    if named.is_empty() { others } else { named }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let scale = arguments.iter().find_map(|argument| argument.parse().ok()).unwrap_or(1);
    let wanted = named(Technique::VARIANTS.to_vec(), &arguments, Technique::to_string);
    let jobs = named(jobs(), &arguments, |job| job.name.into());
    // The counters and the clock are those of one thread.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let costs: Vec<Cost> = one_thread.install(|| jobs.iter().flat_map(|job| costs(job, &wanted, scale)).collect());

    println!("| Switched off | Costs most in | Times as long | Moves more | Acts, a deal |\n|---|---|---|---|---|");
    for technique in wanted {
        let of_technique = costs.iter().filter(|cost| cost.technique == technique);
        let most = of_technique.max_by(|one, other| one.worth().total_cmp(&other.worth()));
        println!("{}", most.map_or(format!("| `{technique}` | It acts in no job | | | |"), Cost::row));
    }
}
