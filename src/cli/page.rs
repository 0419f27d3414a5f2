//! The option `--html`.

use std::io::Write;
use std::path::PathBuf;

use super::exit::Failure;
use super::output_file::OutputFile;
use super::{language, output};
use crate::coach::explain::Explanation;
use crate::game::{Board, Deal};
use crate::report::page::{self, Page};
use crate::solver::Outcome;
use crate::words::{self, Voice, say};

#[derive(clap::Args)]
pub(super) struct PageArgs {
    /// Also write a page that plays the game through, for any browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub(super) struct PageFile<'a> {
    file: OutputFile<'a>,
    pub(super) voice: Voice,
}

impl PageArgs {
    pub(super) fn prepare(&self) -> Result<Option<PageFile<'_>>, Failure> {
        let file = self.html.as_deref().map(|path| OutputFile::prepare(path, "the page")).transpose()?;
        Ok(file.map(|file| PageFile { file, voice: page::voice(language::current()) }))
    }
}

impl PageFile<'_> {
    pub(super) fn write(
        &self,
        deal: Option<Deal>,
        game: &Explanation,
        verdict: Vec<String>,
        losing: Option<(usize, String)>,
    ) -> Result<(), Failure> {
        let language = self.voice.language;
        let page = Page { language, title: words::title(deal, game.start.rules(), language), verdict, game, losing };
        self.file.write(|file| file.write_all(page.html().as_bytes()))?;
        output::tell(&say!(language, "The page is in {}.\n", "La página está en {}.\n", self.file.name()));
        Ok(())
    }

    /// The page of a search's solution, or of its verdict alone.
    pub(super) fn write_outcome(&self, deal: Option<Deal>, board: &Board, outcome: &Outcome) -> Result<(), Failure> {
        let mut verdict = vec![words::verdict(outcome, self.voice.language)];
        verdict.extend(words::obstacles::of(board, &outcome.verdict, self.voice));
        self.write(deal, &Explanation::of_verdict(board, &outcome.verdict), verdict, None)
    }
}
