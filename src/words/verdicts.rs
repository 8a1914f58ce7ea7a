//! Each analysis's verdict as the sentence that the page leads with, and that the command notes.

use super::{Wording, counted, figure, list, percent, short, shortlist};
use crate::analysis::assess::MethodsVerdict;
use crate::analysis::fit::{DegreeEffect, Fit, FitVerdict, LEEWAY, ModelFit};
use crate::analysis::label::Labelling;
use crate::analysis::pair::{Nearness, PairVerdict};

impl Wording {
    pub(super) fn only(headline: String) -> Self {
        Self { headline, detail: String::new() }
    }
}

fn size_alone(accuracy: Option<f64>) -> String {
    accuracy.map_or(String::new(), |accuracy| format!(" Size alone gives {}.", percent(accuracy)))
}

impl Labelling {
    /// How many graphs were labelled, and how well the labeler does.
    pub fn wording(&self) -> Wording {
        let odd = match self.like_none {
            0 => String::new(),
            count => format!(
                "; {} {} unusually far from any",
                figure(count as f64),
                if count == 1 { "is" } else { "are" }
            ),
        };
        let (right, usual) = (percent(self.accuracy), percent(self.majority_baseline));
        let (other, left_out) = match &self.unit {
            Some(unit) => (format!(" of another “{unit}”"), format!("out each whole “{unit}”")),
            None => (String::new(), "one out".into()),
        };
        let rival = match self.size_accuracy {
            _ if self.accuracy <= self.majority_baseline => {
                format!(", which is no better than always naming the largest ({usual})")
            }
            Some(size) if self.accuracy <= size => {
                format!(", which is no better than by size alone ({})", percent(size))
            }
            Some(size) => format!(", against {} by size alone", percent(size)),
            None => String::new(),
        };
        let references = counted(self.references, "reference");
        Wording {
            headline: match self.labelled {
                0 => format!(
                    "The nearest graph{other} gives the right group for {right} of {}{rival}.",
                    counted(self.references, "graph")
                ),
                count => format!("{} labelled from {references}{odd}.", counted(count, "graph")),
            },
            detail: format!(
                "Leaving {left_out}, {right} of the references get their own group, against {usual} by always naming the largest.{}",
                size_alone(self.size_accuracy)
            ),
        }
    }
}

impl Nearness {
    pub fn wording(&self) -> Wording {
        let (both, distance) = (list(&self.names.each_ref().map(|name| short(name))), figure(self.distance));
        let verdict = match self.verdict {
            PairVerdict::NoScale => return Wording::only(format!("{both} are {distance} apart.")),
            PairVerdict::Same => "the same by this method",
            PairVerdict::WithinOnePercent => "closer than either is to its copy with 1% of the edges rewired",
            PairVerdict::AboutOnePercent => {
                "about as far as a graph from its copy with 1% of the edges rewired"
            }
            PairVerdict::WithinTenPercent => {
                "closer than either is to its copy with 10% of the edges rewired"
            }
            PairVerdict::AboutTenPercent => {
                "about as far as a graph from its copy with 10% of the edges rewired"
            }
            PairVerdict::PastTenPercent => {
                "farther than either is from its copy with 10% of the edges rewired"
            }
            PairVerdict::WithinFullRewiring => {
                "as far as a graph from its copy with between 10% and all of the edges rewired"
            }
            PairVerdict::AboutFullRewiring => "about as far as a graph from its fully rewired copy",
            PairVerdict::PastFullRewiring => "farther than either is from a fully rewired copy of itself",
        };
        let is_past = self.verdict == PairVerdict::PastFullRewiring;
        let why = "A rewired copy keeps its graph’s size and degrees, so a difference in size alone can put two graphs this far apart.";
        Wording {
            headline: format!("{both} are {distance} apart: {verdict}."),
            detail: if is_past { why } else { "" }.into(),
        }
    }
}

pub(super) fn fit_rule() -> String {
    format!(
        "A model fits if the graph’s median distance to its draws is at most {LEEWAY} times that of its oddest draw to the others, \
         and its degrees vary about as much as theirs."
    )
}

impl Fit {
    /// The verdict, and the rule that gave it.
    pub fn wording(&self) -> Wording {
        let name = short(&self.name);
        let nearest = || {
            let ModelFit { label, distance, limit, degree_sds, fits, .. } = &self.models[0];
            if !fits && distance <= limit {
                let [own, theirs] = degree_sds.map(figure);
                return (
                    label,
                    format!(
                        "the graph’s degrees have a standard deviation of {own}, against about {theirs} in that model"
                    ),
                );
            }
            let (distance, limit) = (figure(*distance), figure(*limit));
            (
                label,
                format!(
                    "the graph is {distance} from that model’s random graphs, where {limit} or less counts as a fit"
                ),
            )
        };
        let mut headline = match self.verdict {
            FitVerdict::NoneDrawn => return Wording::only(format!("No model can be tried on {name}.")),
            FitVerdict::SoFar => {
                let (model, evidence) = nearest();
                format!("Of the models drawn so far, {model} comes nearest to {name}: {evidence}.")
            }
            FitVerdict::NoneFits => {
                let (model, evidence) = nearest();
                let tried = if self.left_out.is_empty() { "" } else { " that were tried" };
                format!(
                    "None of the models{tried} fits {name}, as is usual for a real network. {model} comes nearest, but {evidence}."
                )
            }
            FitVerdict::NearestFits => {
                let (model, evidence) = nearest();
                format!("{model} fits {name} best: {evidence}.")
            }
            FitVerdict::AnotherFits(place) => {
                let ((model, evidence), other) = (nearest(), &self.models[place].label);
                format!(
                    "{model} comes nearest to {name}, but {evidence}. It could pass for a draw of {other}, whose draws vary more."
                )
            }
        };
        if !self.left_out.is_empty() {
            headline += &format!(" {} could not be tried.", list(&self.left_out));
        }
        Wording { headline, detail: fit_rule() }
    }
}

impl DegreeEffect {
    pub fn wording(&self) -> Wording {
        // The first feature is the degree itself.
        let [explained, not] = [true, false].map(|wanted| {
            let features = self.features.iter().skip(1).filter(|feature| feature.explained == wanted);
            list(&features.map(|feature| feature.label).collect::<Vec<_>>())
        });
        Wording {
            headline: match (explained.is_empty(), not.is_empty()) {
                (_, true) => "The degrees alone explain every other feature.".into(),
                (true, _) => "The degrees alone explain none of the other features.".into(),
                _ => format!("The degrees alone explain {explained}, but not {not}."),
            },
            detail: format!(
                "The {} rewired copies keep every node’s degree and shuffle the rest. A feature is explained if its mean and its \
                 standard deviation are each within a tenth, or three standard deviations, of the copies’.",
                self.rewirings
            ),
        }
    }
}

impl MethodsVerdict {
    pub fn wording(&self) -> Wording {
        if *self == Self::Circular {
            return Wording::only(
                "The groups are clusters of these very graphs, so they cannot show which method is best."
                    .into(),
            );
        }
        let Self::MostAccurate { methods, accuracy, baseline, by_size, among, is_clear } = self else {
            return Wording {
                headline: "Without two groups or more, nothing here shows which method is best.".into(),
                detail: "A method can be independent of size and still scatter graphs of one kind.".into(),
            };
        };
        let (best, usual, methods) = (percent(*accuracy), percent(*baseline), shortlist(methods, 3));
        if !is_clear {
            let headline = format!(
                "No method labels these graphs clearly better than always naming the largest group ({usual})."
            );
            return Wording {
                headline,
                detail: format!(
                    "The best has {best}, by {methods}, which chance could give.{}",
                    size_alone(*by_size)
                ),
            };
        }
        Wording {
            headline: format!(
                "The best labeler accuracy here is {best}, by {methods}.{}",
                size_alone(*by_size)
            ),
            detail: format!(
                "Always naming the largest group gives {usual}. The best of {} is somewhat flattered by the choice.",
                counted(*among, "method")
            ),
        }
    }
}
