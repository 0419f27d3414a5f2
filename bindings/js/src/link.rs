//! A game as the named texts of a link. `docs/playing.md` has the format.

use freecell::coach::LiveGame;
use freecell::text;

use crate::request::{Request, Start};
use crate::voice::{Speech, in_language, no_value};

/// The fields of a link, in their order.
pub(crate) type Fields = Vec<(String, String)>;

/// Raised if the meaning of a field changes, so that old links can still be read.
const VERSION: &str = "2";
/// The version of the links without a checksum, and of those that people type.
const UNCHECKED_VERSION: &str = "1";
/// What parts the lines of a board.
const LINE_MARK: &str = "/";
const RULES: [&str; 8] = ["game", "cells", "columns", "build", "fill", "runs", "for", "count"];

/// The version and the checksum come first, so that whatever is cut off the end is missed.
pub(crate) fn write(game: &LiveGame) -> Fields {
    let start = game.start();
    let mut fields = vec![match start.deal {
        Some(deal) => ("deal".into(), deal.to_string()),
        None => ("board".into(), start.board.to_string().trim_end().replace('\n', LINE_MARK)),
    }];
    fields.extend(text::rule_options(start.board.rules()));
    // Programs that find links in a text leave punctuation off their ends, and a board may end in a colon.
    if fields.len() == 1 && start.deal.is_none() {
        fields.push(("for".into(), "any".into()));
    }
    fields.extend((!game.moves().is_empty()).then(|| ("moves".into(), game.moves_text())));
    [vec![("v".into(), VERSION.into()), ("sum".into(), checksum(&fields))], fields].concat()
}

/// What a link asks for, if it is whole.
pub(crate) fn read(fields: &Fields, speech: Speech) -> Result<Request, String> {
    let voice = speech.voice();
    let field = |wanted: &str| fields.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.clone());
    let damaged = || in_language(voice, "it is cut short or changed", "está cortado o alterado").to_owned();
    match (field("v").as_deref(), &fields[..]) {
        (Some(VERSION), [_, (_, sum), rest @ ..]) if *sum == checksum(rest) => {}
        (Some(UNCHECKED_VERSION) | None, _) if field("sum").is_none() => {}
        (Some(later), _) if later.parse::<u32>().is_ok_and(|later| later > 2) => {
            return Err(in_language(
                voice,
                "it is from a later version of this page",
                "es de una versión más nueva de esta página",
            )
            .into());
        }
        _ => return Err(damaged()),
    }
    // A misspelt rule would give another game.
    let is_known = |name: &str| RULES.contains(&name) || ["v", "sum", "lang", "deal", "board", "moves"].contains(&name);
    if let Some((name, _)) = fields.iter().find(|(name, _)| !is_known(name)) {
        return Err(no_value("field", name, voice));
    }
    let start = match (field("deal"), field("board")) {
        (Some(deal), None) => Start::Deal(deal),
        (None, Some(lines)) => Start::Text(lines.replace(LINE_MARK, "\n")),
        _ => return Err(damaged()),
    };
    let options = fields.iter().filter(|(name, _)| RULES.contains(&name.as_str())).cloned().collect();
    Ok(Request { start: Some(start), moves: field("moves"), options, speech, ..Request::default() })
}

/// It goes by the decoded texts, since programs that pass a link on may encode it in another way.
fn checksum(fields: &[(String, String)]) -> String {
    let text: Vec<String> = fields.iter().map(|(name, value)| format!("{name}={value}")).collect();
    format!("{:08x}", crc32fast::hash(text.join("&").as_bytes()))
}
