//! NumPy and MATLAB files. `scripts/make-arrays.py` wrote the fixtures, with NumPy and SciPy.

use crate::tests::read::{all, graphs_of, only, outcomes, refusal, spelled, warnings};
use netsimile::graph::Directedness;
use netsimile::read::ReadGraph;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/read/fixtures/{name}")).unwrap()
}

fn sorted(read: &ReadGraph) -> String {
    let text = spelled(&read.graph);
    let mut records: Vec<&str> = text.split(' ').collect();
    records.sort_unstable();
    records.join(" ")
}

/// The fixtures' graph, with nodes counted from `first` and weights multiplied by `factor`.
fn wanted(first: u32, factor: u32) -> String {
    [(0, 1, 2), (1, 2, 3), (2, 0, 5), (3, 2, 7)]
        .map(|(a, b, weight)| format!("{}>{}:{}", a + first, b + first, weight * factor))
        .join(" ")
}

#[test]
fn every_way_of_saving_a_matrix_gives_the_same_graph() {
    let numpy = ["int16.npy", "big-endian.npy", "half.npy", "fortran.npy", "csr.npz", "csc.npz", "coo.npz"];
    for name in numpy.into_iter().chain(["plain.mat", "sparse.mat", "sparse-v4.mat", "struct.mat"]) {
        let read = only(name, fixture(name));
        assert_eq!(
            (sorted(&read), warnings(&read)),
            (wanted(name.ends_with("mat").into(), 1), "".into()),
            "{name}"
        );
        assert_eq!(
            (read.graph.directedness(), Some(&*read.name)),
            (Directedness::Directed, name.split('.').next())
        );
    }
    for name in ["bool.npy", "edge-index.npy"] {
        assert_eq!(sorted(&only(name, fixture(name))), "0>1 1>2 2>0 3>2", "{name}");
    }
    for name in ["named.npz", "named.mat"] {
        assert_eq!(sorted(&only(name, fixture(name))), "Ada>Bo:2 Bo>Cy:3 Cy>Ada:5 Zoë>Cy:7", "{name}");
    }
}

#[test]
fn a_stack_is_one_graph_for_each_matrix() {
    for name in ["stack-first.npy", "stack-last.npy", "stack.mat", "cells.mat"] {
        let found: Vec<String> =
            all(name, fixture(name)).iter().map(|read| sorted(read) + &warnings(read)).collect();
        assert_eq!(found, [1, 2, 3].map(|factor| wanted(name.ends_with("mat").into(), factor)), "{name}");
    }
    let names = |name| all(name, fixture(name)).into_iter().map(|read| read.name).collect::<Vec<_>>();
    assert_eq!(
        [names("stack.mat"), names("two.mat")].concat(),
        ["stack 1", "stack 2", "stack 3", "two SC", "two FC"]
    );

    let cube = all("cube.npy", fixture("cube.npy"));
    assert_eq!(sorted(&cube[3]), wanted(0, 4));
    let offer = cube[0].report.notices[0].alternative.as_ref().unwrap();
    let turned = graphs_of(outcomes("cube.npy", &fixture("cube.npy"), &offer.options));
    assert_eq!(sorted(&turned[0]), "0>2:5 1>2:10 2>2:15 3>2:20");
}

#[test]
fn the_arrays_beside_a_graph_serve_it_and_do_not_hide_it() {
    let read = only("geometric.npz", fixture("geometric.npz"));
    assert_eq!((sorted(&read), read.graph.node_count()), (wanted(0, 1), 6));
    let names = |name| all(name, fixture(name)).into_iter().map(|read| read.name).collect::<Vec<_>>();
    assert_eq!(names("subjects.mat"), ["subjects s7", "subjects s8", "subjects s9"]);
    assert_eq!(names("web.mat"), ["web web", "web cov"]);
    assert_eq!(outcomes("subjects.mat", &fixture("subjects.mat"), &Default::default()).len(), 3);
}

fn npy(header: &str) -> Vec<u8> {
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()].concat()
}

#[test]
fn what_cannot_be_read_says_how_to_save_it() {
    let hdf5 =
        [format!("{:124}", "MATLAB 7.3 MAT-file").as_bytes(), b"\0\x02IM", &[0; 384], b"\x89HDF\r\n\x1a\n"]
            .concat();
    for (name, bytes, advice) in [
        ("a.npy", fixture("objects.npy"), "scipy.sparse.save_npz"),
        ("a.npy", fixture("records.npy"), "save one field"),
        ("a.npz", fixture("dia.npz"), "tocsr()"),
        ("a.mat", hdf5, "'-v7'"),
        ("a.mat", b"\x89HDF\r\n\x1a\n\0\0\0".into(), "'-v7'"),
        ("a.npy", fixture("int16.npy")[..150].into(), "cut off"),
        ("a.mat", fixture("plain.mat")[..200].into(), "cut off"),
    ] {
        assert!(refusal(name, &bytes).contains(advice), "{advice}: {}", refusal(name, &bytes));
    }
}

#[test]
fn a_declared_shape_past_the_limits_is_refused_with_none_of_its_data() {
    for shape in ["(100000, 100000)", "(4294967296, 4294967296, 2)", "(60000000, 60000000)"] {
        let bytes = npy(&format!("{{'descr': '<f8', 'fortran_order': False, 'shape': {shape}, }}\n"));
        assert!(refusal("a.npy", bytes).contains("limit"), "{shape}");
    }
    for name in ["plain.mat", "sparse.mat"] {
        let mut bytes = fixture(name);
        bytes[160..168].copy_from_slice(&[2_000_000_000u32.to_le_bytes(); 2].concat());
        let found = outcomes(name, &bytes, &Default::default());
        assert!(
            matches!(&found[0], netsimile::read::Outcome::Failed { error, .. } if error.message.contains("limit")),
            "{name}"
        );
    }
}
