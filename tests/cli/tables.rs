//! `--csv`, and `--notation` in JSON.

use crate::{ENDGAME, freecell, json_lines, stdout};

#[test]
fn a_table_has_the_columns_that_were_asked_for() {
    let ended = freecell("batch 11981-11982 --csv").assert().success();
    ended
        .stdout_eq("deal,verdict,reason,positions\n11981,solved,,[..]\n11982,unsolvable,,[..]\n")
        .stderr_eq("Deals [..]\n...");
    freecell("batch 1 --csv --min-cells --rate --short --check-proofs").assert().success().stdout_eq(
        "deal,verdict,reason,positions,min_cells,min_cells_bounds,percentile,effort,level,scale,checked,length,shortest,\
         lower_bound,stopped\n1,solved,,[..],3,,[..],medium,2,true,82,false,[..],\n",
    );
}

#[test]
fn the_moves_in_a_table_and_in_json_win() {
    let table = stdout(&freecell("batch 617 --csv --solutions").assert().success());
    let json = json_lines(&stdout(&freecell("solve 617 --json --notation fc-solve").assert().success()));
    assert!(table.starts_with("deal,verdict,reason,positions,length,moves\n") && json[0]["moves"].is_array());
    freecell("check 617 --moves").arg(table.split('"').nth(1).unwrap()).assert().success();
    freecell("check 617 --notation fc-solve --moves").arg(json[0]["notation"].as_str().unwrap()).assert().success();
}

#[test]
fn a_record_gives_what_its_batch_does() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("=1+1.txt"), ENDGAME).unwrap();
    let printed = |command: &str| stdout(&freecell(command).current_dir(directory.path()).assert());
    let batch = "batch 11981-11983 --for windows --solutions --boards =1+1.txt @missing";
    printed(&format!("{batch} --output record"));
    for form in ["--csv", "--csv --notation fc-solve", "--json --notation standard"] {
        let listed = printed(&format!("{batch} {form}"));
        assert_eq!(printed(&format!("merge record {form}")), listed);
        assert_eq!(listed.lines().count(), 5 + usize::from(form.contains("csv")));
    }
    let table = printed("merge record --csv");
    assert!(table.contains(r#","./=1+1.txt",1,"#) && table.contains(r#","./@missing",2,"cannot read"#), "{table}");
}
