use crate::tests::read::{only, seeded, spelled, writers};
use proptest::prelude::*;
use std::collections::BTreeSet;

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_format_gives_back_the_graph(count in 5usize..40, pairs in prop::collection::vec((0usize..40, 0usize..40), 0..90)) {
        let ordered = pairs.iter().map(|(a, b)| (a % count + 1, b % count + 1)).map(|(a, b)| (a.min(b), a.max(b)));
        let edges: BTreeSet<_> = ordered.filter(|(a, b)| a != b).chain([(1, 2)]).collect();
        for (name, text) in writers::all(count, &Vec::from_iter(edges.clone())) {
            let graph = only(name, &text).graph;
            let number = |node| graph.names().get(node).parse::<usize>().unwrap() + usize::from(name.ends_with('6'));
            let found = graph.ends().iter().map(|ends| ends.map(number)).filter(|[a, b]| a != b);
            let found: BTreeSet<_> = found.map(|[a, b]| (a.min(b), a.max(b))).collect();
            prop_assert_eq!((graph.node_count(), &found), (count, &edges), "{}\n{}", name, text);
        }
    }

    #[test]
    fn the_fast_path_keeps_names_as_written(rows in prop::collection::vec(("[0-9]{1,11}", "[0-9]{1,11}", " ?\r?\n"), 5..200), gap in "[ \t,;]|, ") {
        let text: String = rows.iter().map(|(a, b, end)| format!("{a}{gap}{b}{end}")).collect();
        let wanted: Vec<String> = rows.iter().map(|(a, b, _)| format!("{a}>{b}")).collect();
        prop_assert_eq!(spelled(&only("a.txt", format!("from{gap}to\n{text}")).graph), wanted.join(" "));
    }
}

#[test]
fn files_longer_than_the_window_lose_nothing() {
    let edges: Vec<_> = (0..40_000).map(|at| (1 + at % 7, 8 + at % 11)).collect();
    let lists =
        ["a.mtx", "a.graphml", "a.gexf", "a.gml", "a.net", "a.dot", "a.json", "a.dl", "a.col", "a.sif"];
    for (name, text) in writers::all(18, &edges).into_iter().filter(|(name, _)| lists.contains(name)) {
        let graph = only(name, text).graph;
        assert_eq!((graph.node_count(), graph.ends().len()), (18, edges.len()), "{name}");
    }
}
