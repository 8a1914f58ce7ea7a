//! The Canberra distance, Σ |p − q| / (|p| + |q|) with 0/0 as 0, divided by the number of terms.
//!
//! Division is what takes the time, so terms are added in twos over a common denominator. One pair and
//! a whole row take the same steps in the same order, and so agree to the last bit.

use wide::f64x2;

/// Added to each size: it makes 0/0 zero without a branch, and is lost beside any real value.
const TINY: f64 = 1e-100;

/// Two neighboring entries of a vector, in each SIMD lane.
#[derive(Clone, Copy)]
struct Two {
    values: [f64x2; 2],
    sizes: [f64x2; 2],
}

impl Two {
    #[inline(always)]
    fn new(vectors: [&[f64]; 2], first: usize) -> Self {
        let at = |index: usize| f64x2::from(vectors.map(|vector| vector.get(index).copied().unwrap_or(0.0)));
        let values = [at(first), at(first + 1)];
        Self { values, sizes: values.map(|value| value.abs() + TINY) }
    }

    #[inline(always)]
    fn terms(&self, other: &Self) -> f64x2 {
        let gap = |i: usize| (self.values[i] - other.values[i]).abs();
        let scale = [self.sizes[0] + other.sizes[0], self.sizes[1] + other.sizes[1]];
        (gap(0) * scale[1] + gap(1) * scale[0]) / (scale[0] * scale[1])
    }
}

pub fn term(p: f64, q: f64) -> f64 {
    canberra(&[p], &[q])
}

/// The Canberra distance, Σ |p − q| / (|p| + |q|), divided by the number of terms: from 0 to 1.
///
/// NaN if the two are empty or differ in length.
pub fn canberra(p: &[f64], q: &[f64]) -> f64 {
    if p.len() != q.len() {
        return f64::NAN;
    }
    let terms = (0..p.len()).step_by(2).map(|first| Two::new([p; 2], first).terms(&Two::new([q; 2], first)));
    terms.fold(f64x2::ZERO, |sum, terms| sum + terms).to_array()[0] / p.len() as f64
}

/// Vectors to a tile: enough running sums to keep the divider busy, few enough to stay in registers.
const TILE: usize = 8;

/// Many vectors of one length, laid out so that each SIMD lane serves another vector.
pub struct Tiles {
    length: usize,
    count: usize,
    cells: Vec<[Two; TILE / 2]>,
}

const ABSENT: &[f64] = &[f64::NAN];

impl Tiles {
    /// An absent vector is at distance NaN from all others.
    pub fn new(length: usize, vectors: &[Option<&[f64]>]) -> Self {
        let mut cells = Vec::new();
        for tile in vectors.chunks(TILE) {
            let lane = |index: usize| tile.get(index).copied().flatten().unwrap_or(ABSENT);
            let cell = |first: usize| {
                std::array::from_fn(|pair| Two::new([lane(2 * pair), lane(2 * pair + 1)], first))
            };
            cells.extend((0..length).step_by(2).map(cell));
        }
        Self { length, count: vectors.len(), cells }
    }

    /// Row by row, from each of `rows` to the vectors from `first` on.
    pub fn distances(&self, rows: &[Option<&[f64]>], first: usize) -> Vec<f64> {
        let (twos, width) = (self.length.div_ceil(2), self.count - first);
        let spread = |row: &Option<&[f64]>| {
            (0..twos).map(|two| Two::new([row.unwrap_or(ABSENT); 2], 2 * two)).collect()
        };
        let rows: Vec<Vec<Two>> = rows.iter().map(spread).collect();
        let mut distances = vec![0.0; rows.len() * width];
        for (tile, cells) in self.cells.chunks(twos).enumerate().skip(first / TILE) {
            let columns = (tile * TILE).max(first)..self.count.min((tile + 1) * TILE);
            self.write_tile(
                &rows,
                cells,
                columns.start % TILE,
                columns.len(),
                &mut distances[columns.start - first..],
                width,
            );
        }
        distances
    }

    /// Not inlined: a browser optimises a wasm function only between two calls of it.
    #[inline(never)]
    fn write_tile(
        &self,
        rows: &[Vec<Two>],
        cells: &[[Two; TILE / 2]],
        skipped: usize,
        count: usize,
        out: &mut [f64],
        width: usize,
    ) {
        for (row, out) in rows.iter().zip(out.chunks_mut(width)) {
            let mut sums = [f64x2::ZERO; TILE / 2];
            for (p, cell) in row.iter().zip(cells) {
                (0..TILE / 2).for_each(|pair| sums[pair] += p.terms(&cell[pair]));
            }
            let found: [f64; TILE] = bytemuck::cast(sums.map(|sum| sum / self.length as f64));
            match out.first_chunk_mut() {
                Some(out) if count == TILE => *out = found,
                _ => out[..count].copy_from_slice(&found[skipped..][..count]),
            }
        }
    }
}
