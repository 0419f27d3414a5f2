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
