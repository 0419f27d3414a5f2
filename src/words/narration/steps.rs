//! The sentences for moves.

use super::Narrator;
use crate::coach::explain::Goal;
use crate::coach::facts::{Facts, Gain, Need, Purpose, Room};
use crate::game::{Build, Card, Fill, Place, Runs};
use crate::words::language::{CARD, EMPTY_COLUMN, FREE_CELL, OTHER_EMPTY_COLUMN};
use crate::words::say;

/// So few moves home in a row are told with what each uncovers.
const FEW: usize = 4;
/// A run is worth a remark from this length on.
const NOTABLE_RUN: usize = 3;

impl Narrator<'_> {
    pub(super) fn step(&mut self, facts: &Facts) -> String {
        let mut sentences = vec![self.action(facts) + &self.effect(facts)];
        sentences.extend(self.purpose(facts));
        sentences.extend(facts.room.map(|room| self.room(facts, room)));
        sentences.extend(self.stay(facts));
        sentences.extend(self.relief(facts));
        if sentences.len() == 1 && facts.built.len() >= NOTABLE_RUN {
            sentences.push(self.built(&facts.built));
        }
        self.paragraph(&sentences)
    }

    pub(super) fn paragraph(&self, sentences: &[String]) -> String {
        sentences.iter().map(|words| self.voice.language.sentence(words)).collect::<Vec<_>>().join(" ")
    }

    /// Which cards go where.
    fn action(&mut self, Facts { step, .. }: &Facts) -> String {
        let (voice, language) = (self.voice, self.voice.language);
        let cards = match step.cards[..] {
            [card] => voice.the(card),
            _ => say!(language, "the run {}", "la secuencia {}", voice.run(&step.cards)),
        };
        let (from, to) = (language.place(step.from), language.place(step.to));
        match (step.to, step.onto.map(|parent| voice.the(parent))) {
            (Place::Home, _) if step.automatic => {
                say!(language, "{cards} flies home from {from}", "el programa sube {cards} desde {from}")
            }
            (Place::Home, _) => vary!(
                self,
                [
                    "{cards} goes home from {from}",
                    "from {from}, {cards} goes up",
                    "{cards} leaves {from} for its foundation"
                ],
                [
                    "{cards} pasa de {from} a su base",
                    "desde {from} sube {cards}",
                    "{cards} deja {from} camino de su base"
                ],
            ),
            (Place::Cell(_), _) => vary!(
                self,
                [
                    "{cards} steps aside from {from} into {to}",
                    "{cards} is parked in {to}, out of {from}",
                    "{cards} goes from {from} to {to}",
                    "{to} takes {cards} from {from}",
                ],
                [
                    "{cards} se aparta de {from} a {to}",
                    "{cards} deja {from} para esperar en {to}",
                    "{cards} pasa de {from} a {to}",
                    "desde {from}, {cards} entra en {to}",
                ],
            ),
            (Place::Column(_), Some(parent)) => vary!(
                self,
                [
                    "{cards} goes from {from} onto {parent} in {to}",
                    "{cards} from {from} fits on {parent} in {to}",
                    "{parent} in {to} takes {cards} from {from}",
                    "{cards} leaves {from} for {parent} in {to}",
                ],
                [
                    "{cards} deja {from} para ponerse sobre {parent} de {to}",
                    "{cards} de {from} encaja sobre {parent} de {to}",
                    "desde {from}, {cards} pasa sobre {parent} de {to}",
                ],
            ),
            (Place::Column(_), None) => vary!(
                self,
                ["{cards} moves from {from} into the empty {to}", "the empty {to} takes {cards} from {from}"],
                ["{cards} pasa de {from} a {to}, que estaba vacía", "desde {from}, {cards} ocupa el hueco de {to}"],
            ),
        }
    }

    /// The end of that sentence: what the cards leave behind.
    fn effect(&mut self, facts: &Facts) -> String {
        match facts.reveals.map(|card| self.voice.the(card)) {
            Some(card) => vary!(
                self,
                [
                    ", uncovering {card}",
                    ", which uncovers {card}",
                    ", and {card} comes to light",
                    ", freeing {card}",
                    "; beneath is {card}"
                ],
                [", y destapa {card}", ", con lo que aparece {card}", ", y queda libre {card}", "; debajo está {card}"],
            ),
            None if facts.empties_column() => {
                let column = self.voice.language.place(facts.step.from);
                vary!(
                    self,
                    [", and that empties {column}", ", leaving {column} empty"],
                    [", y {column} se queda vacía", ", con lo que se vacía {column}"],
                )
            }
            None => String::new(),
        }
    }

    fn purpose(&mut self, facts: &Facts) -> Option<String> {
        let (voice, Purpose { gain, in_the_way }) = (self.voice, facts.purpose?);
        let (cards, column) = (voice.language.spelled(in_the_way, CARD), voice.language.place(facts.step.from));
        Some(match (gain, in_the_way) {
            (Gain::Parent { parent, child }, 0) => {
                let (parent, child) = (voice.the(parent), voice.the(child));
                vary!(
                    self,
                    [
                        "that gives {child} a place to go",
                        "{parent} is wanted for {child}",
                        "{child} will go on {parent}"
                    ],
                    ["así {child} tiene adónde ir", "{parent} hace falta para {child}", "sobre {parent} irá {child}"],
                )
            }
            // A move home needs no excuse.
            _ if facts.step.to == Place::Home => return None,
            (Gain::Home(card), 0) => {
                let card = voice.the(card);
                vary!(
                    self,
                    [
                        "that is a card for the foundations",
                        "nothing lies on {card} now, and it will go home from there",
                        "{card} is the card we were after"
                    ],
                    [
                        "esa carta irá a su base",
                        "ya nada tapa {card}, que subirá desde ahí",
                        "{card} es la carta que buscábamos"
                    ],
                )
            }
            (Gain::Home(card), _) => {
                let card = voice.the(card);
                vary!(
                    self,
                    [
                        "the aim is {card}, still under {cards}",
                        "{cards} to go before {card}",
                        "that leaves {cards} on {card}"
                    ],
                    [
                        "el objetivo es {card}, aún bajo {cards}",
                        "hay que quitar {cards} más para llegar a {card}",
                        "{card} sigue bajo {cards}"
                    ],
                )
            }
            (Gain::Parent { parent, child }, _) => {
                let (parent, child) = (voice.the(parent), voice.the(child));
                vary!(
                    self,
                    [
                        "{child} needs {parent}, which is still under {cards}",
                        "{cards} further down lies {parent}, a place for {child}"
                    ],
                    [
                        "{child} necesita {parent}, que sigue bajo {cards}",
                        "bajo {cards} está {parent}, donde irá {child}"
                    ],
                )
            }
            (Gain::Column, _) => vary!(
                self,
                ["{cards} to go, and {column} will be empty", "the plan is to empty {column}, now down to {cards}"],
                [
                    "con quitar {cards} más, {column} quedará vacía",
                    "el plan es vaciar {column}, que ya solo tiene {cards}"
                ],
            ),
        })
    }

    /// Why so many cards may move.
    fn room(&mut self, facts: &Facts, Room { free_cells, spare_columns, limit }: Room) -> String {
        let (language, rules) = (self.voice.language, self.game.start.rules());
        if rules.runs() == Runs::Whole {
            return vary!(
                self,
                ["in this game a run moves whole", "its length is no obstacle in this game"],
                ["en este juego una secuencia se mueve entera", "aquí su longitud no es un obstáculo"],
            );
        }
        let mut means = vec![language.spelled(free_cells, FREE_CELL)];
        let is_into_empty = facts.step.onto.is_none();
        if spare_columns > 0 && rules.fill() == Fill::AnyCard {
            means.push(language.spelled(spare_columns, if is_into_empty { OTHER_EMPTY_COLUMN } else { EMPTY_COLUMN }));
        }
        let (means, most, count) =
            (language.all_of(&means), language.number(limit), language.number(facts.step.cards.len()));
        if limit == facts.step.cards.len() {
            vary!(
                self,
                ["with {means}, {most} cards is just what can move at once", "{most} cards is the limit with {means}"],
                ["con {means} se mueven justo {most} cartas de una vez", "{most} cartas es el máximo con {means}"],
            )
        } else {
            vary!(
                self,
                [
                    "with {means}, {most} cards can move at once, so {count} are no trouble",
                    "there is room: with {means}, up to {most} cards move together"
                ],
                [
                    "con {means} pueden moverse {most} cartas de una vez, así que {count} pasan sin problema",
                    "hay sitio: con {means} se mueven hasta {most} cartas juntas"
                ],
            )
        }
    }

    /// What a card that is put in a cell waits for, and how it gets out.
    fn stay(&mut self, facts: &Facts) -> Option<String> {
        let (voice, language, parked) = (self.voice, self.voice.language, facts.step.cards[0]);
        let card = voice.the(parked);
        let exit =
            facts.leaves_at.map(|index| &self.game.steps[index].step).and_then(|step| match (step.to, step.onto) {
                (Place::Home, _) => Some(say!(language, "go home", "subirá a su base")),
                (Place::Column(_), Some(parent)) => {
                    Some(say!(language, "leave on {}", "saldrá sobre {}", voice.the(parent)))
                }
                (to @ Place::Column(_), None) => {
                    Some(say!(language, "start {} afresh", "estrenará {}", language.place(to)))
                }
                (Place::Cell(_), _) => None,
            });
        let need = match facts.waits_for {
            Some(Need::Parent) => language.parent(self.game.start.rules(), parked),
            Some(Need::Home(before)) => say!(language, "{} to reach the foundation", "que suba {}", voice.the(before)),
            Some(Need::EmptyColumn) => say!(language, "an empty column", "que haya una columna vacía"),
            None => {
                return exit
                    .map(|exit| say!(language, "from its cell {card} will {exit}", "desde la celda, {card} {exit}"));
            }
        };
        let waits = vary!(
            self,
            ["{card} waits for {need}", "in its cell {card} is waiting for {need}", "{card} has to wait for {need}"],
            [
                "{card} espera a {need}",
                "en la celda, {card} queda esperando a {need}",
                "{card} tendrá que esperar a {need}"
            ],
        );
        Some(match (exit, facts.waits_for) {
            (Some(exit), Some(Need::Parent)) if self.game.start.rules().build() != Build::SameSuit => {
                say!(language, "{waits}, and will {exit}", "{waits}, y {exit}")
            }
            _ => waits,
        })
    }

    /// What a card that leaves its cell for a column gives back.
    fn relief(&mut self, facts: &Facts) -> Option<String> {
        let (Place::Cell(_), Place::Column(_)) = (facts.step.from, facts.step.to) else { return None };
        let cells = self.voice.language.spelled(facts.free_cells, FREE_CELL);
        Some(if facts.free_cells == self.game.start.rules().cells() {
            vary!(
                self,
                ["every cell is free again", "that clears the cells"],
                ["ya no queda ninguna celda ocupada", "así se despejan las celdas"]
            )
        } else {
            vary!(self, ["that makes {cells}", "now we have {cells}"], ["con eso hay {cells}", "ahora tenemos {cells}"])
        })
    }

    fn built(&mut self, run: &[Card]) -> String {
        let (length, head) = (self.voice.language.number(run.len()), self.voice.the(run[0]));
        vary!(
            self,
            ["that builds a run of {length} from {head} down", "the run from {head} is now {length} cards long"],
            [
                "se forma una secuencia de {length} cartas desde {head}",
                "la secuencia de {head} ya tiene {length} cartas"
            ],
        )
    }

    /// Several moves home in a row.
    pub(super) fn cards_home(&mut self, group: &[Facts], goal: Goal) -> String {
        let (voice, language) = (self.voice, self.voice.language);
        let cards: Vec<Card> = group.iter().map(|facts| facts.step.cards[0]).collect();
        let (count, listed) = (language.number(cards.len()), voice.all_of(&cards));
        let mut sentences = vec![if group[0].step.automatic {
            say!(language, "{listed} fly home by themselves", "el programa sube {listed}")
        } else if goal == Goal::Finish {
            say!(language, "the rest go home in order: {}", "el resto sube por orden: {}", voice.run(&cards))
        } else {
            vary!(
                self,
                ["{listed} go home", "up go {listed}", "{count} cards go home in a row: {listed}"],
                ["{listed} suben a las bases", "suben {listed}", "{count} cartas seguidas van a las bases: {listed}"],
            )
        }];
        // Of many moves, only the last from each column leaves something to see.
        let is_last = |(index, facts): &(usize, &Facts)| {
            group.len() <= FEW || group[index + 1..].iter().all(|later| later.step.from != facts.step.from)
        };
        let left_behind = group.iter().enumerate().filter(is_last).filter_map(|(_, facts)| {
            let (card, column) = (voice.the(facts.step.cards[0]), language.place(facts.step.from));
            match facts.reveals.map(|revealed| voice.the(revealed)) {
                Some(revealed) => Some(say!(language, "{card} uncovers {revealed}", "{card} destapa {revealed}")),
                None => {
                    facts.empties_column().then(|| say!(language, "{card} empties {column}", "{card} vacía {column}"))
                }
            }
        });
        let left_behind = language.all_of(&left_behind.collect::<Vec<_>>());
        if goal != Goal::Finish && !left_behind.is_empty() {
            sentences.push(left_behind);
        }
        self.paragraph(&sentences)
    }
}
