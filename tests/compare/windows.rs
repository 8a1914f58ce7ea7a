use crate::tests::compare::support::*;
use netsimile::analysis::width::{Width, label};
use netsimile::analysis::windows::{suggested_width, windows};
use netsimile::graph::prepare::Preparation;
use netsimile::graph::{Graph, GraphBuilder};

const DAY: f64 = 86_400.0;
/// From `date -u -d 2024-01-01 +%s`. It is a Monday, in a leap year.
const NEW_YEAR: f64 = 1_704_067_200.0;

fn timed(times: &[f64]) -> Graph {
    let mut builder = GraphBuilder::new();
    for (record, &time) in (0..).zip(times) {
        let [a, b] = [record, record + 1].map(|number| builder.numbered_node(number));
        builder.record(a, b, None, Some(time));
    }
    builder.finish().unwrap()
}

/// Each window's name and records, with a star if it is partial. Times are days since `NEW_YEAR`.
fn calendar(days: impl IntoIterator<Item = f64>, width: Option<&str>) -> Vec<String> {
    let graph = timed(&days.into_iter().map(|day| NEW_YEAR + day * DAY).collect::<Vec<_>>());
    let width = Width::parse(width.unwrap_or(&suggested_width(&graph, true).unwrap())).unwrap();
    let all = windows(&graph, width, true).unwrap().into_iter();
    all.map(|(w, _)| {
        format!("{}: {}{}", label(w.from, w.to, true), w.records, if w.partial { "*" } else { "" })
    })
    .collect()
}

#[test]
fn monthly_records_get_a_month_each_whatever_their_day() {
    let firsts = [0.0, 31.0, 60.0, 91.0, 121.0, 152.0, 182.0, 213.0, 244.0, 274.0, 305.0, 335.0, 366.0];
    let expected: Vec<String> = (1..=12).map(|month| format!("2024-{month:02}: 1")).collect();
    assert_eq!(calendar(firsts[..12].to_vec(), None), expected);
    assert_eq!(calendar(firsts[..12].iter().map(|day| day + 14.6), None), expected);
    assert_eq!(calendar(firsts[1..].iter().map(|day| day - 1.0), None), expected);
    assert_eq!(calendar(firsts[1..6].to_vec(), Some("3mo")), ["2024-01: 2*", "2024-04: 3"]);
    assert_eq!(calendar([-185.0, 181.0, 546.0], None), ["2023: 1", "2024: 1", "2025: 1"]);
}

#[test]
fn days_start_at_midnight_and_weeks_on_monday() {
    // From Wednesday to Sunday week.
    assert_eq!(calendar((2..14).map(f64::from), Some("week")), ["2024-01-01: 5*", "2024-01-08: 7"]);
    assert_eq!(calendar([0.63, 0.67], Some("1h")), ["2024-01-01 15:00: 1", "2024-01-01 16:00: 1"]);
    let school = |from: u32| {
        (from..72).filter(|hour| (9..17).contains(&(hour % 24))).map(|hour| f64::from(hour) / 24.0)
    };
    assert_eq!(calendar(school(0), Some("day")), ["2024-01-01: 8", "2024-01-02: 8", "2024-01-03: 8"]);
    assert_eq!(calendar(school(15), Some("day")), ["2024-01-01: 2*", "2024-01-02: 8", "2024-01-03: 8"]);
}

#[test]
fn windows_of_plain_numbers_start_at_the_earliest() {
    let found = windows(&timed(&[15.0, 5.0, 14.0, f64::NAN, 37.0]), Width::Fixed(10.0), false).unwrap();
    let summary: Vec<_> = found
        .iter()
        .map(|(w, graph)| (w.from, w.records, w.partial, graph.as_ref().map(Graph::node_count)))
        .collect();
    assert_eq!(
        summary,
        [
            (5.0, 2, false, Some(3)),
            (15.0, 1, false, Some(2)),
            (25.0, 0, false, None),
            (35.0, 1, true, Some(2))
        ]
    );
    let years = timed(&[2001.0, 2002.0, 2003.0]);
    let found = windows(&years, Width::Fixed(1.0), false).unwrap();
    assert!(found.iter().all(|(window, _)| window.records == 1 && !window.partial));
    assert_eq!(suggested_width(&years, false).unwrap(), "1");
    assert_eq!(suggested_width(&timed(&[0.0, 0.01, 1.0]), false).unwrap(), "0.02");
    assert_eq!(suggested_width(&timed(&[1.08e9, 1.08e9 + 1.0, 1.097e9]), true).unwrap(), "1w");
}

#[test]
fn a_window_is_what_its_preparation_gives() {
    let graph = timed(&(0..300).map(|tick| f64::from(tick) / 100.0 + 0.1).collect::<Vec<_>>());
    for (window, part) in windows(&graph, Width::Fixed(0.1), false).unwrap() {
        let preparation = Preparation { window: Some([window.from, window.to]), ..Preparation::default() };
        assert_eq!(*preparation.apply(&graph).unwrap().graph, part.unwrap());
    }
}

#[test]
fn bad_widths_are_refused() {
    let cause = |graph: &Graph, width| windows(graph, Width::Fixed(width), false).unwrap_err().message;
    let graph = timed(&[0.0, 1e9]);
    assert!(
        [0.0, -1.0, f64::NAN, f64::INFINITY].iter().all(|&width| cause(&graph, width).contains("above 0"))
    );
    assert!(cause(&graph, 1.0).contains("more than 5000 windows"));
    assert!(cause(&lettered("ab"), 1.0).contains("no times"));
    assert!(windows(&graph, Width::Months(1), false).unwrap_err().message.contains("no dates"));
    assert!(Width::parse("1.5 months").unwrap_err().message.contains("whole number"));
}

#[test]
fn windows_are_named_by_their_start_and_their_widths_are_read() {
    // From `date -u -d @SECONDS`.
    let dated = [
        (0.0, DAY),
        (951_827_696.0, 1.0),
        (1_735_689_540.0, 3600.0),
        (-86_401.0, 1.0),
        (4_107_542_400.0, 7.0 * DAY),
    ];
    let expected =
        ["1970-01-01", "2000-02-29 12:34:56", "2024-12-31 23:59", "1969-12-30 23:59:59", "2100-03-01"];
    assert_eq!(dated.map(|(from, width)| label(from, from + width, true)), expected);
    assert_eq!(
        [[2007.0, 2008.0], [0.0, 0.12345]].map(|[from, to]| label(from, to, false)),
        ["2007", "0–0.123"]
    );
    let widths = ["6h", "Day", "2 weeks", "1.5", "min"].map(|text| Width::parse(text).unwrap());
    assert_eq!(widths, [21_600.0, 86_400.0, 1_209_600.0, 1.5, 60.0].map(Width::Fixed));
    assert_eq!(["Month", "1.5y"].map(|text| Width::parse(text).unwrap()), [1, 18].map(Width::Months));
}
