//! A graph on the nodes `1..=count` in each format. Edges go from the lower node to the higher.

pub fn all(count: usize, edges: &[(usize, usize)]) -> Vec<(&'static str, String)> {
    let each_edge =
        |write: &dyn Fn(usize, usize) -> String| edges.iter().map(|&(a, b)| write(a, b)).collect::<String>();
    let each_node = |write: &dyn Fn(usize) -> String| (1..=count).map(write).collect::<String>();
    let linked = |a: usize, b: usize| edges.contains(&(a.min(b), a.max(b)));
    let neighbors = |a| each_node(&|b| if linked(a, b) { format!(" {b}") } else { String::new() });
    let cells = |a, gap: &str| each_node(&|b| format!("{gap}{}", u8::from(linked(a, b))));
    let (pairs, size) = (each_edge(&|a, b| format!("{a} {b}\n")), edges.len());
    let loops = each_node(&|a| format!("{a} {a}\n"));
    let matrix = each_node(&|a| cells(a, " ") + "\n");
    let xml_nodes = each_node(&|a| format!("<node id='{a}'/>"));
    let xml_edges = each_edge(&|a, b| format!("<edge source='{a}' target='{b}'></edge>\n"));
    let json_nodes = each_node(&|a| format!(",{{\"id\":{a}}}"));
    let json_edges = each_edge(&|a, b| format!(",{{\"source\":{a},\"target\":{b}}}"));
    vec![
        ("a.txt", format!("# Nodes: {count} Edges: {size}\n{loops}{pairs}")),
        (
            "a.csv",
            format!(
                "from,to,weight\n{}",
                format!("{loops}{pairs}").replace(' ', ",").replace('\n', ",2.5\n")
            ),
        ),
        ("m.csv", each_node(&|a| format!(",{a}")) + &each_node(&|a| format!("\n{a}{}", cells(a, ",")))),
        ("m.txt", matrix.clone()),
        ("a.adjlist", each_node(&|a| format!("{a}{}\n", neighbors(a)))),
        ("a.sif", each_node(&|a| format!("{a}\n")) + &each_edge(&|a, b| format!("{a} pp {b}\n"))),
        (
            "a.mtx",
            format!("%%MatrixMarket matrix coordinate pattern general\n{count} {count} {size}\n{pairs}"),
        ),
        ("m.mtx", format!("%%MatrixMarket matrix array real general\n{count} {count}\n{matrix}")),
        ("a.graphml", format!("<graphml><graph>{xml_nodes}{xml_edges}</graph></graphml>")),
        (
            "a.gexf",
            format!("<gexf><graph><nodes>{xml_nodes}</nodes><edges>{xml_edges}</edges></graph></gexf>"),
        ),
        (
            "a.gml",
            format!(
                "graph [{}{}]",
                each_node(&|a| format!("node [id {a}]")),
                each_edge(&|a, b| format!("edge [source {a} target {b}]\n"))
            ),
        ),
        ("a.net", format!("*Vertices {count}\n*Edges\n{pairs}")),
        ("m.net", format!("*Vertices {count}\n*Matrix\n{matrix}")),
        (
            "a.dot",
            format!(
                "graph {{{}{}}}",
                each_node(&|a| format!("{a};")),
                each_edge(&|a, b| format!("{a}--\"{b}\" [w=2]\n"))
            ),
        ),
        ("a.json", format!("{{\"links\":[{}],\"nodes\":[{}]}}", &json_edges[1..], &json_nodes[1..])),
        ("a.dl", format!("dl n={count} format=edgelist1\ndata:\n{pairs}")),
        ("m.dl", format!("DL N = {count}\nDATA:\n{matrix}")),
        ("a.col", format!("p edge {count} {size}\n{}", each_edge(&|a, b| format!("e {a} {b}\n")))),
        ("a.graph", format!("{count} {size}\n{}", each_node(&|a| neighbors(a) + "\n"))),
        (
            "a.g6",
            six_bits("", count, (1..=count).flat_map(|b| (1..b).map(move |a| linked(a, b))).collect(), false),
        ),
        ("a.s6", six_bits(":", count, sparse_bits(count, edges), true)),
    ]
}

fn sparse_bits(count: usize, edges: &[(usize, usize)]) -> Vec<bool> {
    let width = (count - 1).ilog2() + 1;
    let below = |high| edges.iter().filter(move |edge| edge.1 == high).map(|edge| edge.0);
    let numbers = (2..=count).flat_map(|high| [high].into_iter().chain(below(high)));
    numbers.flat_map(|node| (0..=width).rev().map(move |bit| (node - 1) >> bit & 1 == 1)).collect()
}

fn six_bits(start: &str, count: usize, mut bits: Vec<bool>, padding: bool) -> String {
    bits.resize(bits.len().next_multiple_of(6), padding);
    let groups = bits.chunks(6).map(|group| group.iter().fold(0, |sum, &bit| sum * 2 + u8::from(bit)));
    start.chars().chain([count as u8].into_iter().chain(groups).map(|group| char::from(group + 63))).collect()
}
