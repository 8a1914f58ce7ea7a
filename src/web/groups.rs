//! Columns about the graphs, and the tests of groups.

use super::dataset::{Comparison, Dataset};
use super::graph::Graph;
use super::{Outcome, PROGRESS, csv_blob, reported};
use crate::Remark;
use crate::analysis::DEFAULT_SEED as SEED;
use crate::analysis::groups::edges::{self, EdgeSet};
use crate::analysis::groups::ranks::Difference;
use crate::analysis::groups::{Design, Setting};
use crate::dataset::columns::{free_name, measured};
use crate::dataset::join::Metadata;
use crate::dataset::variable::{TakenAs, Variable};
use crate::read::NodeTable;
use crate::words::Wording;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A graph that has no row has no cell.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GivenColumn {
    name: String,
    cells: Vec<Option<String>>,
    #[tsify(optional)]
    taken_as: Option<TakenAs>,
}

#[derive(Deserialize, Tsify)]
pub struct GivenColumns(pub Vec<GivenColumn>);

impl GivenColumn {
    pub fn variable(&self) -> Variable {
        Variable::new(&self.name, &self.cells, self.taken_as)
    }
}

/// How the core takes a column. Each list but `groups` has an entry for each graph.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Taken {
    is_number: bool,
    /// In one spelling, and empty where a row has no value.
    cells: Vec<Option<String>>,
    times: Vec<Option<f64>>,
    groups: Vec<String>,
    group_of: Vec<Option<usize>>,
    doubt: Option<String>,
    remarks: Vec<Remark>,
}

impl From<Variable> for Taken {
    fn from(column: Variable) -> Self {
        let mut cells =
            Vec::from_iter((0..column.values.len()).map(|graph| column.values.text(graph).map(String::from)));
        column.blanks.iter().for_each(|&graph| cells[graph] = Some(String::new()));
        let ((groups, group_of), times) = (column.groups(), column.times());
        let doubt = column.doubt.map(|doubt| doubt.to_string());
        Self { is_number: column.is_number, cells, times, groups, group_of, doubt, remarks: column.remarks }
    }
}

#[wasm_bindgen]
pub struct EdgeDifferences(edges::EdgeDifferences);

#[wasm_bindgen]
impl EdgeDifferences {
    #[wasm_bindgen(constructor)]
    pub fn new(graphs: &Dataset, design: Ts<Design>, threshold: Option<f64>) -> Outcome<Self> {
        Ok(Self(graphs.0.edge_differences(&design.to_rust()?, threshold, SEED, PROGRESS)?))
    }

    /// Adds the columns of a table of nodes, if it is about these.
    pub fn join(&mut self, table: &Graph, name: &str) {
        let nodes = &mut self.0.nodes;
        let found = NodeTable::of_graph(&table.0).attributes_for(&nodes.all, &nodes.all);
        found.into_iter().for_each(|joined| nodes.attributes.add(name, joined));
    }
}

/// What the page shows of [`EdgeDifferences`]. Nodes and attributes go by their places.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct EdgeSummary {
    setting: Setting,
    sentences: [String; 3],
    labels: Vec<String>,
    /// Each one's name, its number of different values, and each node's value.
    attributes: Vec<(String, usize, Vec<Option<String>>)>,
    nodes: Vec<Difference>,
    /// The first of `pairs`, each with its ends and the number of its set.
    edges: Vec<(Difference, [u32; 2], Option<usize>)>,
    pairs: usize,
    is_directed: bool,
    threshold: f64,
    sets: Vec<EdgeSet>,
    remarks: Vec<Remark>,
}

fn said(sentence: String) -> Option<Wording> {
    Some(Wording { headline: sentence, detail: String::new() })
}

export! {
    fn metadata_of as metadataOf [table: &Graph]() -> "Metadata" {
        Metadata::of(&table.0)
    }

    fn join_metadata as joinMetadata [names: Vec<String>](table: Metadata) -> "Join" {
        table.join(&names)?
    }

    fn is_about_graphs as isAboutGraphs [table: &Graph, names: Vec<String>]() -> "boolean" {
        Metadata::of(&table.0).is_about(&names)
    }

    fn overwritten as overwritten [column: &str]() -> "Remark" {
        Remark::overwritten(column)
    }

    fn free_column_name as freeColumnName [name: &str]() -> "string" {
        free_name(name)
    }

    fn take_column as takeColumn [](column: GivenColumn) -> "Taken" {
        Taken::from(column.variable())
    }

    /// `sizes` has each graph's nodes and edges. With no nodes, they are not known.
    fn take_measured as takeMeasured [name: &str, sizes: &[u32]]() -> "Taken" {
        Taken::from(measured(name, sizes.as_chunks().0.iter().map(|&size| Some(size).filter(|size| size[0] > 0))))
    }

    fn columns_csv as columnsCsv [graphs: &Dataset]() -> "Blob" {
        csv_blob(graphs.0.column_table())?
    }

    fn order_by_column as orderByColumn [graphs: &Dataset, column: &str]() -> "[number[], Remark[]]" {
        graphs.0.in_order_of(column)?
    }

    fn test_groups as testGroups [graphs: &Comparison](design: Design) -> "Worded<GroupTest, 'main' | 'spread'>" {
        let test = graphs.0.test_groups(&design, SEED, PROGRESS)?;
        reported(&test, Some(test.wording()), vec![("main", test.table()), ("spread", test.spread_table())])?
    }

    fn contrasts as contrasts [graphs: &Comparison](design: Design) -> "Worded<Contrasts>" {
        let found = graphs.0.contrasts(&design, SEED, PROGRESS)?;
        reported(&found, said(found.sentence()), vec![("main", found.table())])?
    }

    fn feature_differences as featureDifferences [graphs: &Dataset](design: Design) -> "Worded<FeatureDifferences>" {
        let found = graphs.0.feature_differences(&design)?;
        reported(&found, said(found.sentence()), vec![("main", found.table())])?
    }

    fn edge_summary as edgeSummary [found: &EdgeDifferences, most_edges: usize]() -> "EdgeSummary" {
        let (found, sets, nodes) = (&found.0, found.0.set_numbers(), 0..found.0.nodes.len());
        let attribute = |column: &crate::graph::Column| {
            (column.name().into(), column.levels().len(), nodes.clone().map(|node| column.text(node).map(String::from)).collect())
        };
        EdgeSummary {
            setting: found.setting.clone(),
            sentences: found.sentences(),
            labels: nodes.clone().map(|node| found.nodes.label(node)).collect(),
            attributes: found.nodes.attributes.columns.iter().map(attribute).collect(),
            nodes: found.of_nodes.clone(),
            edges: found.of_pairs.iter().take(most_edges).map(|&one| (one, found.pairs[one.index], sets[one.index])).collect(),
            pairs: found.pairs.len(),
            is_directed: found.is_directed,
            threshold: found.threshold,
            sets: found.sets.clone(),
            remarks: found.remarks.clone(),
        }
    }

    fn node_differences_csv as nodeDifferencesCsv [found: &EdgeDifferences]() -> "Blob" {
        csv_blob(found.0.node_table())?
    }

    fn edge_differences_csv as edgeDifferencesCsv [found: &EdgeDifferences]() -> "Blob" {
        csv_blob(found.0.edge_table())?
    }

    fn edge_sets_csv as edgeSetsCsv [found: &EdgeDifferences]() -> "Blob" {
        csv_blob(found.0.set_table())?
    }

    fn difference_matrix as differenceMatrix [found: &EdgeDifferences, attribute: Option<String>]() -> "DifferenceMatrix" {
        found.0.matrix(attribute.as_deref())
    }
}
