//! What a file's other variables give a graph: names, weights and node attributes.

use super::{Matrices, axes, lengths};
use crate::Result;
use crate::graph::{MAX_COLUMNS, Node};
use crate::read::arrays::{Value, Variable};
use crate::read::reading::Reading;
use crate::read::records::Records;
use crate::read::report::quoted;
use crate::read::values::number::whole;
use crate::read::values::vocabulary::weight_rank;

impl<'a> Matrices<'a> {
    /// What `take` finds in the first of the other variables that fits, which the report then names.
    pub(super) fn companion<T>(
        &self,
        gives: &str,
        reading: &mut Reading,
        take: impl Fn(&'a str, &'a Value) -> Option<T>,
    ) -> Option<T> {
        let found = |other: &'a Variable| Some((other, take(&other.name, other.value.as_ref().ok()?)?));
        let (other, taken) = self.asides.iter().copied().find_map(found)?;
        other.was_used.set(true);
        reading.note(format!("{} gave {gives}", quoted(&other.name)));
        Some(taken)
    }

    pub(super) fn names(&self, count: u64, of: &str, reading: &mut Reading) -> Option<&'a [String]> {
        self.companion(&format!("the names of the {of}"), reading, |_, value| as_names(value, count))
    }

    /// Each of the other variables that has a value, or a row of them, for each node gives the nodes attributes.
    pub(super) fn finish(
        &self,
        mut records: Records,
        name: Option<String>,
        reading: &mut Reading,
    ) -> Result<()> {
        let (builder, mut used) = (&mut records.builder, Vec::new());
        let count = builder.node_count();
        let row_of = |node: Node| {
            whole(&builder.id(node))?.checked_sub(self.first.into()).filter(|&row| row < count as u64)
        };
        let has_rows = |other: &&Variable| match &other.value {
            Ok(Value::Strings(texts)) => texts.len() == count,
            _ => lengths(other).contains(&(count as u64)),
        };
        let is_weight =
            |other: &&Variable| weight_rank(&other.name).is_some() || other.name.starts_with("edge");
        let mut others: Vec<&Variable> =
            self.asides.iter().copied().filter(|other| has_rows(other) && !is_weight(other)).collect();
        let names = others
            .iter()
            .position(|other| other.value.iter().any(|value| as_names(value, count as u64).is_some()));
        if let Some(names) = names.filter(|_| builder.has_labels()) {
            others.remove(names);
        }
        let rows: Option<Vec<u64>> =
            (0..count as Node).take_while(|_| !others.is_empty()).map(row_of).collect();
        for (other, rows) in others.into_iter().filter_map(|other| Some((other, rows.as_ref()?))) {
            let mut set = |name: &str, value: &dyn Fn(usize) -> String| {
                (0..).zip(rows).for_each(|(node, &row)| {
                    builder.attributes.set(node, name.as_bytes(), None, value(row as usize).as_bytes())
                });
            };
            match &other.value {
                Ok(Value::Strings(texts)) => set(&other.name, &|row| texts[row].clone()),
                Ok(Value::Dense { shape, is_column_major, numbers }) => {
                    match axes(shape, *is_column_major)[..] {
                        [(_, step)] => set(&other.name, &|row| numbers.get(row * step).to_string()),
                        [(rows, down), (columns, across)] | [(columns, across), (rows, down)]
                            if rows == count && columns <= MAX_COLUMNS =>
                        {
                            for at in 0..columns {
                                set(&format!("{}_{}", other.name, at + 1), &|row| {
                                    numbers.get(row * down + at * across).to_string()
                                });
                            }
                        }
                        _ => continue,
                    }
                }
                _ => continue,
            }
            other.was_used.set(true);
            used.push(quoted(&other.name));
        }
        if !used.is_empty() {
            reading.note(format!("{} gave node attributes", crate::words::shortlist(&used, 5)));
        }
        records.finish(name, reading)
    }
}

/// A list with repeats is not of names but of classes, such as each region's lobe.
fn as_names(value: &Value, count: u64) -> Option<&[String]> {
    let differ = |names: &[String]| names.iter().collect::<foldhash::HashSet<_>>().len() == names.len();
    match value {
        Value::Strings(names) if names.len() as u64 == count && differ(names) => Some(names),
        _ => None,
    }
}
