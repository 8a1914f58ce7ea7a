//! Named edge attributes, of which one is the weight, one the time and one what to split by.

use super::{Records, Tally, is_off};
use crate::read::reading::Reading;
use crate::read::report::{excerpt, quoted};
use crate::read::values::number::whole;
use crate::read::values::vocabulary::{ENDS_LIKE_A_WEIGHT, time_rank, weight_rank};
use crate::words::shortlist;

const MOST_NAMED: usize = 8;
/// Attributes after this many different names are ignored.
const MAX_NAMES: usize = 200;

#[derive(Default)]
pub struct Attributes {
    names: Vec<Vec<u8>>,
    /// The attribute in each role, with how surely its name fits.
    weight: Option<(u8, usize)>,
    time: Option<(u8, usize)>,
    split: Option<usize>,
    /// The format has a weight of its own, so a name like `retweet_count` is not taken for one.
    has_own_weight: bool,
}

impl Records<'_> {
    /// For a format that defines a weight itself.
    pub fn with_own_weight(mut self) -> Self {
        self.attributes.has_own_weight = true;
        self
    }

    /// An attribute of the edge to come.
    #[inline]
    pub fn attribute(&mut self, name: &[u8], value: &[u8]) {
        let known = self.attributes.names.iter().position(|known| known == name);
        let Some(index) = known.or_else(|| self.new_attribute(name)) else { return };
        if self.attributes.weight.is_some_and(|(_, weight)| weight == index) && !value.is_empty() {
            self.weight(value);
        }
        if self.attributes.time.is_some_and(|(_, time)| time == index) {
            self.time(value);
        }
        if self.attributes.split == Some(index) {
            self.part(value);
        }
    }

    /// A name that fits a role better than those before takes it over.
    #[cold]
    fn new_attribute(&mut self, name: &[u8]) -> Option<usize> {
        let index = Some(self.attributes.names.len()).filter(|&count| count < MAX_NAMES)?;
        self.attributes.names.push(name.into());
        let name = String::from_utf8_lossy(name);
        let is_chosen = |choice: &String| {
            choice.to_lowercase() == name.to_lowercase() || whole(choice.as_bytes()) == Some(index as u64 + 1)
        };
        let better = |choice: &Option<String>, rank: Option<u8>, holder: Option<(u8, usize)>| {
            let rank = choice.as_ref().map_or(rank, |choice| is_chosen(choice).then_some(0))?;
            holder.is_none_or(|(held, _)| rank < held).then_some((rank, index))
        };
        let rank =
            weight_rank(&name).filter(|&rank| rank < ENDS_LIKE_A_WEIGHT || !self.attributes.has_own_weight);
        if let Some(weight) = better(&self.options.weight, rank, self.attributes.weight) {
            self.attributes.weight = Some(weight);
            self.builder.weights_mut().clear();
            (self.weight, self.odd_weights, self.missing_weights) =
                (None, Tally::default(), Tally::default());
        }
        if let Some(time) = better(&self.options.time, time_rank(&name), self.attributes.time) {
            self.attributes.time = Some(time);
            self.builder.times_mut().clear();
            self.times = Default::default();
        }
        if self.options.split.as_ref().is_some_and(is_chosen) {
            self.attributes.split = Some(index);
        }
        Some(index)
    }
}

impl Attributes {
    pub fn note_unused(&self, reading: &mut Reading) {
        let used = [self.weight.map(|(_, index)| index), self.time.map(|(_, index)| index), self.split];
        let unused = (0..self.names.len()).filter(|&index| !used.contains(&Some(index)));
        let unused: Vec<String> = unused.map(|index| quoted(&self.names[index])).collect();
        if !unused.is_empty() {
            reading.note(format!("edge attributes that were not kept: {}", shortlist(&unused, MOST_NAMED)));
        }
    }

    pub fn report(&self, reading: &mut Reading) {
        let name = |index: usize| excerpt(&self.names[index], 80);
        let (options, report) = (reading.options, &mut reading.report);
        for column in (0..self.names.len()).map(name) {
            if !report.columns.contains(&column) && report.columns.len() < MAX_NAMES {
                report.columns.push(column);
            }
        }
        let roles = [
            (&options.weight, self.weight.map(|(_, index)| index), &mut report.weight),
            (&options.time, self.time.map(|(_, index)| index), &mut report.time),
            (&options.split, self.split, &mut report.split),
        ];
        let mut absent = Vec::new();
        for (choice, index, taken) in roles {
            *taken = index.map(name).or(taken.take());
            absent.extend(choice.as_ref().filter(|_| taken.is_none() && !is_off(choice)));
        }
        for choice in absent {
            reading
                .warn(format!("no edge has an attribute {}, so that choice was not applied", quoted(choice)));
        }
    }
}
