use crate::tests::compare::support::*;
use netsimile::analysis::fit::{DegreeEffect, Fit, FitPart, FitVerdict, Target};
use netsimile::generate::{Model, Random};
use netsimile::graph::Graph;
use netsimile::work::{self, QUIET};
use netsimile::{ErrorKind, Method};
use std::mem::discriminant;

fn fit(graph: &Graph) -> Fit {
    Fit::whole("it", &study(graph), &Method::default(), 1, QUIET).unwrap()
}

/// Of 100 graphs: how many have their own model ranked first, and for how many that model is said to fit.
fn recognized(nodes: u32) -> [usize; 2] {
    let results = work::map(100, |index| {
        let seed = nodes + index as u32;
        let model = varied_model(index, &mut Random::new(seed + 5000));
        let fits = fit(&generated(model, nodes, seed)).models;
        let own =
            fits.iter().position(|fit| discriminant(&fit.recipe.model) == discriminant(&model)).unwrap();
        [own == 0, fits[own].fits]
    });
    [0, 1].map(|which| results.iter().filter(|result| result[which]).count())
}

#[test]
fn the_generating_model_is_named_at_100_nodes() {
    let [named, fitting] = recognized(100);
    println!("{named} named, {fitting} fitting");
    assert!(named >= 90 && fitting >= 90);
}

#[test]
fn the_generating_model_is_named_at_1000_nodes() {
    let [named, fitting] = recognized(1000);
    println!("{named} named, {fitting} fitting");
    assert!(named >= 95 && fitting >= 90);
}

#[test]
fn no_model_fits_a_chain_of_unequal_cliques() {
    let (mut ends, mut first) = (Vec::new(), 0);
    for size in (0..100).map(|index| 3 + index % 12) {
        ends.extend(clique(first..first + size + 1));
        first += size;
    }
    let found = fit(&Graph::from_edges(first as usize + 1, ends));
    assert_eq!(found.verdict, FitVerdict::NoneFits);
    assert!(found.wording().headline.starts_with("None of the models fits it"));
    assert!(found.models.len() == 4 && found.models.is_sorted_by_key(|model| model.distance));
}

#[test]
fn the_stated_rule_is_the_one_that_is_applied() {
    let middle = |mut values: Vec<f64>| {
        values.sort_by(f64::total_cmp);
        (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
    };
    let found = fit(&generated(Model::ErdosRenyi { degree: 6.0 }, 100, 1));
    assert!(found.wording().detail.contains("at most 1.25 times that of its oddest draw"));
    for model in &found.models {
        let draws = 0..model.distances.len();
        let between = |a: usize, b: usize| model.spread[a.max(b) * (a.max(b) - 1) / 2 + a.min(b)];
        let to_others = |a| middle(draws.clone().filter(|&b| b != a).map(|b| between(a, b)).collect());
        let limit = 1.25 * draws.clone().map(to_others).fold(0.0, f64::max);
        assert_close(&[model.limit], &[limit], 1e-12);
        assert!(!model.fits || middle(model.distances.clone()) <= limit);
    }
    assert!(found.models[0].fits);
}

#[test]
fn a_dense_graph_with_unequal_nodes_is_not_erdos_renyi() {
    let mut random = Random::new(1);
    let pairs = clique(0..110).into_iter().filter(|[a, b]| random.chance(0.35 + f64::from(a + b) / 340.0));
    let found = fit(&netsimile::Graph::from_edges(110, pairs.collect()));
    let model = found.models.iter().find(|model| model.label.starts_with("Erd")).unwrap();
    assert!(!model.fits && model.degree_sds[0] > 1.5 * model.degree_sds[1]);
}

#[test]
fn the_verdict_names_a_model_that_failed() {
    let models = fit(&karate_and_kite()[0]).models.into_iter().filter(|model| model.label != "Forest Fire");
    let failed = FitPart::LeftOut { label: "Forest Fire".into(), reason: "too dense".into() };
    let found = Fit::of("it", models.map(FitPart::Fitted).chain([failed]).collect());
    assert!(found.wording().headline.ends_with(" Forest Fire could not be tried."));
    assert_eq!(found.remarks[0].text, "Forest Fire is left out: too dense");
}

#[test]
fn extreme_graphs_are_fitted_or_refused() {
    assert_eq!(fit(&Graph::from_edges(12, clique(0..12))).models[0].distance, 0.0);
    assert!(!fit(&Graph::from_edges(50, vec![[0, 1]])).models.is_empty());
    let refusal = |graph: &Graph, id| Target::of(&study(graph), &method(id), QUIET).err().unwrap().kind;
    assert_eq!(refusal(&lettered("ab"), "canberra"), ErrorKind::TooSmallToFit);
    assert_eq!(refusal(&karate_and_kite()[0], "edges"), ErrorKind::ModelsHaveNoNames);
}

#[test]
fn degrees_explain_a_random_graph_but_not_a_lattices_clustering() {
    let effect = |model| DegreeEffect::of(&study(&generated(model, 1000, 1)), 1, QUIET);
    assert_eq!(
        effect(Model::ErdosRenyi { degree: 10.0 }).wording().headline,
        "The degrees alone explain every other feature."
    );
    let lattice = effect(Model::WattsStrogatz { degree: 6, rewire: 0.0 }).features;
    assert_eq!([0, 1, 2].map(|feature| lattice[feature].explained), [true, false, true]);
    assert_close(&[lattice[1].observed, lattice[1].rewired], &[0.6, 25.0 / 6000.0], 0.002);
}
