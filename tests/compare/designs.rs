//! PERMANOVA under a design, against hat matrices and whole permuted tables.

use crate::tests::compare::support::*;
use netsimile::compare::{Design, GroupVerdict};
use netsimile::generate::Random;
use netsimile::stats::shuffles::Shuffles;
use netsimile::stats::tails::{chi_squared, false_discovery, holm};
use netsimile::{Comparison, DistanceTable, QUIET};

type Matrix = Vec<Vec<f64>>;

fn table(rows: usize, columns: usize, cell: impl Fn(usize, usize) -> f64) -> Matrix {
    (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect()).collect()
}

fn product(a: &Matrix, b: &Matrix) -> Matrix {
    table(a.len(), b[0].len(), |row, column| (0..b.len()).map(|at| a[row][at] * b[at][column]).sum())
}

/// X (XᵀX)⁻¹ Xᵀ by Gauss–Jordan, for independent columns.
fn hat(columns: &Matrix) -> Matrix {
    let (width, x) =
        (columns.len(), table(columns[0].len(), columns.len(), |row, column| columns[column][row]));
    let mut rows: Matrix = product(columns, &x)
        .into_iter()
        .zip(columns)
        .map(|(left, right)| [left, right.clone()].concat())
        .collect();
    for pivot in 0..width {
        let own: Vec<f64> = rows[pivot].iter().map(|value| value / rows[pivot][pivot]).collect();
        rows = table(width, own.len(), |row, at| {
            if row == pivot { own[at] } else { rows[row][at] - rows[row][pivot] * own[at] }
        });
    }
    product(&x, &rows.iter().map(|row| row[width..].into()).collect())
}

fn inner(a: &Matrix, b: &Matrix) -> f64 {
    a.iter().flatten().zip(b.iter().flatten()).map(|(a, b)| a * b).sum()
}

fn dummies(count: usize, classes: usize, class: impl Fn(usize) -> usize) -> Matrix {
    table(classes - 1, count, |level, item| f64::from(class(item) == level))
}

/// R², pseudo-F and p.
fn naive(all: &Comparison, covariates: Matrix, term: Matrix, blocks: &[u32]) -> [f64; 3] {
    let (count, ones) = (blocks.len(), vec![vec![1.0; blocks.len()]]);
    let reduced = [ones.clone(), covariates].concat();
    let full = [reduced.clone(), term.clone()].concat();
    let [centring, rest0, rest1] = [&ones, &reduced, &full]
        .map(hat)
        .map(|hat| table(count, count, |a, b| f64::from(a == b) - hat[a][b]));
    let squares = table(count, count, |a, b| -0.5 * all.distance(a, b).unwrap().powi(2));
    let residuals = product(&product(&rest0, &squares), &rest0);
    let f = |order: &Vec<usize>| {
        let shuffled = table(count, count, |a, b| residuals[order[a]][order[b]]);
        (inner(&rest0, &shuffled) / inner(&rest1, &shuffled) - 1.0) * (count - full.len()) as f64
            / term.len() as f64
    };
    let fs: Vec<f64> =
        Shuffles::new(&Vec::from_iter(0..count as u32), blocks).orders(1).iter().map(f).collect();
    let p = fs.iter().filter(|&&f| f >= fs[0] - 1e-9).count() as f64 / 1000.0;
    [(inner(&rest0, &squares) - inner(&rest1, &squares)) / inner(&centring, &squares), fs[0], p]
}

fn mixed(count: usize) -> Comparison {
    let mut random = Random::new(4);
    let graph = |at: usize| {
        generated(varied_model(random.below(4), &mut random), 30 + random.below(60) as u32, at as u32)
    };
    let columns = [
        ("diet", texts((0..count).map(|at| format!("d{}", at % 3)))),
        ("site", texts((0..count).map(|at| format!("s{}", at / 5 % 10)))),
        ("age", texts((0..count).map(|at| (at * 7 % 23) as f64 + 0.5))),
    ];
    with_columns(&collection("canberra", &Vec::from_iter((0..count).map(graph))), &columns)
}

#[test]
fn every_design_matches_the_hat_matrices_and_permuted_tables() {
    const COUNT: usize = 61;
    let all = mixed(COUNT);
    let size = table(2, COUNT, |which, graph| all.graphs().ln_size(graph).unwrap()[which]);
    let (diet, site) = (dummies(COUNT, 3, |at| at % 3), dummies(COUNT, 10, |at| at / 5 % 10));
    let age = table(1, COUNT, |_, at| (at * 7 % 23) as f64 + 0.5);
    let (free, sites) = ([0; COUNT], std::array::from_fn(|at| at as u32 / 5 % 10));
    let cases = [
        ("diet", "", Vec::new(), &diet, free),
        ("diet", "size", size.clone(), &diet, free),
        ("diet", "size,site,age", [size.clone(), site.clone(), age.clone()].concat(), &diet, free),
        ("site", "size,diet", [size.clone(), diet.clone()].concat(), &site, free),
        ("age", "diet", diet.clone(), &age, free),
        ("diet", "age/site", age.clone(), &diet, sites),
    ];
    for (by, asked, covariates, term, blocks) in cases {
        let (all, design) = (changed(&all, |graphs| _ = graphs.group_by(by)), design(asked));
        let test = all.test_groups(&design, 1, QUIET).unwrap();
        let test = test.under(&design);
        assert_close(
            &[test.r_squared, test.pseudo_f.unwrap(), test.p],
            &naive(&all, covariates, term.clone(), &blocks),
            1e-9,
        );
    }
}

/// Graphs that lie at these places on a line.
fn line(places: &[f64], columns: &[(&str, &str)]) -> Comparison {
    let distances = places.iter().flat_map(|a| places.iter().map(move |b| (a - b).abs()));
    let table = DistanceTable::new(
        "line",
        &texts((0..places.len()).map(|at| format!("g{at}"))),
        &Vec::from_iter(distances),
    )
    .unwrap();
    let mut graphs = netsimile::Dataset::of_table(&table);
    columns
        .iter()
        .for_each(|(name, values)| graphs.set_column(name, &texts(values.split(',')), None).unwrap());
    _ = graphs.group_by(columns[0].0);
    graphs.compare_by(&table).unwrap()
}

#[test]
fn a_unit_counts_once_in_each_group() {
    let all = line(
        &[0.0, 2.0, 3.0, 4.0, 6.0, 8.0, 9.0],
        &[("kind", "a,a,a,b,b,b,b"), ("subject", "p,p,q,r,r,r,s")],
    );
    let test = all.test_groups(&design("//subject"), 1, QUIET).unwrap().before_size;
    // The centroids are 1, 3 and 6, 9: 30.25 of 36.75 lies between the groups.
    assert_close(&[test.r_squared, test.setting.least_p], &[30.25 / 36.75, 1.0 / 3.0], 1e-12);
    assert_eq!((test.setting.graphs, test.setting.items, test.verdict), (7, 4, GroupVerdict::TooFewToTell));
}

#[test]
fn pairing_finds_a_small_shift_among_unlike_subjects() {
    let places = Vec::from_iter((0..16).map(|at| f64::from(at / 2 * 10 + at % 2)));
    let all = line(
        &places,
        &[("visit", &["pre,post"; 8].join(",")), ("subject", "a,a,b,b,c,c,d,d,e,e,f,f,g,g,h,h")],
    );
    let [free, paired, by_unit] = ["", "/subject", "//subject"]
        .map(|asked| all.test_groups(&design(asked), 1, QUIET).unwrap().before_size);
    assert!(free.p > 0.8);
    assert_close(&[paired.setting.least_p, by_unit.setting.least_p], &[2.0 / 256.0; 2], 1e-12);
    assert_close(&[paired.p, by_unit.p], &[2.0 / 256.0; 2], 0.008);
}

#[test]
fn spread_and_contrasts_by_hand() {
    let tight = (0..8).map(|at| f64::from(at % 2));
    let places = Vec::from_iter(
        tight.clone().chain(tight.clone().map(|x| x + 100.0)).chain(tight.map(|x| 20.0 * x - 9.5)),
    );
    let all = line(
        &places,
        &[("kind", &["a"; 8].into_iter().chain(["b"; 8]).chain(["c"; 8]).collect::<Vec<_>>().join(","))],
    );
    let test = all.test_groups(&design(""), 1, QUIET).unwrap();
    let spread = test.spread.as_ref().unwrap();
    let means = Vec::from_iter(spread.groups.iter().map(|group| group.2 * (7.0f64 / 8.0).sqrt()));
    assert_close(&means, &[0.5, 0.5, 10.0], 1e-9);
    assert!(
        test.wording().headline.ends_with("The groups are also unequal in spread.")
            && test.wording().detail.contains("widest in c")
    );
    let found = all.contrasts(&design(""), 1, QUIET).unwrap();
    assert_close(
        &Vec::from_iter(found.pairs.iter().map(|pair| pair.r_squared)),
        &[2500.0 / 2500.25, 0.0, 2500.0 / 2550.125],
        1e-9,
    );
    assert!(
        found.sentence().ends_with("2 of the 3 pairs of groups can be told apart: a from b and b from c.")
    );
}

#[test]
fn a_design_that_cannot_be_tested_says_why() {
    let columns = [
        ("kind", "a,a,a,b,b,b"),
        ("same", "x,x,x,y,y,y"),
        ("lab", "k,k,k,k,k,k"),
        ("age", "1,2,,4,5,6"),
        ("dose", "1,2,high,4,5,6"),
        ("pair", "p,q,r,p,q,r"),
        ("id", "p,q,r,s,t,u"),
        ("sex", "M,m,F,F,M,F"),
        ("day", "1/2/2020,1/3/2020,2/2/2020,2/3/2020,3/2/2020,3/4/2020"),
    ];
    let all = line(&[0.0, 1.0, 3.0, 4.0, 6.0, 9.0], &columns);
    for (asked, cause) in [
        ("same", "“kind” is confounded with “same”"),
        ("kind", "“kind” is confounded with “kind”"),
        ("lab", "“lab” is constant"),
        ("age", "“age” has no value for g2"),
        ("dose", "“dose” mixes numbers with text, such as “high”"),
        ("sex", "“sex” has both “M” and “m”"),
        ("day", "the day or the month first"),
        ("id", "too few for a model"),
        ("size", "sizes are not known"),
        ("height", "no column called height"),
        ("/same", "“kind” never varies within “same”"),
        ("//same", "more than one “same”"),
        ("/pair/same", "more than one “same”"),
        ("/same/pair", "each “pair” must lie within one “same”"),
    ] {
        let message = all.test_groups(&design(asked), 1, QUIET).unwrap_err().message;
        assert!(message.contains(cause), "{asked}: {message}");
    }
    let skipping =
        all.test_groups(&Design { skip_empty: true, ..design("age") }, 1, QUIET).unwrap().before_size;
    assert_eq!(
        (skipping.setting.graphs, &*skipping.remarks[0].text),
        (5, "left out for having no “age”: g2")
    );
}

#[test]
fn tails_and_corrections_match_tables() {
    let tails = [(3.841458820694124, 1.0), (2.0, 2.0), (0.1148318018991, 3.0), (124.342113404004, 100.0)];
    assert_close(
        &tails.map(|(value, freedom)| chi_squared(value, freedom)),
        &[0.05, (-1.0f64).exp(), 0.99, 0.05],
        1e-10,
    );
    assert_close(&[chi_squared(200.0, 2.0).ln()], &[-100.0], 1e-9);
    assert_close(&holm(&[0.04, 0.01, 0.03, 0.5]), &[0.09, 0.04, 0.09, 0.5], 1e-15);
    assert_close(&false_discovery(&[0.04, 0.01, 0.03, 0.5]), &[0.16 / 3.0, 0.04, 0.16 / 3.0, 0.5], 1e-15);
}

#[test]
fn the_labeler_leaves_units_out_and_is_set_beside_size() {
    let all = mixed(61);
    let size = |graph: usize| all.graphs().ln_size(graph).unwrap();
    for (unit, are_apart) in
        [(None, (|a, b| a != b) as fn(usize, usize) -> bool), (Some("site"), |a, b| a / 5 % 10 != b / 5 % 10)]
    {
        let accuracy = |distance: &dyn Fn(usize, usize) -> f64| {
            let share_right = |own: usize| {
                let others = || (0..61).filter(move |&other| are_apart(own, other));
                let least = others().map(|other| distance(own, other)).fold(f64::INFINITY, f64::min);
                let nearest = Vec::from_iter(others().filter(|&other| distance(own, other) == least));
                nearest.iter().filter(|&&other| other % 3 == own % 3).count() as f64 / nearest.len() as f64
            };
            (0..61).map(share_right).sum::<f64>() / 61.0
        };
        let by_size = accuracy(&|a, b| (size(a)[0] - size(b)[0]).powi(2) + (size(a)[1] - size(b)[1]).powi(2));
        let found = all.label_across(unit, QUIET).unwrap();
        assert_close(
            &[found.accuracy, found.size_accuracy.unwrap()],
            &[accuracy(&|a, b| all.distance(a, b).unwrap()), by_size],
            1e-12,
        );
    }
}

#[test]
fn a_timeline_takes_its_true_spacing() {
    // A steady drift, seen with a long gap in the middle.
    let ages = [0, 1, 2, 3, 4, 5, 30, 31, 32, 33, 34, 35];
    let all = line(&ages.map(f64::from), &[("age", &texts(ages).join(","))]);
    let (even, spaced) = (all.timeline(1, QUIET).unwrap(), all.timeline_along("age", 1, QUIET).unwrap());
    assert_eq!((even.changes.len(), even.steps[5].spike), (1, true));
    assert!(spaced.wording().headline.starts_with("It drifts") && !spaced.steps[5].spike);
    assert_close(&[spaced.fit.unwrap().line], &[1.0], 1e-12);
}
