//! The sentences for moves: one at a time, and a few in a breath.

use std::ops::Range;

use super::Narrator;
use crate::coach::facts::{Facts, Gain, Purpose, Room};
use crate::coach::phases::{Goal, Phase};
use crate::coach::remarks::Remark;
use crate::game::{Card, Runs, Step};
use crate::words::language::{CARD, EMPTY_COLUMN};
use crate::words::say;

/// So many moves that do not go home are told in one sentence.
const BREATH: usize = 3;
/// What a parked card waits for is worth saying if it stays for so many steps.
const LONG_STAY: usize = 6;
/// Of more cards than this that go home together, only the highest of each suit is named.
const MOST_LISTED: usize = 5;

impl Narrator<'_> {
    /// All that there is to say of one step.
    pub(super) fn step(&self, index: usize) -> String {
        let facts = &self.line.steps[index];
        let deed = match facts.goes_home() {
            true => self.cards_home(std::slice::from_ref(facts)),
            false => self.voice.deed(&facts.step, self.line.author.into()),
        };
        let mut sentences = Vec::from_iter(self.temptation(index));
        sentences.push(deed + &self.effect(index));
        sentences.extend(self.aim(facts));
        sentences.extend(facts.room.map(|room| self.room(facts, room)));
        sentences.extend(self.waiting(index));
        sentences.extend(self.plain_remarks(index));
        self.with_blame(index, self.voice.sentences(sentences))
    }

    /// The steps of a phase, a breath at a time.
    pub(super) fn paragraphs(&self, phase: &Phase) -> Vec<(Range<usize>, String)> {
        if phase.goal == Goal::Finish {
            return vec![(phase.steps.clone(), self.finish(&self.line.steps[phase.steps.clone()]))];
        }
        let mut paragraphs = Vec::new();
        let mut first = phase.steps.start;
        while first < phase.steps.end {
            let end = self.end_of_breath(first, phase.steps.end);
            paragraphs.extend(self.temptation(first).map(|words| (first..first, self.voice.sentences([words]))));
            paragraphs.push((first..end, self.with_blame(end - 1, self.breath(first..end))));
            first = end;
        }
        paragraphs
    }

    /// A breath is a few detours, and the moves home that follow them. It ends where something else is to be said.
    fn end_of_breath(&self, first: usize, end_of_phase: usize) -> usize {
        let steps = &self.line.steps;
        let must_pause =
            |next: usize| next == end_of_phase || self.temptation(next).is_some() || self.loss(next - 1).is_some();
        let detours = (first..end_of_phase)
            .take_while(|&next| !steps[next].goes_home() && (next == first || !must_pause(next)))
            .count();
        // Four detours are two and two, and not three and one.
        let mut end = first + detours.div_ceil(detours.div_ceil(BREATH).max(1));
        while end == first || (!must_pause(end) && steps[end].goes_home()) {
            end += 1;
        }
        end
    }

    fn breath(&self, range: Range<usize>) -> String {
        let steps = &self.line.steps;
        let first_home = range.clone().find(|&index| steps[index].goes_home()).unwrap_or(range.end);
        let mut sentences = self.detours(range.start..first_home, range.end);
        let by_whom = steps[first_home..range.end].chunk_by(|a, b| a.step.automatic == b.step.automatic);
        sentences.extend(by_whom.map(|group| self.cards_home(group)));
        sentences.extend((first_home..range.end).flat_map(|index| self.plain_remarks(index)));
        self.voice.sentences(sentences)
    }

    /// The detours with which a breath starts, and what there is to note about them.
    fn detours(&self, range: Range<usize>, end_of_breath: usize) -> Vec<String> {
        let steps = &self.line.steps;
        let Some(last) = range.clone().last() else { return Vec::new() };
        let told: Vec<&Step> = steps[range.clone()].iter().map(|facts| &facts.step).collect();
        let mut deeds = self.voice.deeds(&told, self.line.author.into());
        let mut notes = Vec::new();
        let gain = self.gain(last).filter(|_| range.end == end_of_breath);
        let is_one_of_two = last > range.start && steps[last - 1].parks();
        match self.longest_wait(range.clone(), end_of_breath) {
            Some(index) if index == last && gain.is_none() && !is_one_of_two => {
                let awaited = self.awaited(index).unwrap_or_default();
                deeds += &say!(self.voice.language, ", which waits for {awaited}", ", que espera a {awaited}");
            }
            other => notes.extend(other.and_then(|index| self.waiting(index))),
        }
        for index in range {
            let room = steps[index].room.filter(|_| self.teaches_room(index));
            notes.extend(room.map(|room| self.room(&steps[index], room)));
            notes.extend(self.plain_remarks(index));
        }
        [deeds + &gain.unwrap_or_default()].into_iter().chain(notes).collect()
    }

    /// Of the steps that park a card for long, and of which nothing else is said, the one whose card stays longest.
    fn longest_wait(&self, range: Range<usize>, end_of_breath: usize) -> Option<usize> {
        let steps = &self.line.steps;
        let stay = |index: usize| steps[index].stay.unwrap_or(usize::MAX);
        let is_unremarked =
            |index: usize| self.commentary.remarks_on(index).all(|remark| matches!(remark, Remark::Temptation(_)));
        let waits = range.filter(|&index| steps[index].waits_for.is_some() && is_unremarked(index));
        waits.filter(|&index| stay(index) >= LONG_STAY.max(end_of_breath - index)).max_by_key(|&index| stay(index))
    }

    /// The end of a step's sentence: what it gains at once, or else what it uncovers.
    fn effect(&self, index: usize) -> String {
        let uncovered = self.line.steps[index].reveals.map(|card| self.voice.the(card));
        let uncovering = uncovered
            .map(|card| say!(self.voice.language, ", which uncovers {card}", ", y queda al descubierto {card}"));
        self.gain(index).or(uncovering).unwrap_or_default()
    }

    fn gain(&self, index: usize) -> Option<String> {
        let voice = self.voice;
        let language = voice.language;
        let facts = &self.line.steps[index];
        if facts.empties_column() && self.line.boards[index + 1].fillable_columns() > 0 {
            let column = language.place(facts.step.from);
            return Some(say!(language, ", which empties {column}", ", con lo que se vacía {column}"));
        }
        match facts.purpose.filter(|purpose| purpose.in_the_way == 0 && !facts.goes_home())?.gain {
            Gain::Home(card) if self.line.boards[index + 1].next_home(card.suit()) == Some(card) => {
                Some(say!(language, " to free {}", " para liberar {}", voice.the(card)))
            }
            Gain::Home(card) => Some(say!(
                language,
                ", which leaves {} ready for its turn",
                ", con lo que {} podrá subir cuando le toque",
                voice.the(card)
            )),
            Gain::Parent { parent, child } => {
                let [parent, child] = [parent, child].map(|card| voice.the(card));
                Some(say!(
                    language,
                    ", which frees {parent} for {child}",
                    ", con lo que {parent} queda libre para {child}"
                ))
            }
            Gain::Column => None,
        }
    }

    /// What the digging goes on for.
    fn aim(&self, facts: &Facts) -> Option<String> {
        let voice = self.voice;
        let language = voice.language;
        let Purpose { gain, in_the_way } =
            facts.purpose.filter(|purpose| purpose.in_the_way > 0 && !facts.goes_home())?;
        let cards = language.spelled(in_the_way, CARD);
        Some(match gain {
            Gain::Home(card) => {
                say!(
                    language,
                    "the aim is {}, still under {cards}",
                    "el objetivo es {}, que aún tiene {cards} encima",
                    voice.the(card)
                )
            }
            Gain::Parent { parent, child } => {
                let [parent, child] = [parent, child].map(|card| voice.the(card));
                say!(
                    language,
                    "{child} needs {parent}, still under {cards}",
                    "{child} necesita {parent}, que aún tiene {cards} encima"
                )
            }
            Gain::Column => {
                let column = language.place(facts.step.from);
                say!(language, "the aim is to empty {column}", "el objetivo es vaciar {column}")
            }
        })
    }

    /// The rule for runs is told at the first run that moves, and at the first that needs an empty column.
    fn teaches_room(&self, index: usize) -> bool {
        let rules = self.line.start().rules();
        let kind = |facts: &Facts| facts.room.map(|_| facts.needs_empty_column(rules));
        let its_kind = kind(&self.line.steps[index]);
        its_kind.is_some() && self.line.steps[..index].iter().all(|earlier| kind(earlier) != its_kind)
    }

    /// Why so many cards may move.
    fn room(&self, facts: &Facts, Room { free_cells, spare_columns, limit }: Room) -> String {
        let language = self.voice.language;
        let rules = self.line.start().rules();
        if rules.runs() == Runs::Whole {
            return say!(language, "in this game a run moves whole", "en este juego las secuencias se mueven enteras");
        }
        let columns = language.spelled(spare_columns, EMPTY_COLUMN);
        let (means, most) = match language.room(free_cells, 0) {
            Some(cells) if !facts.needs_empty_column(rules) => {
                (say!(language, "with {cells},", "con {cells}"), rules.run_limit(free_cells, 0, facts.fills_column()))
            }
            Some(cells) => {
                (say!(language, "with {cells} and {columns} to help,", "con {cells} y la ayuda de {columns}"), limit)
            }
            None => {
                (say!(language, "with no free cell but {columns},", "sin celdas libres, pero con {columns},"), limit)
            }
        };
        let most = language.number(most);
        say!(language, "{means} {most} cards can move at once", "{means} se mueven hasta {most} cartas a la vez")
    }

    /// What a card that is put in a cell waits for.
    fn waiting(&self, index: usize) -> Option<String> {
        let card = self.voice.the(self.line.steps[index].card());
        Some(say!(self.voice.language, "{card} waits for {}", "{card} espera a {}", self.awaited(index)?))
    }

    fn awaited(&self, index: usize) -> Option<String> {
        let facts = &self.line.steps[index];
        Some(self.voice.awaited(self.line.start().rules(), facts.card(), facts.waits_for?))
    }

    /// Successive moves home, all of the player's or all of the program's.
    fn cards_home(&self, group: &[Facts]) -> String {
        let voice = self.voice;
        let language = voice.language;
        let cards: Vec<Card> = group.iter().map(Facts::card).collect();
        if cards.len() > MOST_LISTED {
            let is_highest = |card: &Card| !cards.iter().any(|other| other.suit() == card.suit() && other > card);
            let highest = voice.all_of(&cards.iter().copied().filter(is_highest).collect::<Vec<_>>());
            let count = language.spelled(cards.len(), CARD);
            return match group[0].step.automatic {
                true => {
                    say!(language, "{count} fly home, up to {highest}", "el programa sube {count}, hasta {highest}")
                }
                false => say!(language, "{count} go home, up to {highest}", "suben {count} seguidas, hasta {highest}"),
            };
        }
        let listed = voice.all_of(&cards);
        match (group[0].step.automatic, cards.len()) {
            (true, 1) => say!(language, "{listed} flies home", "el programa sube {listed}"),
            (true, _) => say!(language, "{listed} fly home", "el programa sube {listed}"),
            (false, 1) => say!(language, "{listed} goes home", "sube {listed}"),
            (false, _) => say!(language, "{listed} go home", "suben {listed}"),
        }
    }

    fn finish(&self, steps: &[Facts]) -> String {
        let language = self.voice.language;
        let cards = language.spelled(steps.len(), CARD);
        self.voice.sentences([match steps.len() {
            ..=MOST_LISTED => self.cards_home(steps),
            _ => say!(
                language,
                "the last {cards} now fly home",
                "ya no estorba nada: las últimas {cards} suben seguidas"
            ),
        }])
    }
}
