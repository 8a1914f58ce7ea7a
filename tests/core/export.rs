use netsimile::cells;
use netsimile::export::{Table, signature_file};
use netsimile::read::Input;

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
    let mut table = Table::new(&mut out, ["=1+1", "@x", "-5", "a,\"b\""]).unwrap();
    table.row(cells![0.1 + 0.2, -0.0, None::<f64>, 3u32]).unwrap();
    table.finish().unwrap();
    assert_eq!(String::from_utf8(out).unwrap(), "'=1+1,'@x,-5,\"a,\"\"b\"\"\"\n0.30000000000000004,0,,3\n");
}

#[test]
fn the_first_signature_file_still_opens_and_a_newer_or_damaged_one_is_refused() {
    let stored = include_str!("../stored/v1.signatures.json");
    assert!(signature_file::is_one(&input(stored.as_bytes())));
    let mut graphs = signature_file::read(&input(stored.as_bytes())).unwrap();
    assert_eq!((graphs[0].name.as_str(), graphs[0].nodes, graphs[0].edges), ("tail", 4, 4));
    assert_eq!(graphs[0].vectors["signature"][..2], [2.0, 2.0]);
    assert_eq!(signature_file::read(&input(stored.repeat(2).as_bytes())).unwrap().len(), 2 * graphs.len());

    let refusal = |text: &str| signature_file::read(&input(text.as_bytes())).unwrap_err().message;
    assert!(refusal(&stored.replace("\"version\":1", "\"version\":2")).contains("newer"));
    assert!(refusal(&stored[..stored.len() / 2]).contains("damaged"));

    let (kept, mut bytes) = (graphs.clone(), Vec::new());
    graphs[0].vectors.insert("edges".into(), vec![1.0]);
    signature_file::write(&graphs, &mut bytes).unwrap();
    assert_eq!(signature_file::read(&input(&bytes)).unwrap(), kept);

    bytes.clear();
    signature_file::write(&[kept[0].clone(), kept[0].clone()], &mut bytes).unwrap();
    let changed = String::from_utf8(bytes).unwrap().replacen("[2.0,", "[3.0,", 1).replace("tail", "kite");
    let each = signature_file::read_each(&input(changed.as_bytes())).unwrap();
    assert!(each[0].as_ref().is_err_and(|error| error.message.contains("numbers of kite")));
    assert_eq!(each[1].as_ref().unwrap().vectors, kept[0].vectors);
}
