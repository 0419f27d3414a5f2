//! One self-contained HTML page that plays a game through.

use serde_json::{Value, json};

use crate::coach::line::Line;
use crate::coach::{Explanation, Review};
use crate::game::{Board, Card, Named, Place, Suit};
use crate::words::narration::{Chapter, Narration, narrate};
use crate::words::{self, Face, Voice};

impl Explanation {
    /// One HTML file that plays the game through beside its narration, and needs no network.
    pub fn page(&self, voice: Voice) -> String {
        let voice = page_voice(voice);
        let verdict = self.verdict_paragraphs(voice);
        Page { voice, title: self.position.title(voice), verdict, game: &self.line, losing: None }.html()
    }
}

impl Review {
    /// One HTML file that plays the game through, with the losing move marked, and needs no network.
    pub fn page(&self, voice: Voice) -> String {
        let voice = page_voice(voice);
        let page = Page {
            voice,
            title: self.game.start.title(voice),
            verdict: self.paragraphs(voice),
            game: &Line::of_game(&self.game),
            losing: self.conclusion.loss().map(|loss| (loss.index, words::review::blame(loss, voice))),
        };
        page.html()
    }
}

/// A page has its own colours and its own way to write cards.
fn page_voice(voice: Voice) -> Voice {
    Voice { face: Face::Printed, colour: false, ..voice }
}

struct Page<'a> {
    voice: Voice,
    title: String,
    /// The answer, in paragraphs.
    verdict: Vec<String>,
    game: &'a Line,
    /// The index of the step that lost the game, and what to say of it.
    losing: Option<(usize, String)>,
}

impl Page<'_> {
    fn html(&self) -> String {
        let narration = narrate(self.game, self.voice);
        let controls = words::page::controls(self.voice.language);
        let mut chapters: String = narration.chapters.iter().map(|chapter| self.chapter(chapter, &narration)).collect();
        let lesson_title = self.voice.language.lesson_title();
        chapters.extend(narration.lesson.iter().map(|lesson| format!("<h2>{lesson_title}</h2>\n{}", aside(lesson))));
        let mut parts = vec![
            ("language", self.voice.language.name().to_owned()),
            ("title", escaped(&self.title)),
            ("verdict", self.verdict.iter().map(|text| format!("<p>{}</p>", prose(text))).collect()),
            ("opening", prose(&narration.opening)),
            ("chapters", chapters),
            ("style", include_str!("page.css").into()),
            ("script", [include_str!("cards.js"), include_str!("player.js")].join("\n")),
            // With no `<` in it, no text can end the element that holds it.
            ("game", self.data(&controls).to_string().replace('<', "\\u003c")),
        ];
        parts.extend(controls.map(|(name, text)| (name, escaped(text))));
        fill(include_str!("page.html"), &parts)
    }

    fn chapter(&self, chapter: &Chapter, narration: &Narration) -> String {
        let item = |index: usize| {
            let facts = &self.game.steps[index];
            let number = if facts.step.automatic { String::new() } else { facts.number.to_string() };
            let (class, text) = match &self.losing {
                Some((losing, why)) if *losing == index => {
                    (" class=\"losing\"", format!("{} <strong>{}</strong>", prose(&narration.steps[index]), prose(why)))
                }
                _ => ("", prose(&narration.steps[index])),
            };
            format!(
                "<li{class}><button><span class=\"number\">{number}</span> <span class=\"text\">{text}</span></button></li>\n"
            )
        };
        let items: String = chapter.steps.clone().map(item).collect();
        format!(
            "<h2>{}</h2>\n{}<ol>\n{items}</ol>\n{}",
            prose(&chapter.title),
            aside(&chapter.plan),
            aside(&chapter.closing)
        )
    }

    /// What the script needs. `Game` in `player.js` describes it.
    fn data(&self, controls: &[(&str, &str)]) -> Value {
        let (start, rules) = (self.game.start(), self.game.start().rules());
        let pile = |place, card: Card| match place {
            Place::Column(column) => usize::from(column),
            Place::Cell(cell) => rules.columns() + usize::from(cell),
            Place::Home => rules.columns() + rules.cells() + card.suit() as usize,
        };
        let steps = self.game.steps.iter().map(|facts| &facts.step);
        let steps = steps.map(|step| [pile(step.from, step.cards[0]), pile(step.to, step.cards[0]), step.cards.len()]);
        json!({
            "columns": rules.columns(),
            "cells": (0..rules.cells() as u8).map(|cell| Place::Cell(cell).to_string()).collect::<Vec<_>>(),
            "piles": piles(start),
            "steps": steps.collect::<Vec<_>>(),
            "losing": self.losing.as_ref().map(|(index, _)| index + 1),
            "names": Card::deck(rules.top_rank()).map(|card| self.voice.language.bare_name(card)).collect::<Vec<_>>(),
            "words": controls.iter().map(|&(name, text)| (name.to_owned(), text.into())).collect::<serde_json::Map<_, _>>(),
        })
    }
}

/// The columns, the cells and the foundations, as the indices of their cards.
fn piles(board: &Board) -> Vec<Vec<usize>> {
    let in_play = board.places().map(|place| board.cards_at(place).iter().map(|card| card.index()).collect());
    let home =
        |suit| (1..=board.foundation(suit)).filter_map(move |rank| Card::new(rank, suit)).map(Card::index).collect();
    in_play.chain(Suit::ALL.map(home)).collect()
}

/// Puts each part in place of its `{{name}}`. Parts are not searched for further names.
fn fill(template: &str, parts: &[(&str, String)]) -> String {
    let mut pieces = template.split("{{");
    let mut page = pieces.next().unwrap_or_default().to_owned();
    for (name, rest) in pieces.filter_map(|piece| piece.split_once("}}")) {
        page += &parts.iter().find(|(other, _)| *other == name).expect("the template names only parts").1;
        page += rest;
    }
    page
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A paragraph beside the steps, unless there is nothing to say.
fn aside(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("<p class=\"closing\">{}</p>\n", prose(text)) }
}

/// A text with each card marked by its colour.
fn prose(text: &str) -> String {
    let marked = |word: &str| {
        let end = word.trim_end_matches([',', '.', ';', ':']).len();
        let colour = match word[..end].chars().next_back() {
            Some('♦' | '♥') => "red",
            Some('♣' | '♠') => "black",
            _ => return escaped(word),
        };
        // The selector asks for the plain sign, where a phone would draw an emoji.
        format!("<b class=\"{colour}\">{}\u{fe0e}</b>{}", escaped(&word[..end]), &word[end..])
    };
    text.split(' ').map(marked).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Deal, Rules};

    #[test]
    fn text_stays_text() {
        let game = &Line::new(&Deal::new(1).unwrap().board(Rules::FREECELL), &[]);
        let text = "</title><script>\"{{style}}\"&".to_owned();
        let page = Page { voice: Voice::default(), title: text.clone(), verdict: vec![text], game, losing: None };
        assert_eq!(page.html().matches("&lt;/title&gt;&lt;script&gt;&quot;{{style}}&quot;&amp;").count(), 3);
    }
}
