//! Imports run one way between the folders of the library.

use std::fs;
use std::path::{Path, PathBuf};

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

/// The Rust files in a folder and below it, without those of tests.
fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let entries = entries.filter(|path| !path.file_stem().unwrap().to_string_lossy().ends_with("tests"));
    let files = entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// What follows each `crate::` in the code of a file, its comments and its tests aside.
fn imports(file: &Path) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap();
    let code = text.lines().take_while(|&line| line != "mod tests {").filter(|line| !line.trim().starts_with("//"));
    let paths = code.flat_map(|line| line.split("crate::").skip(1));
    paths.map(|path| path.chars().take_while(|letter| letter.is_alphanumeric()).collect()).collect()
}

#[test]
fn a_folder_imports_only_from_those_before_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let folders = fs::read_dir(&root).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), LAYERS.len() + 1, "each folder but that of the program is a layer");
    for (place, (folder, allowed)) in LAYERS.into_iter().enumerate() {
        assert!(allowed.iter().all(|name| LAYERS[..place].iter().any(|(earlier, _)| earlier == name)));
        for file in sources(&root.join(folder)) {
            for import in imports(&file) {
                assert!(import == folder || allowed.contains(&&*import), "{} uses crate::{import}", file.display());
            }
        }
    }
}
