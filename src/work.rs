//! Long computations: how they report progress, and how they are spread over cores.

use std::ops::Range;

/// Told the share of the work that is done, from 0 to 1. It may be called often.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);

/// For callers that show no progress.
pub const QUIET: Progress<'static> = &|_| {};

/// `task(0..count)` in order: on every core in the command, one after another in a web worker.
pub fn map<T: Send>(count: usize, task: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
    #[cfg(feature = "cli")]
    {
        use rayon::prelude::*;
        (0..count).into_par_iter().map(task).collect()
    }
    #[cfg(not(feature = "cli"))]
    (0..count).map(task).collect()
}

/// How many tasks [`map`] runs at once.
pub fn threads() -> usize {
    #[cfg(feature = "cli")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "cli"))]
    1
}

/// One worker's part of a job. Parts are interleaved blocks, since cost varies along any node order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize, tsify::Tsify)]
pub struct Share {
    pub index: usize,
    pub of: usize,
}

impl Share {
    pub const WHOLE: Self = Self { index: 0, of: 1 };

    /// This share's blocks of `0..count`, reporting progress as each is taken.
    pub fn blocks(self, count: usize, progress: Progress) -> impl Iterator<Item = Range<usize>> {
        let block = (count / 256).clamp(1, 4096);
        (self.index * block..count).step_by(block * self.of).map(move |start| {
            progress(start as f64 / count as f64);
            start..(start + block).min(count)
        })
    }

    /// Runs a job as one share per core. Only the first share reports progress.
    pub fn each<T: Send>(progress: Progress, task: impl Fn(Share, Progress) -> T + Sync + Send) -> Vec<T> {
        let of = threads();
        map(of, |index| task(Share { index, of }, if index == 0 { progress } else { QUIET }))
    }
}
