//! One text while it is read: the options that apply, and the graphs and notices so far.

use super::{Level, MAX_GRAPHS, Notice, ReadAs, ReadOptions, Report};
use crate::graph::{Directedness, Graph, MAX_NODES};
use crate::{Error, Result};

/// A collection can repeat one doubt for each of its graphs.
const MAX_NOTICES: usize = 20;

/// One of the graphs of a text.
pub struct Part {
    pub name: Option<String>,
    pub group: Option<String>,
    pub graph: Graph,
}

pub struct Reading<'a> {
    pub path: &'a str,
    pub options: &'a ReadOptions,
    /// In a folder or an archive, what is no graph is passed over and not an error.
    pub beside_others: bool,
    /// What the file is, if it is no graph.
    pub foreign: Option<&'static str>,
    pub report: Report,
    pub parts: Vec<Part>,
    nodes: usize,
}

impl<'a> Reading<'a> {
    pub fn new(path: &'a str, options: &'a ReadOptions, beside_others: bool) -> Self {
        let report = Report { encoding: "UTF-8".into(), ..Report::default() };
        Self { path, options, beside_others, foreign: None, report, parts: Vec::new(), nodes: 0 }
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

    pub fn not_a_graph(&mut self, kind: &'static str) -> Error {
        self.foreign = Some(kind);
        Error::new(format!("the file is {kind}"))
    }

    pub fn add(&mut self, name: Option<String>, group: Option<String>, graph: Graph) -> Result<()> {
        self.nodes += graph.node_count();
        if self.parts.len() == MAX_GRAPHS {
            return Err(Error::new(format!(
                "the file holds more than {MAX_GRAPHS} graphs, which is the limit"
            )));
        }
        if self.nodes > MAX_NODES {
            let limit = MAX_NODES / 1_000_000;
            return Err(Error::new(format!(
                "the file's graphs have more than {limit} million nodes in all, which is the limit"
            )));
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
