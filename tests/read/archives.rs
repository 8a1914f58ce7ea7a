use crate::{only, outcomes, refusal, spelled};
use netsimile::read::{Outcome, ReadOptions};
use std::io::Write;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn tar(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (path, text) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        archive.append_data(&mut header, path, text.as_bytes()).unwrap();
    }
    archive.into_inner().unwrap()
}

#[test]
fn an_archive_gives_groups_and_passes_over_the_rest() {
    let members = [
        ("set/README", "a b"),
        ("set/x/one.txt", "1 2\n"),
        ("set/nodes.csv", "Id,Label\n1,a\n2,b\n"),
        ("set/two.txt", "3 4\n"),
        ("set/D_A.txt", "1, 2\n3, 4\n"),
        ("set/D_graph_indicator.txt", "1\n1\n2\n2\n"),
        ("set/D_graph_labels.txt", "7\n8\n"),
    ];
    let found = outcomes("set.tar.gz", &gzip(&tar(&members)), &ReadOptions::default())
        .into_iter()
        .filter_map(|outcome| match outcome {
            Outcome::Graph(read) => {
                Some(format!("{} [{}] {}", read.name, read.group.unwrap_or_default(), spelled(&read.graph)))
            }
            Outcome::PassedOver { .. } => None,
            Outcome::Failed { error, .. } => panic!("{error}"),
        });
    assert_eq!(
        found.collect::<Vec<_>>(),
        ["one [x] 1>2", "two [] 3>4", "D 1 [class 7] 1>2", "D 2 [class 8] 3>4"]
    );
    assert_eq!(only("set.tar", tar(&members[..2])).name, "set");
}

#[test]
fn compressed_files_are_read_whole_or_refused() {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(b"a b\n").unwrap();
    assert_eq!(only("out.dolphins.bz2", encoder.finish().unwrap()).name, "out.dolphins");
    assert!(refusal("a.gz", &gzip(b"1 2\n2 3\n")[..18]).contains("cut off"));
}

#[test]
fn ten_gigabytes_of_blank_lines_are_refused() {
    let bomb = gzip(&vec![b'\n'; 10 << 20]).repeat(1024);
    assert!(refusal("bomb.gz", bomb).contains("200 times"));
}
