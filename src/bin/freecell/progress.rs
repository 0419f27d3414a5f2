//! Lines on standard error that show how a long search or a batch is getting on.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use super::language::{grouped, pick};
use freecell::Progress;

/// A search that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

/// What a command is busy with.
#[derive(Clone, Copy)]
pub(super) enum Activity {
    /// One search, whose best length and bound are the command's answer.
    Solving,
    /// Several searches.
    Coaching,
    Checking,
    ReadingRecords,
    JoiningRecords,
}

impl Activity {
    fn describe(self, progress: Progress, elapsed: Duration) -> String {
        let count = grouped(progress.positions);
        let memory = ByteSize(progress.memory);
        let time = humantime::format_duration(Duration::from_secs(elapsed.as_secs()));
        let work = format!("{count} {}, {memory}", pick("positions", "posiciones"));
        let doing = match (self, progress.length.zip(progress.lower_bound)) {
            (Activity::ReadingRecords, _) => pick("Reading the records:", "Leyendo los registros:").into(),
            (Activity::JoiningRecords, _) => pick("Putting the deals in order:", "Ordenando los repartos:").into(),
            (Activity::Checking, _) if progress.positions == 0 => {
                pick("Reading the certificate:", "Leyendo el certificado:").into()
            }
            (Activity::Checking, _) => {
                pick(format!("Checking: {count} states, {memory},"), format!("Comprobando: {count} estados, {memory},"))
            }
            (Activity::Solving, _) if progress.proved => {
                format!(
                    "{}: {work},",
                    pick("Unsolvable. Gathering the evidence", "Sin solución. Reuniendo las pruebas")
                )
            }
            (Activity::Solving, Some((length, bound))) => pick(
                format!("Best {length} moves, at least {bound} needed: {work},"),
                format!("La mejor tiene {length} movimientos; hacen falta al menos {bound}: {work},"),
            ),
            (Activity::Solving | Activity::Coaching, _) => {
                let rate = grouped((progress.positions as f64 / elapsed.as_secs_f64()) as u64);
                pick(format!("Searching: {work}, {rate} a second,"), format!("Buscando: {work}, {rate} por segundo,"))
            }
        };
        format!("{doing} {time}")
    }
}

/// Shows only on a terminal, and is cleared when dropped. A thread of its own draws it, so it moves on even
/// while the work has nothing to tell.
pub(super) struct ProgressLine {
    latest: Arc<Mutex<Progress>>,
    /// The painter ends when this sender is dropped.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl ProgressLine {
    pub(super) fn start(activity: Activity) -> ProgressLine {
        let latest = Arc::new(Mutex::new(Progress::default()));
        let spawn_painter = || {
            let (working, ended) = mpsc::channel();
            let latest = Arc::clone(&latest);
            let painter = thread::Builder::new().spawn(move || paint(activity, &latest, &ended));
            Some((working, painter.ok()?))
        };
        let painter = io::stderr().is_terminal().then(spawn_painter).flatten();
        ProgressLine { latest, painter }
    }

    pub(super) fn update(&self, progress: Progress) {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = progress;
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if let Some((working, painter)) = self.painter.take() {
            drop(working);
            let _ = painter.join();
        }
    }
}

/// Does work that has no figure to tell, and shows that it goes on.
pub(super) fn during<T>(activity: Activity, work: impl FnOnce() -> T) -> T {
    let _line = ProgressLine::start(activity);
    work()
}

fn paint(activity: Activity, latest: &Mutex<Progress>, ended: &Receiver<()>) {
    let started = Instant::now();
    let goes_on_for = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    if !goes_on_for(DELAY) {
        return;
    }
    let style = ProgressStyle::with_template("{wide_msg}").expect("the template is well formed");
    let line = ProgressBar::no_length().with_style(style);
    loop {
        let progress = *latest.lock().unwrap_or_else(PoisonError::into_inner);
        line.set_message(activity.describe(progress, started.elapsed()));
        if !goes_on_for(REDRAW) {
            return line.finish_and_clear();
        }
    }
}

/// A bar on standard error, which hides itself unless that is a terminal.
pub(super) fn bar(deals: u64, is_hidden: bool) -> ProgressBar {
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{}", grouped(state.per_sec() as u64));
    };
    let template = pick(
        "{wide_bar} {human_pos}/{human_len}  {rate} deals/s  {eta} left",
        "{wide_bar} {pos}/{len}  {rate} repartos/s  faltan {eta}",
    );
    let style = ProgressStyle::with_template(template).expect("the template is well formed").with_key("rate", rate);
    let bar = if is_hidden { ProgressBar::hidden() } else { ProgressBar::new(deals) }.with_style(style);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
