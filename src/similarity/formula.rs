//! A formula that the page can show twice: in words, and with one pair's numbers in it.

use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Formula {
    Quantity {
        name: String,
        value: f64,
    },
    Number {
        value: f64,
    },
    /// The terms with the sign between each two.
    Joined {
        sign: char,
        terms: Vec<Formula>,
    },
    Fraction {
        over: Box<Formula>,
        under: Box<Formula>,
    },
    Root {
        of: Box<Formula>,
    },
}

impl Formula {
    pub fn quantity(name: &str, value: f64) -> Self {
        Self::Quantity { name: name.into(), value }
    }

    pub fn join<const N: usize>(sign: char, terms: [Self; N]) -> Self {
        Self::Joined { sign, terms: terms.into() }
    }

    pub fn over(self, under: Self) -> Self {
        Self::Fraction { over: self.into(), under: under.into() }
    }

    pub fn root(self) -> Self {
        Self::Root { of: self.into() }
    }
}
