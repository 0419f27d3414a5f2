//! A changed line is never believed, and costs only its block.

use super::{Desk, without_checksums};
use crate::json_lines;

/// Its blocks are 1-256, 257-512 and 513-600, and every deal has a line. Seven columns get no dives,
/// which would settle whole blocks before the first look at the time.
const THREE_BLOCKS: &str = "batch 1-600 --columns 7 --cells 5 --only solved --solutions";

fn desk_with_three_blocks() -> (Desk, String) {
    let desk = Desk::new();
    desk.run(&format!("{THREE_BLOCKS} --output a"), 0);
    let whole = desk.read("a");
    (desk, whole)
}

fn line_with<'a>(record: &'a str, text: &str) -> &'a str {
    record.split_inclusive('\n').find(|line| line.contains(text)).unwrap()
}

#[test]
fn damage_costs_its_block_and_only_that_is_done_again() {
    let (desk, whole) = desk_with_three_blocks();
    let deal = line_with(&whole, r#""deal":300,"#);
    let checkpoint = line_with(&whole, "257-512");
    for damaged in [
        whole.replace(deal, ""),
        whole.replace(deal, "oops\n"),
        whole.replace(deal, &format!("{}\n", "x".repeat(3 << 20))),
        whole.replace(deal, &deal.replace(r#""positions":"#, r#""positions":1"#)),
        whole.replace(checkpoint, ""),
        whole.replace(checkpoint, "oops\n"),
        whole.replace(checkpoint, &without_checksums(checkpoint)),
        whole
            .replace(checkpoint, &checkpoint.replace("257-512", "257-513").replace(r#"solved":256"#, r#"solved":257"#)),
    ] {
        desk.write("a", &damaged);
        desk.run("merge a", 3)
            .stderr_eq("warning: a: there is damage in lines 259-[..]; nothing there counts\n")
            .stdout_eq("...\nSolved      344\n...\nGaps (256 deals, in no record): 257-512\n");
        // With no time, the harder ones among the deals that are done again show as unknown.
        desk.write("hurried", &damaged);
        desk.run(&format!("{THREE_BLOCKS} --output hurried --resume --time-limit 1ns"), 3);
        for line in json_lines(&desk.read("hurried")).iter().filter(|line| line["verdict"] == "unknown") {
            assert!((257..=512).contains(&line["deal"].as_u64().unwrap()), "{line}");
        }
        desk.run(&format!("{THREE_BLOCKS} --output a --resume"), 0);
        assert_eq!(desk.read("a"), whole);
    }
}

#[test]
fn another_deal_is_not_proved_unsolvable_by_editing_its_number() {
    let desk = Desk::new();
    desk.run("batch 11980-11990 --output a", 0);
    let edited = desk.read("a").replace("11982", "11983");
    let (header, block) = edited.split_once('\n').unwrap();
    for record in [edited.clone(), format!("{header}\n{}", without_checksums(block))] {
        desk.write("a", &record);
        desk.run("merge a", 3).stdout_eq("...\nUnsolvable   0\n...\nGaps (11 deals, in no record): 11980-11990\n");
    }
}

#[test]
fn an_edited_header_is_not_believed_and_is_mended_without_new_work() {
    let (desk, whole) = desk_with_three_blocks();
    let edited = whole.replacen(r#""cells":5"#, r#""cells":3"#, 1);
    desk.write("a", &edited);
    desk.run("merge a", 2).stderr_eq("error: a: its first line is damaged[..]\n");
    desk.run(&format!("{} --output a --resume", THREE_BLOCKS.replace("--cells 5", "--cells 3")), 2);
    desk.run(&format!("{THREE_BLOCKS} --output a --resume --time-limit 1ns"), 0);
    assert_eq!(desk.read("a"), whole);

    let (header, blocks) = edited.split_once('\n').unwrap();
    desk.write("a", &(without_checksums(header) + blocks));
    desk.run("merge a", 3).stdout_eq("...\nGaps (600 deals, in no record): 1-600\n");
}

#[test]
fn a_record_that_an_editor_saved_again_is_whole() {
    let (desk, whole) = desk_with_three_blocks();
    desk.write("saved", &format!("\u{feff}{}", whole.trim_end().replace('\n', "\r\n")));
    desk.run("merge saved --output b", 0).stderr_eq("");
    assert_eq!(desk.read("b"), whole);
}

#[test]
fn blocks_are_bounded_in_deals_and_in_ranges() {
    let desk = Desk::new();
    let done = |name| -> Vec<_> {
        json_lines(&desk.read(name)).iter().filter_map(|line| line["done"].as_array().cloned()).collect()
    };
    desk.write("list", &(1..=600).map(|deal| format!("{}\n", 2 * deal)).collect::<String>());
    desk.run("batch --deals list --output sparse", 0);
    assert_eq!(done("sparse").iter().map(Vec::len).collect::<Vec<_>>(), [256, 256, 88]);

    desk.run("batch 1-5 --output small", 0);
    let large = without_checksums(&desk.read("small")).replace("1-5", "1-250000").replace(":5,", ":250000,");
    desk.write("large", &large);
    desk.run("merge large --output cut", 0);
    assert_eq!(done("cut"), [["1-100000"], ["100001-200000"], ["200001-250000"]]);
}

#[test]
fn sums_without_lines_stay_with_their_block() {
    const BATCH: &str = "batch 250-260 --min-cells --only unknown";
    let desk = Desk::new();
    let summary = desk.summary(&format!("{BATCH} --output a"), 0);
    let whole = desk.read("a");
    desk.write("a", &whole.replace("250-256", "oops"));
    assert_eq!(desk.summary(&format!("{BATCH} --output a --resume"), 0), summary);
    assert_eq!(desk.read("a"), whole);

    // A sum over several pages cannot be cut.
    let one_block = r#"{"done":["250-260"],"solved":11,"unsolvable":0,"unknown":0,"listed":0,"deals_by_min_cells":[0,0,11,0,0,0,0,0,0,0,0,0]}"#;
    desk.write("old", &(without_checksums(whole.lines().next().unwrap()) + one_block));
    desk.run("merge old --output new", 0).stdout_eq("...\n  2         11  100.0%[..]\n");
    assert_eq!(without_checksums(&desk.read("new")).trim_end(), desk.read("old"));
}

#[test]
fn an_empty_file_is_a_gap() {
    let desk = Desk::new();
    desk.run("batch 1-10 --shard 1/2 --output a", 0);
    desk.run("batch 1-5 --output b", 0);
    for nothing in ["", "\0\0\0", r#"{"format":1,"record":"freecell-batch","rul"#] {
        desk.write("empty", nothing);
        desk.run("merge empty a", 3)
            .stderr_eq("warning: empty is empty[..]\n")
            .stdout_eq("...\nGaps (5 deals, in no record): 6-10\n");
        desk.run("merge b empty", 3);
        desk.run("merge empty", 3);
    }
}
