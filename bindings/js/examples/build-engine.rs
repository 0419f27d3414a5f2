//! Builds the engine as WebAssembly, and writes it into `lib/built.js` with the scripts that start it.
//!
//! As text in a module, it needs nothing of a bundler, a server or a page but that they load modules.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<()> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut bindgen = Bindgen::new();
    bindgen.input_path(compile(package)?).no_modules(true)?.remove_name_section(true);
    let mut engine = bindgen.generate_output()?;
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(&engine.wasm_mut().emit_wasm())?;

    let (packed, glue) = (BASE64_STANDARD.encode(packed.finish()?), engine.js());
    let worker = Value::from(glue.to_owned() + &fs::read_to_string(package.join("lib/worker.js"))?);
    let module = format!(
        "// Written by examples/build-engine.rs.\n\
         export const PACKED_ENGINE = \"{packed}\";\n\
         export const WORKER_SCRIPT = {worker};\n\
         export function newGlue() {{\n{glue}\nreturn wasm_bindgen;\n}}\n"
    );
    fs::write(package.join("lib/built.js"), module).context("cannot write lib/built.js")
}

fn compile(package: &Path) -> Result<PathBuf> {
    let target = env::var_os("CARGO_TARGET_DIR").map_or(package.join("../../target"), PathBuf::from);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--lib", "--release", "--target", TARGET, "--manifest-path"]).arg(package.join("Cargo.toml"));
    // Every runtime that can unpack the engine has these vectors.
    cargo
        .arg("--target-dir")
        .arg(&target)
        .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "-Ctarget-feature=+simd128");
    ensure!(cargo.status()?.success(), "the engine did not build; it needs `rustup target add {TARGET}`");
    Ok(target.join(TARGET).join("release/freecell_js.wasm"))
}
