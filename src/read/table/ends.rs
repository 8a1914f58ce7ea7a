//! Which two columns are the ends of edges, where the user has not said.

use super::columns::Evidence;
use super::header::{has_row_keys, is_node_table};
use super::sample::{Sample, column, counts_up, distinct, is_numeric, mostly};
use crate::read::ReadOptions;
use crate::read::reading::Reading;
use crate::read::report::quoted;
use crate::read::values::date::is_time;
use crate::read::values::number::{is_number, plain};
use crate::read::values::vocabulary::{self, is_row_key, time_rank, weight_rank, words};

/// Ends that have no telling names are sought among this many columns.
const MOST_END_COLUMNS: usize = 6;

impl Evidence<'_> {
    /// How many values two columns share, and how many the one with fewer has.
    fn overlap(&self, [first, second]: [usize; 2]) -> (usize, usize) {
        let (first, second) = (distinct(self.body, first), distinct(self.body, second));
        (first.intersection(&second).count(), first.len().min(second.len()))
    }

    fn offer_ends(&self, [source, target]: [usize; 2]) -> impl FnOnce(&mut ReadOptions) {
        move |options| (options.source, options.target) = (Some(self.title(source)), Some(self.title(target)))
    }

    pub fn guess_ends(
        &self,
        taken: &[usize],
        is_konect: bool,
        sample: &Sample,
        reading: &mut Reading,
    ) -> [usize; 2] {
        if let Some(ends) = vocabulary::ends(self.names) {
            return ends.columns;
        }
        let (body, has_header) = (self.body, !self.names.is_empty());
        let is_index = match has_header {
            true => self.name(0).is_empty() || (is_row_key(self.name(0)) && counts_up(column(body, 0))),
            false => {
                body.len() > 1
                    && counts_up(column(body, 0))
                    && !is_numeric(body, 1)
                    && !is_numeric(body, 2)
                    && column(body, 2).next().is_some()
            }
        };
        let is_when = |at: usize| match has_header {
            true => {
                time_rank(self.name(at)).or(weight_rank(self.name(at))).is_some()
                    || mostly(body, at, |cell| plain(cell.as_bytes()).is_none() && is_time(cell))
            }
            false => at == 0 && mostly(body, 0, is_time) && !column(body, 1).any(is_time),
        };
        let is_arrow = |at: usize| {
            at == 1 && mostly(body, 1, |cell| cell.chars().all(|letter| "-=<>→–—".contains(letter)))
        };
        let is_free =
            |&at: &usize| !(taken.contains(&at) || (at == 0 && is_index) || is_when(at) || is_arrow(at));
        let free: Vec<usize> = (0..self.width.min(MOST_END_COLUMNS))
            .filter(|at| self.width == 2 || is_konect || is_free(at))
            .collect();
        let ends = free.first_chunk().copied().unwrap_or([0, 1]);
        if is_konect {
            return ends;
        }

        let later_pairs =
            free.iter().enumerate().flat_map(|(at, &a)| free[at + 1..].iter().map(move |&b| [a, b])).skip(1);
        let shares_names = |&pair: &[usize; 2]| {
            let ((shared, fewer), numeric) = (self.overlap(pair), is_numeric(body, pair[0]));
            shared >= if numeric { 5 } else { 2 }
                && shared * 3 >= fewer
                && (!numeric || pair == [1, 2] || has_header)
        };
        let is_apart = || self.overlap(ends).0 == 0 || (body.len() >= 8 && counts_up(column(body, ends[0])));
        if let Some(other) = later_pairs.filter(|_| free.len() > 2 && is_apart()).find(shares_names) {
            let (used, unused) =
                if is_numeric(body, other[0]) && !has_header { (ends, other) } else { (other, ends) };
            let titles = |pair: [usize; 2]| {
                format!("{} and {}", quoted(self.title(pair[0])), quoted(self.title(pair[1])))
            };
            let message =
                format!("nothing says which columns are the ends of edges; {} were taken", titles(used));
            reading.warn(message).or(&format!("Take {}", titles(unused)), self.offer_ends(unused));
            return used;
        }
        self.doubt_ends(ends, sample, reading);
        ends
    }

    /// Warns where the columns that were taken for their position do not look like nodes of one kind.
    fn doubt_ends(&self, ends: [usize; 2], sample: &Sample, reading: &mut Reading) {
        let (body, has_header) = (self.body, !self.names.is_empty());
        let is_measure = |cell: &str| {
            cell.starts_with('{')
                || (is_number(cell) && plain(cell.as_bytes()).is_none_or(|number| number.fract() != 0.0))
        };
        let sources = distinct(body, ends[0]);
        let is_list = |cell: &str| {
            cell.contains([',', ';', '|'])
                && cell.split([',', ';', '|']).any(|piece| sources.contains(piece.trim()))
        };
        let odd = |test: &dyn Fn(&str) -> bool, at| {
            column(body, at)
                .find(|cell| test(cell))
                .filter(|_| column(body, at).filter(|cell| test(cell)).count() * 4 >= body.len())
        };
        let stems = ends.map(|at| words(self.name(at)).into_iter().find(|word| word != "id"));
        if let Some(cell) = odd(&is_measure, ends[1]).or(odd(&is_measure, ends[0])) {
            let notice = reading
                .warn(format!("{} was read as the name of a node, but looks like a value", quoted(cell)));
            notice.or("Read as a matrix", |options| options.format = Some(super::MATRIX.id.into()));
        } else if let Some(cell) = odd(&is_list, ends[1]) {
            reading
                .warn(format!(
                    "{} was read as the name of one node, but looks like a list of them",
                    quoted(cell)
                ))
                .or("Read as an adjacency list", |options| {
                    (options.format, options.separator) =
                        (Some(super::ADJACENCY.id.into()), Some("punctuation".into()));
                });
        } else if has_header && ends == [0, 1] && is_node_table(&sample.rows) {
            reading
                .warn("this looks like a table about nodes; its first two columns were read as edges".into());
        } else if has_header
            && stems[0] != stems[1]
            && ends.iter().all(|&at| is_numeric(body, at) && !is_number(self.name(at)))
            && reading.options.two_mode.is_none()
        {
            let [first, second] = ends.map(|at| quoted(self.title(at)));
            let message = format!(
                "equal numbers in {first} and {second} were read as the same node, but these may be two kinds of node"
            );
            reading.warn(message).or("Read as two kinds of node", |options| options.two_mode = Some(true));
        } else if !has_header
            && self.width > 2
            && has_row_keys(body)
            && body.len() > 2
            && !is_numeric(body, 2)
            && self.overlap([0, 2]).0 > 0
        {
            let notice = reading
                .warn("only the first two columns were read as nodes, but the third names nodes too".into());
            notice
                .or("Read as an adjacency list", |options| options.format = Some(super::ADJACENCY.id.into()));
        } else if !has_header && self.width > 4 {
            let notice = reading.warn(format!(
                "nothing names the {} columns, so the first two were taken as the ends of edges",
                self.width
            ));
            notice
                .or("Read as an adjacency list", |options| options.format = Some(super::ADJACENCY.id.into()));
        }
    }
}
