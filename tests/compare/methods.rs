use crate::tests::compare::support::*;
use netsimile::dataset::{Dataset, Member};
use netsimile::generate::{Model, Random};
use netsimile::graph::Graph;
use netsimile::work::QUIET;
use netsimile::{ErrorKind, Method};

fn raw_sum(method: &str, graphs: &[Graph]) -> f64 {
    collection(method, graphs).explain(0, 1).unwrap().raw_sum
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
    let edgeless = collection("cosine", &[lettered("aa"), lettered("ab")]);
    assert_eq!([0, 1].map(|other| edgeless.distance(0, other)), [None, None]);
}

#[test]
fn every_method_is_symmetric_and_its_terms_add_up() {
    let graphs = karate_and_kite();
    for method in Method::all() {
        let both = changed(&collection(method.id(), &graphs), |graphs| {
            graphs
                .members_mut()
                .iter_mut()
                .zip(["karate", "kite"])
                .for_each(|(member, name)| member.name = name.into());
        });
        assert_eq!(
            (both.distance(0, 0), both.distance(0, 1)),
            (Some(0.0), both.distance(1, 0)),
            "{}",
            method.id()
        );
        let found = both.explain(1, 0).unwrap();
        let divisor = (found.raw_sum / found.distance).round() as usize;
        assert!(divisor == 1 || divisor == found.terms.len(), "{}", method.id());
        let shares = found.terms.iter().map(|term| term.share).sum();
        assert_close(&[found.raw_sum / divisor as f64, shares], &[found.distance, 1.0], 1e-12);
        assert!(found.sentence.contains("kite") && found.sentence.contains("karate"));
        assert!(both.explain(0, 0).unwrap().sentence.contains("no difference"));
    }
}

#[test]
fn relabelling_moves_only_the_methods_that_match_names() {
    let graph = generated(Model::ForestFire { forward: 0.35, backward: 0.25 }, 300, 1);
    for method in Method::all() {
        let distance = collection(method.id(), &[relabelled(&graph), graph.clone()]).distance(0, 1).unwrap();
        assert!(if method.sees().names { distance > 0.4 } else { distance < 1e-8 }, "{}", method.id());
    }
}

#[test]
fn a_damaged_descriptor_never_panics() {
    let (mut random, [karate, _]) = (Random::new(1), karate_and_kite());
    for method in Method::all() {
        let kind = method.descriptor();
        let good = (kind.to_bytes)(&(kind.describe)(&study(&karate), QUIET).unwrap());
        let unusable =
            [vec![], vec![7; 8], good[..40].to_vec(), [&good[..], &[0; 8]].concat(), vec![255; good.len()]];
        let mut all = [&[good.clone()][..], &unusable].concat();
        for _ in 0..200 {
            let (mut damaged, place) =
                (good.clone(), 4 * random.below(good.len() / 4 - 1) * random.below(4).min(1));
            let value =
                [-1.0, 0.0, 0.5, 3.0, 1e15, 1e99, -1e99, 1e-300, f64::INFINITY, 5e-324][random.below(10)];
            damaged[place..place + 8].copy_from_slice(&f64::to_le_bytes(value));
            all.push(damaged);
        }
        let member = |bytes: &Vec<u8>| {
            let mut member = Member::default();
            member.set(kind, (kind.from_bytes)(bytes));
            member
        };
        let all = Dataset::of(all.iter().map(member).collect(), &[]).compare(&method, QUIET).unwrap();
        assert_eq!(all.distance(0, 0), Some(0.0));
        assert!(
            (1..6).all(|graph| all.problem(graph).unwrap().kind == ErrorKind::DamagedDescriptor),
            "{method:?}"
        );
        for graph in 0..all.len() {
            assert!(
                (0..20)
                    .filter_map(|other| all.distance(graph, other))
                    .all(|distance| (0.0..=2.0).contains(&distance))
            );
            assert_eq!(all.explain(0, graph).is_ok(), all.distance(0, graph).is_some());
        }
        assert!(all.overview(QUIET).map.points.as_flattened().iter().all(|x| x.is_finite()));
    }
    assert!(Method::named("nope").unwrap_err().message.contains("choose from canberra"));
}

#[test]
fn what_a_method_says_that_it_sees_is_what_moves_it() {
    let edges = |reversed: bool, weight: fn(usize) -> f64| {
        let edge = |(record, ends): (usize, &[u32; 2])| {
            let [a, b] = [0, 1].map(|end| ends[end ^ usize::from(reversed)].to_string());
            (a, b, weight(record))
        };
        let graph = Graph::from_weighted(karate_and_kite()[0].ends().iter().enumerate().map(edge)).unwrap();
        graph.with_directedness(netsimile::graph::Directedness::Directed)
    };
    let graphs = [
        edges(false, |record| record as f64 + 1.0),
        edges(false, |record| 100.0 - record as f64),
        edges(true, |record| record as f64 + 1.0),
    ];
    for method in Method::all() {
        let all = collection(method.id(), &graphs);
        let moved = [1, 2].map(|other| all.distance(0, other).unwrap() > 1e-8);
        assert_eq!(moved, [method.sees().weights, method.sees().direction], "{method:?}");
    }
}

#[test]
fn the_sentence_speaks_in_real_units_and_marks_sign_flips() {
    let (mut p, mut q) = (vec![1.0; 35], vec![1.0; 35]);
    (p[6], q[6], p[3], q[3], p[4], q[4]) = (0.5, 0.25, 0.02, -0.03, 5.0, -1.0);
    let found = of_vectors(&Method::default(), vec![p, q]).explain(0, 1).unwrap();
    assert_eq!(
        found.sentence,
        "Beside b, a has twice the mean clustering (0.500 against 0.250). \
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
    let ratio = |id| grouped(&collection(id, &graphs), &groups).assess(QUIET).scores.within_between.unwrap();
    let (shape, canberra) = (ratio("shape"), ratio("canberra"));
    println!("shape {shape:.2}, Canberra {canberra:.2}");
    assert!(shape <= 0.75 * canberra);
}
