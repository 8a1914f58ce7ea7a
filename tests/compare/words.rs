use netsimile::analysis::suggest::{Circumstances, suggestions};
use netsimile::study::Traits;
use netsimile::words::{figure, percent, short, shortlist};
use netsimile::{Graph, Method};

#[test]
fn numbers_and_lists_read_as_the_page_shows_them() {
    let figures =
        [0.38554, 0.5, 0.9996, 12.0, 99.96, 999.6, 1234567.8, -0.01234, 1.234e-5, 1e-15].map(figure);
    assert_eq!(
        figures,
        ["0.386", "0.500", "1.00", "12", "100", "1,000", "1,234,568", "−0.0123", "1.23e−5", "0"]
    );
    assert_eq!([0.0, 0.001, 0.5, 0.998, 1.0].map(percent), ["0%", "0.1%", "50%", "99.8%", "100%"]);
    let letters = ["a", "b", "c", "d"].map(String::from);
    assert_eq!([4, 3].map(|most| shortlist(&letters, most)), ["a, b, c and d", "a, b and 2 more"]);
    assert_eq!(short(&"é".repeat(61)), format!("{}…{}", "é".repeat(39), "é".repeat(20)));
}

#[test]
fn a_method_is_offered_where_the_graphs_call_for_it() {
    let offered = |id, most_nodes, share_names, weighted| {
        let traits = vec![Some(Traits { weighted, ..Traits::of(&Graph::from_edges(2, vec![[0, 1]])) })];
        let found = suggestions(
            &Method::named(id).unwrap(),
            &Circumstances { fewest_nodes: 10.0, most_nodes, share_names, traits },
        );
        found
            .iter()
            .flat_map(|suggestion| &suggestion.offers)
            .map(|offer| offer[0])
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(offered("canberra", 100.0, false, true), "");
    assert_eq!(offered("canberra", 101.0, true, false), "shape edges");
    assert_eq!(offered("shape", 1e6, true, true), "edges weights");
    assert_eq!(offered("edges", 1e6, true, false), "");
}
