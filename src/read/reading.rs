//! One text while it is read: the options that apply, and the graphs and notices so far.

use super::paths::{Role, role};
use super::table::NodeTable;
use super::{Holds, Level, MAX_GRAPHS, Notice, ReadAs, ReadOptions, Report};
use crate::graph::{ColumnsBuilder, Directedness, Graph, MAX_NODES};
use crate::method::DistanceTable;
use crate::words::counted;
use crate::{Error, Result};

/// A collection can repeat one doubt for each of its graphs.
const MAX_NOTICES: usize = 20;

/// One of the graphs of a text.
pub struct Part {
    pub name: Option<String>,
    pub group: Option<String>,
    pub graph: Graph,
}

pub const NODE_DATA: &str = "data about nodes, not a list of edges";

/// What lies beside a file. Among others, one that is no graph is passed over and not an error.
#[derive(Clone, Copy, PartialEq)]
pub enum Company {
    Alone,
    BesideOthers,
    /// One of a few others is named as the edges.
    BesideEdges,
}

pub struct Reading<'a> {
    pub path: &'a str,
    pub options: &'a ReadOptions,
    pub company: Company,
    /// The tables of nodes beside it, and whether it is the only other file with them.
    pub node_tables: &'a [NodeTable],
    pub is_only_other: bool,
    /// It is read only to see whether it is such a table, which then is in `node_table`.
    pub wants_only_nodes: bool,
    pub node_table: Option<NodeTable>,
    /// It is read only to see whether an offer works.
    pub is_trial: bool,
    /// The text to try offers on: all of it, or a table's first rows.
    pub head: Option<Vec<u8>>,
    /// What the file is, if it is no graph.
    pub foreign: Option<&'static str>,
    pub report: Report,
    pub parts: Vec<Part>,
    pub nodes: usize,
}

impl<'a> Reading<'a> {
    pub fn new(path: &'a str, options: &'a ReadOptions, company: Company) -> Self {
        Self {
            path,
            options,
            company,
            node_tables: &[],
            is_only_other: false,
            wants_only_nodes: false,
            node_table: None,
            is_trial: false,
            head: None,
            foreign: None,
            report: Report { encoding: "UTF-8".into(), ..Report::default() },
            parts: Vec::new(),
            nodes: 0,
        }
    }

    /// Whether it lies beside others under a name like `coords` or `features`.
    pub fn names_node_data(&self) -> bool {
        self.company != Company::Alone && matches!(role(self.path), Some(Role::Nodes | Role::NodeData))
    }

    pub fn note(&mut self, message: String) -> &mut Notice {
        self.notice(Level::Note, message)
    }

    pub fn warn(&mut self, message: String) -> &mut Notice {
        self.notice(Level::Warning, message)
    }

    fn notice(&mut self, level: Level, message: String) -> &mut Notice {
        let notices = &mut self.report.notices;
        notices.retain(|notice| notice.message != message);
        if notices.len() == MAX_NOTICES {
            notices.remove(
                notices.iter().rposition(|notice| notice.level == Level::Note).unwrap_or(MAX_NOTICES - 1),
            );
        }
        notices.push_mut(Notice { level, message, alternative: None })
    }

    pub fn warn_of_cut_attributes(&mut self, attributes: &ColumnsBuilder, nodes: usize) {
        if let Some(kept) = attributes.cut_to(nodes) {
            self.warn(format!(
                "only the first {} were kept, which is the limit",
                counted(kept, "node attribute")
            ));
        }
    }

    pub fn not_a_graph(&mut self, kind: &'static str) -> Error {
        self.foreign = Some(kind);
        Error::in_file(format!("the file is {kind}"))
    }

    pub fn add(&mut self, name: Option<String>, group: Option<String>, graph: Graph) -> Result<()> {
        self.nodes += graph.node_count();
        if self.parts.len() == MAX_GRAPHS {
            return Err(Error::in_file(format!(
                "the file holds more than {MAX_GRAPHS} graphs, which is the limit"
            )));
        }
        if self.nodes > MAX_NODES {
            let limit = MAX_NODES / 1_000_000;
            return Err(Error::in_file(format!(
                "the file's graphs have more than {limit} million nodes in all, which is the limit"
            )));
        }
        if self.options.holds == Some(Holds::Distances) {
            DistanceTable::of_matrix("", &graph)?;
        } else if self.report.weight.as_deref() == Some("cells")
            && self.parts.is_empty()
            && DistanceTable::could_be(&graph)
        {
            self.report.could_hold = Some(Holds::Distances);
        }
        let graph = match self.options.direction {
            Some(ReadAs::Directed) => graph.with_directedness(Directedness::Directed),
            Some(ReadAs::Undirected) => graph.with_directedness(Directedness::Undirected),
            None => graph,
        };
        self.parts.push(Part { name, group, graph });
        Ok(())
    }
}
