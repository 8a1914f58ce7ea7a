//! A number that a model or a method takes. The page's fields and the command's options follow from it.

use crate::{ErrorKind, Result};

#[derive(Debug, Clone, Copy, serde::Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Parameter {
    /// In camel case.
    pub key: &'static str,
    pub label: &'static str,
    pub default: f64,
    pub min: f64,
    pub max: f64,
    pub step: f64,
}

impl Parameter {
    pub fn check(&self, value: f64) -> Result<()> {
        let Self { key, min, max, .. } = *self;
        if (min..=max).contains(&value) {
            Ok(())
        } else {
            Err(ErrorKind::OutOfRange { key, min, max, value }.into())
        }
    }
}
