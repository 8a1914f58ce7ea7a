//! A table about the graphs, and the subcommands that use it.

use crate::scratch::{Scratch, assert_close};

const ROWS: &str = "id,kind,same,lab,age\nBA1.txt,hub,x,k,1.5\nba2,hub,x,k,6\nba3,hub,x,k,3\nws1,ring,y,k,2\nws2,ring,y,k,40\nws3,ring,y,k,5\n";

fn study(name: &str, rows: &str) -> Scratch {
    let scratch = Scratch::new(name).with_two_families();
    scratch.write("about.csv", rows);
    scratch
}

#[test]
fn a_faulty_table_gives_a_message_and_no_number() {
    for (rows, options, cause) in [
        (format!("{ROWS}ba2,ring,y,k,7\n"), "--by kind", "“id” has repeated ids: more than one row fits ba2"),
        (
            ROWS.replace("ba2,hub", "ba2,"),
            "--by kind",
            "“kind” has no value for ba2: fill in the empty cells, or leave that graph out with --skip-empty",
        ),
        (ROWS.replace("40", "NA"), "--by kind --adjust age", "“age” has no value for ws2"),
        (ROWS.replace("40", "old"), "--by age", "“age” mixes numbers with text, such as “old”"),
        (ROWS.into(), "--by lab", "“lab” is constant"),
        (ROWS.into(), "--by kind --adjust same", "“kind” is confounded with “same”"),
        (ROWS.into(), "--by kind --where kind=star", "“kind” has no value “star”: it has hub and ring"),
    ] {
        let scratch = study("faulty", &rows);
        for command in ["permanova", "differences --of features", "differences --of edges"] {
            scratch.refuses(&format!("{command} ba ws --metadata about.csv {options}"), cause);
        }
    }
}

#[test]
fn a_table_as_people_save_it_gives_the_same_result() {
    let run = |rows: &str| {
        study("saved", rows).run("permanova ba ws --metadata about.csv --by KIND --adjust age").text
    };
    let european = format!(
        "Our graphs\n\n{}",
        ROWS.replace(',', ";").replace("1.5", "1,5").replace("ba3;hub", "ba3; Hub").replace('\n', "\r\n")
    );
    assert_eq!(run(&european), run(ROWS));
    assert_eq!(run(&format!("\u{feff}{}\t\t\t\t\n", ROWS.replace(',', "\t"))), run(ROWS));
}

#[test]
fn columns_filter_order_and_travel_only_when_named() {
    let scratch = study("columns", &format!("{ROWS}gone,hub,x,k,9\n"));
    let kept = scratch.run("signatures . --metadata about.csv --where age>=3 --where kind!=ring");
    assert_eq!(kept.column("graph"), ["ba2", "ba3"]);
    assert!(kept.messages.contains("no graph fits 1 row of the table: gone"));
    let series = scratch.run("timeline ba ws --metadata about.csv --by age");
    assert_eq!(series.column("snapshot"), ["ba1", "ws1", "ba3", "ws3", "ba2", "ws2"]);
    assert_close(&series.numbers("from"), &[1.5, 2.0, 3.0, 5.0, 6.0, 40.0], 0.0);

    assert!(!scratch.run("signatures ba ws --json --metadata about.csv").text.contains("ring"));
    let file = scratch.run("signatures ba ws --json --metadata about.csv --columns age").text;
    assert!(!file.contains("ring"));
    scratch.write("all.json", &file);
    assert_eq!(
        scratch.run("permanova all.json --by age").text,
        scratch.run("permanova ba ws --metadata about.csv --by age").text
    );
}

#[test]
fn a_report_has_the_paragraph_and_the_tables_that_are_printed() {
    let (scratch, line) = (study("report", ROWS), "ba ws --metadata about.csv --by kind");
    let test = scratch.run(&format!("permanova {line} --show sizes --report out"));
    let read = |name: &str| std::fs::read_to_string(scratch.0.join("out").join(name)).unwrap();
    assert_eq!(read("test.csv"), test.text);
    assert_eq!(read("nodes.csv"), scratch.run(&format!("differences {line} --of nodes")).text);
    assert!(
        read("results.txt").starts_with("Among 6 graphs in 2 groups, “kind” explains")
            && read("results.txt").contains("too small to test")
    );
    scratch.refuses(&format!("permanova {line} --report out"), "new or empty");
}
