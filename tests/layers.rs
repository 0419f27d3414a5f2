//! Imports run one way between the folders of the library, and between the files inside a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, mem};

/// Each folder, with all that it may import from.
const LAYERS: [(&str, &[&str]); 10] = [
    ("game", &[]),
    ("budget", &[]),
    ("text", &["game"]),
    ("proof", &["game", "budget"]),
    ("engine", &["game", "budget", "proof"]),
    ("solver", &["game", "budget", "proof", "engine"]),
    ("coach", &["game", "budget", "text", "proof", "solver"]),
    ("words", &["game", "budget", "text", "proof", "solver", "coach"]),
    ("report", &["game", "budget", "text", "proof", "solver", "coach", "words"]),
    ("batch", &["game", "budget", "text", "proof", "solver", "coach", "words", "report"]),
];

/// The folders whose files may import each other in a circle.
const WITH_CIRCLES: [&str; 7] = ["game", "budget", "text", "engine", "solver", "words", "report"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The Rust files in a folder and below it, without those of tests.
fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let entries = entries.filter(|path| !path.file_stem().unwrap().to_string_lossy().ends_with("tests"));
    let files = entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// The code of a file, without its comments and its tests.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let code = text.lines().take_while(|&line| line != "mod tests {").filter(|line| !line.trim().starts_with("//"));
    code.collect::<Vec<_>>().join("\n")
}

/// Each path in some code. `a::{b, c}` gives `a::b` and `a::c`.
fn paths(code: &str) -> Vec<String> {
    let ends_a_word = |letter: char| !letter.is_alphanumeric() && !"_:".contains(letter);
    let mut paths = Vec::new();
    let mut prefix = String::new();
    let mut outer_prefixes = Vec::new();
    for piece in code.split_inclusive(ends_a_word) {
        let word = piece.trim_end_matches(ends_a_word);
        let path = format!("{prefix}{word}");
        if piece.ends_with("::{") {
            outer_prefixes.push(mem::replace(&mut prefix, path));
        } else if !word.is_empty() && path.contains("::") {
            paths.push(path);
        }
        if piece.ends_with('}') {
            prefix = outer_prefixes.pop().unwrap_or_default();
        }
    }
    paths
}

/// The file of a module, which is given as a path without an extension.
fn file_of(module: &Path) -> Option<PathBuf> {
    // Where file names have no case, `Card` must not be taken for `card.rs`.
    let is_type = module.file_name()?.to_string_lossy().starts_with(char::is_uppercase);
    [module.with_extension("rs"), module.join("mod.rs")].into_iter().find(|file| !is_type && file.is_file())
}

/// The file that defines what `path` names in `file`, if that is in a folder of the library.
fn definition(file: &Path, path: &str) -> Option<PathBuf> {
    let mut module = if file.ends_with("mod.rs") { file.parent()?.into() } else { file.with_extension("") };
    for (place, name) in path.split("::").enumerate() {
        match name {
            "crate" => module = root(),
            "super" => module = module.parent()?.into(),
            "self" => {}
            _ if file_of(&module.join(name)).is_some() => module.push(name),
            _ if place == 0 => return None,
            _ => {
                // The module may only hand the item on.
                let file = file_of(&module)?;
                let code = code(&file);
                let mut used = code.split(';').filter(|statement| statement.contains("use ")).flat_map(paths);
                let source = used.find(|path| path.ends_with(&format!("::{name}")));
                return source.map_or(Some(file.clone()), |source| definition(&file, &source));
            }
        }
    }
    file_of(&module)
}

/// The other files whose items a file uses. To hand an item on with `pub use` is not to use it.
fn imported_files(file: &Path) -> BTreeSet<PathBuf> {
    let code = code(file);
    let statements =
        code.split(';').filter(|statement| !statement.contains("pub use ") && !statement.contains(") use "));
    statements.flat_map(paths).filter_map(|path| definition(file, &path)).filter(|other| other != file).collect()
}

/// The files of a folder that are on a circle of imports or between two, each with those of them that it imports.
fn circles(folder: &str) -> BTreeMap<PathBuf, BTreeSet<PathBuf>> {
    let files = sources(&root().join(folder)).into_iter();
    let mut left: BTreeMap<_, _> = files.map(|file| (file.clone(), imported_files(&file))).collect();
    loop {
        let before = left.clone();
        left.values_mut().for_each(|imports| imports.retain(|import| before.contains_key(import)));
        left.retain(|file, imports| !imports.is_empty() && before.values().any(|others| others.contains(file)));
        if left == before {
            return left;
        }
    }
}

#[test]
fn a_folder_imports_only_from_those_before_it() {
    let root = root();
    let folders = fs::read_dir(&root).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), LAYERS.len() + 1, "each folder but that of the program is a layer");
    for (place, (folder, allowed)) in LAYERS.into_iter().enumerate() {
        assert!(allowed.iter().all(|name| LAYERS[..place].iter().any(|(earlier, _)| earlier == name)));
        for file in sources(&root.join(folder)) {
            for path in paths(&code(&file)) {
                let Some(import) = path.strip_prefix("crate::").and_then(|path| path.split("::").next()) else {
                    continue;
                };
                assert!(import == folder || allowed.contains(&import), "{} uses crate::{import}", file.display());
            }
        }
    }
}

#[test]
fn the_files_of_a_folder_import_one_way() {
    for (folder, _) in LAYERS.into_iter().filter(|(folder, _)| !WITH_CIRCLES.contains(folder)) {
        let circles = circles(folder);
        assert!(circles.is_empty(), "these files import each other: {circles:#?}");
    }
}

#[test]
fn an_import_is_followed_to_the_file_that_defines_it() {
    assert_eq!(paths("use a::{b::{c, d}, e};\nfn f() { g::h() }"), ["a::b::c", "a::b::d", "a::e", "g::h"]);
    let batch = root().join("batch");
    for path in ["super::entry::Name", "super::Name", "crate::batch::Name::deal"] {
        assert_eq!(definition(&batch.join("tally.rs"), path), Some(batch.join("entry.rs")));
    }
    assert!(imported_files(&batch.join("tally.rs")).contains(&batch.join("entry.rs")));
}
