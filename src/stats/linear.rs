//! Linear models as the spaces that their columns span.

use super::lanes::{long_dot, sum_at};

/// What is known of each item.
#[derive(Clone)]
pub enum Predictor {
    /// Numbered from 0, with none left out.
    Classes(Vec<u32>),
    Numbers(Vec<f64>),
}

/// Each class's items, by ascending class.
pub fn items_of(classes: &[u32]) -> Vec<Vec<usize>> {
    let mut items = vec![Vec::new(); class_count(classes)];
    classes.iter().enumerate().for_each(|(item, &class)| items[class as usize].push(item));
    items
}

fn class_count(classes: &[u32]) -> usize {
    classes.iter().max().map_or(0, |&last| last as usize + 1)
}

impl Predictor {
    pub fn width(&self) -> usize {
        if let Self::Classes(classes) = self { class_count(classes) } else { 1 }
    }

    pub fn column(&self, place: usize) -> Vec<f64> {
        match self {
            Self::Classes(classes) => {
                classes.iter().map(|&class| f64::from(class as usize == place)).collect()
            }
            Self::Numbers(numbers) => numbers.clone(),
        }
    }
}

/// The span of some classes' indicators and of further columns. With one class, that is the intercept.
#[derive(Clone)]
pub struct Space {
    pub classes: Vec<Vec<usize>>,
    /// Orthonormal, and orthogonal to the classes.
    pub basis: Vec<Vec<f64>>,
}

impl Space {
    pub fn of_classes(classes: &[u32]) -> Self {
        Self { classes: items_of(classes), basis: Vec::new() }
    }

    /// Gram–Schmidt. A column that adds nothing is passed over.
    pub fn with<'a>(mut self, predictors: impl IntoIterator<Item = &'a Predictor>) -> Self {
        for predictor in predictors {
            for mut column in (0..predictor.width()).map(|place| predictor.column(place)) {
                let before = long_dot(&column, &column);
                // The second time removes what rounding left.
                (0..2).for_each(|_| self.remove_from(&mut column));
                let after = long_dot(&column, &column);
                if after > 1e-20 * before {
                    self.basis.push(column.iter().map(|value| value / after.sqrt()).collect());
                }
            }
        }
        self
    }

    pub fn rank(&self) -> usize {
        self.classes.len() + self.basis.len()
    }

    /// Leaves the residuals.
    pub fn remove_from(&self, values: &mut [f64]) {
        for items in &self.classes {
            let mean = sum_at(values, items) / items.len() as f64;
            match self.classes.len() {
                1 => values.iter_mut().for_each(|value| *value -= mean),
                _ => items.iter().for_each(|&item| values[item] -= mean),
            }
        }
        for column in &self.basis {
            let along = long_dot(column, values);
            values.iter_mut().zip(column).for_each(|(value, part)| *value -= along * part);
        }
    }

    /// (I − H) M (I − H), for a symmetric M given row by row.
    pub fn remove_from_square(&self, square: &mut [f64]) {
        let side = square.len().isqrt();
        square.chunks_mut(side).for_each(|row| self.remove_from(row));
        (0..side).for_each(|row| (0..row).for_each(|at| square.swap(row * side + at, at * side + row)));
        square.chunks_mut(side).for_each(|row| self.remove_from(row));
    }

    /// The sum of squares of the fitted values.
    pub fn fitted_squares(&self, values: &[f64]) -> f64 {
        let of_class = |items: &Vec<usize>| sum_at(values, items).powi(2) / items.len() as f64;
        let of_columns = self.basis.iter().map(|column| long_dot(column, values).powi(2));
        self.classes.iter().map(of_class).chain(of_columns).sum()
    }

    /// The diagonal of H: how much each item decides its own fitted value.
    pub fn leverages(&self) -> Vec<f64> {
        let mut found = vec![0.0; self.classes.iter().map(Vec::len).sum()];
        for items in &self.classes {
            let along = |item: usize| self.basis.iter().map(|column| column[item].powi(2)).sum::<f64>();
            items.iter().for_each(|&item| found[item] = 1.0 / items.len() as f64 + along(item));
        }
        found
    }
}
