use netsimile::dataset::{Dataset, Member};
use netsimile::export::signature_file;
use netsimile::method::{self, SIGNATURE};
use netsimile::read::Input;
use netsimile::study::Study;
use netsimile::table::cells;
use netsimile::{Graph, QUIET, Table};

fn input(bytes: &[u8]) -> Input<'_> {
    Input {
        path: "file".into(),
        size: bytes.len() as u64,
        open: Box::new(move || Ok(Box::new(std::io::Cursor::new(bytes)))),
    }
}

#[test]
fn text_stays_text_and_numbers_keep_every_digit() {
    let mut out = Vec::new();
    Table::new(["=1+1", "@x", "-5", "a,\"b\""], [cells![0.1 + 0.2, -0.0, None::<f64>, 3u32]])
        .write_csv(&mut out)
        .unwrap();
    assert_eq!(String::from_utf8(out).unwrap(), "'=1+1,'@x,-5,\"a,\"\"b\"\"\"\n0.30000000000000004,0,,3\n");
}

#[test]
fn the_first_signature_file_still_opens_and_a_newer_or_damaged_one_is_refused() {
    let stored = include_str!("../stored/v1.signatures.json");
    assert!(signature_file::is_one(&input(stored.as_bytes())));
    let read = |text: &str| signature_file::read(&input(text.as_bytes()));
    let graphs: Vec<Member> = read(stored).unwrap().into_iter().map(|entry| entry.unwrap().0).collect();
    let size = graphs[0].summary.as_ref().unwrap();
    assert_eq!((graphs[0].name.as_str(), size.nodes, size.edges), ("tail", 4, 4));
    assert_eq!(graphs[0].numbers(&SIGNATURE).unwrap()[..2], [2.0, 2.0]);
    assert_eq!(read(&stored.repeat(2)).unwrap().len(), 2 * graphs.len());

    let refusal = |text: &str| read(text).err().unwrap().message;
    assert!(refusal(&stored.replace("\"version\":1", "\"version\":2")).contains("newer"));
    assert!(refusal(&stored[..stored.len() / 2]).contains("damaged"));

    // Written again, it has all that it had.
    let written = |members: Vec<Member>| {
        let mut bytes = Vec::new();
        signature_file::write(&Dataset::of(members, &[]), &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    };
    let lines = |text: &str| {
        let file: serde_json::Value = serde_json::from_str(text).unwrap();
        let line =
            |line: &serde_json::Value| ["name", "nodes", "steps", "vectors"].map(|key| line[key].clone());
        file["graphs"].as_array().unwrap().iter().map(line).collect::<Vec<_>>()
    };
    assert_eq!(lines(&written(graphs.clone())), lines(stored));

    let changed = written(vec![graphs[0].clone(); 2]).replacen("[2.0,", "[3.0,", 1).replace("tail", "kite");
    let each = read(&changed).unwrap();
    assert!(each[0].as_ref().is_err_and(|error| error.message.contains("numbers of kite")));
    assert_eq!(each[1].as_ref().unwrap().0.numbers(&SIGNATURE), graphs[0].numbers(&SIGNATURE));

    let study = Study::unprepared(Graph::from_edges(3, vec![[0, 1], [1, 2]])).unwrap();
    let whole =
        lines(&written(vec![Member::described("path".into(), &study, &method::descriptors(), QUIET)]));
    assert!(whole[0][3].as_object().unwrap().keys().eq(["eig", "fsm", "fsm5", "shape", "signature"]));
}
