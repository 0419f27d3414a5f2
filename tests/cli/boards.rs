use crate::{ENDGAME, freecell, stdout};

#[test]
fn what_is_printed_reads_back_with_its_cells() {
    for (position, input) in [("617", ""), ("617 --cells 0", ""), ("-", ENDGAME), ("- --cells 9", ENDGAME)] {
        let run = |command: &str| freecell(&format!("{command} {position}")).stdin(input).env("CLICOLOR_FORCE", "1");
        let drawn = stdout(&run("show").assert().success());
        let spanish = drawn.replace("Deal", "Reparto").replace("Cells ", "Celdas").replace("Home ", "Bases");
        let json = stdout(&run("show --json").assert().success());
        for printed in [drawn, spanish, stdout(&run("solve").assert()), json.clone()] {
            let read = stdout(&freecell("show - --json").stdin(printed).assert().success());
            assert_eq!(read.split_once("\"rules\"").unwrap().1, json.split_once("\"rules\"").unwrap().1);
        }
    }
}

#[test]
fn a_picture_gets_the_advice_to_type_the_number() {
    let png = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\x02".to_vec();
    let jpeg = b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01\x01\0\0\x01\0\x01\0\0\xff\xdb\0C\0\x08\n".to_vec();
    let photograph = jpeg.repeat(100_000);
    for picture in [png, jpeg, photograph] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, picture).unwrap();
        for (command, advice) in [
            ("solve", "pictures are not read; typing the deal's number is enough"),
            ("show --lang es", "las imágenes no se leen; basta con escribir el número del reparto"),
            ("batch --boards", "pictures are not read"),
            ("fc-solve", "pictures are not read"),
        ] {
            let output = freecell(command).arg(file.path()).output().unwrap();
            let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(!output.status.success() && said.contains(advice), "{command}: {said}");
        }
    }
}

#[test]
fn a_board_that_could_be_rows_keeps_the_fingerprint_that_records_hold() {
    let board = "Foundations: C-8 S-8 D-7 H-8\nFreecells: KD TS QS -\n\
                 JH 9S QD 9C\nQH 9D JC\nKS 8D\nTD 9H\nJS TH\nTC KH\nKC QC\nJD\n";
    let directory = tempfile::tempdir().unwrap();
    let record = directory.path().join("record");
    freecell("batch --boards - --layout columns --output").arg(&record).stdin(board).assert().success();
    let written = std::fs::read_to_string(record).unwrap();
    assert!(written.contains(r#""boards":"83b44905ef70a4d8""#), "{written}");
}
