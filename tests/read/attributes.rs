//! The attributes of nodes: in from every format that has them, through a pack, and out again.

use crate::tests::read::archives::zip;
use crate::tests::read::companions::loose;
use crate::tests::read::{all, graphs_of, only, outcomes, warnings};
use netsimile::export::graph_file::graphml;
use netsimile::graph::{Column, Graph, Preparation, pack};
use netsimile::read::{Holds, NodeTable, ReadOptions};
use netsimile::study::{Attributes, Study};

/// `age Whole: 30 - 52`, with a dash for no value.
fn spelled(columns: &[Column]) -> Vec<String> {
    let line = |column: &Column| {
        let values: Vec<_> = (0..column.len()).map(|row| column.text(row).unwrap_or("-".into())).collect();
        format!("{} {:?}: {}", column.name(), column.kind(), values.join(" "))
    };
    columns.iter().map(line).collect()
}

/// The attributes, once they have been seen to outlast a pack and GraphML.
#[track_caller]
fn kept(graph: &Graph) -> Vec<String> {
    let (mut packed, mut xml) = (Vec::new(), Vec::new());
    pack::write([graph], &mut packed).unwrap();
    graphml(graph, graph.attributes(), &mut xml).unwrap();
    let copy = only("copy.graphml", xml).graph;
    assert_eq!(
        (copy.names(), copy.sides(), spelled(copy.attributes())),
        (graph.names(), graph.sides(), spelled(graph.attributes()))
    );
    assert_eq!(pack::read(&packed[..], packed.len() as u64).unwrap()[0].attributes(), graph.attributes());
    spelled(graph.attributes())
}

#[test]
fn each_format_gives_the_same_attributes() {
    let graphml = r#"<graphml><key id="a" for="node" attr.name="age" attr.type="int"/>
        <key id="t" for="node" attr.name="team" attr.type="string"><default>red</default></key>
        <key id="w" for="edge" attr.name="weight"><default>2</default></key>
        <graph><edge source="a" target="b"/><node id="a"><data key="a">30</data></node><node id="b"><data key="t">a &amp; b</data></node>
        <node id="c"><data key="a">52</data></node></graph></graphml>"#;
    let gexf = r#"<gexf><graph><attributes class="node"><attribute id="0" title="age" type="integer"/>
        <attribute id="1" title="team" type="string"><default>red</default></attribute></attributes><nodes>
        <node id="1" label="a"><attvalues><attvalue for="0" value="30"/></attvalues></node>
        <node id="2" label="b"><attvalues><attvalue for="1" value="a &amp; b"/></attvalues></node>
        <node id="3" label="c"><attvalues><attvalue for="0" value="52"/></attvalues></node></nodes>
        <edges><edge source="1" target="2"/></edges></graph></gexf>"#;
    let gml = r#"graph [ node [ age 30 team "red" id 1 label "a" ] node [ id 2 label "b" team "a &amp; b" graphics [ x 1 ] ]
        node [ id 3 name "c" age 52 team "red" ] edge [ source 1 target 2 ] ]"#;
    let node_link = r#"{"links": [{"source": "b", "target": "a"}], "nodes": [{"id": "a", "age": 30, "team": "red"},
        {"id": "b", "age": null, "team": "a & b"}, {"id": "c", "age": 52, "team": "red"}]}"#;
    let cytoscape = r#"{"elements": [{"group": "nodes", "data": {"id": "a", "age": 30, "team": "red", "value": "a"}},
        {"group": "nodes", "data": {"id": "b", "team": "a & b", "value": "b"}}, {"data": {"id": "c", "age": 52, "team": "red", "value": "c"}},
        {"data": {"source": "a", "target": "b"}}]}"#;
    let dot = r#"graph { a [age=30, team=red]; node [team=red]; a -- b [team=blue]; b [team="a & b"]; c [age=52] }"#;
    for (path, text) in [
        ("a.graphml", graphml),
        ("a.gexf", gexf),
        ("a.gml", gml),
        ("a.json", node_link),
        ("a.cyjs", cytoscape),
        ("a.dot", dot),
    ] {
        assert_eq!(
            kept(&only(path, text).graph),
            ["age Whole: 30 - 52", "team Text: red a & b red"],
            "{path}"
        );
    }
}

#[test]
fn formats_that_number_their_values() {
    let project = "*Network n\n*Vertices 2\n1 \"a\" 0.1 0.2 box\n2 \"b\" 0.3 0.4\n*Edges\n1 2\n\
        *Partition sex\n*Vertices 2\n1\n2\n*Vector other\n*Vertices 3\n1\n1\n1\n*Vector wealth\n*Vertices 2\n2.5\n7\n";
    assert_eq!(
        kept(&only("a.paj", project).graph),
        ["x Real: 0.1 0.3", "y Real: 0.2 0.4", "sex Whole: 1 2", "wealth Real: 2.5 7"]
    );
    assert_eq!(kept(&only("a.graph", "3 2 10\n5 2\n6 1 3\n7 2\n").graph), ["weight Whole: 5 6 7"]);
    assert_eq!(kept(&only("a.col", "p edge 2 1\nn 2 9\ne 1 2\n").graph), ["value Whole: - 9"]);

    let [edges, indicator] = [("D/D_A.txt", "1, 2\n3, 4\n"), ("D/D_graph_indicator.txt", "1\n1\n2\n2\n")];
    let tu = loose(&[
        edges,
        indicator,
        ("D/D_node_labels.txt", "6\n0\n6\n6\n"),
        ("D/D_node_attributes.txt", "1, .5\n2, 1\n3, 2\n4, 2.5\n"),
    ]);
    assert_eq!(
        kept(&tu[1].graph),
        ["node_label Whole: 6 6", "attribute_1 Whole: 3 4", "attribute_2 Real: 2 2.5"]
    );
    let short = loose(&[edges, indicator, ("D/D_node_labels.txt", "6\n0\n6\n")]);
    assert!(short[0].graph.attributes().is_empty() && warnings(&short[0]).contains("one line for each node"));
    let ogb = [
        ("raw/edge.csv", "0,1\n0,1\n"),
        ("raw/num-node-list.csv", "2\n2\n"),
        ("raw/num-edge-list.csv", "1\n1\n"),
        ("raw/node-feat.csv", "1,2\n3,4\n5,6\n7,8\n"),
    ];
    assert_eq!(kept(&all("o.zip", zip(&ogb))[1].graph), ["feature_1 Whole: 5 7", "feature_2 Whole: 6 8"]);

    // np.linspace(0, 1, 12).reshape(4, 3), beside the matrix and its labels.
    let arrays = only("named.npz", include_bytes!("fixtures/named.npz")).graph;
    let names: Vec<_> = arrays.attributes().iter().map(Column::name).collect();
    assert_eq!(
        (names, arrays.attributes()[2].number(3)),
        (vec!["coordinates_1", "coordinates_2", "coordinates_3"], Some(1.0))
    );
}

#[test]
fn values_keep_their_kind_and_their_spelling() {
    let nodes = "id;zip;share;ok;country;long;mixed;;name\n\
        a;007;1,5;TRUE;NA;123456789012345678901;1;x;Ann\nb;10;NA;false;DE;1;two;y;Ann\nc;11;-2;;FR;2;3;z;Ann\n";
    let read = loose(&[("edges.csv", "from,to\na,b\nb,c\n"), ("nodes.csv", nodes)]).remove(0);
    let expected = [
        "zip Text: 007 10 11",
        "share Real: 1.5 - -2",
        "ok Flag: true false -",
        "country Text: NA DE FR",
        "long Text: 123456789012345678901 1 2",
        "mixed Text: 1 two 3",
        "column 8 Text: x y z",
        "name Text: Ann Ann Ann",
    ];
    assert_eq!(kept(&read.graph), expected);

    let odd = r#"{"nodes": [{"id": "a", "label": "C", "<b>\u0001": "x\ty\u0002", "bipartite": 0, "n": "12"}, {"id": "b", "label": "C", "bipartite": 1}],
        "links": [{"source": "a", "target": "b"}]}"#;
    assert_eq!(kept(&only("a.json", odd).graph), ["<b>\u{1} Text: x\ty\u{2} -", "n Text: 12 -"]);
    let atoms = r#"graph [ node [ id 1 label "C" ] node [ id 2 label "C" ] node [ id 3 label "O" ] edge [ source 1 target 2 ] ]"#;
    assert_eq!(kept(&only("a.gml", atoms).graph), ["label Text: C C O"]);
}

#[test]
fn attributes_past_the_limit_are_left_out_with_a_warning() {
    let values: String = (0..300).map(|at| format!(", \"v{at}\": {at}")).collect();
    let read = only(
        "a.json",
        format!(
            r#"{{"nodes": [{{"id": "a"{values}}}, {{"id": "b"}}], "links": [{{"source": "a", "target": "b"}}]}}"#
        ),
    );
    assert!(
        read.graph.attributes().len() == 200
            && warnings(&read).contains("only the first 200 node attributes")
    );
}

#[test]
fn a_table_of_nodes_fits_any_graph_that_it_names() {
    let table = |text: &str| {
        let options = ReadOptions { holds: Some(Holds::Nodes), ..ReadOptions::default() };
        NodeTable::of_graph(&graphs_of(outcomes("t.csv", text.as_bytes(), &options))[0].graph)
    };
    let given = |edges: &str, text: &str| {
        let largest = Preparation { largest_component: true, ..Preparation::default() };
        let study = Study::new(only("g.txt", edges).graph.into(), &largest).unwrap();
        table(text)
            .attributes_for(study.as_read(), study.graph())
            .map(|joined| ([joined.described, joined.at_odds], spelled(&joined.columns).join("; ")))
    };
    let lettered = "x y\na b\nb c\n";
    assert_eq!(given(lettered, "who,age\nb,2\n"), Some(([1, 0], "age Whole: - 2 -".into())));
    assert_eq!(
        given(lettered, "who,age\na,1\nb,2\nc,3\nx,4\ny,5\na,1\nb,7\n"),
        Some(([2, 1], "age Whole: 1 - 3".into()))
    );
    assert_eq!(given(lettered, "age,who\n3,c\n1,a\n9,x\n7,q\n"), Some(([2, 0], "age Whole: 1 - 3".into())));
    assert_eq!(
        given(lettered, "Colony 4\n\nid\tage\nc\t3\na\t1\nx\t9\n"),
        Some(([2, 0], "age Whole: 1 - 3".into()))
    );
    assert_eq!(
        given(lettered, "\"age\"\n\"c\" 3\n\"a\" 1\n\"x\" 9\n"),
        Some(([2, 0], "age Whole: 1 - 3".into()))
    );
    assert_eq!(given(lettered, "who,age\na,1\nq,2\n"), None);
    assert_eq!(
        given(lettered, "who,far\na,1.5\nb,inf\nc,NA\n"),
        Some(([3, 0], "far Real: 1.5 inf -".into()))
    );
    let numbered = "1 2\n2 3\n3 4\n4 1\n";
    assert_eq!(given(numbered, "lobe\nF\nF\nP\nT\n"), Some(([4, 0], "lobe Text: F F P T".into())));
    assert_eq!(given(numbered, "id,lobe\n1,F\n2,F\n3,P\n4,T\n5,T\n6,T\n"), None);

    let could = |path, text| only(path, text).report.could_hold;
    assert_eq!(could("plain.csv", "ant,role,age\na,N,3\nb,F,4\nc,N,4\n"), Some(Holds::Nodes));
    assert_eq!(could("last.csv", ",age,role,ant\n7,3,N,a\n4,4,F,b\n3,7,N,c\n"), Some(Holds::Nodes));
    let roles: String = (0..12).map(|ant| format!("Ant{ant},{}\n", ["nurse", "guard"][ant % 2])).collect();
    let headed = format!("ant,role\n{roles}");
    assert_eq!([could("a.csv", &headed), could("a.csv", &roles)], [Some(Holds::Nodes), None]);
    assert_eq!(could("nodes.csv", "node,club\n1,0\n2,1\n3,1\n4,0\n"), Some(Holds::Nodes));
    assert_eq!(
        [could("ring_4_nodes.txt", numbered), could("tree.csv", "child,parent\nb,a\nc,a\nd,b\n")],
        [None; 2]
    );
}

#[test]
fn a_picture_is_colored_by_classes_or_by_numbers() {
    let nodes: String =
        (0..12).map(|node| format!("n{node},{},{node},t{}\n", 2 - node % 3, node.min(9))).collect();
    let edges: String = (1..12).map(|node| format!("n0,n{node}\n")).collect();
    let read = loose(&[
        ("edges.csv", &format!("from,to\n{edges}")),
        ("nodes.csv", &format!("id,few,many,team\n{nodes}")),
    ]);
    let colored = |name| {
        Attributes::of(&read[0].graph)
            .coloring(name, &[0, 11])
            .map(|found| (found.classes.map(|all| all[..3].join(" ")), found.values))
    };
    assert_eq!(colored("few"), Some((Some("0 1 2".into()), vec![Some(2.0), Some(0.0)])));
    assert_eq!(colored("many"), Some((None, vec![Some(0.0), Some(11.0)])));
    assert_eq!(colored("team"), Some((Some("t9 t0 t1".into()), vec![Some(1.0), Some(0.0)])));
    assert_eq!(colored("none"), None);
}

#[test]
fn rows_that_disagree_give_an_edge_list_no_values() {
    let nodes = "id,age\na,1\nb,2\nc,3\nd,4\ne,5\na,1\nb,7\n";
    let read = loose(&[("edges.csv", "from,to\na,b\nb,c\nd,e\n"), ("nodes.csv", nodes)]);
    assert_eq!(kept(&read[0].graph), ["age Whole: 1 - 3 4 5"]);
    assert!(
        warnings(&read[0])
            .ends_with("1 attribute, and has rows that disagree for 1 node, so they were not used")
    );
}
