use crate::tests::read::{only, outcomes, spelled, warnings};
use netsimile::read::{Outcome, ReadOptions};

/// Each text gives these records, and a warning with this in it, or none if that is empty.
fn check(cases: &[(&str, &str, &str)]) {
    let wrong = cases.iter().filter_map(|&(text, records, warning)| {
        let read = only("table.csv", text);
        let (found, said) = (spelled(&read.graph), warnings(&read));
        let is_right = found == records && said.contains(warning) && said.is_empty() == warning.is_empty();
        (!is_right).then(|| format!("{text:?} gave {found}; {said}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_way_of_saving_gives_the_same_graph() {
    let clean = "Source,Target,Weight\nZoë,Léa,1.5\nLéa,Jo Ann,2\nJo Ann,Zoë,0.25\n";
    let wanted = "Zoë>Léa:1.5 Léa>Jo Ann:2 Jo Ann>Zoë:0.25";
    let semicolons = clean.replace(',', ";").replace('.', ",");
    let variants = [
        clean.to_string(),
        format!("sep=;\n{semicolons}"),
        format!("Friends of the club\nExported 2024, by us\n\n{semicolons}"),
        semicolons,
        format!("Friends,,\n,,\n{clean}Total,,3.75\n"),
        clean.replace('\n', "\n\n"),
        clean.replace("Source,Target,Weight", "SOURCE,target,WEIGHT"),
        clean.replace(',', " , "),
        clean.replace(',', "\t"),
        format!("\u{FEFF}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("```csv\n{clean}```\n"),
    ];
    check(&variants.each_ref().map(|text| (text.as_str(), wanted, "")));
    let utf16: Vec<u8> = format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(spelled(&only("a.csv", utf16).graph), wanted);
}

#[test]
fn exports_of_other_programs_are_read_as_meant() {
    check(&[
        ("a b {'weight': 3, 'color': 'red'}\nb c {}\n", "a>b:3 b>c:1", ""),
        ("\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n", "a>b b>c", ""),
        (",0,1\n0,5,6\n1,6,7\n2,7,5\n", "5>6 6>7 7>5", ""),
        ("from,to\n1,2.0\n2,3.0\n", "1>2 2>3", ""),
        ("protein1 protein2 coexpression combined_score\np q 0 900\nq r 5 400\n", "p>q:900 q>r:400", ""),
        ("#rust #wasm\n#wasm #web\n", "#rust>#wasm #wasm>#web", ""),
        ("(1, 2)\n(2, 3)\n(3, 4)\n", "1>2 2>3 3>4", ""),
        ("a -> b\nb -> c\n", "a>b b>c", ""),
        ("a: b, c\nb: c\n", "a>b a>c b>c", ""),
        ("from,to,weight\na,b,\"1,234.5\"\nb,c,2\n", "a>b:1234.5 b>c:2", ""),
        (",a,b\na,1,-2e-1\nb,-2e-1,1\n", "a>a:1 a>b:-0.2 b>b:1", ""),
        ("X1 b.c\n1 0 1\n\"b c\" 1 0\n", "1>b c", ""),
        (
            "\"\",\"Salmo.trutta\",\"Heron\"\nMayfly,1,0\nSalmo trutta,0,1\n",
            "Mayfly>Salmo trutta Salmo trutta>Heron",
            "",
        ),
        ("Ana,Bo,Cy,name\n0,2,0,Ana\n2,0,3,Bo\n0,3,0,Cy\n", "Ana>Bo:2 Bo>Cy:3", ""),
        ("name,team,Ana,Bo\nAna,red,0,2\nBo,blue,5,0\n", "Ana>Bo:2 Bo>Ana:5", ""),
        (
            "year,reporter,partner,usd\n2001,FR,DE,5\n2001,DE,IT,7\n2002,IT,FR,2\n",
            "FR>DE:5 DE>IT:7 IT>FR:2",
            "",
        ),
        (
            "Survey,,,,\nid,sex,pick1,pick2,note\nAda,f,Bo,Cy,ok\nBo,m,,Cy,ok\nCy,f,Ada,,ok\n",
            "Ada>Bo Ada>Cy Bo>Cy Cy>Ada",
            "",
        ),
        ("2020-01-01 a b\n2020-01-02 b c\n2020-01-02 a c\n", "a>b b>c a>c", ""),
        ("# a b c d\n0 1 0 0\n1 0 1 0\n0 1 0 1\n0 0 1 0\n", "a>b b>c c>d", ""),
        ("0 1 2 3 4 5\n1 2 3 4 5 0\n", "0>1 1>2 2>3 3>4 4>5 5>0", ""),
    ]);
}

#[test]
fn doubts_are_named() {
    check(&[
        ("1 2 0\n2 3 1\n3 4 -1\n4 5 1\n", "1>2:0 2>3:1 3>4:-1 4>5:1", "kept, since"),
        ("from,to,weight\na,b,0\nb,c,2\n", "a>b:0 b>c:2", "kept, since"),
        ("from,to,weight\na,b,NA\nb,c,2\n", "a>b:1 b>c:2", "line 2"),
        ("from,to,weight\na,b,NA\nb,c,2\na,c,0\n", "b>c:2", "lists every pair"),
        ("id,pick1,pick2\n1,2,3\n2,3,0\n3,0,0\n", "1>2 1>3 2>3", "fills rows up"),
        ("1 2 5\n2 3 1\n3 1 2\n", "1>2:5 2>3:1 3>1:2", "could also be a matrix"),
        (",a,b,c\na,0,1,0\nb,1,0,1\n", "a>b b>a b>c", "no row is missing"),
        ("from,to\nAnn,Bo\nBo,ann\n", "Ann>Bo Bo>ann", "two nodes"),
        ("from,to\na,NA\na,b\n", "a>b", "missing value"),
        ("from,to,weight\na,b,\"1,234\"\n", "a>b:1234", "thousands"),
        ("from,to,date\na,b,01/02/2024\n", "a>b", "month first"),
        ("userId,movieId\n1,2\n2,1\n", "1>2 2>1", "two kinds"),
        ("# Nodes: 3 Edges: 9\n1 2\n2 3\n", "1>2 2>3", "promises 9"),
        ("4 3\n1 2\n2 3\n3 4\n", "1>2 2>3 3>4", "numbers of nodes and edges"),
    ]);
}

#[test]
fn dates_become_unix_seconds() {
    let midnight = 1_709_164_800.0;
    for date in [
        "2024-02-29",
        "29.02.2024",
        "2/29/2024",
        "29 Feb 2024",
        "2024-02-29T01:00:00+01:00",
        "1709164800000",
        "20240229",
    ] {
        let read = only("a.csv", format!("from,to,time\na,b,{date}\n"));
        assert_eq!((read.graph.times(), read.report.dates), (Some(&[midnight][..]), true), "{date}");
    }
    let late_evidence = only("a.csv", "from,to,time\na,b,01/03/2024\nb,c,29/02/2024\n").graph;
    assert_eq!(late_evidence.times(), Some(&[midnight + 86_400.0, midnight][..]));
}

#[test]
fn a_column_splits_the_table() {
    let options = ReadOptions { split: Some("BOOK".into()), ..ReadOptions::default() };
    let parts =
        outcomes("saga.csv", b"from,to,book\na,b,x\nb,c,y\nc,d,x\n", &options).into_iter().map(|outcome| {
            match outcome {
                Outcome::Graph(read) => format!("{}: {}", read.name, spelled(&read.graph)),
                _ => panic!("no graph"),
            }
        });
    assert_eq!(parts.collect::<Vec<_>>(), ["saga x: a>b c>d", "saga y: b>c"]);
}

#[test]
fn numbers_of_any_length_and_place_in_a_row_are_read_as_rust_reads_them() {
    let mut random = netsimile::generate::Random::new(1);
    let mut number =
        |_| format!("{:.*}", random.below(17), (random.unit() - 0.5) * 10f64.powi(random.below(9) as i32));
    let rows: Vec<Vec<String>> = (0..40).map(|_| (0..40).map(&mut number).collect()).collect();
    let expected: Vec<f64> =
        rows.concat().iter().map(|cell| cell.parse().unwrap()).filter(|&x| x != 0.0).collect();
    for separator in [",", " ", "\t", ", ", "  "] {
        let text: String = rows.iter().map(|row| row.join(separator) + "\n").collect();
        assert_eq!(only("matrix.txt", &text).graph.weights(), Some(&expected[..]), "{separator:?}");
    }
}
