//! The connected graphs of 2 to 5 nodes, and how to search for each.

use crate::order::Order;
use std::sync::LazyLock;

/// How many of the patterns have up to 4 nodes.
pub const SMALL: usize = 9;

/// Names and edges. Stored vectors are in this order, in which a pattern follows all that it contains.
pub const PATTERNS: [(&str, &str); 30] = [
    ("edge", "01"),
    ("path of 3", "01 12"),
    ("triangle", "01 02 12"),
    ("star of 4", "01 02 03"),
    ("path of 4", "01 12 23"),
    ("triangle with a tail", "01 02 12 23"),
    ("square", "01 12 23 03"),
    ("diamond", "01 02 03 12 23"),
    ("clique of 4", "01 02 03 12 13 23"),
    ("star of 5", "01 02 03 04"),
    ("fork", "01 02 03 34"),
    ("path of 5", "01 12 23 34"),
    ("triangle with two tails at one corner", "01 02 12 03 04"),
    ("triangle with tails at two corners", "01 02 12 03 14"),
    ("triangle with a long tail", "01 02 12 03 34"),
    ("square with a tail", "01 12 23 03 04"),
    ("pentagon", "01 12 23 34 04"),
    ("diamond with a tail at its middle", "01 02 03 12 23 04"),
    ("diamond with a tail at its tip", "01 02 03 12 23 14"),
    ("bow tie", "01 02 12 03 04 34"),
    ("house", "01 12 23 03 04 14"),
    ("two nodes with three neighbors in common", "02 03 04 12 13 14"),
    ("clique of 4 with a tail", "01 02 03 12 13 23 04"),
    ("three triangles on one edge", "01 02 03 04 12 13 14"),
    ("fan of three triangles", "01 02 03 04 12 23 34"),
    ("wheel less a spoke", "01 02 03 12 23 34 14"),
    ("clique of 4 with a triangle on one edge", "01 02 03 12 13 23 04 14"),
    ("wheel", "01 02 03 04 12 23 34 14"),
    ("clique of 5 less an edge", "01 02 03 04 12 13 14 23 24"),
    ("clique of 5", "01 02 03 04 12 13 14 23 24 34"),
];

/// A set of roles. A role is a pattern's node, up to the pattern's symmetries; there are 73.
pub type Roles = u128;

/// A place in a search, to be filled by a graph node.
#[derive(Clone)]
pub struct Step {
    pub role: Roles,
    /// The earlier steps that it is linked to.
    pub links: Vec<usize>,
}

pub struct Search {
    /// The roles in earlier patterns that a node in the first step's role also plays.
    pub implied: Roles,
    pub steps: Vec<Step>,
}

/// For each pattern, a search from each of its roles, the best-linked first.
pub static SEARCHES: LazyLock<Vec<Vec<Search>>> = LazyLock::new(|| {
    let mut shapes: Vec<Shape> = Vec::new();
    let mut roles = (0..Roles::BITS).map(|bit| 1 << bit);
    for (_, edges) in PATTERNS {
        let mut shape = Shape::parse(edges);
        let symmetries = shape.embeddings_in(&shape);
        for node in 0..shape.links.len() {
            let twin = symmetries.iter().map(|image| image[node]).min().unwrap_or(node);
            let role = shape.roles.get(twin).copied().or_else(|| roles.next());
            shape.roles.extend(role);
        }
        shapes.push(shape);
    }
    (0..shapes.len()).map(|index| shapes[index].searches(&shapes[..index])).collect()
});

struct Shape {
    /// Each node's neighbors, as bits.
    links: Vec<u8>,
    roles: Vec<Roles>,
}

impl Shape {
    fn parse(edges: &str) -> Self {
        let mut links = vec![0; 5];
        for edge in edges.split(' ') {
            let [a, b] = [0, 1].map(|end| usize::from(edge.as_bytes()[end] - b'0'));
            links[a] |= 1 << b;
            links[b] |= 1 << a;
        }
        links.retain(|&neighbors| neighbors != 0);
        Self { links, roles: Vec::new() }
    }

    fn has_edge(&self, a: usize, b: usize) -> bool {
        self.links[a] >> b & 1 == 1
    }

    fn embeddings_in(&self, host: &Self) -> Vec<[usize; 5]> {
        (0..self.links.len()).fold(vec![[0; 5]], |partial, node| {
            let mut longer = Vec::new();
            for (mut image, place) in
                partial.iter().flat_map(|&image| (0..host.links.len()).map(move |p| (image, p)))
            {
                image[node] = place;
                let fits = |old: usize| {
                    image[old] != place && (!self.has_edge(old, node) || host.has_edge(image[old], place))
                };
                longer.extend((0..node).all(fits).then_some(image));
            }
            longer
        })
    }

    fn searches(&self, earlier: &[Self]) -> Vec<Search> {
        let mut implied = vec![0; self.links.len()];
        for shape in earlier {
            for image in shape.embeddings_in(self) {
                shape.roles.iter().zip(image).for_each(|(role, node)| implied[node] |= role);
            }
        }
        let mut roots: Vec<usize> = (0..self.links.len()).collect();
        roots.order_by_key(|&node| (self.links[node].count_zeros(), self.roles[node]));
        roots.dedup_by_key(|node| self.roles[*node]);
        roots
            .into_iter()
            .map(|root| Search { implied: implied[root], steps: self.steps_from(root) })
            .collect()
    }

    /// Cycles close as soon as they can and tails come last, so that a search that must fail does so early.
    fn steps_from(&self, root: usize) -> Vec<Step> {
        let links_of = |node: usize, order: &[usize]| -> Vec<usize> {
            (0..order.len()).filter(|&step| self.has_edge(order[step], node)).collect()
        };
        let mut order = vec![root];
        while let Some(next) =
            (0..self.links.len()).filter(|node| !order.contains(node)).max_by_key(|&node| {
                let (links, degree) = (links_of(node, &order), self.links[node].count_ones());
                (links.len(), degree > 1, std::cmp::Reverse(links.first().copied()), degree)
            })
        {
            order.push(next);
        }
        let step = |place: usize| Step {
            role: self.roles[order[place]],
            links: links_of(order[place], &order[..place]),
        };
        (0..order.len()).map(step).collect()
    }
}
