//! The option `--html`.

use std::io::Write;
use std::path::PathBuf;

use super::exit::Failure;
use super::output_file::OutputFile;
use super::{language, output};

#[derive(clap::Args)]
pub(super) struct PageArgs {
    /// Also write a page that plays the game through, for any browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

/// The file for the page, if one is wanted.
pub(super) struct PageFile<'a>(Option<OutputFile<'a>>);

impl PageArgs {
    pub(super) fn prepare(&self) -> Result<PageFile<'_>, Failure> {
        self.html.as_deref().map(|path| OutputFile::prepare(path, "the page")).transpose().map(PageFile)
    }
}

impl PageFile<'_> {
    pub(super) fn write(&self, html: impl FnOnce() -> String) -> Result<(), Failure> {
        let Some(file) = &self.0 else { return Ok(()) };
        file.write(|file| file.write_all(html().as_bytes()))?;
        output::tell(&format!("{} {}.\n", language::pick("The page is in", "La página está en"), file.name()));
        Ok(())
    }
}
