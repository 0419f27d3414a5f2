//! Each question asks the library what the command of the same name does.

use freecell::coach::{self, LiveGame, Wanted};
use freecell::report::Report;
use freecell::{Aim, Evidence, Playthrough, Search};
use js_sys::Function;
use serde::Serialize;

use crate::request::Request;

/// A report, with what was asked for beside it.
#[derive(Serialize)]
struct Answer {
    report: Report,
    extras: Extras,
}

#[derive(Default, Serialize)]
struct Extras {
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    html: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

pub(crate) fn answer(question: &str, request: &Request, tell: &Function) -> Result<String, String> {
    let answers =
        if question == "pick" { pick(request, tell)? } else { vec![about_position(question, request, tell)?] };
    Ok(serde_json::to_string(&answers).expect("reports have only string keys"))
}

fn about_position(question: &str, request: &Request, tell: &Function) -> Result<Answer, String> {
    let (start, notes) = request.start()?;
    let (voice, moves, budget) = (request.voice()?, request.moves.as_deref(), &mut request.budget(tell));
    let mut extras = Extras { notes, ..Extras::default() };
    let text = |make: &dyn Fn() -> String| request.text.then(make);
    if question == "check" {
        let check = coach::check_moves(start, moves.unwrap_or_default(), request.notation()?);
        let check = check.map_err(|why| why.message(voice))?;
        return Ok(Answer {
            report: check.report(voice),
            extras: Extras { text: text(&|| check.text(voice)), ..extras },
        });
    }
    let played = moves.map(|moves| request.play(&start, moves)).transpose()?;
    let position = played.as_ref().map_or_else(|| start.clone(), Playthrough::position);
    let game = || played.clone().unwrap_or_else(|| Playthrough::of_moves(&start, &[]));
    let aim = request.choice("aim", &request.aim)?;
    let report = match question {
        "board" => {
            extras.text = text(&|| position.text(voice));
            position.report()
        }
        "solve" => {
            let board = &position.board;
            let outcome = Search::new(board, aim.unwrap_or(Aim::Short), Evidence::Obstacles).run(budget);
            let obstacles = || outcome.obstacles_text(board, voice);
            extras.text = text(&|| format!("{}\n{}{}", position.text(voice), outcome.text(board, voice), obstacles()));
            extras.summary = text(&|| format!("{}\n{}", outcome.headline(voice), obstacles()));
            match request.notation()? {
                Some(notation) => outcome.report_with_notation(&position, notation),
                None => outcome.report(&position),
            }
        }
        "verdict" => {
            let standing = LiveGame::new(game().position()).standing(budget);
            extras.text = text(&|| standing.text(voice));
            standing.report()
        }
        "hint" => {
            let game = game();
            let tried = request.tried.as_ref().map(|tried| request.play(&game.position(), tried)).transpose()?;
            let tried = match tried.map(|tried| tried.players_moves()).as_deref() {
                None => None,
                Some(&[only]) => Some(only),
                Some(_) => return Err("`try` takes exactly one move, in a game that is not yet won".into()),
            };
            let hint = coach::hint_in_full(&game, tried, request.all, budget).map_err(|why| why.to_string())?;
            (extras.text, extras.summary) = (text(&|| hint.text(voice)), text(&|| hint.advice_text(voice)));
            hint.report(voice)
        }
        "explain" => {
            let explanation = match &played {
                Some(played) => coach::explain_and_judge(played, budget),
                None => coach::explain(&start, aim.unwrap_or(Aim::Calm), budget),
            };
            (extras.text, extras.html) =
                (text(&|| explanation.text(voice)), request.html.then(|| explanation.page(voice)));
            explanation.report(voice)
        }
        "review" => {
            let review = coach::review(&game(), budget);
            extras.html = request.html.then(|| review.page(voice));
            review.report(voice)
        }
        "rate" => {
            let rating = coach::rate(position, budget);
            extras.text = text(&|| rating.text(voice));
            rating.report()
        }
        _ => return Err(format!("there is no question '{question}'")),
    };
    Ok(Answer { report, extras })
}

/// Fewer deals than were wanted are an error.
fn pick(request: &Request, tell: &Function) -> Result<Vec<Answer>, String> {
    let (voice, mut wanted) = (request.voice()?, Wanted::default());
    (wanted.count, wanted.level) = (request.deals, request.choice("level", &request.level)?);
    (wanted.needs_cells, wanted.seed) = (request.needs_cells, request.seed);
    let rules = request.stated_rules()?.rules().map_err(|why| why.message(voice))?;
    if let Some(needed) = request.needs_cells.filter(|&needed| needed > rules.cells()) {
        return Err(format!("`needsCells` is more than the game has: add `cells: {needed}`"));
    }
    let selection = coach::pick(rules, wanted, &mut request.budget(tell));
    let answer = |pick: &coach::Pick| Answer {
        report: pick.report(),
        extras: Extras { text: request.text.then(|| pick.text(voice)), ..Extras::default() },
    };
    selection.shortfall_text(voice).map_or_else(|| Ok(selection.picks().iter().map(answer).collect()), Err)
}
