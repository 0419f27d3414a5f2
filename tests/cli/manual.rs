use serde_json::{Value, json};

use crate::{ENDGAME, HARD_DEAL, commands, freecell, json_lines, stdout};

#[test]
fn the_help_fits_a_small_terminal_and_has_the_rare_commands_last() {
    let help = stdout(&freecell("--help").env("COLUMNS", "80").assert().success());
    assert!(help.lines().count() <= 24 && help.lines().all(|line| line.chars().count() <= 80), "{help}");
    let names: Vec<String> = commands().into_iter().map(|(name, _)| name).collect();
    assert_eq!(names[0], "solve");
    assert_eq!(names[names.len() - 4..], ["fc-solve", "completions", "man", "schema"]);
}

#[test]
fn each_command_has_examples_a_section_and_completions() {
    let [man, bash] = ["man", "completions bash"].map(|command| stdout(&freecell(command).assert().success()));
    let commands = commands();
    assert_eq!(man.matches(".SH \"FREECELL ").count(), commands.len(), "the help leaves a command out");
    for (command, help) in &commands {
        assert!(
            help.split_once("Examples:").is_some_and(|(_, examples)| examples.contains(&format!("freecell {command}")))
        );
        assert!(
            man.contains(&format!(".SH \"FREECELL {}\"", command.to_uppercase())) && bash.contains(command),
            "{command}"
        );
    }
}

/// Whether `line` fits the object of this name, with no field left over.
fn validator(name: &str) -> impl Fn(&Value) -> Result<(), String> {
    let schema: Value = serde_json::from_str(&stdout(&freecell("schema").assert().success())).unwrap();
    let strict = json!({"$schema": schema["$schema"], "$defs": schema["$defs"], "$ref": format!("#/$defs/{name}"), "unevaluatedProperties": false});
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    let indices = [("urn:whole", schema), ("urn:strict", strict)].map(|(name, schema)| {
        compiler.add_resource(name, schema).unwrap();
        compiler.compile(name, &mut schemas).unwrap()
    });
    move |line| {
        indices.iter().try_for_each(|&index| schemas.validate(line, index).map_err(|fault| format!("{fault:#}")))
    }
}

#[test]
fn real_output_fits_the_schema() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("board"), ENDGAME).unwrap();
    let hard = format!("{HARD_DEAL} --time-limit 1ms");
    let commands = [
        (
            "solve",
            "solve pysol:40000 --for kpat; solve 11982 --proof proof; solve HARD; solve 1 --game seahaven --quick",
        ),
        (
            "batch",
            "batch 1-3 -2 --solutions --check-proofs --boards board; batch HARD --min-cells; pick 2; batch 1-9 --cells 1 --check-proofs --output record; merge record",
        ),
        ("batch-error", "batch --boards missing"),
        ("show", "show board"),
        ("check", "check 1 --moves 1a,12; check board --moves 2h,2h,bh"),
        ("check-proof", "check 11982 --proof proof; check 1 --proof proof"),
        ("explain", "explain board; explain 11982; explain 1 --moves 1a"),
        ("hint", "hint 1 --all; hint 11982; hint HARD"),
        ("review", "review 1 --moves 1a,1b,1c,1d; review 1 --moves 1a; review HARD --moves="),
        ("rate", "rate board; rate HARD"),
    ];
    for (name, commands) in commands {
        let validate = validator(name);
        for command in commands.replace("HARD", &hard).split("; ") {
            let lines = json_lines(&stdout(&freecell(command).arg("--json").current_dir(directory.path()).assert()));
            assert!(!lines.is_empty(), "{command}");
            lines.iter().for_each(|line| assert_eq!(validate(line), Ok(()), "{command}"));
        }
    }
    let record = json_lines(&std::fs::read_to_string(directory.path().join("record")).unwrap());
    assert_eq!(validator("record-header")(&record[0]), Ok(()));
    assert_eq!(validator("record-checkpoint")(record.last().unwrap()), Ok(()));
}

#[test]
fn the_schema_refuses_what_is_wrong() {
    let validate = validator("solve");
    let good = json_lines(&stdout(&freecell("solve - --json").stdin(ENDGAME).assert())).remove(0);
    for (field, wrong) in
        [("/verdict", json!("won")), ("/moves/0/cards/0", json!("10C")), ("/format", json!(2)), ("/board", json!(null))]
    {
        let mut bad = good.clone();
        *bad.pointer_mut(field).unwrap() = wrong;
        assert!(validate(&bad).is_err(), "{field}");
    }
}

#[test]
fn the_readme_shows_real_output() {
    let readme = include_str!("../../README.md").replace("\r\n", "\n");
    let block = |kind: &str| readme.split_once(&format!("```{kind}\n")).unwrap().1.split_once("```").unwrap().0;
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("board.txt"), block("text")).unwrap();
    let runs: Vec<_> = block("console").split("$ freecell ").skip(1).collect();
    assert_eq!(runs.len(), 2);
    for (command, output) in runs.iter().map(|run| run.split_once('\n').unwrap()) {
        freecell(command).current_dir(&directory).assert().success().stdout_eq(output.trim_end().to_owned() + "\n");
    }
}
