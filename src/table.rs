//! A result as rows and columns. Rows are made as they are asked for, so a large table is never held.

use std::borrow::Cow;

/// One value of a [`Table`].
#[derive(Debug, Clone, PartialEq, serde::Deserialize)]
#[serde(untagged)]
pub enum Cell<'a> {
    /// At full precision.
    Number(f64),
    /// A name, or `yes` or `no`.
    Text(Cow<'a, str>),
    /// An undefined value.
    Empty,
}

macro_rules! cell_from {
    ($($source:ty => $cell:expr,)*) => {$(
        impl<'a> From<$source> for Cell<'a> {
            fn from(value: $source) -> Self {
                $cell(value)
            }
        }
    )*};
}

cell_from! {
    f64 => Cell::Number,
    u32 => |value| Cell::Number(f64::from(value)),
    usize => |value| Cell::Number(value as f64),
    bool => |value| Cell::from(if value { "yes" } else { "no" }),
    Cow<'a, str> => Cell::Text,
    &'a str => |text: &'a str| Cell::Text(text.into()),
    &'a String => |text: &'a String| Cell::Text(text.into()),
    String => |text: String| Cell::Text(text.into()),
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Cell::Empty, Into::into)
    }
}

/// A row of mixed types: `cells![name, 3u32, Some(0.5)]`.
macro_rules! cells {
    ($($value:expr),* $(,)?) => { [$($crate::table::Cell::from($value)),*] };
}
pub(crate) use cells;

/// Adds the next row's cells, if there is a next row.
type Fill<'a> = Box<dyn FnMut(&mut Vec<Cell<'a>>) -> bool + 'a>;

/// The table of a result, as the command prints it and the page downloads it. It iterates over its rows.
pub struct Table<'a> {
    header: Vec<String>,
    pub(crate) fill: Fill<'a>,
}

impl<'a> Table<'a> {
    pub(crate) fn new<Row: IntoIterator<Item = Cell<'a>>>(
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Row, IntoIter: 'a>,
    ) -> Self {
        let mut rows = rows.into_iter();
        let fill =
            Box::new(move |cells: &mut Vec<Cell<'a>>| rows.next().map(|row| cells.extend(row)).is_some());
        Self { header: header.into_iter().map(Into::into).collect(), fill }
    }

    /// The same table, whose cells `visit` sees as they are made.
    pub(crate) fn with_visitor(mut self, visit: impl Fn(&Cell) + 'a) -> Self {
        let fill = Box::new(move |cells: &mut Vec<Cell<'a>>| {
            (self.fill)(cells).then(|| cells.iter().for_each(&visit)).is_some()
        });
        Self { header: self.header, fill }
    }

    /// The names of the columns.
    pub fn header(&self) -> &[String] {
        &self.header
    }
}

impl<'a> Iterator for Table<'a> {
    type Item = Vec<Cell<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut row = Vec::with_capacity(self.header.len());
        (self.fill)(&mut row).then_some(row)
    }
}
