//! Builds the JavaScript package, and packs it with the page's styles and scripts into one HTML file.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

const STYLES: [&str; 3] = ["../../src/report/page/table.css", "app/app.css", "app/screens.css"];
/// In both lists, each module comes after those that it imports.
const PACKAGE: [&str; 6] = [
    "../js/lib/built.js",
    "../js/lib/engine.js",
    "../js/lib/threads.js",
    "../js/lib/request.js",
    "../js/lib/questions.js",
    "../js/lib/game.js",
];
const MODULES: [&str; 19] = [
    "../../src/report/page/cards.js",
    "../../src/report/page/table.js",
    "app/engine.js",
    "app/words.js",
    "app/storage.js",
    "app/navigation.js",
    "app/prose.js",
    "app/searching.js",
    "app/rules.js",
    "app/hands.js",
    "app/keys.js",
    "app/play.js",
    "app/chooser.js",
    "app/draft.js",
    "app/editor.js",
    "app/setup.js",
    "app/solution.js",
    "app/reader.js",
    "app/app.js",
];

fn main() -> Result<()> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let target = env::var_os("CARGO_TARGET_DIR").map_or(package.join("../../target"), PathBuf::from);
    let output = env::args_os().nth(1).map_or(target.join("freecell.html"), PathBuf::from);

    let mut build = Command::new(env!("CARGO"));
    build.args(["run", "--example", "build-engine", "--manifest-path"]).arg(package.join("../js/Cargo.toml"));
    ensure!(build.status()?.success(), "the JavaScript package did not build");

    let read = |paths: &[&str]| -> Result<String> {
        let read = |path| fs::read_to_string(package.join(path)).with_context(|| format!("cannot read {path}"));
        paths.iter().map(read).collect()
    };
    let script = as_namespace(&read(&PACKAGE)?, &read(&["../js/lib/index.js"])?) + &as_one_module(&read(&MODULES)?);
    let parts = [("{{style}}", read(&STYLES)?), ("{{support}}", read(&["app/support.js"])?), ("{{script}}", script)];
    let page = parts.iter().fold(read(&["app/app.html"])?, |page, (name, part)| page.replacen(name, part, 1));
    fs::write(&output, &page).with_context(|| format!("cannot write {}", output.display()))?;
    println!("The page ({} KB) is in {}.", page.len() / 1000, output.display());
    Ok(())
}

/// What `import * as freecell` gives. The package's own names stay out of the way of the page's.
fn as_namespace(modules: &str, index: &str) -> String {
    let exported = index.lines().filter_map(|line| Some(line.strip_prefix("export {")?.split_once('}')?.0));
    let (body, names) = (as_one_module(modules).replace("\nexport ", "\n"), exported.collect::<Vec<_>>().join(","));
    format!("const freecell = (() => {{\n{body}\nreturn {{{names}}};\n}})();\n")
}

/// A page that is one file cannot import others. Their names all differ, so the modules can stand in a row.
fn as_one_module(modules: &str) -> String {
    modules.lines().filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
}
