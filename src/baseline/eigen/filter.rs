//! The operator that Lanczos sees: the adjacency matrix, or a Chebyshev polynomial of it.
//!
//! The top eigenvalues of a lattice lie so close that Lanczos would take thousands of steps. The
//! polynomial keeps all below a cut within ±1, and spreads out those above it in their order.

use crate::graph::{Csr, Node};
use crate::stats::lanes::combine;

#[derive(Clone, Copy)]
pub struct Filter {
    /// Of the polynomial, and odd. At 1 there is no filter.
    pub degree: usize,
    centre: f64,
    radius: f64,
}

/// The top eigenvalue is lifted to the cosh of this. More would waste steps, and then precision.
const LIFT: f64 = 3.0;

impl Filter {
    pub const NONE: Self = Self { degree: 1, centre: 0.0, radius: 1.0 };

    /// For eigenvalues from `least` to about `most`, the largest of the graph.
    pub fn between(least: f64, most: f64) -> Self {
        // No eigenvalue of a graph is below minus its largest.
        let (floor, cut) = (-1.01 * most, least - (most - least) / 4.0 - 1e-9);
        let (centre, radius) = ((cut + floor) / 2.0, (cut - floor) / 2.0);
        Self { degree: (LIFT / libm::acosh((most - centre) / radius)) as usize | 1, centre, radius }
    }

    /// Maps an eigenvalue of the filtered operator back to the graph's, with the derivative of that map.
    /// `None` below the cut.
    pub fn invert(self, value: f64) -> Option<(f64, f64)> {
        if self.degree == 1 {
            return Some((value, 1.0));
        }
        let (angle, degree) = (libm::acosh(value), self.degree as f64);
        let slope = self.radius * libm::sinh(angle / degree) / (degree * libm::sinh(angle));
        (value > 1.0).then(|| (self.centre + self.radius * libm::cosh(angle / degree), slope))
    }

    pub fn apply<const B: usize>(self, csr: &Csr, input: &[[f64; B]], output: &mut Vec<[f64; B]>) {
        if self.degree == 1 {
            return csr.nodes().zip(output).for_each(|(node, sum)| *sum = gather(csr.row(node), input));
        }
        output.copy_from_slice(input);
        let mut older = vec![[0.0; B]; input.len()];
        for power in 0..self.degree {
            let factor = if power == 0 { 1.0 } else { 2.0 } / self.radius;
            for ((node, older), own) in csr.nodes().zip(&mut older).zip(output.iter()) {
                let sum = gather(csr.row(node), output);
                let shifted = combine(sum, own, |sum, own| sum - own * self.centre);
                *older = combine(shifted, older, |shifted, older| shifted * factor - older);
            }
            std::mem::swap(output, &mut older);
        }
    }
}

/// Four values are added to each other first, so that a long row is not one chain of waiting additions.
#[inline(always)]
fn gather<const B: usize>(row: &[Node], values: &[[f64; B]]) -> [f64; B] {
    let add = |a: [f64; B], b: [f64; B]| combine(a, &b, |a, b| a + b);
    let value = |node: Node| values[node as usize];
    let (fours, rest) = row.as_chunks::<4>();
    let mut sum = [0.0; B];
    for &[a, b, c, d] in fours {
        sum = add(sum, add(add(value(a), value(b)), add(value(c), value(d))));
    }
    rest.iter().fold(sum, |sum, &node| add(sum, value(node)))
}
