//! Long computations: how they report progress, and how they are spread over cores.

use crate::{ErrorKind, Result};
use std::ops::{ControlFlow, Range};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// Told the share of the work that is done, from 0 to 1. It may be called often.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);

/// For callers that show no progress.
pub const QUIET: Progress<'static> = &|_| {};

/// Runs a job that `watch` can stop. The job hands the [`Progress`] that it is given to a long call.
///
/// `watch` is told the share that is done, on any thread. Once it breaks, the job is unwound, and the result is
/// [`ErrorKind::Cancelled`]. In a program built with `panic = "abort"` nothing unwinds, so the job first runs to its end.
///
/// ```
/// use netsimile::{Dataset, ErrorKind, Graph, Method, cancellable};
/// use std::ops::ControlFlow;
///
/// let mut graphs = Dataset::new();
/// graphs.add("edge", Graph::from_edges(2, vec![[0, 1]]))?;
/// let stopped = cancellable(|_| ControlFlow::Break(()), |progress| graphs.compare(&Method::default(), progress));
/// assert_eq!(stopped.err().map(|error| error.kind), Some(ErrorKind::Cancelled));
/// # Ok::<(), netsimile::Error>(())
/// ```
pub fn cancellable<T>(
    watch: impl Fn(f64) -> ControlFlow<()> + Sync,
    job: impl FnOnce(Progress) -> Result<T>,
) -> Result<T> {
    struct Stop;
    let stopped = AtomicBool::new(false);
    let progress = |done: f64| {
        if stopped.load(Relaxed) || watch(done).is_break() {
            stopped.store(true, Relaxed);
            // Unwinding spares every kernel a check and an error path. It calls no panic hook, so it prints nothing.
            #[cfg(panic = "unwind")]
            panic::resume_unwind(Box::new(Stop));
        }
    };
    match panic::catch_unwind(AssertUnwindSafe(|| job(&progress))) {
        Err(other) if !other.is::<Stop>() => panic::resume_unwind(other),
        Ok(result) if !stopped.load(Relaxed) => result,
        _ => Err(ErrorKind::Cancelled.into()),
    }
}

/// `task(0..count)` in order: on every core with threads, and else one after another.
pub fn map<T: Send>(count: usize, task: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
    map_owned((0..count).collect(), task)
}

/// The same for items that the tasks use up.
pub fn map_owned<Item: Send, T: Send>(items: Vec<Item>, task: impl Fn(Item) -> T + Sync + Send) -> Vec<T> {
    #[cfg(feature = "threads")]
    {
        use rayon::prelude::*;
        items.into_par_iter().map(task).collect()
    }
    #[cfg(not(feature = "threads"))]
    items.into_iter().map(task).collect()
}

/// How many tasks [`map`] runs at once.
pub fn threads() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}

/// `0..count` in runs long enough to share among cores, with progress between them.
pub fn batches(count: usize, progress: Progress) -> impl Iterator<Item = Range<usize>> {
    let length = (count / 64).clamp(1, 16) * threads();
    (0..count).step_by(length).map(move |start| {
        progress(start as f64 / count as f64);
        start..count.min(start + length)
    })
}

/// As [`map`], with progress. A lone task reports its own.
pub fn map_with_progress<T: Send>(
    count: usize,
    progress: Progress,
    task: impl Fn(usize, Progress) -> T + Sync + Send,
) -> Vec<T> {
    let done = AtomicUsize::new(0);
    map(count, |index| {
        let result = task(index, if count == 1 { progress } else { QUIET });
        progress((done.fetch_add(1, Relaxed) + 1) as f64 / count as f64);
        result
    })
}

/// One worker's part of a job. Parts are interleaved blocks, since cost varies along any node order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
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
