//! One self-contained HTML page that plays a game through.

use serde_json::{Value, json};

use super::table;
use crate::coach::commentary::Commentary;
use crate::coach::conclusion::{Conclusion, Loss};
use crate::coach::line::Line;
use crate::coach::{Explanation, Review};
use crate::game::{Card, Named, Step};
use crate::words::narration::{Chapter, Narration, narrate};
use crate::words::{self, Face, Voice};

/// Each module comes after those that it imports.
const MODULES: [&str; 3] = [include_str!("cards.js"), include_str!("table.js"), include_str!("player.js")];

impl Explanation {
    /// One HTML file that plays the game through beside its narration, and needs no network.
    pub fn page(&self, voice: Voice) -> String {
        let voice = page_voice(voice);
        let page = Page {
            voice,
            title: self.position.title(voice),
            verdict: self.verdict_paragraphs(voice),
            game: self.commentary(),
            loss: self.conclusion.as_ref().and_then(Conclusion::loss),
            stuck: self.outcome.iter().flat_map(|outcome| outcome.verdict.stuck_cards(self.line.start())).collect(),
        };
        page.html()
    }
}

impl Review {
    /// One HTML file that plays the game through, with the losing move marked, and needs no network.
    pub fn page(&self, voice: Voice) -> String {
        let voice = page_voice(voice);
        let line = Line::of_game(&self.game);
        let page = Page {
            voice,
            title: self.game.start.title(voice),
            verdict: self.paragraphs(voice),
            game: Commentary::of(&line).with_blame(self.conclusion.loss()),
            loss: self.conclusion.loss(),
            stuck: match &self.conclusion {
                Conclusion::NeverWinnable(Some(obstacles)) => obstacles.stuck(&self.game.start.board),
                _ => Vec::new(),
            },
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
    game: Commentary<'a>,
    loss: Option<&'a Loss>,
    /// The cards that can never move from the start.
    stuck: Vec<Card>,
}

impl Page<'_> {
    fn html(&self) -> String {
        let narration = narrate(&self.game, self.voice);
        let controls = words::page::controls(self.voice.language);
        // The aces are where a narration starts, so they are not told if no move follows.
        let mut chapters = if self.game.line.steps.is_empty() {
            String::new()
        } else {
            format!("<p>{}</p>\n", prose(&narration.opening))
        };
        chapters.extend(narration.chapters.iter().map(|chapter| self.chapter(chapter, &narration)));
        let lesson_title = self.voice.language.lesson_title();
        chapters.extend(narration.lesson.iter().map(|lesson| format!("<h2>{lesson_title}</h2>\n{}", aside(lesson))));
        let mut parts = vec![
            ("language", self.voice.language.name().to_owned()),
            ("title", escaped(&self.title)),
            ("verdict", self.verdict.iter().map(|text| format!("<p>{}</p>", prose(text))).collect()),
            ("chapters", chapters),
            ("style", [include_str!("table.css"), include_str!("page.css")].join("\n")),
            ("script", script()),
            // With no `<` in it, no text can end the element that holds it.
            ("game", self.data(&controls).to_string().replace('<', "\\u003c")),
        ];
        let labels = controls.into_iter().chain(words::page::table(self.voice.language));
        parts.extend(labels.map(|(name, text)| (name, escaped(text))));
        fill(include_str!("page.html"), &parts)
    }

    fn chapter(&self, chapter: &Chapter, narration: &Narration) -> String {
        let item = |index: usize| {
            let facts = &self.game.line.steps[index];
            let number = if facts.step.automatic { String::new() } else { facts.number.to_string() };
            let class = if self.loss.is_some_and(|loss| loss.index == index) { " class=\"losing\"" } else { "" };
            let text = prose(&narration.steps[index]);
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
        let (start, rules) = (self.game.line.start(), self.game.line.start().rules());
        let pile = |place, card| table::pile(place, card, rules);
        let transfer = |step: &Step| [pile(step.from, step.cards[0]), pile(step.to, step.cards[0]), step.cards.len()];
        json!({
            "shape": table::shape(rules),
            "piles": table::piles(start),
            "steps": self.game.line.steps.iter().map(|facts| transfer(&facts.step)).collect::<Vec<_>>(),
            "numbers": self.game.line.steps.iter().map(|facts| facts.number).collect::<Vec<_>>(),
            "loss": self.loss.map(|loss| json!({"step": loss.index + 1, "better": transfer(loss.better.first_step())})),
            "stuck": table::indices(&self.stuck),
            "tableWords": table::words(rules, self.voice.language),
            "words": controls.iter().map(|&(name, text)| (name.to_owned(), text.into())).collect::<serde_json::Map<_, _>>(),
        })
    }
}

/// A page that is one file cannot import others. Their names all differ, so the modules can stand in a row.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines.filter(|line| !line.starts_with("import ")).collect::<Vec<_>>().join("\n")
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
        let line = Line::new(&Deal::new(1).unwrap().board(Rules::FREECELL), &[]);
        let text = "</title><script>\"{{style}}\"&".to_owned();
        let page = Page {
            voice: Voice::default(),
            title: text.clone(),
            verdict: vec![text],
            game: Commentary::of(&line),
            loss: None,
            stuck: Vec::new(),
        };
        assert_eq!(page.html().matches("&lt;/title&gt;&lt;script&gt;&quot;{{style}}&quot;&amp;").count(), 3);
    }
}
