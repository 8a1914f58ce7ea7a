//! Whether graphs differ by a column, and where. Together the sentences are a paper's results paragraph.

use super::{Wording, counted, figure, list, p_phrase, percent, short, shortlist, too_few};
use crate::analysis::groups::Setting;
use crate::analysis::groups::contrasts::{Contrast, Contrasts};
use crate::analysis::groups::edges::EdgeDifferences;
use crate::analysis::groups::features::FeatureDifferences;
use crate::analysis::groups::permanova::{GroupTest, GroupVerdict, Permanova, Spread};
use crate::analysis::groups::ranks::Difference;
use crate::dataset::columns::SIZE;
use crate::stats::SIGNIFICANT;

pub(super) fn subject(column: Option<&str>) -> String {
    column.map_or("group".into(), |column| format!("“{}”", short(column)))
}

pub(super) fn quoted(columns: &[String]) -> String {
    list(&Vec::from_iter(
        columns.iter().map(|name| if name == SIZE { SIZE.into() } else { subject(Some(name)) }),
    ))
}

impl Setting {
    fn subject(&self) -> String {
        subject(self.column.as_deref())
    }

    fn after(&self) -> String {
        if self.design.adjust.is_empty() {
            String::new()
        } else {
            format!(" after {}", quoted(&self.design.adjust))
        }
    }

    /// As in "no edge differs by sex".
    fn verb(&self, count: usize) -> String {
        let verbs =
            if self.groups.is_empty() { ["varies with", "vary with"] } else { ["differs by", "differ by"] };
        format!("{} {}{}", verbs[usize::from(count > 1)], self.subject(), self.after())
    }

    pub(crate) fn direction(&self, one: &Difference) -> Option<String> {
        let highest = one.highest? as usize;
        Some(
            self.groups
                .get(highest)
                .map_or_else(|| ["falls", "rises"][highest].into(), |group| format!("highest in {group}")),
        )
    }

    /// How many of some things differ, or why that cannot be said.
    fn tally(&self, all: &[Difference], thing: &str) -> (usize, String) {
        let count = all.iter().filter(|one| self.verdict(one.q) == GroupVerdict::Differ).count();
        let (things, size) =
            (counted(all.len(), thing), if self.design.has_size() { "" } else { ", before size" });
        let sentence = match self.verdict(1.0) {
            GroupVerdict::Circular => {
                format!("The groups are clusters of these very graphs, so no {thing} can be tested")
            }
            GroupVerdict::TooFewToTell => format!("For each {thing}, {}", too_few(self.least_p)),
            _ if count == 0 => format!(
                "No {thing} {} (none of {} has q < {SIGNIFICANT}{size})",
                self.verb(1),
                figure(all.len() as f64)
            ),
            _ if count == all.len() && count > 1 => {
                format!("All {things} {} (q < {SIGNIFICANT}{size})", self.verb(count))
            }
            _ => format!(
                "{} of the {things} {} (q < {SIGNIFICANT}{size})",
                figure(count as f64),
                self.verb(count)
            ),
        };
        (count, sentence)
    }
}

impl Permanova {
    fn share(&self) -> String {
        percent(self.r_squared.clamp(0.0, 1.0))
    }

    fn figures(&self) -> String {
        let ([term, rest], f) = (self.freedom, self.pseudo_f.map_or_else(|| "∞".into(), figure));
        format!("R² = {:.3}, pseudo-F({term}, {rest}) = {f}, {}", self.r_squared, p_phrase(self.p))
    }

    /// The verdict, and the sentence for a paper.
    pub fn wording(&self) -> Wording {
        let Self { setting, permutations, distances, .. } = self;
        let (subject, p) = (setting.subject(), p_phrase(self.p));
        let share = format!("{} of the variance{}", self.share(), setting.after());
        let (claim, explains) = match (&setting.column, setting.groups.is_empty()) {
            (None, _) => ("The groups differ".into(), "they explain"),
            (_, false) => (format!("The graphs differ by {subject}"), "it explains"),
            (_, true) => (format!("The graphs vary with {subject}"), "it explains"),
        };
        let (between, their, alone) = match setting.column {
            None => ("between the groups".into(), "their", "The groups explain".into()),
            _ => (format!("by {subject}"), "its", format!("{subject} explains")),
        };
        let headline = match self.verdict {
            GroupVerdict::Differ => format!("{claim}: {explains} {share} ({p})."),
            GroupVerdict::NoDifferenceShown => {
                format!("No difference {between} is shown: chance could explain {their} {share} ({p}).")
            }
            GroupVerdict::Circular => {
                format!("{alone} {share}, but they are clusters of these very graphs, so that is no finding.")
            }
            GroupVerdict::TooFewToTell => format!("{alone} {share}, but {}.", too_few(setting.least_p)),
        };
        let count = counted(setting.graphs, "graph");
        let graphs = self
            .coverage
            .subset_of
            .map_or(count, |all| format!("an evenly spread {} of {all} graphs", setting.graphs));
        let groups =
            Some(setting.groups.len()).filter(|&count| count > 0).map(|count| format!(" in {count} groups"));
        let units = setting
            .design
            .unit
            .as_ref()
            .map(|unit| format!(", taken as {} centroids by “{unit}”", setting.items));
        let within = setting.design.within.as_ref().map(|within| format!(" within “{within}”"));
        let [groups, units, within] = [groups, units, within].map(Option::unwrap_or_default);
        let detail = format!(
            "Among {graphs}{groups}{units}, {subject} explains {share} (PERMANOVA on the {distances} distance, {}, {permutations} \
             permutations{within}).",
            self.figures()
        );
        Wording { headline, detail }
    }
}

impl GroupTest {
    /// The verdict before and after size, and the sentences for a paper.
    pub fn wording(&self) -> Wording {
        use GroupVerdict::{Differ, NoDifferenceShown};
        let (before, Wording { mut headline, mut detail }) = (&self.before_size, self.before_size.wording());
        let size =
            self.size_share.map(|share| format!(" Size alone explains {}", percent(share.clamp(0.0, 1.0))));
        if let (Some(after), Some(size)) = (&self.after_size, &size) {
            let (share, p) = (after.share(), p_phrase(after.p));
            let too = if before.setting.design.adjust.is_empty() { "" } else { " as well" };
            headline.pop();
            headline += &match (before.verdict, after.verdict) {
                (Differ, Differ) | (NoDifferenceShown, NoDifferenceShown) => {
                    format!(", and {share} after size{too} ({p}).")
                }
                (Differ, _) => {
                    format!(". But after size{too} only {share} is left, which chance could explain ({p}).")
                }
                (_, Differ) => format!(". After size{too}, though, there is one, of {share} ({p})."),
                _ => ".".into(),
            };
            detail += &format!(
                "{size}, and after size{too} {} adds {share} ({}).",
                before.setting.subject(),
                after.figures()
            );
        } else if self.size_share == Some(0.0) {
            detail += " All of these graphs have the same size.";
        } else if let Some(size) = size {
            detail += &format!("{size}, and nothing can be tested after it.");
            headline +=
                if before.verdict == Differ { " That cannot be told from a difference in size." } else { "" };
        }
        if let Some(spread) = &self.spread {
            detail += &spread.sentence();
            headline += if spread.verdict == Differ { " The groups are also unequal in spread." } else { "" };
        }
        Wording { headline, detail }
    }
}

impl Spread {
    fn sentence(&self) -> String {
        let by_spread = |a: &&(String, usize, f64), b: &&(String, usize, f64)| a.2.total_cmp(&b.2);
        let [most, least] = [self.groups.iter().max_by(by_spread), self.groups.iter().min_by(by_spread)]
            .map(|group| group.map_or(String::new(), |group| short(&group.0)));
        let p = p_phrase(self.p);
        match self.verdict {
            GroupVerdict::Differ => {
                format!(
                    " The spread is widest in {most} and narrowest in {least} ({p}), which by itself can lower PERMANOVA’s p."
                )
            }
            GroupVerdict::NoDifferenceShown => format!(" No difference in spread is shown ({p})."),
            _ => String::new(),
        }
    }
}

impl Contrasts {
    /// Which groups differ from which.
    pub fn sentence(&self) -> String {
        let having = |verdict: GroupVerdict| {
            let name = |Contrast { groups: [a, b], .. }: &Contrast| format!("{} from {}", short(a), short(b));
            Vec::from_iter(self.pairs.iter().filter(|pair| pair.verdict == verdict).map(name))
        };
        let (apart, all) = (having(GroupVerdict::Differ), self.pairs.len());
        let mut sentence = match apart.len() {
            0 => "After Holm’s correction, no two groups are shown to differ.".into(),
            count if count == all => {
                format!("After Holm’s correction, each group differs from each other (p < {SIGNIFICANT}).")
            }
            count => format!(
                "After Holm’s correction, {count} of the {all} pairs of groups can be told apart: {}.",
                shortlist(&apart, 4)
            ),
        };
        if let small @ 1.. = having(GroupVerdict::TooFewToTell).len() {
            sentence += &format!(
                " In {} the groups are too small ever to show a difference.",
                counted(small, "pair")
            );
        }
        sentence
    }
}

impl FeatureDifferences {
    /// How many differ, and which most.
    pub fn sentence(&self) -> String {
        let (count, tally) = self.setting.tally(&self.features, "signature number");
        let cited = |one: &Difference| {
            format!(
                "{} (effect {:.2}, {})",
                self.labels[one.index],
                one.effect,
                self.setting.direction(one).unwrap_or_default()
            )
        };
        with_largest(tally, &self.features, count, 3, &cited)
    }
}

fn with_largest(
    tally: String,
    all: &[Difference],
    count: usize,
    most: usize,
    name: &dyn Fn(&Difference) -> String,
) -> String {
    let largest =
        Vec::from_iter(all.iter().filter(|one| one.q < SIGNIFICANT).take(most.min(count)).map(name));
    match count {
        0 => format!("{tally}."),
        _ if count <= most => format!("{tally}: {}.", list(&largest)),
        _ => format!("{tally}, most of all {}.", list(&largest)),
    }
}

impl EdgeDifferences {
    /// On the nodes, the edges and the sets.
    pub fn sentences(&self) -> [String; 3] {
        let (count, tally) = self.setting.tally(&self.of_nodes, "node");
        let nodes = with_largest(tally, &self.of_nodes, count, 2, &|one| short(&self.nodes.label(one.index)));
        let edges = format!(
            "{}.",
            self.setting.tally(&self.of_pairs, if self.is_directed { "directed edge" } else { "edge" }).1
        );
        let supported =
            self.sets.iter().filter(|set| self.setting.verdict(set.p) == GroupVerdict::Differ).count();
        let among = format!("Taking together the edges with p < {}", self.threshold);
        let sets = match self.sets.first() {
            None => {
                format!("No edge has p < {}, so there is no connected set of them to test.", self.threshold)
            }
            Some(first) => {
                let size = format!(
                    "{} on {} ({})",
                    counted(first.edges, "edge"),
                    counted(first.nodes, "node"),
                    p_phrase(first.p)
                );
                match supported {
                    0 => format!(
                        "{among}, no connected set is stronger than chance; the strongest has {size}."
                    ),
                    1 => format!("{among}, one connected set is stronger than chance, with {size}."),
                    _ => format!(
                        "{among}, {supported} connected sets are stronger than chance; the strongest has {size}."
                    ),
                }
            }
        };
        [nodes, edges, sets]
    }
}
