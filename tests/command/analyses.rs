//! The subcommands that compare graphs.

use crate::scratch::{Scratch, assert_close};

fn fixture<T: serde::de::DeserializeOwned>(pointer: &str) -> T {
    let all: serde_json::Value =
        serde_json::from_str(include_str!("../compare/fixtures/scipy.json")).unwrap();
    serde_json::from_value(all.pointer(pointer).unwrap().clone()).unwrap()
}

fn edge_list(ends: &[[u32; 2]]) -> String {
    ends.iter().map(|[a, b]| format!("{a} {b}\n")).collect()
}

#[test]
fn generate_prints_the_recipes_graph() {
    let scratch = Scratch::new("generate");
    let ring = scratch.run("generate watts-strogatz --nodes 5 --degree 2 --rewire 0").text;
    let mut edges: Vec<Vec<&str>> = ring.lines().map(|line| line.split(' ').collect()).collect();
    edges.iter_mut().for_each(|ends| ends.sort_unstable());
    edges.sort_unstable();
    assert_eq!(edges, [["0", "1"], ["0", "4"], ["1", "2"], ["2", "3"], ["3", "4"]]);
    let seeded = |seed| scratch.run(&format!("generate erdos-renyi --nodes 50 --seed {seed}")).text;
    assert!(seeded(9) == seeded(9) && seeded(9) != seeded(10));
    assert_eq!(scratch.run("generate erdos-renyi --nodes 2 --degree 0").text, "0 0\n1 1\n");
    scratch.refuses("generate barabasi-albert --nodes 3", "at least 4 nodes");
}

#[test]
fn distances_are_a_square_table_in_the_order_given() {
    let (scratch, [karate, kite]) =
        (Scratch::new("distances"), fixture::<[Vec<[u32; 2]>; 2]>("/classics/edges"));
    scratch
        .write("karate.txt", &edge_list(&karate))
        .write("kite.txt", &edge_list(&kite))
        .write("dot.txt", "1 1\n");
    for (options, expected) in
        [("", 19.684245 / 35.0), (" --method shape", 0.234946), (" --method EIG", 0.7643953)]
    {
        let run = scratch.run(&format!("distances kite.txt karate.txt{options}"));
        assert!(run.text.starts_with("graph,kite,karate\nkite,0,"));
        assert_close(&run.numbers("kite"), &[0.0, expected], 1e-6);
    }
    assert_eq!(
        scratch.run("distances kite.txt dot.txt --method cosine").text,
        "graph,kite,dot\nkite,0,\ndot,,\n"
    );
    assert!(
        scratch
            .run("map kite.txt dot.txt karate.txt --method cosine")
            .messages
            .contains("warning: left out of the map: dot")
    );
    let partly = scratch.attempt("distances kite.txt missing.txt karate.txt");
    assert!(!partly.succeeded && partly.column("graph") == ["kite", "karate"]);

    let terms = scratch.run("pair karate.txt kite.txt");
    assert_close(
        &[terms.numbers("part").iter().sum(), terms.numbers("karate")[1]],
        &[19.684245 / 35.0, 156.0 / 34.0],
        1e-6,
    );
    let p = scratch.run("pair karate.txt kite.txt --show tests").numbers("mann_whitney_p");
    assert_close(&p[..7], &fixture::<[[f64; 2]; 7]>("/classics/p").map(|both| both[0]), 1e-12);
    let scale = scratch.run("pair dot.txt karate.txt kite.txt --graph kite --graph karate --show scale");
    assert!(scale.messages.contains("note: they are ") && scale.numbers("distance").len() == 9);
    scratch.refuses("pair karate.txt kite.txt dot.txt", "two graphs, not 3");
}

#[test]
fn two_families_are_found_by_every_command() {
    let scratch = Scratch::new("families").with_two_families();
    let groups = scratch.run("cluster ba ws --groups 2").numbers("group");
    assert!(groups[..3] == [groups[0]; 3] && groups[3..] == [3.0 - groups[0]; 3]);
    assert_eq!(scratch.run("cluster ba ws --cut 1").numbers("group"), [1.0; 6]);
    assert_eq!(scratch.run("cluster ba ws").numbers("size").last(), Some(&6.0));
    let x = scratch.run("map ba ws").numbers("x");
    assert!((0..3).all(|graph| x[graph] * x[0] > 0.0 && x[graph + 3] * x[0] < 0.0));
    let near = scratch.run("neighbors ba ws --top 2");
    assert!(
        near.column("graph").iter().zip(near.column("other")).all(|(graph, other)| graph[..2] == other[..2])
    );
    assert_eq!(scratch.run("neighbors ba ws/ws1.txt --outliers").column("graph")[0], "ws1");

    scratch.write("new.txt", &scratch.run("generate watts-strogatz --nodes 900").text);
    let labelled = scratch.run("label ba ws --new new.txt");
    assert_eq!(labelled.column("label"), ["ba", "ba", "ba", "ws", "ws", "ws", "ws"]);
    assert!(labelled.messages.contains("100% of the references"));
    assert_eq!(scratch.run("label ba ws --confusion").text, "group,label,graphs\nba,ba,3\nws,ws,3\n");
    // Two of the 20 ways to split six graphs in threes are as good.
    assert_close(&scratch.run("permanova ba ws").numbers("p"), &[0.1], 0.03);
    scratch.refuses("permanova ba", "a folder of its own");
    assert_eq!(scratch.run("methods ba ws --methods canberra,eig").numbers("accuracy"), [1.0; 2]);
    assert_eq!(scratch.run("methods ba ws --methods shape --overlap").numbers("intercept"), [1.0; 2]);
    assert_eq!(scratch.run("methods").column("method").len(), 10);
}

#[test]
fn a_table_of_distances_stands_in_for_a_method() {
    let scratch = Scratch::new("given").with_two_families();
    scratch.write("d.csv", &scratch.run("distances ba ws --method shape").text);
    let rows = "1;ws3.txt;ws\n2;ws2.txt;ws\n3;ws1.txt;ws\n4;ba1.txt;ba\n5;ba2.txt;ba\n6;ba3.txt;ba\n";
    scratch.write("meta.csv", &format!("age;File;Family\n{rows}"));
    for analysis in
        ["cluster", "cluster --groups 2", "map", "neighbors", "label", "label --confusion", "permanova"]
    {
        let expected = scratch.run(&format!("{analysis} ba ws --method shape")).text;
        assert_eq!(scratch.run(&format!("{analysis} ba ws --distances d.csv")).text, expected);
        assert_eq!(
            scratch.run(&format!("{analysis} --distances d.csv --metadata meta.csv --by family")).text,
            expected
        );
    }
    scratch.refuses("permanova --distances d.csv", "--metadata and --by");
    scratch.refuses(
        "label --distances d.csv --metadata meta.csv --by sex",
        "no column called sex: the columns are age, File, Family, nodes, edges and density",
    );
    scratch.write("other.txt", "1 2\n");
    assert!(
        scratch
            .run("map ba other.txt --distances d.csv")
            .messages
            .contains("other (the table has no row of that name)")
    );
    scratch.refuses("map other.txt --distances d.csv", "names such as other");
    scratch.refuses("map --distances ba/ba1.txt", "ba1");
}

#[test]
fn fit_names_the_model_and_how_to_draw_it() {
    let scratch = Scratch::new("fit").with_two_families();
    let run = scratch.run("fit ws/ws1.txt");
    assert_eq!([&run.column("model")[0], &run.column("fits")[0]], ["watts-strogatz", "yes"]);
    assert_eq!(scratch.run(&format!("generate {}", run.column("nearest_draw")[0])).text.lines().count(), 900);
    assert_eq!(scratch.run("fit ws/ws1.txt --rewirings").column("explained")[..2], ["yes", "no"]);
}

#[test]
fn a_timeline_of_files_follows_their_numbers() {
    let scratch = Scratch::new("series");
    for day in 1..=12 {
        let model = if day < 8 { "barabasi-albert" } else { "watts-strogatz" };
        scratch.write(
            &format!("days/day{day}.txt"),
            &scratch.run(&format!("generate {model} --nodes 300 --seed {day}")).text,
        );
    }
    let run = scratch.run("timeline days");
    assert!(run.messages.contains("It changed for good between day7 and day8"), "{}", run.messages);
    assert_eq!([&run.column("spike")[7], &run.column("lasting_change")[7]], ["yes"; 2]);
    let order = |line| scratch.run(line).column("snapshot");
    assert_eq!(order("timeline days/day1.txt days/day10.txt days/day2.txt"), ["day1", "day2", "day10"]);
    assert_eq!(order("timeline days/day10.txt days/day1.txt days/day2.txt"), ["day1", "day2", "day10"]);
    assert_eq!(order("timeline days/day3.txt days/day2.txt days/day1.txt"), ["day3", "day2", "day1"]);
    scratch.refuses("timeline days/day1.txt", "--window");

    for (day, name) in (1..).zip('a'..='l') {
        scratch.write(
            &format!("loose/{name}.txt"),
            &std::fs::read_to_string(scratch.0.join(format!("days/day{day}.txt"))).unwrap(),
        );
    }
    let [asked, told] = ["timeline loose", "timeline loose --ordered"].map(|line| scratch.run(line));
    assert!(
        asked.messages.contains("give --ordered")
            && !asked.messages.contains("changed")
            && !asked.text.contains("yes")
    );
    assert_eq!(told.column("lasting_change"), run.column("lasting_change"));
}

#[test]
fn a_timeline_of_one_file_has_gaps_and_a_partial_end() {
    let scratch = Scratch::new("windows");
    scratch.write("log.csv", "source,target,time\na,b,2024-01-01T00:00:00\nb,c,2024-01-01T01:00:00\na,c,2024-01-02T03:00:00\nc,a,2024-01-02T20:00:00\nc,d,2024-01-04T02:00:00\n");
    let run = scratch.run("timeline log.csv --window day");
    assert_eq!(
        (run.numbers("edges"), run.column("partial")),
        (vec![2.0, 1.0, 0.0, 1.0], ["no", "no", "no", "yes"].map(String::from).into())
    );
    assert_eq!(
        run.column("distance").iter().map(String::is_empty).collect::<Vec<_>>(),
        [true, false, true, true]
    );
    assert_eq!(run.text, scratch.run("timeline log.csv --window 24H").text);
    scratch.refuses("timeline log.csv --window fortnight", "mo and y");
    scratch.refuses("timeline log.csv --window 1s", "5000 windows");
}

#[test]
fn weighted_graphs_on_the_same_nodes() {
    let scratch = Scratch::new("weighted");
    scratch
        .write("p.csv", "source,target,weight\na,b,4\nb,c,3\nc,d,2\n")
        .write("q.csv", "source,target,weight\nd,a,1\nc,b,5\nb,a,9\n");
    assert_eq!(
        scratch.run("pair p.csv q.csv --show edges").text,
        "source,target,change\nd,a,gained\nc,d,lost\n"
    );
    assert_eq!(scratch.run("pair p.csv q.csv --show nodes").column("node"), ["d", "a", "c"]);
    assert_eq!(
        scratch.run("sweep p.csv q.csv --method edges --densities 0.3,0.5").text,
        "density,distance\n0.3,0\n0.5,0.5\n"
    );
    for (copy, text) in ["p", "p", "q", "q"]
        .map(|name| std::fs::read_to_string(scratch.0.join(format!("{name}.csv"))))
        .into_iter()
        .enumerate()
    {
        scratch.write(&format!("group{}/{copy}.csv", copy / 2), &text.unwrap());
    }
    assert_eq!(
        scratch.run("sweep group0 group1 --method edges --densities 0.3,0.5").column("r_squared"),
        ["", "1"]
    );
}

#[test]
fn the_command_says_what_a_method_does_not_see_and_describes_a_collection() {
    let scratch = Scratch::new("claims");
    scratch.write("web.dot", "digraph { a -> b; b -> c }").write("back.dot", "digraph { b -> a; c -> b }");
    let blind = scratch.run("cluster web.dot back.dot").messages;
    assert!(
        blind.contains("does not see the direction") && blind.contains("web and back are 0 apart"),
        "{blind}"
    );
    let seeing = scratch.run("pair web.dot back.dot --method edges").messages;
    assert!(
        seeing.contains("share 0 of their 4 directed edges") && !seeing.contains("does not see"),
        "{seeing}"
    );
    assert!(scratch.run("methods web.dot back.dot").column("method").contains(&"edges".into()));
}
