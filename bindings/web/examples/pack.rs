//! Builds the engine as WebAssembly, and packs it with the page's styles and scripts into one HTML file.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const STYLES: [&str; 3] = ["../../src/report/page/table.css", "app/app.css", "app/screens.css"];
/// Each module comes after those that it imports.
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

    let mut bindgen = Bindgen::new();
    bindgen.input_path(build_engine(package, &target)?).no_modules(true)?.remove_name_section(true);
    let mut engine = bindgen.generate_output()?;
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(&engine.wasm_mut().emit_wasm())?;

    let read = |path: &str| fs::read_to_string(package.join(path)).with_context(|| format!("cannot read {path}"));
    let parts = [
        ("{{style}}", STYLES.map(read).into_iter().collect::<Result<String>>()?),
        ("{{script}}", as_one_module(&MODULES.map(read).into_iter().collect::<Result<String>>()?)),
        ("{{support}}", read("app/support.js")?),
        ("{{worker}}", read("app/worker.js")?),
        ("{{glue}}", engine.js().to_owned()),
        ("{{engine}}", BASE64_STANDARD.encode(packed.finish()?)),
    ];
    let page = parts.iter().fold(read("app/app.html")?, |page, (name, part)| page.replacen(name, part, 1));
    fs::write(&output, &page).with_context(|| format!("cannot write {}", output.display()))?;
    println!("The page ({} KB) is in {}.", page.len() / 1000, output.display());
    Ok(())
}

fn build_engine(package: &Path, target: &Path) -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--lib", "--release", "--target", TARGET, "--manifest-path"]).arg(package.join("Cargo.toml"));
    // Every browser that can run the page has these vectors.
    cargo
        .arg("--target-dir")
        .arg(target)
        .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "-Ctarget-feature=+simd128");
    ensure!(cargo.status()?.success(), "the engine did not build; it needs `rustup target add {TARGET}`");
    Ok(target.join(TARGET).join("release/freecell_web.wasm"))
}

/// A page that is one file cannot import others. Their names all differ, so the modules can stand in a row.
fn as_one_module(modules: &str) -> String {
    modules.lines().filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
}
