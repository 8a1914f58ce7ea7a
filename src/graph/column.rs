//! A typed column: an attribute of a graph's nodes, or a fact about a dataset's graphs.
//!
//! Each different value is kept once, spelled as its file spelled it, and a row holds only its number.

use super::interner::Interner;
use super::names::Names;
use crate::Cell;
use serde::Serialize;
use std::borrow::Cow;

/// The most columns that one graph keeps.
pub const MAX_COLUMNS: usize = 200;
/// The most rows times columns, at four bytes each, though a file may give only one value of each column.
pub const MAX_CELLS: usize = 50_000_000;
/// The code of a row that has no value.
pub(super) const ABSENT: u32 = u32::MAX;

/// What the values of a [`Column`] are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum ColumnKind {
    /// Whole numbers of up to 64 bits.
    Whole,
    /// Any numbers.
    Real,
    /// True or false.
    Flag,
    /// Names, categories, and whatever is mixed.
    Text,
}

/// A named value for each node of a graph, or for each graph of a dataset. A row may have none.
#[derive(Debug, Clone)]
pub struct Column {
    pub(super) name: String,
    pub(super) kind: ColumnKind,
    /// The different values, in the order in which they were met.
    pub(super) levels: Names,
    pub(super) codes: Vec<u32>,
}

impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, self.kind, self.codes.len()) == (&other.name, other.kind, other.codes.len())
            && (0..self.codes.len()).all(|row| self.text(row) == other.text(row))
    }
}

impl Column {
    /// Whether it has a few values that recur, rather than measurements or names.
    pub(crate) fn has_categories(&self) -> bool {
        self.kind != ColumnKind::Real && (2..=self.codes.len() / 2).contains(&self.levels.len())
    }

    /// A column of text. An empty text is no value.
    pub(crate) fn of_texts<'a>(name: &str, texts: impl IntoIterator<Item = Option<&'a str>>) -> Self {
        let (mut draft, mut rows) = (Draft::new(name, Some(ColumnKind::Text)), 0);
        for text in texts {
            draft.set(rows, text.unwrap_or_default().as_bytes());
            rows += 1;
        }
        draft.finish(rows as usize)
    }

    /// Its heading.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// As the file declared it, or else as the values show.
    pub fn kind(&self) -> ColumnKind {
        self.kind
    }

    /// The row's value as it was written.
    pub fn text(&self, row: usize) -> Option<Cow<'_, str>> {
        Some(self.levels.get(self.code(row)?))
    }

    /// The row's value, in a column of numbers.
    pub fn number(&self, row: usize) -> Option<f64> {
        self.text(row).filter(|_| self.is_numeric())?.parse().ok()
    }

    pub(crate) fn len(&self) -> usize {
        self.codes.len()
    }

    pub(crate) fn is_numeric(&self) -> bool {
        matches!(self.kind, ColumnKind::Whole | ColumnKind::Real)
    }

    /// The place of the row's value among [`Self::levels`].
    pub(crate) fn code(&self, row: usize) -> Option<u32> {
        self.codes.get(row).copied().filter(|&code| code != ABSENT)
    }

    pub(crate) fn levels(&self) -> &Names {
        &self.levels
    }

    /// As it was written, which keeps every digit of a long id.
    pub(crate) fn cell(&self, row: usize) -> Cell<'_> {
        self.text(row).into()
    }

    /// The values of these rows, in their order.
    pub(crate) fn of_rows(&self, rows: impl ExactSizeIterator<Item = Option<usize>>) -> Self {
        let (count, mut draft) = (rows.len(), Draft::new(&self.name, Some(self.kind)));
        for (place, code) in (0..).zip(rows).filter_map(|(place, row)| Some((place, self.code(row?)?))) {
            draft.set(place, &self.levels.bytes(code));
        }
        draft.finish(count)
    }

    /// With `true` and `false` for all of their spellings, which would otherwise count as different values.
    fn with_plain_flags(self) -> Self {
        let mut levels = Names::default();
        let [no, yes] = [b"false" as &[u8], b"true"].map(|word| levels.push(word));
        let plain = |row| {
            self.text(row).map_or(ABSENT, |text| if text.starts_with(['t', 'T', '1']) { yes } else { no })
        };
        Self { codes: (0..self.len()).map(plain).collect(), levels, ..self }
    }

    pub(crate) fn renamed(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// Whether it only gives the rows' names again, as `name` often does.
    pub(crate) fn repeats(&self, names: &Names) -> bool {
        let is_name =
            |row: usize| self.code(row).is_none_or(|code| self.levels.bytes(code) == names.bytes(row as u32));
        ["name", "value"].iter().any(|name| name.eq_ignore_ascii_case(&self.name))
            && !self.levels.is_empty()
            && (0..self.len()).all(is_name)
    }
}

/// A column while its values come in, in any order. The last value of a row stands.
struct Draft {
    name: String,
    declared: Option<ColumnKind>,
    interner: Interner,
    levels: Names,
    /// Row and code.
    cells: Vec<[u32; 2]>,
}

impl Draft {
    fn new(name: &str, declared: Option<ColumnKind>) -> Self {
        let (interner, levels, cells) = Default::default();
        Self { name: name.into(), declared, interner, levels, cells }
    }

    #[inline]
    fn set(&mut self, row: u32, value: &[u8]) {
        let code = if value.is_empty() { ABSENT } else { self.interner.id(value, &mut self.levels) };
        if code != ABSENT || !self.cells.is_empty() {
            self.cells.push([row, code]);
        }
    }

    fn finish(self, rows: usize) -> Column {
        let fits = |kind: &ColumnKind| {
            self.levels.iter().all(|text| is_of(*kind, &text, self.declared) || is_na(&text))
        };
        let kind = match self.declared {
            Some(ColumnKind::Text) => None,
            declared => {
                declared.into_iter().chain([ColumnKind::Whole, ColumnKind::Real, ColumnKind::Flag]).find(fits)
            }
        };
        // Among numbers, NA is no value. Among words it may be Namibia.
        let is_value: Vec<bool> = self.levels.iter().map(|text| kind.is_none() || !is_na(&text)).collect();
        let mut codes = vec![ABSENT; rows];
        for [row, code] in self.cells {
            codes[row as usize] = if is_value.get(code as usize) == Some(&true) { code } else { ABSENT };
        }
        let column =
            Column { name: self.name, kind: kind.unwrap_or(ColumnKind::Text), levels: self.levels, codes };
        if kind == Some(ColumnKind::Flag) { column.with_plain_flags() } else { column }
    }
}

fn is_na(text: &str) -> bool {
    text.len() <= 4
        && ["NA", "N/A", "#N/A", "<NA>", "NaN", "null", "None"].iter().any(|na| na.eq_ignore_ascii_case(text))
}

fn is_of(kind: ColumnKind, text: &str, declared: Option<ColumnKind>) -> bool {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let is_digits = digits.bytes().all(|byte| byte.is_ascii_digit());
    // 007 and a run of 30 digits are ids, which as numbers would change.
    let is_id = declared != Some(kind)
        && is_digits
        && (digits.len() > 1 && digits.starts_with('0') || digits.len() > 18);
    match kind {
        ColumnKind::Whole => !is_id && text.parse::<i64>().is_ok(),
        ColumnKind::Real => !is_id && text.parse::<f64>().is_ok(),
        ColumnKind::Flag => {
            ["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(text))
                || (declared == Some(kind) && matches!(text, "0" | "1"))
        }
        ColumnKind::Text => true,
    }
}

/// The columns of one table while it is read.
#[derive(Default)]
pub struct ColumnsBuilder {
    drafts: Vec<Draft>,
    /// Where the next look-up starts: a file gives its columns in the same order, row after row.
    next: usize,
    text_bytes: usize,
    has_more: bool,
}

impl ColumnsBuilder {
    /// The column of this name, added if it is new and there is room. Without a kind, its values will tell.
    #[inline]
    pub fn column(&mut self, name: &[u8], kind: Option<ColumnKind>) -> Option<usize> {
        let (count, name) = (self.drafts.len(), String::from_utf8_lossy(name));
        let known = (self.next..count).chain(0..self.next).find(|&at| self.drafts[at].name == name);
        if known.is_none() && count == MAX_COLUMNS {
            self.has_more = true;
            return None;
        } else if known.is_none() {
            self.drafts.push(Draft::new(&name, kind));
        }
        let column = known.unwrap_or(count);
        self.next = column + 1;
        Some(column)
    }

    /// Gives a row a value, or takes it away with an empty one.
    #[inline]
    pub fn set(&mut self, row: u32, name: &[u8], kind: Option<ColumnKind>, value: &[u8]) {
        if let Some(draft) = self.column(name, kind).map(|column| &mut self.drafts[column]) {
            let before = draft.levels.text.len();
            draft.set(row, value.trim_ascii());
            // One value that the file calls text makes all of them text.
            draft.declared =
                kind.filter(|&kind| kind == ColumnKind::Text && !value.is_empty()).or(draft.declared);
            self.text_bytes += draft.levels.text.len() - before;
        }
    }

    /// For a reader that learns only at the end which row is which.
    pub fn renumber(&mut self, row_of: impl Fn(u32) -> u32) {
        self.drafts.iter_mut().flat_map(|draft| &mut draft.cells).for_each(|cell| cell[0] = row_of(cell[0]));
    }

    pub(super) fn text_bytes(&self) -> usize {
        self.text_bytes
    }

    /// How many columns a table of this many rows keeps, if that is not all of them.
    pub fn cut_to(&self, rows: usize) -> Option<usize> {
        let kept = self.drafts.len().min(MAX_CELLS / rows.max(1));
        (self.has_more || kept < self.drafts.len()).then_some(kept)
    }

    pub fn finish(mut self, rows: usize) -> Vec<Column> {
        self.drafts.truncate(self.cut_to(rows).unwrap_or(MAX_COLUMNS));
        self.drafts.into_iter().map(|draft| draft.finish(rows)).collect()
    }
}
