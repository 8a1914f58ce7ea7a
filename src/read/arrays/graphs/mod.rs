//! From arrays to graphs.

mod asides;

use super::{Numbers, Program, Sparse, Value, Variable, cut_off};
use crate::graph::{GraphBuilder, Node};
use crate::read::format::{PREVIEW_ROWS, preview_row};
use crate::read::paths::listed;
use crate::read::reading::{NODE_DATA, Reading};
use crate::read::records::{Records, Zeros};
use crate::read::table::{EDGES, MATRIX};
use crate::read::values::vocabulary::{weight_rank, words};
use crate::read::{MAX_GRAPHS, ReadOptions};
use crate::{Error, Result};

/// An array's axes, less those of length 1: the length of each, and how far apart its steps are stored.
fn axes(shape: &[u64], is_column_major: bool) -> Vec<(usize, usize)> {
    let step = |axis: usize| {
        if is_column_major { &shape[..axis] } else { &shape[axis + 1..] }.iter().product::<u64>() as usize
    };
    if shape.contains(&0) {
        return Vec::new();
    }
    (0..shape.len()).filter(|&axis| shape[axis] > 1).map(|axis| (shape[axis] as usize, step(axis))).collect()
}

/// One matrix within an array.
#[derive(Clone, Copy)]
struct Slice<'a> {
    numbers: &'a Numbers,
    start: usize,
    axes: [(usize, usize); 2],
}

impl Slice<'_> {
    fn shape(&self) -> [usize; 2] {
        self.axes.map(|axis| axis.0)
    }

    #[inline]
    fn get(&self, row: usize, column: usize) -> f64 {
        self.numbers.get(self.start + row * self.axes[0].1 + column * self.axes[1].1)
    }

    fn is_symmetric(&self) -> bool {
        (0..self.shape()[0])
            .all(|row| (0..row).all(|column| (self.get(row, column) - self.get(column, row)).abs() < 1e-6))
    }

    /// With one edge a row, if it has two columns of ids and at most one more, or such rows.
    fn as_edges(&self) -> Option<Self> {
        let [rows, columns] = self.shape();
        let edges =
            Self { axes: if rows < columns { [self.axes[1], self.axes[0]] } else { self.axes }, ..*self };
        let is_id = |number: f64| (0.0..=f64::from(u32::MAX)).contains(&number) && number.fract() == 0.0;
        let ids = || (0..rows.max(columns)).flat_map(|row| [edges.get(row, 0), edges.get(row, 1)]);
        (rows.min(columns) <= 3 && ids().all(is_id) && ids().any(|id| id > 1.0)).then_some(edges)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    None,
    /// Features and time series have this shape too.
    Rectangle,
    Edges,
    Square,
}

fn promise(variable: &Variable) -> Promise {
    match &variable.value {
        Ok(Value::Sparse(Sparse { shape: [rows, columns], .. })) if rows == columns && *rows > 1 => {
            Promise::Square
        }
        Ok(Value::Sparse(Sparse { shape, .. })) if shape.iter().all(|&size| size > 1) => Promise::Rectangle,
        Ok(Value::Dense { shape, is_column_major, numbers }) => match axes(shape, *is_column_major)[..] {
            [] | [_] => Promise::None,
            [(a, _), (b, _), ..] | [.., (a, _), (b, _)] if a == b => Promise::Square,
            [first, second] if Slice { numbers, start: 0, axes: [first, second] }.as_edges().is_some() => {
                Promise::Edges
            }
            _ => Promise::Rectangle,
        },
        _ => Promise::None,
    }
}

fn lengths(variable: &Variable) -> &[u64] {
    match &variable.value {
        Ok(Value::Dense { shape, .. }) => shape,
        Ok(Value::Sparse(sparse)) => &sparse.shape,
        _ => &[],
    }
}

/// Which of a file's variables to read: those that are most like a graph, and the damaged ones, so that they are reported.
pub fn graphs_among(variables: &[Variable]) -> Vec<bool> {
    let promise_by_name = |variable: &Variable| {
        let is_features =
            words(&variable.name).iter().any(|word| listed("x feat feats feature features", word));
        promise(variable).min(if is_features { Promise::Rectangle } else { Promise::Square })
    };
    let promises: Vec<Promise> = variables.iter().map(promise_by_name).collect();
    let best = promises.iter().copied().max().unwrap_or(Promise::None).max(Promise::Rectangle);
    let squares = variables.iter().zip(&promises).filter(|(_, promise)| **promise == Promise::Square);
    let sides: foldhash::HashSet<u64> =
        squares.flat_map(|(variable, _)| lengths(variable)).copied().filter(|&side| side > 1).collect();
    let longest = sides.iter().max();
    // Data about a matrix's nodes has an axis of its length. A larger array that has none is no aside to it.
    let stands_apart = |variable: &Variable| {
        longest.is_some_and(|longest| lengths(variable).iter().any(|length| length > longest))
            && lengths(variable).iter().all(|length| !sides.contains(length))
    };
    let is_damaged = |variable: &Variable| {
        variable
            .value
            .as_ref()
            .is_err_and(|error| best < Promise::Edges || !error.message.contains("Python objects"))
    };
    variables
        .iter()
        .zip(promises)
        .map(|(variable, promise)| {
            promise == best || is_damaged(variable) || (promise > Promise::None && stands_apart(variable))
        })
        .collect()
}

/// With `is_named`, the graphs bear the variable's name. `asides` may give names, weights, attributes and the number of nodes.
pub fn read(variable: &Variable, is_named: bool, asides: &[&Variable], reading: &mut Reading) -> Result<()> {
    let (id, label, first) = match variable.program {
        Program::NumPy => ("npy", "NumPy array", 0),
        Program::Matlab => ("mat", "MATLAB array", 1),
    };
    (reading.report.format, reading.report.format_label) = (id.into(), label.into());
    if promise(variable) == Promise::Rectangle && reading.names_node_data() {
        return Err(reading.not_a_graph(NODE_DATA));
    }
    let options = ReadOptions { split: None, ..reading.options.clone() };
    let matrices = Matrices { options: &options, first, asides, name: is_named.then_some(&variable.name) };
    match variable.value.as_ref().map_err(Clone::clone)? {
        Value::Sparse(sparse) => matrices.sparse(sparse, reading),
        Value::Dense { shape, is_column_major, numbers } if promise(variable) > Promise::None => {
            match axes(shape, *is_column_major)[..] {
                [rows, columns] => {
                    matrices.table(Slice { numbers, start: 0, axes: [rows, columns] }, reading)
                }
                ref axes => matrices.stack(numbers, axes, variable.program, reading),
            }
        }
        _ => Err(Error::in_file(format!(
            "a graph needs a matrix or a list of edges, and this is {}",
            variable.described()
        ))),
    }
}

struct Matrices<'a> {
    options: &'a ReadOptions,
    /// The number of the first node.
    first: u32,
    /// The file's variables that are no graphs.
    asides: &'a [&'a Variable],
    name: Option<&'a String>,
}

impl<'a> Matrices<'a> {
    /// Records with the nodes of a matrix, and the node of its first column.
    fn start(&self, shape: [u64; 2], reading: &mut Reading) -> Result<(Records<'a>, Node)> {
        let mut records = Records::new(self.options);
        let offset = records.number_axes(self.first, shape, reading)?;
        reading.report.weight = Some("cells".into());
        let names = (offset == 0).then(|| self.names(shape[0], "nodes", reading)).flatten();
        (0..)
            .zip(names.unwrap_or_default())
            .for_each(|(node, name)| records.builder.label(node, name.as_bytes()));
        Ok((records, offset))
    }

    fn dense(&self, slice: Slice, name: Option<String>, reading: &mut Reading) -> Result<()> {
        let [rows, columns] = slice.shape();
        let (mut records, offset) = self.start([rows as u64, columns as u64], reading)?;
        for row in 0..rows {
            (0..columns).try_for_each(|column| {
                records.add_value(row as Node, offset + column as Node, slice.get(row, column))
            })?;
        }
        preview(slice, reading);
        self.finish(records, name, reading)
    }

    /// An array of two axes is a matrix, or a list of edges.
    fn table(&self, slice: Slice, reading: &mut Reading) -> Result<()> {
        let ([rows, columns], format) = (slice.shape(), self.options.format.as_deref());
        let as_format = |id: &'static str| move |options: &mut ReadOptions| options.format = Some(id.into());
        let edges = slice.as_edges().filter(|_| format.map_or(rows != columns, |format| format != MATRIX.id));
        let Some(edges) = edges else {
            if rows != columns && self.options.two_mode.is_none() {
                reading.warn(format!(
                    "the {rows} by {columns} array is not square, so it may hold measurements and not links"
                ));
            }
            return self.dense(slice, self.name.cloned(), reading);
        };
        let ([count, width], mut records) = (edges.shape(), Records::new(self.options));
        records.zeros = Zeros::InDoubt;
        let numbers = |value: &'a Value, count: usize| match value {
            Value::Dense { numbers, .. } if numbers.len() == count => Some(numbers),
            _ => None,
        };
        let weights = self.companion("the weights", reading, |name, value| {
            numbers(value, count)
                .filter(|_| width == 2 && (weight_rank(name).is_some() || name == "edge_attr"))
        });
        let declared = self.companion("the number of nodes", reading, |name, value| {
            let is_count =
                listed("numnodes nnodes", &words(name).concat()) && self.options.two_mode != Some(true);
            numbers(value, 1).filter(|_| is_count).map(|numbers| numbers.get(0) as u64)
        });
        GraphBuilder::check_declared(declared.unwrap_or(0))?;
        (0..declared.unwrap_or(0) as u32)
            .for_each(|node| _ = records.builder.numbered_node(self.first + node));
        for row in 0..count {
            let [source, target] = [0, 1].map(|end| edges.get(row, end) as u32);
            let source = records.builder.numbered_node(source);
            let target = match self.options.two_mode {
                Some(true) => records.builder.second_side_node(target.to_string().as_bytes()),
                _ => records.builder.numbered_node(target),
            };
            if let Some(weight) =
                (width == 3).then(|| edges.get(row, 2)).or(weights.map(|weights| weights.get(row)))
            {
                records.attribute(b"weight", weight.to_string().as_bytes());
            }
            records.push(source, target)?;
        }
        if format != Some(EDGES.id) {
            let message = format!("the {rows} by {columns} array was read as a list of {count} edges");
            if width == 3 { reading.warn(message) } else { reading.note(message) }
                .or("Read as a matrix", as_format(MATRIX.id));
        }
        preview(edges, reading);
        self.finish(records, self.name.cloned(), reading)
    }

    /// The matrices are the first two axes or the last two: those that are square, symmetric, or the program's habit.
    fn stack(
        &self,
        numbers: &Numbers,
        axes: &[(usize, usize)],
        program: Program,
        reading: &mut Reading,
    ) -> Result<()> {
        let last = axes.len() - 2;
        let first_at = |at: usize| Slice { numbers, start: 0, axes: [axes[at], axes[at + 1]] };
        let fit = |at: usize| {
            [axes[at].0 == axes[at + 1].0, axes[at].0 == axes[at + 1].0 && first_at(at).is_symmetric()]
        };
        let (usual, other) = if program == Program::NumPy { (last, 0) } else { (0, last) };
        let split_for = |at: usize| if at == 0 { "last" } else { "first" };
        let chosen =
            [usual, other].into_iter().find(|&at| reading.options.split.as_deref() == Some(split_for(at)));
        let at = chosen.unwrap_or(if fit(other) > fit(usual) { other } else { usual });
        (reading.report.columns, reading.report.split) = (vec!["first".into(), "last".into()], None);
        if chosen.is_none() && fit(other) == fit(usual) {
            let message = format!(
                "the array's matrices could be stacked along either end; the {} axis was taken",
                split_for(at)
            );
            reading.warn(message).or(&format!("Take the {} axis", split_for(other)), |options| {
                options.split = Some(split_for(other).into())
            });
        }

        let stacked = [&axes[..at], &axes[at + 2..]].concat();
        let count: usize = stacked.iter().map(|axis| axis.0).product();
        if count > MAX_GRAPHS {
            return Err(Error::in_file(format!(
                "the array holds more than {MAX_GRAPHS} matrices, which is the limit"
            )));
        }
        GraphBuilder::check_declared(count as u64 * axes[at].0 as u64)?;
        // A list as long as the matrices' side names their nodes.
        let names = (count != axes[at].0).then(|| self.names(count as u64, "matrices", reading)).flatten();
        (0..count).try_for_each(|index| {
            let (start, _) = stacked.iter().rfold((0, index), |(start, rest), (length, step)| {
                (start + rest % length * step, rest / length)
            });
            let own = names.map_or((index + 1).to_string(), |names| names[index].clone());
            let name = self.name.map_or(own.clone(), |name| format!("{name} {own}"));
            self.dense(Slice { start, ..first_at(at) }, Some(name), reading)
        })
    }

    fn sparse(
        &self,
        Sparse { shape, indices, compressed, values }: &Sparse,
        reading: &mut Reading,
    ) -> Result<()> {
        let damaged = || Error::in_file("the sparse matrix is damaged: an entry lies outside it");
        if let Some(axis) =
            compressed.filter(|&axis| indices[axis].len() as u64 != shape[axis].saturating_add(1))
        {
            return GraphBuilder::check_declared(shape[axis]).and(Err(damaged()));
        }
        let count =
            compressed.map_or(indices[0].len(), |axis| indices[axis].get(shape[axis] as usize) as usize);
        if count > indices[compressed.map_or(1, |axis| 1 - axis)].len()
            || values.as_ref().is_some_and(|values| values.len() < count)
        {
            return Err(cut_off());
        }
        let ((mut records, offset), mut line) = (self.start(*shape, reading)?, 0);
        for entry in 0..count {
            let [row, column] = [0, 1].map(|axis| {
                if *compressed != Some(axis) {
                    return indices[axis].get(entry);
                }
                while indices[axis].get(line + 1) <= entry as f64 {
                    line += 1;
                }
                line as f64
            });
            if !(0.0..shape[0] as f64).contains(&row) || !(0.0..shape[1] as f64).contains(&column) {
                return Err(damaged());
            }
            let value = values.as_ref().map_or(1.0, |values| values.get(entry));
            if entry < PREVIEW_ROWS {
                reading.report.preview.push(vec![format!(
                    "({}, {})  {value}",
                    row + f64::from(self.first),
                    column + f64::from(self.first)
                )]);
            }
            records.add_value(row as Node, offset + column as Node, value)?;
        }
        self.finish(records, self.name.cloned(), reading)
    }
}

fn preview(slice: Slice, reading: &mut Reading) {
    let [rows, columns] = slice.shape();
    let row =
        |row: usize| preview_row((0..columns).map(|column| (slice.get(row, column) as f32).to_string()));
    if reading.report.preview.is_empty() {
        reading.report.preview = (0..rows.min(PREVIEW_ROWS)).map(row).collect();
    }
}
