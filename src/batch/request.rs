//! What a batch is asked to do, and the ways to run it.

use std::io::{self, Write};
use std::time::Instant;

use super::collector::Output;
use super::contents::Contents;
use super::entry::{BoardEntry, Name};
use super::finding::Finding;
use super::input::Input;
use super::listing::Listing;
use super::shard::Shard;
use super::slots::{Slots, slot_of, span_of};
use super::summary::{Summary, Timing};
use super::table::Table;
use super::worker::Job;
use super::workers::Workers;
use crate::game::{Deal, Rules};
use crate::solver::{Aim, VerdictKind};
use crate::text::{DealRange, Notation};
use crate::words::Voice;

/// Deals and boards to decide, and what to find out about each. By default that is only its verdict.
///
/// The deals are done first, in the order in which they were added, then the boards, and then the streams of boards.
///
/// ```
/// use freecell::batch::{Batch, BoardEntry, Workers};
/// use freecell::{Deal, Rules};
///
/// let mut batch = Batch::new(Rules::FREECELL).with_fewest_cells().with_checked_proofs();
/// batch.add_deal(Deal::new(1)?);
/// batch.add_board(BoardEntry::new("my board", Deal::new(2)?.board(Rules::FREECELL)));
///
/// let mut needs = Vec::new();
/// let summary = batch.run(&Workers::new(2)?, |finding| {
///     needs.push((finding.name().to_string(), finding.fewest_cells().and_then(|fewest| fewest.exact())));
/// });
/// assert_eq!(needs, [("1".into(), Some(3)), ("my board".into(), Some(1))]);
/// assert_eq!(summary.needing_cells(3), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Batch<'a> {
    pub(super) rules: Rules,
    pub(super) input: Input<'a>,
    aim: Aim,
    /// [`Batch::contents`] adds what follows from `aim` and `only`.
    wanted: Contents,
    only: Vec<VerdictKind>,
    notation: Option<Notation>,
}

impl<'a> Batch<'a> {
    /// An empty batch, whose deals will be played by `rules`. A board has its own rules.
    pub fn new(rules: Rules) -> Batch<'a> {
        let (input, wanted) = Default::default();
        Batch { rules, input, aim: Aim::Verdict, wanted, only: Vec::new(), notation: None }
    }

    /// A batch of one range of deals.
    pub fn of(range: DealRange, rules: Rules) -> Batch<'a> {
        let mut batch = Batch::new(rules);
        batch.add_range(range);
        batch
    }

    /// A batch of `deals` whose record goes with one that has these rules and contents.
    pub(super) fn like(rules: Rules, contents: Contents, deals: &Slots) -> Batch<'a> {
        let mut input = Input::default();
        deals.spans().for_each(|span| input.add_deals(span));
        let mut only = vec![VerdictKind::Unsolvable, VerdictKind::Unknown];
        only.extend(contents.lists_solved.then_some(VerdictKind::Solved));
        Batch { rules, input, aim: contents.aim(), wanted: contents, only, notation: None }
    }

    /// Adds a deal.
    pub fn add_deal(&mut self, deal: Deal) {
        let slot = slot_of(&Name::of_deal(deal));
        self.input.add_deals(slot..slot + 1);
    }

    /// Adds a range of deals, which takes no more memory than one deal.
    pub fn add_range(&mut self, range: DealRange) {
        self.input.add_deals(span_of(range));
    }

    /// Adds a board.
    pub fn add_board(&mut self, board: BoardEntry) {
        self.input.boards.push(board);
    }

    /// Adds boards that are taken only when their turn comes, so that there can be any number of them.
    /// A board waits for later ones only as far as the stream's `size_hint` promises them.
    /// A shard and a record must count their boards, so they take and hold all of them first.
    pub fn add_board_stream(&mut self, boards: impl Iterator<Item = BoardEntry> + Send + 'a) {
        self.input.streams.push(Box::new(boards));
    }

    /// Leaves each deal once, in the order of the numbers, as a record does.
    pub fn sort_deals(&mut self) {
        self.input.sort();
    }

    /// Does only this part of the deals and boards.
    pub fn with_shard(mut self, shard: Shard) -> Self {
        self.input.shard = Some(shard);
        self
    }

    /// Sets how good the solutions are to be. If they are to be calm, short or shortest, the output has their lengths.
    pub fn with_aim(self, aim: Aim) -> Self {
        Batch { aim, ..self }
    }

    /// Puts the moves of each solution into the text, the JSON and the record. The aim is then at least [`Aim::Quick`].
    pub fn with_moves(self) -> Self {
        Batch { wanted: Contents { moves: true, ..self.wanted }, ..self }
    }

    /// Like [`Batch::with_moves`], and gives the moves in JSON and in CSV as one string in this dialect too.
    pub fn with_notation(self, notation: Notation) -> Self {
        Batch { notation: Some(notation), ..self.with_moves() }
    }

    /// Finds the fewest cells that win each deal.
    pub fn with_fewest_cells(self) -> Self {
        Batch { wanted: Contents { fewest_cells: true, ..self.wanted }, ..self }
    }

    /// Finds the difficulty of each deal that can be won, as [`rate`](crate::coach::rate()) does.
    pub fn with_ratings(self) -> Self {
        Batch { wanted: Contents { ratings: true, ..self.wanted }, ..self }
    }

    /// Counts a proof only once the independent checker has confirmed its certificate.
    pub fn with_checked_proofs(self) -> Self {
        Batch { wanted: Contents { checked_proofs: true, ..self.wanted }, ..self }
    }

    /// Gives only the findings of these kinds, or all if none is named. The summary still counts every deal, and
    /// a record always lists the deals that are not solved.
    pub fn with_only(self, kinds: &[VerdictKind]) -> Self {
        Batch { only: kinds.to_vec(), ..self }
    }

    /// How many deals and boards this batch, or its shard, will decide. A stream of boards counts as one.
    pub fn count(&self) -> u64 {
        self.input.count()
    }

    /// About how many bytes its deals and boards take while it runs. They are no part of the workers' memory limit.
    pub fn bytes(&self) -> usize {
        self.input.bytes()
    }

    /// About how many bytes more it takes to keep a record of it.
    pub fn record_bytes(&self) -> usize {
        self.input.record_bytes()
    }

    /// Decides the batch, and hands each finding to `take`, in order, as soon as all before it are there.
    ///
    /// The workers call `take`, one at a time. While it is slow, they fill their backlog and then wait. Their
    /// interrupt stops the batch: searches that are under way end as unknown, and the other deals are left out.
    ///
    /// ```
    /// use freecell::batch::{Batch, Workers};
    /// use freecell::{Options, Rules, Status};
    ///
    /// let limits = Options::default();
    /// let workers = Workers::new(2)?.with_limits(limits.clone());
    /// let batch = Batch::of("1-8000000000".parse()?, Rules::FREECELL);
    /// let (sender, findings) = std::sync::mpsc::sync_channel(16);
    /// let running = std::thread::spawn(move || batch.run(&workers, move |finding| drop(sender.send(finding))));
    ///
    /// let first: Vec<String> = findings.into_iter().take(3).map(|finding| finding.name().to_string()).collect();
    /// limits.interrupt.raise();
    /// assert_eq!(first, ["1", "2", "3"]);
    /// assert_eq!(running.join().unwrap().status(), Status::Interrupted);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run(self, workers: &Workers, mut take: impl FnMut(Finding) + Send) -> Summary {
        let mut deliver = |findings: Vec<Finding>| {
            findings.into_iter().for_each(&mut take);
            Ok(())
        };
        let ended = self.run_in_order(workers, &|finding, findings| findings.push(finding), &mut deliver);
        ended.expect("handing findings over cannot fail")
    }

    /// Decides the batch for its summary alone, which is the fastest way.
    pub fn summarise(self, workers: &Workers) -> Summary {
        self.write(workers, io::sink(), &|_, _| {}).expect("a sink takes anything")
    }

    /// Decides the batch, and writes the [report](Finding::report) of each finding as a line of JSON.
    /// A failed write raises the workers' interrupt.
    ///
    /// ```
    /// use freecell::Rules;
    /// use freecell::batch::{Batch, Workers};
    ///
    /// let mut lines = Vec::new();
    /// Batch::of("617".parse()?, Rules::FREECELL).write_json(&Workers::new(1)?, &mut lines)?;
    /// assert!(lines.starts_with(br#"{"format":1,"deal":617,"verdict":"solved""#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_json(self, workers: &Workers, out: impl Write + Send) -> io::Result<Summary> {
        let notation = self.notation;
        self.write(workers, out, &|finding, text| finding.with_notation(finding.report(), notation).write_line(text))
    }

    /// Decides the batch, and writes a heading and a row of CSV for each finding, as `docs/json.md` describes.
    /// A failed write raises the workers' interrupt.
    pub fn write_csv(self, workers: &Workers, mut out: impl Write + Send) -> io::Result<Summary> {
        let table = Table::new(self.contents(), self.rules, self.input.has_boards(), self.notation);
        out.write_all(table.heading().as_bytes())?;
        self.write(workers, out, &|finding, text| {
            table.write_row(&finding.with_notation(finding.figures(), table.notation).line(), text);
        })
    }

    /// Decides the batch, and writes a line for each deal: its name, and its fewest cells, length and difficulty if
    /// they were asked for, or else its verdict. A batch [with moves](Batch::with_moves) writes whole solutions instead, in the
    /// `notation` or else as sentences. A failed write raises the workers' interrupt.
    pub fn write_text(
        self,
        workers: &Workers,
        mut out: impl Write + Send,
        voice: Voice,
        notation: Option<Notation>,
    ) -> io::Result<Summary> {
        let listing = Listing { contents: self.contents(), voice, notation, name_width: self.input.name_width() };
        out.write_all(listing.heading().as_bytes())?;
        self.write(workers, out, &|finding, text| text.extend_from_slice(listing.text(&finding).as_bytes()))
    }

    pub(super) fn contents(&self) -> Contents {
        let mut contents = Contents {
            lengths: matches!(self.aim, Aim::Short | Aim::Shortest | Aim::Calm),
            shortest: self.aim == Aim::Shortest,
            calm: self.aim == Aim::Calm,
            lists_solved: self.only.contains(&VerdictKind::Solved),
            ..self.wanted
        };
        contents.lists_solved |= self.only.is_empty() && contents.has_details();
        contents
    }

    fn write(
        self,
        workers: &Workers,
        mut out: impl Write + Send,
        describe: &(dyn Fn(Finding, &mut Vec<u8>) + Sync),
    ) -> io::Result<Summary> {
        out.flush()?;
        self.run_in_order(workers, describe, &mut |text| out.write_all(&text).and_then(|()| out.flush()))
    }

    /// The workers `describe` the wanted findings side by side, and `deliver` the descriptions in order.
    fn run_in_order<T: Output>(
        self,
        workers: &Workers,
        describe: &(dyn Fn(Finding, &mut Vec<T>) + Sync),
        deliver: &mut (dyn FnMut(Vec<T>) -> io::Result<()> + Send),
    ) -> io::Result<Summary> {
        let contents = self.contents();
        let aim = if self.aim == Aim::Verdict { contents.aim() } else { self.aim };
        let describe_wanted = |finding: Finding, output: &mut Vec<T>| {
            if finding.class().is_among(&self.only) {
                describe(finding, output);
            }
        };
        let job = Job { rules: self.rules, contents, aim, workers };
        let share = self.input.into_share();
        let requested = share.count();
        let started = Instant::now();
        let tally = job.run_in_order(share.into_entries(), &describe_wanted, deliver)?;
        Ok(Summary {
            timing: Some(Timing { deals: tally.tried(), elapsed: started.elapsed() }),
            is_interrupted: workers.interrupt().is_raised(),
            tally,
            requested,
            figures: contents.figures().collect(),
            ..Summary::empty()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::batch::slots::slot_of_board;

    #[test]
    fn no_room_for_a_backlog_still_gives_every_deal_in_order() {
        let workers = Workers::new(4).unwrap().with_backlog_limit(0);
        let batch = Batch::of("1-300".parse().unwrap(), Rules::FREECELL);
        let mut numbers = Vec::new();
        let summary = batch.run(&workers, |finding| numbers.extend(finding.name().deal().map(Deal::number)));
        assert_eq!(summary.solved(), 300);
        assert_eq!(numbers, Vec::from_iter(1..=300));
    }

    #[test]
    fn a_shard_counts_the_boards_of_a_stream() {
        let mut batch = Batch::new(Rules::FREECELL).with_shard(Shard::new(2, 2).unwrap());
        batch.add_board_stream((0..6).map(|_| BoardEntry::unreadable("a file", "it is empty")));
        let mut numbers = Vec::new();
        let summary = batch.run(&Workers::new(1).unwrap(), |finding| numbers.push(slot_of(finding.name())));
        assert_eq!(numbers, [4, 5, 6].map(slot_of_board));
        assert_eq!(summary.deals(), 3);
    }
}
