//! A user's own table of distances.

use crate::tests::compare::support::*;
use netsimile::dataset::join::{is_surely_distances, rows_of};
use netsimile::read::{Holds, Input, Outcome, ReadGraph, ReadOptions, read};
use netsimile::{Dataset, DistanceTable, ErrorKind, QUIET, Result};

fn reading(path: &str, text: &str, holds: Option<Holds>) -> Result<ReadGraph> {
    let mut found = None;
    read(
        &[Input::from_bytes(path, text.as_bytes())],
        &ReadOptions { holds, ..ReadOptions::default() },
        QUIET,
        &mut |outcome| {
            found = Some(outcome);
        },
    );
    match found.unwrap() {
        Outcome::Graph(read) => Ok(read),
        Outcome::Failed { error, .. } => Err(error),
        Outcome::PassedOver { reason, .. } => panic!("{reason}"),
    }
}

/// The names, and the distances in condensed order.
fn table(text: &str) -> Result<(String, Vec<Option<f64>>)> {
    let table = DistanceTable::of_matrix("d", &reading("d.csv", text, Some(Holds::Distances))?.graph)?;
    let all = Dataset::of_table(&table).compare_by(&table)?;
    Ok((
        table.names().join(" "),
        clique(0..all.len() as u32).iter().map(|&[a, b]| all.distance(a as usize, b as usize)).collect(),
    ))
}

#[test]
fn a_table_is_read_as_other_tools_write_it() {
    for text in [
        ",a,b,c\na,0,1,0.25\nb,1,0,0\nc,0.25,0,0\n",
        "graph\ta\tb\tc\r\na\t0.0\t1.0\t0.25\r\nb\t1.0\t0.0\t0.0\r\nc\t0.25\t0.0\t0.0\r\n",
        "\"a\" \"b\" \"c\"\n\"a\" 0 1 0.25\n\"b\" 1 0 0\n\"c\" 0.25 0 0\n",
        "Bray-Curtis\n\n;a;b;c\na;0;1;0,25\nb;1;0;0\nc;0,25;0;0\n",
        ",a,b,c\na,,,\nb,1,,\nc,0.25,0,\n",
        ",a,b,c\na,NA,1,0.25\nb,,NA,0\nc,,,NA\n",
        ",c,a,b\na,0.25,1e-17,1\nb,0,1.0000001,0\nc,0,0.25,0\n",
        "a,b,c\n0,1,0.25\n1,0,0\n0.25,0,0\n",
        "3\na 0 1 0.25\nb 1 0 0\nc 0.25 0 0\n",
    ] {
        assert_eq!(table(text), Ok(("a b c".into(), vec![Some(1.0), Some(0.25), Some(0.0)])), "{text}");
    }
    let zeros_above = table(",a,b,c\na,0,0,0\nb,0,0,0\nc,3,2,0\n").unwrap();
    assert_eq!(zeros_above.1, [Some(0.0), Some(3.0), Some(2.0)]);
    assert_eq!(table("0 2\n2 0\n"), Ok(("1 2".into(), vec![Some(2.0)])));
    assert_eq!(table(",a,b,c\na,0,NA,3\nb,NA,0,2\nc,3,2,0\n").unwrap().1, [None, Some(3.0), Some(2.0)]);
}

#[test]
fn what_is_no_table_of_distances_is_refused_with_the_cause() {
    for (text, cause) in [
        (
            ",a,b\na,1,0.5\nb,0.5,1\n",
            "has 1 from a to itself, where a distance is 0; if these are similarities",
        ),
        (",a,b\na,0,-2\nb,-2,0\n", "2 between a and b, but a distance is from 0"),
        (",a,b\na,0,2\nb,3,0\n", "b is 3 from a, and a is 2 from b"),
        (",x,y,z\na,0,2,1\nb,3,0,4\n", "must be square"),
    ] {
        assert!(table(text).unwrap_err().message.contains(cause), "{:?}", table(text));
    }
}

#[test]
fn a_table_of_a_methods_distances_gives_that_methods_results() {
    let by_method = grouped(
        &of_vectors(&method("eig"), fixture("/collection/vectors")),
        &fixture::<Vec<_>>("/collection/labels"),
    );
    // In another order than the graphs, and with one more.
    let places: Vec<usize> = (0..11).rev().collect();
    let names: Vec<_> = places
        .iter()
        .map(|&graph| format!("data/{}.txt", by_method.graphs().name(graph).unwrap_or("z")))
        .collect();
    let values: Vec<f64> = (0..121)
        .map(|cell| by_method.distance(places[cell / 11], places[cell % 11]).unwrap_or(f64::NAN))
        .collect();
    let by_table =
        by_method.graphs().compare_by(&DistanceTable::new("mine", &names, &values).unwrap()).unwrap();
    assert_eq!(by_table.dendrogram(QUIET), by_method.dendrogram(QUIET));
    assert_eq!(by_table.map(QUIET), by_method.map(QUIET));
    assert_eq!(by_table.label(QUIET), by_method.label(QUIET));
    let test = by_table.permanova(1, QUIET).unwrap();
    assert_close(&[test.r_squared], &[fixture("/collection/rSquared")], 1e-12);
    assert!(test.wording().detail.contains("on the “mine” distance"));
    assert_eq!(by_table.explain(0, 1).unwrap_err().kind, ErrorKind::NoTerms);
}

#[test]
fn a_name_that_two_rows_fit_has_neither() {
    let rows = ["x/a.csv", "y/a.csv", "b.txt", "b", "p0.25"].map(|row| Some(row.into()));
    assert_eq!(
        rows_of(rows.into_iter(), ["a", "b", "p0.25", "p0"].into_iter()),
        [None, Some(3), Some(4), None]
    );
}

#[test]
fn a_matrix_is_taken_for_distances_only_by_its_name_or_its_labels() {
    let could =
        |text: &str| reading("m.csv", text, None).unwrap().report.could_hold == Some(Holds::Distances);
    let text = ",a,b,c\na,0,1,2\nb,1,0,3\nc,2,3,0\n";
    assert!(
        could(text)
            && !could(&text.replace("a,0", "a,1"))
            && !could(&text.replace("b,1", "b,5"))
            && !could(&text.replace('3', "-3"))
    );
    let matrix = reading("m.csv", text, None).unwrap().graph;
    let is = |path, graphs: &[&str]| {
        is_surely_distances(path, &matrix, &graphs.iter().map(|name| name.to_string()).collect::<Vec<_>>())
    };
    assert!(is("unifrac_Distance-matrix.tsv", &[]) && is("m.csv", &["a", "c", "z"]));
    assert!(!is("distances/district.csv", &["a", "z"]));
}

#[test]
fn a_row_may_be_the_start_of_one_name_but_not_of_two() {
    let rows = ["s1", "s2", "s3", "s1_a"].map(|row| Some(row.into()));
    let names = ["s1_a_dti", "s2_a", "s2_b", "s3", "s3-again", "s10"];
    assert_eq!(rows_of(rows.into_iter(), names.into_iter()), [Some(3), None, None, Some(2), None, None]);
}
