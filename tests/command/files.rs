//! Files and folders in, and the tables of single graphs out.

use std::path::PathBuf;
use std::process::Command;

struct Folder(PathBuf);

impl Folder {
    fn with(name: &str, files: &[(&str, &str)]) -> Self {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        _ = std::fs::remove_dir_all(&folder);
        std::fs::create_dir_all(&folder).unwrap();
        for (name, text) in files {
            std::fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
            std::fs::write(folder.join(name), text).unwrap();
        }
        Self(folder)
    }

    /// The exit status, stdout and stderr.
    fn run(&self, threads: u32, arguments: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_netsimile"));
        command.current_dir(&self.0).env("RAYON_NUM_THREADS", threads.to_string()).args(arguments.split(' '));
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }
}

const TAIL: &str = "0 1\n0 2\n1 2\n2 3\n";

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let folder = Folder::with("bad", &[("tail.txt", TAIL), ("empty.txt", ""), ("loop.txt", "7 007\n7 7\n")]);
    let (status, out, messages) = folder.run(2, "signatures loop.txt empty.txt absent.txt tail.txt");
    let rows: Vec<&str> = out.lines().collect();
    assert!(
        rows[0].starts_with("graph,nodes,edges,triangles,degree_median,")
            && rows[0].ends_with(",ego_neighbors_kurtosis")
    );
    assert!(rows[1].starts_with("loop,2,1,0,1,1,0,") && rows[2].starts_with("tail,4,4,1,2,2,"), "{out}");
    assert_eq!((status, rows.len()), (1, 3));
    for start in ["error: absent.txt", "error: empty.txt", "note: loop: 1 self-loop dropped"] {
        assert!(messages.lines().any(|line| line.starts_with(start)), "{messages}");
    }
}

#[test]
fn features_and_matches_use_the_files_own_names() {
    let folder = Folder::with("names", &[("star.txt", "hub 10\nhub 500\nlone lone\n")]);
    assert!(
        folder
            .run(1, "features star.txt")
            .1
            .ends_with("\nhub,2,0,1,0,2,0,0\n10,1,0,2,0,1,1,1\n500,1,0,2,0,1,1,1\nlone,0,0,0,0,0,0,0\n")
    );
    assert_eq!(folder.run(1, "similar star.txt").1, "node,other,score\n10,500,1\n500,10,1\n");
    assert_eq!(folder.run(1, "similar star.txt --matrix --among 10,lone").1, "node,10,lone\n10,1,\nlone,,\n");
    assert_eq!(folder.run(1, "similar star.txt --node oak").2, "error: there is no node called oak\n");
}

#[test]
fn a_nearly_complete_graph_is_cut_for_its_signature_and_not_for_its_nodes() {
    let weight = |a: usize, b: usize| ((a + 1) * (b + 1) * 7919 % 1009 + 1) as f64;
    let rows = (0..30).flat_map(|a| (0..a).map(move |b| format!("n{a},n{b},{}\n", weight(a, b))));
    let folder = Folder::with(
        "complete",
        &[("all.csv", &format!("source,target,weight\n{}", rows.collect::<String>()))],
    );
    let (_, out, messages) = folder.run(1, "signatures all.csv");
    assert!(
        messages.starts_with("note: all: nearly complete, so cut to its strongest 10% of pairs"),
        "{messages}"
    );
    // A tenth of the 435 pairs is 44, and any that tie with the last of those stay too.
    let mut weights: Vec<f64> = (0..30).flat_map(|a| (0..a).map(move |b| weight(a, b))).collect();
    weights.sort_by(|a, b| b.total_cmp(a));
    let stays = |a: usize, b: usize| weight(a, b) >= weights[43];
    let edges = weights.iter().filter(|&&other| other >= weights[43]).count();
    let triples = (0..30).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| (a, b, c))));
    let triangles = triples.filter(|&(a, b, c)| stays(a, b) && stays(b, c) && stays(a, c)).count();
    assert!(
        edges < 50 && out.contains(&format!("\nall,30,{edges},{triangles},")),
        "{edges} {triangles} {out}"
    );
    assert!(folder.run(1, "signatures all.csv --density 1").1.contains("\nall,30,435,4060,"));

    let dot = |a: usize, b: usize| {
        (0..30).filter(|&z| z != a && z != b).map(|z| weight(a, z) * weight(b, z)).sum::<f64>()
    };
    let matrix = folder.run(1, "similar all.csv --matrix --among n1,n2").1;
    let score: f64 = matrix.lines().nth(1).unwrap().rsplit(',').next().unwrap().parse().unwrap();
    assert!((score - dot(1, 2) / (dot(1, 1) * dot(2, 2)).sqrt()).abs() < 1e-12);

    // A node has no weight to itself, so only a cut that is asked for makes it its own neighbor.
    let (status, _, messages) = folder.run(1, "similar all.csv --own-neighbor");
    assert!(status == 1 && messages.contains("unless it is given a density"), "{messages}");
    assert_eq!(folder.run(1, "similar all.csv --own-neighbor --density 0.1").0, 0);
}

#[test]
fn a_score_is_explained_in_its_own_terms() {
    let weighted = "source,target,weight\na,x,1\na,y,2\nb,x,3\nb,y,-4\n";
    let folder = Folder::with("reasons", &[("tail.txt", TAIL), ("signed.csv", weighted)]);
    // Degrees 2 and 1 among 4 nodes. The score is 1 / ln 3, which is no count.
    let note = folder.run(1, "similar tail.txt --explain 0 3 --measure adamic-adar").2;
    assert!(
        note.contains("score 0.910") && note.ends_with("share 1 neighbor. Chance would give 0.500.\n"),
        "{note}"
    );
    // 1 × 3 − 2 × 4, over √5 × 5.
    let note = folder.run(1, "similar signed.csv --explain a b --weighted").2;
    assert!(note.contains("score -0.447") && note.contains("add up to −5, of which “y” gives −8."), "{note}");
}

#[test]
fn edge_attributes_that_are_not_kept_are_named() {
    let gml = "graph [ node [ id 0 club 7 ] node [ id 1 ] edge [ source 0 target 1 weight 2 lanes 3 ] ]";
    let messages = Folder::with("unkept", &[("road.gml", gml)]).run(1, "signatures road.gml").2;
    assert!(messages.ends_with("edge attributes that were not kept: \"lanes\"\n"), "{messages}");
}

#[test]
fn a_role_is_matched_within_its_side() {
    // A path, whose ends have one role and lie on different sides.
    let files = [("visits.csv", "plant,pollinator\nrose,bee\niris,bee\niris,fly\n")];
    let folder = Folder::with("sides", &files);
    let matches = |options: &str| -> Vec<String> {
        let out = folder.run(1, &format!("roles visits.csv --node rose --two-mode {options}")).1;
        out.lines().skip(1).map(|row| row.split(',').nth(1).unwrap().into()).collect()
    };
    assert_eq!(matches("false")[0], "fly");
    assert_eq!(matches("true"), ["iris"]);
    assert_eq!(matches("true --in visits.csv"), ["rose", "iris"]);
}

#[test]
fn a_list_of_nodes_takes_any_name_and_refuses_an_unknown_one() {
    let edges = "source,target\nhub,\"Li,J\"\nhub,\"6\"\"pipe\"\nhub,Ng\n";
    let folder = Folder::with("among", &[("star.csv", edges)]);
    let run = |list: &str| folder.run(1, &format!("similar star.csv --matrix --among {list}"));
    for list in [r#"6"pipe,"Li,J""#, r#""Li,J","6""pipe","#] {
        assert_eq!(run(list).1.lines().next(), Some(r#"node,"Li,J","6""pipe""#));
    }
    assert_eq!(run("Ng,oak").2, "error: there is no node called oak\n");
}

#[test]
fn the_number_of_threads_changes_no_result() {
    let graph = Folder::with("threads", &[]).run(1, "generate barabasi-albert --nodes 20000 --edges 12").1;
    let folder = Folder::with("threads", &[("graph.txt", &graph)]);
    for arguments in ["signatures graph.txt", "similar graph.txt --top 2", "similar graph.txt --pairs"] {
        let alone = folder.run(1, arguments);
        assert!(
            alone.0 == 0 && alone.1.lines().count() > 1 && alone == folder.run(3, arguments),
            "{arguments}"
        );
    }
}

impl Folder {
    /// Each graph as `name in group`.
    fn listed(&self, paths: &str) -> Vec<String> {
        let file: serde_json::Value =
            serde_json::from_str(&self.run(2, &format!("signatures --json {paths}")).1).unwrap();
        let text = |value: &serde_json::Value| value.as_str().unwrap_or("none").to_string();
        file["graphs"]
            .as_array()
            .unwrap()
            .iter()
            .map(|graph| format!("{} in {}", text(&graph["name"]), text(&graph["group"])))
            .collect()
    }
}

#[cfg(unix)]
#[test]
fn a_bad_entry_of_a_folder_costs_only_itself() {
    let folder = Folder::with("entries", &[("data/a.txt", TAIL), ("data/z.txt", TAIL)]);
    std::os::unix::fs::symlink("nowhere", folder.0.join("data/dangling.txt")).unwrap();
    std::os::unix::fs::symlink(".", folder.0.join("data/loop")).unwrap();
    std::fs::create_dir(folder.0.join("empty")).unwrap();
    let (status, out, messages) = folder.run(2, "signatures data");
    assert_eq!((status, out.lines().count(), messages.lines().count()), (1, 3, 2), "{messages}");
    assert!(
        messages.contains("error: data/dangling.txt: ") && messages.contains("error: data/loop: "),
        "{messages}"
    );
    let (status, _, messages) = folder.run(2, "signatures empty");
    assert_eq!((status, messages.as_str()), (1, "error: empty: the folder has no files\n"));
}

#[test]
fn folders_and_files_of_the_same_name_stay_apart() {
    let folder = Folder::with(
        "apart",
        &[
            ("v1/D/D_A.txt", "1, 2\n"),
            ("v1/D/D_graph_indicator.txt", "1\n1\n"),
            ("v2/D/D_A.txt", "1, 2\n2, 3\n"),
            ("v2/D/D_graph_indicator.txt", "1\n1\n1\n"),
            ("study/controls/graphs/sub1.txt", TAIL),
            ("study/controls/graphs/sub2.txt", TAIL),
            ("study/patients/graphs/sub1.txt", TAIL),
            ("a.txt", TAIL),
            ("a.csv", TAIL),
        ],
    );
    assert_eq!(folder.listed("v1/D v2/D"), ["v1/D 1 in v1/D", "v2/D 1 in v2/D"]);
    assert_eq!(
        folder.listed("study/controls/graphs study/patients/graphs"),
        ["controls/sub1 in controls/graphs", "sub2 in controls/graphs", "patients/sub1 in patients/graphs"]
    );
    assert_eq!(
        folder.listed("study"),
        ["controls/sub1 in controls", "sub2 in controls", "patients/sub1 in patients"]
    );
    assert_eq!(folder.listed("a.txt a.csv a.txt"), ["a.txt in none", "a.csv in none", "a.txt (2) in none"]);
}

#[test]
fn notes_about_a_collection_are_summed_up() {
    let edges: String = (0..50)
        .map(|graph| format!("{0}, {1}\n{1}, {0}\n{1}, {0}\n", 2 * graph + 1, 2 * graph + 2))
        .collect();
    let indicator: String = (1..=50).map(|graph| format!("{graph}\n{graph}\n")).collect();
    let folder = Folder::with("summed", &[("D/D_A.txt", &edges), ("D/D_graph_indicator.txt", &indicator)]);
    let messages = folder.run(2, "signatures D").2;
    assert_eq!(messages, "note: D 1 and 49 other graphs: in all, 100 repeated or reciprocal edges merged\n");
}

#[test]
fn attributes_come_from_the_file_and_from_a_table() {
    let gml =
        r#"graph [ node [ id 1 label "a" age 30 ] node [ id 2 label "b" ] edge [ source 1 target 2 ] ]"#;
    let folder = Folder::with(
        "attributes",
        &[("g.gml", gml), ("t.csv", "who,team\nb,=red\na,blue\n"), ("u.csv", "who,team\nx,red\n")],
    );
    assert!(folder.run(1, "features g.gml").1.ends_with("ego_neighbors\na,1,0,1,0,1,0,0\nb,1,0,1,0,1,0,0\n"));
    let joined = folder.run(1, "features g.gml --node-attributes t.csv").1;
    assert!(joined.ends_with(",age,team\na,1,0,1,0,1,0,0,30,blue\nb,1,0,1,0,1,0,0,,'=red\n"), "{joined}");
    let xml = folder.run(1, "convert g.gml --graphml --node-attributes t.csv").1;
    assert!(
        xml.contains(r#"<node id="a"><data key="d0">30</data><data key="d1">blue</data></node>"#),
        "{xml}"
    );
    assert!(folder.run(1, "convert g.gml").2.contains("--graphml keeps them"));
    assert_eq!(
        folder.run(1, "features g.gml --node-attributes u.csv").2,
        "error: u.csv: no column of the table has names such as a\n"
    );
}
