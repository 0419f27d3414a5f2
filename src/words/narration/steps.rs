//! The sentences for moves. They say where a card is, unless the move before has shown that.

use std::cmp::Reverse;
use std::ops::Range;

use super::Narrator;
use crate::coach::facts::{Facts, Gain, Purpose, Room};
use crate::coach::line::Author;
use crate::coach::phases::{Goal, Phase};
use crate::game::{Card, Place, Suit};
use crate::words::language::{CARD, EMPTY_COLUMN, FREE_CELL, OTHER_EMPTY_COLUMN};
use crate::words::phrases::Gains;
use crate::words::say;

/// Of more cards than this that go home together, it is only said how far each suit gets.
pub(super) const MOST_LISTED: usize = 4;
/// It is said what a parked card waits for if it stays for so many steps.
const LONG_WAIT: usize = 6;

impl Narrator<'_> {
    /// All that there is to say of one step, for a reader who has not seen those before it.
    pub(super) fn step(&self, index: usize) -> String {
        let facts = &self.line.steps[index];
        let deed = if facts.goes_home() { self.cards_home(index..index + 1, None) } else { self.detour(facts, None) };
        let told = self.with_gain(deed, index, if facts.goes_home() { Gains::Aim } else { Gains::Any });
        let preface = self.temptation(index).into_iter().chain(self.first_room(index));
        let sentences = preface.chain(told).chain(self.asides(index));
        self.with_blame(index, self.voice.sentences(sentences))
    }

    /// Each move that does not go home, with those after it that do.
    pub(super) fn paragraphs(&self, phase: &Phase) -> Vec<(Range<usize>, String)> {
        if phase.goal == Goal::Finish {
            return vec![(phase.steps.clone(), self.finish(phase.steps.clone()))];
        }
        let mut paragraphs = Vec::new();
        let mut first = phase.steps.start;
        while first < phase.steps.end {
            let goes_on = |&next: &usize| self.line.steps[next].goes_home() && self.loss(next - 1).is_none();
            let end = first + 1 + (first + 1..phase.steps.end).take_while(goes_on).count();
            paragraphs.extend(self.temptation(first).map(|words| (first..first, self.voice.sentences([words]))));
            paragraphs.push((first..end, self.with_blame(end - 1, self.paragraph(first..end, phase))));
            first = end;
        }
        paragraphs
    }

    fn paragraph(&self, range: Range<usize>, phase: &Phase) -> String {
        let (language, steps) = (self.voice.language, &self.line.steps);
        let before = |index: usize| (index > phase.steps.start).then(|| &steps[index - 1]);
        let (first, mut next) = (range.start, range.start);
        let mut sentences = Vec::from_iter(self.first_room(first));
        if !steps[first].goes_home() {
            sentences.extend(self.with_gain(
                self.detour(&steps[first], before(first)),
                first,
                self.gains(first, phase),
            ));
            next += 1;
            if let Some(Purpose { gain: Gain::Home(card), in_the_way: 0 }) = steps[first].purpose {
                let follows_at_once = next < range.end && steps[next].card() == card && !steps[next].step.automatic;
                let sequel = match steps[next..range.end].iter().any(|facts| facts.card() == card) {
                    _ if follows_at_once => language.pick(", which goes home", ", que sube a su base"),
                    true => "",
                    false => language.pick(", which will soon go home", ", que subirá pronto"),
                };
                sentences.last_mut().expect("the move has been told").push_str(sequel);
                next += usize::from(follows_at_once);
            }
        }
        for group in steps[next..range.end].chunk_by(|a, b| a.step.automatic == b.step.automatic) {
            sentences.push(self.cards_home(next..next + group.len(), before(next)));
            next += group.len();
        }
        // What the last card home leaves behind is told if the next move is made for it.
        let last = range.end - 1;
        let is_used = steps.get(range.end).is_some_and(|following| following.step.to == steps[last].step.from);
        if steps[last].goes_home() && is_used {
            sentences.extend(self.voice.gain(self.line, last, Gains::Opening).map(|gain| language.that(&gain)));
        }
        self.voice.sentences(sentences.into_iter().chain(range.flat_map(|index| self.asides(index))))
    }

    /// Digging gets its reason where it starts, unless the plan or the next move gives that.
    fn gains(&self, index: usize, phase: &Phase) -> Gains {
        let facts = &self.line.steps[index];
        let is_planned = facts.purpose.is_some_and(|purpose| match purpose.gain {
            Gain::Home(card) => phase.goal == Goal::DigOut(card),
            Gain::Parent { parent, .. } => phase.hitch.is_some_and(|hitch| hitch.parent == parent),
            Gain::Column => phase.goal == Goal::EmptyColumn(facts.step.from),
        });
        let is_in_goals_column =
            matches!(phase.goal, Goal::DigOut(card) if self.line.boards[index].locate(card).0 == facts.step.from);
        let has_begun =
            self.line.steps[phase.steps.start..index].iter().any(|other| other.step.from == facts.step.from);
        let is_told_next = self.line.steps.get(index + 1).is_some_and(|next| {
            next.step.from == facts.step.from && next.purpose.is_some_and(|purpose| purpose.in_the_way == 0)
        });
        if is_planned || is_in_goals_column || has_begun || is_told_next { Gains::Opening } else { Gains::Aim }
    }

    /// The sentences for a deed and its gain.
    fn with_gain(&self, deed: String, index: usize, gains: Gains) -> Vec<String> {
        let (language, facts) = (self.voice.language, &self.line.steps[index]);
        match (self.voice.gain(self.line, index, gains), facts.step.from) {
            (Some(gain), Place::Column(_)) => vec![say!(language, "{deed} and {gain}", "{deed} y {gain}")],
            // The deed has an "and" of its own, and has said that a cell is freed.
            (Some(gain), _) if facts.fills_column() && facts.follower.is_some() => vec![deed, language.that(&gain)],
            _ => vec![deed],
        }
    }

    /// "6H in column 5 goes on 7C in column 3".
    fn detour(&self, facts: &Facts, before: Option<&Facts>) -> String {
        let (language, step) = (self.voice.language, &facts.step);
        let cards = self.voice.moved(&step.cards);
        let subject = match step.from {
            Place::Column(_) => self.located(cards, step.from, before),
            Place::Cell(_) => say!(language, "{cards} leaves its cell and", "{cards} sale de su celda y"),
            Place::Home => say!(language, "{cards} comes back from home and", "{cards} baja de su base y"),
        };
        match (step.to, step.onto) {
            (to, Some(parent)) => {
                let parent = self.located(self.voice.the(parent), to, before);
                say!(language, "{subject} goes on {parent}", "{subject} va sobre {parent}")
            }
            (to @ Place::Column(_), None) => {
                say!(language, "{subject} goes to empty column {to}", "{subject} va al hueco de la columna {to}")
            }
            _ => say!(language, "{subject} goes to a cell", "{subject} va a una celda"),
        }
    }

    /// Some cards with their place, unless the reader's eye is on that column already.
    fn located(&self, cards: String, place: Place, before: Option<&Facts>) -> String {
        let language = self.voice.language;
        match place {
            Place::Cell(_) => say!(language, "{cards} from the cells", "{cards} de las celdas"),
            _ if before.is_some_and(|before| [before.step.from, before.step.to].contains(&place)) => cards,
            _ => say!(language, "{cards} in {}", "{cards} de {}", language.place(place)),
        }
    }

    /// What a player has risked or missed.
    fn asides(&self, index: usize) -> Vec<String> {
        let facts = &self.line.steps[index];
        let is_long_wait = facts.stay.is_none_or(|steps| steps >= LONG_WAIT);
        // The blame for a losing move tells what its card waits for.
        let is_told = self.line.author == Author::Player && is_long_wait && self.loss(index).is_none();
        let waiting = facts.waits_for.filter(|_| is_told).map(|need| {
            let awaited = self.voice.awaited(self.line.start().rules(), facts.card(), need);
            say!(self.voice.language, "{} waits for {awaited}", "{} espera a {awaited}", self.voice.the(facts.card()))
        });
        waiting.into_iter().chain(self.misses(index)).collect()
    }

    /// The rule for runs, at the first that needs all the room that the cells and the empty columns give.
    fn first_room(&self, index: usize) -> Option<String> {
        let needs_it_all = |facts: &Facts| facts.room.is_some_and(|room| facts.step.cards.len() == room.limit);
        self.room(&self.line.steps[index]).filter(|_| self.line.steps.iter().position(needs_it_all) == Some(index))
    }

    /// Why a run may move that is too long for the free cells alone.
    pub(super) fn room(&self, facts: &Facts) -> Option<String> {
        let (language, Room { free_cells, spare_columns, limit }) = (self.voice.language, facts.room?);
        let cells = match free_cells {
            0 => (self.line.start().rules().cells() > 0)
                .then(|| language.pick("the cells full", "las celdas llenas").into()),
            _ => Some(language.spelled(free_cells, FREE_CELL)),
        };
        let columns = match (facts.fills_column(), spare_columns) {
            (true, 1) => language.pick("another empty column", "otra columna vacía").into(),
            (true, _) => language.spelled(spare_columns, OTHER_EMPTY_COLUMN),
            (false, _) => language.spelled(spare_columns, EMPTY_COLUMN),
        };
        let (room, most) =
            (language.all_of(&Vec::from_iter(cells.into_iter().chain([columns]))), language.number(limit));
        Some(say!(
            language,
            "with {room}, {most} cards can move at once",
            "con {room} se mueven hasta {most} cartas a la vez"
        ))
    }

    /// Successive moves home, all of the player's or all of the program's.
    fn cards_home(&self, range: Range<usize>, before: Option<&Facts>) -> String {
        let (voice, language, group) = (self.voice, self.voice.language, &self.line.steps[range.clone()]);
        let cards = |steps: &[Facts]| voice.all_of(&steps.iter().map(Facts::card).collect::<Vec<Card>>());
        let is_parked = |facts: &Facts| matches!(facts.step.from, Place::Cell(_));
        let sources: Vec<&[Facts]> =
            group.chunk_by(|a, b| a.step.from == b.step.from || is_parked(a) && is_parked(b)).collect();
        let (what, heights) =
            if group.len() > MOST_LISTED && group[0].step.automatic && self.line.boards[range.end].is_won() {
                (language.pick("the rest", "el resto").into(), String::new())
            } else if group.len() > MOST_LISTED {
                self.heights(range)
            } else if group[0].step.automatic {
                (cards(group), String::new())
            } else {
                let before = before.filter(|_| sources.len() == 1);
                let located = sources.iter().map(|steps| self.located(cards(steps), steps[0].step.from, before));
                (language.parts(&located.collect::<Vec<_>>()), String::new())
            };
        match (group[0].step.automatic, group.len()) {
            (true, _) => say!(language, "the program sends {what} home{heights}", "el programa sube {what}{heights}"),
            _ if self.line.steps.iter().any(|facts| facts.step.automatic) => {
                say!(language, "you send {what} home{heights}", "tú subes {what}{heights}")
            }
            (false, 1) => say!(language, "{what} goes home", "sube {what}"),
            (false, _) => say!(language, "{what} go home{heights}", "suben {what}{heights}"),
        }
    }

    /// The suits that get furthest, and then " up to the three, and spades up to the two".
    fn heights(&self, range: Range<usize>) -> (String, String) {
        let (language, [before, after]) =
            (self.voice.language, [range.start, range.end].map(|at| &self.line.boards[at]));
        let mut suits: Vec<Suit> = Suit::ALL.into();
        suits.retain(|&suit| after.foundation(suit) > before.foundation(suit));
        suits.sort_by_key(|&suit| Reverse(after.foundation(suit)));
        let levels: Vec<&[Suit]> = suits.chunk_by(|&a, &b| after.foundation(a) == after.foundation(b)).collect();
        let level = |(index, suits): (usize, &&[Suit])| {
            let names = if index == 0 { String::new() } else { language.suits(suits) };
            say!(language, "{names} up to {}", "{names} hasta {}", language.height(after.foundation(suits[0])))
        };
        (language.suits(levels[0]), language.parts(&levels.iter().enumerate().map(level).collect::<Vec<_>>()))
    }

    /// Any order of these moves will do. Under autoplay the player's own are named, since they are few.
    fn finish(&self, range: Range<usize>) -> String {
        let (voice, language) = (self.voice, self.voice.language);
        let own = self.line.steps[range.clone()].iter().filter(|facts| !facts.step.automatic);
        let own: Vec<Card> = own.map(Facts::card).collect();
        let cards = language.spelled(range.len(), CARD);
        voice.sentences([match own.len() {
            count if (1..range.len()).contains(&count) => say!(
                language,
                "you send {} home, and the program sends the rest",
                "tú subes {}, y el programa sube el resto",
                voice.all_of(&own)
            ),
            ..=MOST_LISTED => self.cards_home(range, None),
            _ => say!(
                language,
                "the last {cards} go home, one after another",
                "suben, una tras otra, las últimas {cards}"
            ),
        }])
    }
}
