//! Excel workbooks, written here part by part.

use crate::tests::read::{outcomes, spelled};
use netsimile::read::{Outcome, ReadOptions};
use std::io::Write;

/// A title, a header, and two edges with a weight and a date (style 1).
pub const EDGES: &str = r#"<row r="1"><c r="A1" t="inlineStr"><is><t>Letters sent</t></is></c></row>
<row r="3"><c r="A3" t="s"><v>0</v></c><c r="B3" t="s"><v>1</v></c><c r="C3" t="s"><v>2</v></c><c r="D3" t="s"><v>3</v></c></row>
<row r="4"><c r="A4" t="s"><v>4</v></c><c r="B4"><v>7</v></c><c r="C4"><v>1.5</v></c><c r="D4" s="1"><v>45292</v></c></row>
<row r="5"><c r="A5"><v>7</v></c><c r="B5"><v>8</v></c><c r="C5"><v>2</v></c><c r="D5" s="1"><v>45293.5</v></c></row>"#;

pub fn workbook(sheets: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let mut add = |name: &str, bytes: &[u8]| {
        let stored =
            zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file(name, stored).unwrap();
        zip.write_all(bytes).unwrap();
    };
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut listed, mut linked) = (String::new(), String::new());
    for (id, (name, rows)) in (1..).zip(sheets) {
        listed += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        linked += &format!(
            r#"<Relationship Id="r{id}" Type="{kind}/worksheet" Target="worksheets/sheet{id}.xml"/>"#
        );
        add(
            &format!("xl/worksheets/sheet{id}.xml"),
            &[b"<worksheet><sheetData>", *rows, b"</sheetData></worksheet>"].concat(),
        );
    }
    let strings =
        ["From", "To", "Weight", "Date", "Doe, Jo"].map(|text| format!("<si><t>{text}</t></si>")).concat();
    let root = format!(r#"<Relationship Id="r" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>"#);
    add("_rels/.rels", format!("<Relationships>{root}</Relationships>").as_bytes());
    add(
        "xl/workbook.xml",
        format!(r#"<workbook xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>"#).as_bytes(),
    );
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{linked}</Relationships>").as_bytes());
    add("xl/sharedStrings.xml", format!("<sst>{strings}</sst>").as_bytes());
    add(
        "xl/styles.xml",
        br#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>"#,
    );
    zip.finish().unwrap().into_inner()
}

#[test]
fn each_sheet_is_a_graph_and_dates_are_times() {
    let pair = br#"<row r="1"><c r="A1"><v>10</v></c><c r="B1"><v>20</v></c></row>"#;
    let bytes = workbook(&[("Letters", EDGES.as_bytes()), ("Empty", b""), ("Pair", pair)]);
    let found = outcomes("book.xlsx", &bytes, &ReadOptions::default());
    let [Outcome::Graph(letters), Outcome::Graph(pair)] = &found[..] else {
        panic!("{} outcomes", found.len())
    };
    assert!(letters.name.contains("Letters") && pair.name.contains("Pair"));
    assert_eq!(
        (spelled(&letters.graph), spelled(&pair.graph)),
        ("Doe, Jo>7:1.5 7>8:2".into(), "10>20".into())
    );
    // Day 45292 is 1 January 2024.
    assert_eq!(letters.graph.times(), Some(&[1_704_067_200.0, 1_704_196_800.0][..]));
}
