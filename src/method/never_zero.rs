//! Distances among graphs of which some could only ever be found equal, whatever their weights.

use super::{Block, Distances, Parts, SAME_WITHIN};

pub struct NeverZero {
    pub distances: Box<dyn Distances>,
    /// For each graph. Between two of these, a distance of 0 is undefined.
    pub among: Vec<bool>,
}

impl NeverZero {
    fn says_nothing(&self, [a, b]: [usize; 2], distance: f64) -> bool {
        a != b && self.among[a] && self.among[b] && distance < SAME_WITHIN
    }
}

impl Distances for NeverZero {
    fn get(&self, a: usize, b: usize) -> Option<f64> {
        self.distances.get(a, b).filter(|&distance| !self.says_nothing([a, b], distance))
    }

    fn block(&self, graphs: Vec<usize>) -> Block<'_> {
        let block = self.distances.block(graphs.clone());
        Box::new(move |rows, first, bars| {
            let mut cells = block(rows.clone(), first, bars);
            let pairs = graphs[rows].iter().flat_map(|&a| graphs[first..].iter().map(move |&b| [a, b]));
            for (pair, cell) in pairs.zip(&mut cells) {
                if self.says_nothing(pair, *cell) {
                    *cell = f64::NAN;
                }
            }
            cells
        })
    }

    fn explain(&self, pair: [usize; 2], names: [&str; 2]) -> Option<Parts> {
        self.distances.explain(pair, names)
    }
}
