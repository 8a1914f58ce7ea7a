//! Small files from many fields and programs. `tests/inputs/manifest.tsv` has the counts and what else must hold.

use crate::tests::read::{all, names, only, spelled, warnings};
use netsimile::graph::prepare::Preparation;
use netsimile::graph::{Directedness, Direction};
use netsimile::read::ReadGraph;

pub fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/inputs/{name}")).unwrap()
}

pub fn manifest() -> impl Iterator<Item = Vec<&'static str>> {
    include_str!("../inputs/manifest.tsv").lines().skip(1).map(|row| row.split('\t').collect())
}

fn input(name: &str) -> ReadGraph {
    only(name, bytes(name))
}

#[test]
fn each_gives_its_counts() {
    for row in manifest() {
        let graphs = all(row[0], bytes(row[0]));
        let sum = |count: fn(&ReadGraph) -> usize| graphs.iter().map(count).sum::<usize>().to_string();
        let counts = [
            sum(|read| read.graph.node_count()),
            sum(|read| Preparation::default().apply(&read.graph).unwrap().graph.simple().edge_count()),
        ];
        let warning = match row[0] {
            "biogrid-some-scores.tab2.txt" => "no value in \"Score\"",
            "intact-one-sided.mitab.txt" => "missing value for an end",
            "sociopatterns-school.tsv" => "2 and 3 were taken",
            "out.dynamic-removal" => "removes edges",
            "jgf-hyperedges.json" => "hyperedges",
            "write-zeros.txt" => "with 0 in column 3",
            _ => "",
        };
        let said: String = graphs.iter().map(warnings).collect();
        assert!(said.contains(warning) && said.is_empty() == warning.is_empty(), "{}: {said}", row[0]);
        assert!(counts == row[2..4] || warning == "hyperedges", "{}: {counts:?}", row[0]);
    }
}

#[test]
fn names_are_those_that_the_file_means() {
    let people = "Ada Bo Cy Di Ed Flo Gus Hal";
    for (file, wanted) in [
        ("netzschleuder.csv.zip", "Ada Bo Cy Di Ed Flo Gus Hal Ivy Jo"),
        ("vosviewer.json", people),
        ("neo4j-apoc-all.csv", people),
        ("nodexl.xlsx", people),
        ("nominations-names.csv", "Ada Bo Cy Hal Di Ed Flo Gus"),
        ("fastspar-numeric.tsv", "510023 88412 301177 9921 120455 77310 640002 25518"),
        ("dsi-connectogram.txt", "ctx_ada ctx_bo ctx_cy ctx_di ctx_ed ctx_flo ctx_gus ctx_hal"),
        ("named-entities.gml", "Müller & Co B C"),
        ("char-refs.net", "Čop b"),
        ("case-labels.dl", "Ann Bob Cy 4 5"),
        ("graphology-id-attribute.json", "a b c d"),
        ("node-attribute-ID.json", "a b c d"),
        ("tuples-cy.json", "(0, 0) (0, 1) (0, 2) (1, 0) (1, 1) (1, 2)"),
        ("nfd.csv", "Ana Bruno Carla Bireno\u{E9} Dmitri Elena Farid"),
        ("unlabelled-small.txt", "1 2 3 4 5"),
    ] {
        assert_eq!(names(&input(file).graph).join(" "), wanted, "{file}");
    }
    assert_eq!(input("nfd.csv").graph.node("Birenoe\u{301}"), Ok(3));
}

#[test]
fn weights_are_those_that_the_file_means() {
    for (file, wanted) in [
        ("weight-zero.dot", "a>b:1 b>c:1 c>a:0 c>d:0"),
        ("strict-repeat.dot", "a>b:3 b>c:4"),
        ("reopened-subgraph.dot", "boss>a boss>b boss>c"),
        ("zero-attribute-is-no-weight.gexf", "a>b b>c c>d"),
        ("attribute-default.gexf", "a>b:2 b>c:9"),
        ("weight-open-start.gexf", "a>b:4 a>b:0 b>c:1"),
        ("out.dynamic-removal", "1>2 3>4 1>4"),
        ("graph-inside-edge.graphml", "a>b x>y"),
        ("ruled-comment.gr", "1>2:7 2>3:5 3>4:2"),
    ] {
        assert_eq!(spelled(&input(file).graph), wanted, "{file}");
    }
    assert_eq!(input("biogrid-some-scores.tab2.txt").graph.weights().unwrap()[..3], [1.0, 0.92, 1.0]);
    // These hold one weighted graph, whose nodes come in the same order.
    let matrix = |file| input(file).graph.matrix(Direction::Undirected, true);
    for file in ["bct.mat", "bct.npy", "dsi-v4.mat", "sparse.npz", "dsi-connectogram.txt", "nodexl.xlsx"] {
        assert_eq!(matrix(file), matrix("vosviewer.json"), "{file}");
    }
}

#[test]
fn times_and_directions_are_those_that_the_file_means() {
    let times = |file| input(file).graph.times().unwrap().to_vec();
    assert_eq!(times("intervals.gexf"), [1.0, 5.0, 3.0]);
    assert_eq!(times("timezone.gexf"), [1_577_804_400.0]);
    assert_eq!(times("sociopatterns-tij.dat")[..3], [31_220.0, 31_220.0, 31_240.0]);
    // That file has the same dates in ISO form.
    assert_eq!([times("date-serial.csv"), times("date-serial.xlsx")], [times("nfd.csv"), times("nfd.csv")]);
    for file in ["food-web-few-shared.csv", "jgf-default-directed.json", "write-asymmetric-matrix.csv"] {
        let graph = input(file).graph;
        assert_eq!((graph.directedness(), graph.sides()), (Directedness::Directed, None), "{file}");
    }
    assert!(input("pollination.csv").graph.sides().is_some());
    let groups = all("ogb.zip", bytes("ogb-two-graphs.zip"))
        .into_iter()
        .map(|read| format!("{} {:?}", read.name, read.group));
    assert_eq!(groups.collect::<Vec<_>>(), ["toy 1 Some(\"class 0\")", "toy 2 Some(\"class 1\")"]);
}

#[test]
fn an_attribute_never_overrides_a_key() {
    for text in [
        r#"{"edges": [{"metadata": {"source": "pubmed", "target": "x"}, "source": "a", "target": "b"}]}"#,
        r#"{"edges": [{"Source": "pubmed", "source": "a", "target": "b"}]}"#,
        r#"{"edges": [{"Source": "pubmed", "Target": "x", "from": "a", "to": "b"}]}"#,
        "/* a graph */ {\"nodes\": [{\"attributes\": {\"key\": 7}, \"key\": \"a\"}, // one\n {\"key\": \"b\"}], \"edges\": [[\"a\", \"b\"]]}",
    ] {
        let graph = only("a.json", text).graph;
        assert_eq!((spelled(&graph).as_str(), graph.node_count()), ("a>b", 2), "{text}");
    }
}

#[test]
fn a_listed_edge_is_an_edge_in_every_format() {
    for text in [
        "<graphml><key id='w' for='edge' attr.name='count'/><graph><edge source='1' target='2'><data key='w'>0</data></edge></graph></graphml>",
        "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 value 0 ] ]",
        r#"{"links": [{"source": "1", "target": "2", "weight": 0}]}"#,
        "*Vertices 2\n*Edges\n1 2 0\n",
        "p sp 2 1\na 1 2 0\n",
        "dl n=2 format=edgelist1\ndata:\n1 2 0\n",
    ] {
        let read = only("a", text);
        assert_eq!((spelled(&read.graph), warnings(&read)), ("1>2:0".into(), "".into()), "{text}");
    }
}

#[test]
fn a_survey_names_nobody_in_many_ways() {
    for blank in ["", "NA", "none", "None", "-99", "0", "99", "-1"] {
        for point in ["", ".0"] {
            let text = format!(
                "id,friend1,friend2\n1,2,3{point}\n2,3,{blank}\n3,4,1{point}\n4,1,2{point}\n5,1,{blank}\n"
            );
            let read = only("survey.csv", text.clone());
            assert_eq!(spelled(&read.graph), "1>2 1>3 2>3 3>4 3>1 4>1 4>2 5>1", "{text}");
        }
    }
}

#[test]
fn a_first_column_that_says_where_they_met_is_not_silently_an_end() {
    let rows = "A,Rosa,Apis,3\nA,Salix,Bombus,1\nB,Rosa,Bombus,2\nB,Thymus,Apis,5\n";
    let read = only("a.csv", format!("site,plant,pollinator,visits\n{rows}"));
    assert_eq!(spelled(&read.graph), "Rosa>Apis:3 Salix>Bombus:1 Rosa>Bombus:2 Thymus>Apis:5");
    assert!(warnings(&read).contains("every \"site\" were pooled"));

    let read = only("a.csv", format!("meadow,flower,bee,visits\n{rows}"));
    let offer = &read.report.notices[0].alternative.as_ref().unwrap().options;
    assert_eq!([offer.source.as_deref(), offer.target.as_deref()], [Some("flower"), Some("bee")]);
}
