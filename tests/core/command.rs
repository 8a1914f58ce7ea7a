use std::path::PathBuf;
use std::process::Command;

struct Folder(PathBuf);

impl Folder {
    fn with(name: &str, files: &[(&str, &str)]) -> Self {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        std::fs::create_dir_all(&folder).unwrap();
        files.iter().for_each(|(name, text)| std::fs::write(folder.join(name), text).unwrap());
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
    assert!(out.lines().nth(1).unwrap().starts_with("all,30,4"));
    assert!(folder.run(1, "signatures all.csv --density 1").1.contains("\nall,30,435,4060,"));

    let dot = |a: usize, b: usize| {
        (0..30).filter(|&z| z != a && z != b).map(|z| weight(a, z) * weight(b, z)).sum::<f64>()
    };
    let matrix = folder.run(1, "similar all.csv --matrix --among n1,n2").1;
    let score: f64 = matrix.lines().nth(1).unwrap().rsplit(',').next().unwrap().parse().unwrap();
    assert!((score - dot(1, 2) / (dot(1, 1) * dot(2, 2)).sqrt()).abs() < 1e-12);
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
