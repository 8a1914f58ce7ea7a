//! What a test allows for, and the checks that its columns can bear it.

use crate::analysis::structure::are_clusters;
use crate::dataset::Dataset;
use crate::dataset::columns::SIZE;
use crate::dataset::variable::Variable;
use crate::method::DescriptorKind;
use crate::{ErrorKind, Remark, Result};
use serde::{Deserialize, Serialize};

/// What a test of a dataset's groups allows for. Each name is that of a column.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "The study's design", about = None, long_about = None))]
#[serde(default, rename_all = "camelCase")]
pub struct Design {
    /// Covariates, which are fitted first; size is ln nodes and ln edges
    #[cfg_attr(feature = "cli", arg(long, value_name = "size,COLUMN...", value_delimiter = ','))]
    pub adjust: Vec<String>,
    /// Shuffle only among graphs that agree in this column, as in a paired design
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    pub within: Option<String>,
    /// Graphs that agree in this column are not independent, and count once in each group
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    pub unit: Option<String>,
    /// Leave out the graphs that have an empty cell in one of these columns, which is otherwise an error
    #[cfg_attr(feature = "cli", arg(long))]
    pub skip_empty: bool,
}

fn is_size(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case(SIZE)
}

impl Design {
    /// The same with or without size among the covariates.
    pub(crate) fn sized(&self, wanted: bool) -> Self {
        let others = self.adjust.iter().filter(|name| !is_size(name)).cloned();
        Self { adjust: wanted.then(|| SIZE.into()).into_iter().chain(others).collect(), ..self.clone() }
    }

    pub(crate) fn has_size(&self) -> bool {
        self.adjust.iter().any(|name| is_size(name))
    }
}

/// What was tested, as a result says it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Setting {
    /// Absent where the groups are not from a column.
    pub column: Option<String>,
    /// Or none, where the column is a number.
    pub groups: Vec<String>,
    pub design: Design,
    /// How many graphs were used.
    pub graphs: usize,
    /// The same, or with a unit the number of its centroids.
    pub items: usize,
    /// The p of groups that are wholly apart, over all permutations.
    pub least_p: f64,
    /// The groups have the names that the page gives to clusters, and those differ whatever the graphs are.
    pub is_circular: bool,
}

pub(super) struct Plan<'a> {
    pub graphs: &'a Dataset,
    pub design: Design,
    pub term: Variable,
    pub covariates: Vec<Variable>,
    pub within: Option<Variable>,
    pub unit: Option<Variable>,
    /// For each graph, whether it has all that the test needs.
    pub is_complete: Vec<bool>,
    pub is_circular: bool,
    pub remarks: Vec<Remark>,
}

impl Plan<'_> {
    /// The graphs that have this descriptor too, and all that is to be said of the others.
    pub fn described_by(&self, kind: &DescriptorKind) -> Result<(Vec<usize>, Vec<Remark>)> {
        let members = self.graphs.members();
        let problem = |graph: usize| members[graph].descriptor(kind).err();
        let (graphs, others): (Vec<usize>, Vec<usize>) = (0..members.len())
            .filter(|&graph| self.is_complete[graph])
            .partition(|&graph| problem(graph).is_none());
        if let Some(error) = others.first().filter(|_| graphs.is_empty()).and_then(|&graph| problem(graph)) {
            return Err(error);
        }
        let left_out =
            Remark::left_out("the test", others.iter().map(|&graph| (&*members[graph].name, problem(graph))));
        Ok((graphs, [self.remarks.clone(), left_out].concat()))
    }
}

impl Dataset {
    pub(super) fn plan(&self, design: &Design) -> Result<Plan<'_>> {
        let term = self.term().ok_or(ErrorKind::NeedsTwoGroups)?;
        let named = |name: &String| self.variable(name);
        let covariates = design.sized(false).adjust.iter().map(named).collect::<Result<Vec<_>>>()?;
        let (within, unit) =
            (design.within.as_ref().map(named).transpose()?, design.unit.as_ref().map(named).transpose()?);
        let columns = || [&term].into_iter().chain(&covariates).chain(&within).chain(&unit);
        let names = |graphs: &mut dyn Iterator<Item = usize>| {
            Vec::from_iter(graphs.map(|graph| self.members()[graph].name.clone()))
        };

        let (mut is_complete, mut remarks) = (vec![true; self.len()], Vec::new());
        for column in columns() {
            let blanks = names(&mut column.blanks.iter().copied().filter(|&graph| is_complete[graph]));
            if !blanks.is_empty() && !design.skip_empty {
                return Err(ErrorKind::EmptyCells { column: column.name().into(), graphs: blanks }.into());
            }
            let lacking: Vec<usize> = (0..self.len())
                .filter(|&graph| is_complete[graph] && column.values.code(graph).is_none())
                .collect();
            lacking.iter().for_each(|&graph| is_complete[graph] = false);
            remarks.extend(Remark::without_a_value(column.name(), &names(&mut lacking.into_iter())));
        }
        for (place, column) in columns().enumerate() {
            let mut values = (0..self.len())
                .filter(|&graph| is_complete[graph])
                .filter_map(|graph| column.values.text(graph));
            let first = values.next();
            if values.all(|value| Some(value) == first) {
                let constant = ErrorKind::ConstantColumn {
                    column: column.name().into(),
                    value: first.map(String::from),
                };
                return Err(if place == 0 && self.grouped_by().is_none() {
                    ErrorKind::NeedsTwoGroups
                } else {
                    constant
                }
                .into());
            }
        }
        if design.has_size() && (0..self.len()).any(|graph| is_complete[graph] && self.size(graph).is_none())
        {
            return Err(ErrorKind::NoSizes.into());
        }
        let is_circular = are_clusters(&self.group_names());
        remarks.extend(is_circular.then(Remark::circular));
        remarks.extend(covariates.iter().flat_map(|column| column.remarks.clone()));
        Ok(Plan {
            graphs: self,
            design: design.clone(),
            term,
            covariates,
            within,
            unit,
            is_complete,
            is_circular,
            remarks,
        })
    }
}
