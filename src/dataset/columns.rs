//! A dataset's columns, and the one that gives its groups.

use super::variable::{TakenAs, Variable};
use super::{Dataset, GROUP, Member};
use crate::graph::{Column, MAX_COLUMNS};
use crate::{Cell, ErrorKind, Remark, Result, Table};

/// The columns that every graph has.
pub const MEASURED: [&str; 3] = ["nodes", "edges", "density"];
/// As a covariate it is ln nodes and ln edges, and elsewhere the edges.
pub const SIZE: &str = "size";

/// A table's column of such a name would hide a measured one.
pub fn free_name(name: &str) -> String {
    let is_taken = MEASURED.iter().chain([&SIZE]).any(|taken| taken.eq_ignore_ascii_case(name));
    if is_taken { format!("{name} (table)") } else { name.into() }
}

/// One of [`MEASURED`], from each graph's nodes and edges.
pub fn measured(name: &str, sizes: impl Iterator<Item = Option<[u32; 2]>>) -> Variable {
    let value = |size: [u32; 2]| {
        let [nodes, edges] = size.map(f64::from);
        let density =
            format!("{:.3e}", 2.0 * edges / (nodes * (nodes - 1.0)).max(1.0)).parse().unwrap_or(0.0);
        [nodes, edges, density][MEASURED.iter().position(|&other| other == name).unwrap_or(1)].to_string()
    };
    Variable::new(name, &Vec::from_iter(sizes.map(|size| size.map(value))), Some(TakenAs::Numbers))
}

impl Dataset {
    /// Gives each graph a fact, in place of any column of that name. Unless `taken_as` says otherwise, the values decide
    /// whether they are categories, numbers or dates.
    pub fn set_column(
        &mut self,
        name: &str,
        values: &[impl AsRef<str>],
        taken_as: Option<TakenAs>,
    ) -> Result<()> {
        self.check_length(values.len())?;
        let cells: Vec<_> = values.iter().map(|value| Some(value.as_ref().into())).collect();
        self.add_variable(Variable::new(&free_name(name), &cells, taken_as));
        Ok(())
    }

    /// Makes columns of what tables and signature files said about their graphs.
    pub(crate) fn take_facts(&mut self, taken_as: &dyn Fn(&str) -> Option<TakenAs>) {
        let mut names: Vec<String> = Vec::new();
        for (name, _) in self.members.iter().flat_map(|member| &member.facts) {
            names.extend(
                Some(name).filter(|name| names.len() < MAX_COLUMNS && !names.contains(name)).cloned(),
            );
        }
        for name in names {
            let cell = |member: &Member| Some(member.facts.iter().find(|fact| fact.0 == name)?.1.clone());
            self.add_variable(Variable::new(
                &name,
                &Vec::from_iter(self.members.iter().map(cell)),
                taken_as(&name),
            ));
        }
    }

    pub(crate) fn add_variable(&mut self, variable: Variable) {
        self.columns.retain(|other| other.name() != variable.name());
        self.columns.push(variable);
    }

    pub(crate) fn columns(&self) -> &[Variable] {
        &self.columns
    }

    /// The column of this name, in any letter case.
    pub(crate) fn variable(&self, name: &str) -> Result<Variable> {
        let lower = name.trim().to_lowercase();
        let exact = self.columns.iter().find(|column| column.name() == name);
        if let Some(found) =
            exact.or_else(|| self.columns.iter().find(|column| column.name().to_lowercase() == lower))
        {
            return found.doubt.clone().map_or_else(|| Ok(found.clone()), |doubt| Err(doubt.into()));
        }
        if lower == SIZE || MEASURED.contains(&&*lower) {
            return Ok(measured(&lower, (0..self.len()).map(|graph| self.size(graph))));
        }
        let known = self.columns.iter().map(Variable::name).chain(MEASURED).map(String::from).collect();
        self.groups
            .clone()
            .filter(|_| lower == GROUP)
            .map(Variable::of_groups)
            .ok_or_else(|| ErrorKind::UnknownColumn { name: name.into(), known }.into())
    }

    /// Nodes and edges.
    pub(crate) fn size(&self, graph: usize) -> Option<[u32; 2]> {
        self.summary(graph).map(|summary| [summary.nodes, summary.edges])
    }

    /// ln nodes and ln edges.
    pub(crate) fn ln_size(&self, graph: usize) -> Option<[f64; 2]> {
        Some(self.size(graph)?.map(|count| libm::log(count.max(1).into())))
    }

    /// Takes the groups from a column, or from `nodes`, `edges` or `density` once the graphs are described.
    ///
    /// A test takes a number as it is. For all else, one with more than eight values is cut into quarters.
    pub fn group_by(&mut self, column: &str) -> Result<Vec<Remark>> {
        let term = self.variable(column)?;
        let (names, groups) = term.groups();
        self.groups =
            Some(Column::of_texts(term.name(), groups.into_iter().map(|group| Some(&*names[group?]))));
        Ok(self.term.insert(term).remarks.clone())
    }

    /// What a test is about: the column that gives the groups, or else the groups themselves.
    pub(crate) fn term(&self) -> Option<Variable> {
        self.term.clone().or_else(|| self.groups.clone().map(Variable::of_groups))
    }

    pub(crate) fn grouped_by(&self) -> Option<&str> {
        self.term.as_ref().map(Variable::name)
    }

    pub(crate) fn keep_columns(&mut self, names: &[String]) -> Result<()> {
        self.columns = names.iter().map(|name| self.variable(name)).collect::<Result<_>>()?;
        Ok(())
    }

    /// These graphs alone, in this order.
    pub(crate) fn of_graphs(&self, graphs: &[usize]) -> Self {
        Self {
            members: graphs.iter().map(|&graph| self.members[graph].clone()).collect(),
            columns: self.columns.iter().map(|column| column.of_graphs(graphs)).collect(),
            groups: self.groups.as_ref().map(|groups| groups.of_rows(graphs.iter().copied().map(Some))),
            term: self.term.as_ref().map(|term| term.of_graphs(graphs)),
        }
    }

    /// A row for each graph, with its group and its columns.
    pub fn column_table(&self) -> Table<'_> {
        let is_hidden = self.term.is_some() || self.columns.iter().any(|column| column.name() == GROUP);
        let groups = self.groups.iter().filter(|groups| !is_hidden && !groups.levels().is_empty());
        let columns: Vec<&Column> = groups.chain(self.columns.iter().map(|column| &column.values)).collect();
        let header = Vec::from_iter(["graph"].into_iter().chain(columns.iter().map(|column| column.name())));
        let row = move |graph: usize| {
            let mut row = vec![Cell::from(self.name(graph))];
            row.extend(columns.iter().map(|column| column.cell(graph)));
            row
        };
        Table::new(header, (0..self.len()).map(row))
    }
}
