use crate::tests::read::{only, outcomes, refusal, spelled};
use netsimile::read::{Input, Outcome, ReadOptions, Wish, read_each};
use netsimile::work::QUIET;
use std::io::Write;

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(members: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (path, bytes) in members {
        zip.start_file(*path, stored).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn tar(members: &[(&str, &str)]) -> Vec<u8> {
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
        ("set/people.csv", "Id,Label\n1,a\n2,b\n"),
        ("set/two.txt", "3 4\n"),
        ("set/D_A.txt", "1, 2\n3, 4\n"),
        ("set/D_graph_indicator.txt", "1\n1\n2\n2\n"),
        ("set/D_map.txt", "1 cat.png\n2 dog.png\n"),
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
    assert_eq!(only("out.dolphins.bz2", bzip2(b"a b\n")).name, "out.dolphins");
    for pack in [gzip, bzip2] {
        let padded = [pack(b"a b\n"), vec![0; 9], pack(b"b c\n"), vec![0; 200_000]].concat();
        assert_eq!(spelled(&only("joined", padded).graph), "a>b b>c");
        assert!(
            refusal("joined", [pack(b"a b\n"), b"and then some more".into()].concat()).contains("damaged")
        );
    }
    assert!(refusal("a.gz", &gzip(b"1 2\n2 3\n")[..18]).contains("cut off"));
}

fn summed_up(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Graph(read) => format!("{} = {} {}", read.file, read.name, spelled(&read.graph)),
        Outcome::PassedOver { name, .. } => format!("{name} passed over"),
        Outcome::Failed { name, .. } => format!("{name} failed"),
    }
}

#[test]
fn a_damaged_member_costs_only_itself() {
    let members = [("a.txt", "p q\n"), ("b.txt", "DAMAGE ME\n"), ("c.txt", "r s\n")];
    let mut bytes = zip(&members);
    let at = memchr::memmem::find(&bytes, b"DAMAGE").unwrap();
    bytes[at] = b'd';
    let found: Vec<String> =
        outcomes("x.zip", &bytes, &ReadOptions::default()).iter().map(summed_up).collect();
    assert_eq!(found, ["x.zip/b.txt failed", "x.zip/a.txt = a p>q", "x.zip/c.txt = c r>s"]);

    let cut = outcomes("x.tar", &tar(&members)[..2 * 1024 + 514], &ReadOptions::default());
    assert_eq!(
        cut.iter().map(summed_up).collect::<Vec<_>>(),
        ["x.tar/a.txt = a p>q", "x.tar/b.txt = b DAMAGE>ME", "x.tar failed"]
    );
}

#[test]
fn each_member_can_have_its_own_reading() {
    let inner = zip(&[("deep.txt", "a b\nb c\nc a\n")]);
    let bytes = zip(&[("one.txt", &b"a b\nb c\nc a\n"[..]), ("README", b"x y\n"), ("in.zip", &inner)]);
    let wish = |path: &str, _| match path {
        "x.zip/one.txt" => Wish::Skip,
        "x.zip/README" => Wish::Anyway(ReadOptions::default()),
        "x.zip/in.zip/deep.txt" => {
            Wish::IfGraph(ReadOptions { header: Some(true), ..ReadOptions::default() })
        }
        _ => Wish::IfGraph(ReadOptions::default()),
    };
    let mut found = Vec::new();
    read_each(&[Input::from_bytes("x.zip", &bytes)], &wish, QUIET, &mut |outcome| {
        found.push(summed_up(&outcome))
    });
    assert_eq!(found, ["x.zip/README = README x>y", "x.zip/in.zip/deep.txt = deep b>c c>a"]);
}

#[test]
fn ten_gigabytes_of_blank_lines_are_refused() {
    let bomb = gzip(&vec![b'\n'; 10 << 20]).repeat(1024);
    assert!(refusal("bomb.gz", bomb).contains("200 times"));
}
