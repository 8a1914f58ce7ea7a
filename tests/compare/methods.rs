use crate::support::*;
use netsimile::compare::assess::GraphSize;
use netsimile::compare::method::METHODS;
use netsimile::compare::{Choice, Collection};
use netsimile::generate::{Model, Random};
use netsimile::graph::Graph;
use netsimile::work::QUIET;

fn raw_sum(method: &str, graphs: &[Graph]) -> f64 {
    collection(method, graphs).explain(0, 1, ["a", "b"]).unwrap().raw_sum
}

#[test]
fn the_worked_values_hold() {
    let classics = karate_and_kite();
    let found = [
        raw_sum("canberra", &classics),
        35.0 * collection("canberra", &classics).distance(0, 1).unwrap(),
        raw_sum("canberra", &[lettered("ab bc cd"), lettered("ab ac ad")]),
        collection("shape", &classics).distance(0, 1).unwrap(),
        raw_sum("eig", &classics),
    ];
    assert_close(&found, &[19.684245, 19.684245, 13.494175, 0.234946, 7.643953], 5e-7);
    assert_close(&[found[3]], &[fixture("/classics/shape")], 1e-12);
}

#[test]
fn cosine_is_one_minus_the_cosine_and_needs_an_edge() {
    let classics = karate_and_kite();
    let [p, q] = classics.each_ref().map(|graph| vector("cosine", graph));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let expected = 1.0 - dot(&p, &q) / (dot(&p, &p) * dot(&q, &q)).sqrt();
    assert_close(&[collection("cosine", &classics).distance(0, 1).unwrap()], &[expected], 1e-14);
    assert_eq!(collection("cosine", &[lettered("aa"), lettered("ab")]).row(0), [None, None]);
}

#[test]
fn every_method_is_symmetric_and_its_terms_add_up() {
    let graphs = karate_and_kite();
    for method in METHODS {
        let both = collection(method.id, &graphs);
        assert_eq!(
            (both.distance(0, 0), both.distance(0, 1)),
            (Some(0.0), both.distance(1, 0)),
            "{}",
            method.id
        );
        let found = both.explain(1, 0, ["kite", "karate"]).unwrap();
        let divisor = (found.raw_sum / found.distance).round() as usize;
        assert!(divisor == 1 || divisor == found.terms.len(), "{}", method.id);
        let shares = found.terms.iter().map(|term| term.share).sum();
        assert_close(&[found.raw_sum / divisor as f64, shares], &[found.distance, 1.0], 1e-12);
        assert!(found.sentence.contains("kite") && found.sentence.contains("karate"));
        assert!(both.explain(0, 0, ["a", "a"]).unwrap().sentence.contains("no difference"));
    }
}

#[test]
fn relabelling_moves_only_the_methods_that_match_names() {
    let graph = generated(Model::ForestFire { forward: 0.35, backward: 0.25 }, 300, 1);
    for method in METHODS {
        let distance = collection(method.id, &[relabelled(&graph), graph.clone()]).distance(0, 1).unwrap();
        assert!(
            if method.embedding.reveals_edges { distance > 0.4 } else { distance < 1e-8 },
            "{}",
            method.id
        );
    }
}

#[test]
fn a_damaged_vector_never_panics() {
    let (mut random, [karate, _]) = (Random::new(1), karate_and_kite());
    for method in METHODS {
        let good = vector(method.id, &karate);
        let unusable =
            [vec![], vec![7.0], good[..5].to_vec(), [&good[..], &[0.5]].concat(), vec![f64::NAN; good.len()]];
        let mut vectors = [&[good.clone()][..], &unusable].concat();
        for _ in 0..60 {
            let mut damaged = good.clone();
            let place = random.below(good.len()) * random.below(4).min(1);
            damaged[place] = [-1.0, 0.0, 0.5, 3.0, 1e15, 1e99, -1e99, 1e-300, f64::INFINITY][random.below(9)];
            vectors.push(damaged);
        }
        let all = Collection::new(&Choice::of(method.id), vectors).unwrap();
        assert_eq!(all.row(0)[1..6], [None; 5], "{}", method.id);
        assert_eq!(all.distance(0, 1000), None);
        for graph in 0..all.len() {
            assert!(all.row(graph).iter().flatten().all(|distance| (0.0..=2.0).contains(distance)));
            assert_eq!(all.explain(0, graph, ["a", "b"]).is_some(), all.distance(0, graph).is_some());
        }
        assert!(all.overview(QUIET).map.points.as_flattened().iter().all(|x| x.is_finite()));
    }
    assert!(
        Collection::new(&Choice::of("nope"), vec![]).err().unwrap().message.contains("choose from canberra")
    );
}

#[test]
fn the_sentence_speaks_in_real_units_and_marks_sign_flips() {
    let (mut p, mut q) = (vec![1.0; 35], vec![1.0; 35]);
    (p[6], q[6], p[3], q[3], p[4], q[4]) = (0.5, 0.25, 0.02, -0.03, 5.0, -1.0);
    let found = Collection::new(&Choice::default(), vec![p, q]).unwrap().explain(0, 1, ["A", "B"]).unwrap();
    assert_eq!(
        found.sentence,
        "Beside B, A has twice the mean clustering (0.5 against 0.25). \
         43% of the distance is only a skewness or kurtosis near zero changing sign."
    );
    let flipped: Vec<&str> =
        found.terms.iter().filter(|term| term.sign_flip).map(|term| &*term.label).collect();
    assert_eq!(flipped, ["skewness of degree"]);
}

#[test]
fn shape_separates_models_of_mixed_size_better_than_canberra() {
    let mut random = Random::new(8);
    let sized = |index: usize| {
        generated(
            varied_model(index, &mut random),
            [100, 300, 1000, 3000, 10_000, 50_000][index / 4 % 6],
            index as u32,
        )
    };
    let graphs: Vec<Graph> = (0..48).map(sized).collect();
    let groups: Vec<_> = (0..48).map(|index| Some(index % 4)).collect();
    let ratio = |method| {
        collection(method, &graphs)
            .assess(&[GraphSize { nodes: 1, edges: 1 }; 48], &groups, QUIET)
            .within_between
            .unwrap()
    };
    let (shape, canberra) = (ratio("shape"), ratio("canberra"));
    println!("shape {shape:.2}, Canberra {canberra:.2}");
    assert!(shape <= 0.75 * canberra);
}
