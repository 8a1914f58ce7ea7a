//! Tables about graphs: which row is whose, and what a column is taken for.

use crate::tests::compare::support::texts;
use netsimile::compare::TakenAs;
use netsimile::dataset::join::{Join, Metadata};
use netsimile::dataset::variable::Variable;

fn table(columns: &[(&str, &str)]) -> Metadata {
    Metadata(columns.iter().map(|(name, cells)| (name.to_string(), texts(cells.split(',')))).collect())
}

fn said(join: &Join) -> String {
    texts(join.remarks.iter().map(|remark| &remark.text)).join(" | ")
}

#[test]
fn a_row_fits_whatever_its_extension_case_or_the_graphs_suffix() {
    let ids = r"SUB-1,data\sub-10.csv.gz,sub-2.graphml,controls/x.txt,patients/x.txt,v1.5,spare";
    let about = table(&[("site", "a,a,a,b,b,b,b"), ("id", ids)]);
    let join = about
        .join(&[
            "sub-10_ses-1_dti",
            "sub-1_ses-1_dti",
            "sub-2",
            "patients/x",
            "v1.5",
            "sub-2_copy",
            "sub-100",
        ])
        .unwrap();
    assert_eq!(
        (join.key, &join.rows[..]),
        (1, &[Some(1), Some(0), Some(2), Some(4), Some(5), None, None][..])
    );
    assert_eq!(
        said(&join),
        "the table has no row for 2 graphs: sub-2_copy and sub-100 | no graph fits 2 rows of the table: controls/x.txt and spare"
    );
}

#[test]
fn two_rows_that_fit_give_none() {
    let join = table(&[("id", "a.csv,a.txt,b,B,cd,CD,e")]).join(&["a", "b", "Cd", "e"]).unwrap();
    assert_eq!((&join.rows[..], &join.repeated[..]), (&[None, Some(2), None, Some(6)][..], &[0, 2][..]));
    assert!(said(&join).starts_with("“id” has repeated ids: more than one row fits a and Cd."));
}

#[test]
fn sessions_take_their_own_row_or_their_subjects() {
    let names = ["sub-1_ses-1", "sub-1_ses-2", "sub-2_ses-2", "sub-2_ses-1"];
    let long = table(&[("id", "sub-1,sub-1,sub-2,sub-2"), ("session", "ses-1,ses-2,ses-1,ses-2")])
        .join(&names)
        .unwrap();
    assert_eq!(
        (&long.rows[..], long.is_key_idle, said(&long)),
        (&[0, 1, 3, 2].map(Some)[..], false, String::new())
    );
    let short = table(&[("id", "sub-2,sub-1")]).join(&names).unwrap();
    assert_eq!(short.rows, [1, 1, 0, 0].map(Some));
    assert!(said(&short).ends_with("make “id” the unit"));
}

#[test]
fn an_edge_list_is_not_about_numbered_graphs() {
    let names = texts(1..=4);
    assert!(!table(&[("source", "1,2,3,4,5,6"), ("target", "2,3,4,5,6,1")]).is_about(&names));
    assert!(table(&[("id", "1,2,3,4"), ("diet", "a,a,b,b")]).is_about(&names));
}

fn column(cells: &str, taken_as: Option<TakenAs>) -> Variable {
    Variable::new("x", &Vec::from_iter(cells.split(',').map(|cell| Some(cell.into()))), taken_as)
}

#[test]
fn values_decide_what_a_column_is() {
    let taken = |cells: &str| (column(cells, None).is_number, column(cells, None).groups().0.join("|"));
    assert_eq!(taken("Male, male,FEMALE,female,n/a"), (false, "FEMALE|Male".into()));
    assert_eq!(taken("10,2,2,10,30,30"), (false, "2|10|30".into()));
    assert_eq!(taken("10,2,7.5"), (true, "2|7.5|10".into()));
    assert_eq!(taken("9,8,7,6,5,4,3,2,1,10,11,12"), (true, "1 to 3|4 to 6|7 to 9|10 to 12".into()));
    assert_eq!(taken("129,B6,129"), (false, "129|B6".into()));
    assert_eq!(taken("13/02/2020,1/3/2020,2 Jan 2020"), (true, "2 Jan 2020|13/02/2020|1/3/2020".into()));
    assert_eq!(taken("hub,hub.,ring").1, "hub|ring");
    assert!(
        column("hub,hub,hub,hbu,ring,ring,ring", None).remarks[0].text.contains("only one graph has “hbu”")
    );
    assert_eq!(column("a,NA,,b", None).blanks, [1, 2]);
    assert!(column("10,2,2,10,30,30", Some(TakenAs::Numbers)).is_number);
    let literal = column("Aa,aa,NA", Some(TakenAs::Categories));
    assert_eq!((literal.doubt.is_none(), literal.groups().0.len()), (true, 3));
}

#[test]
fn row_numbers_are_no_ids_and_two_keys_that_disagree_are_an_error() {
    let by =
        |first: &str, second: &str| table(&[(first, "1,2,3,4"), (second, "4,3,2,9")]).join(&texts(1..=4));
    assert_eq!(by("column 1", "mouse").unwrap().rows, [None, Some(2), Some(1), Some(0)]);
    let both = |first: &str| table(&[(first, "1,2,3"), ("mouse", "3,2,1")]).join(&texts(1..=3));
    assert_eq!(both("id").unwrap().key, 0);
    assert!(both("cage").err().unwrap().message.starts_with("“cage” and “mouse” could both name the graphs"));
}

#[test]
fn a_plain_number_fits_only_under_a_heading_that_says_so() {
    let rows = |heading: &str, names: [&str; 3]| {
        table(&[(heading, "10,0,02")]).join(&names).ok().map(|join| join.rows)
    };
    let expected = Some([1, 2, 0].map(Some).into());
    assert_eq!(rows("subject_id", ["m00_dti", "m02_dti", "m10_dti"]), expected);
    assert_eq!(rows("Stage", ["stage0", "stage2", "stage10"]), expected);
    assert_eq!(rows("age", ["stage0", "stage2", "stage10"]), None);
    assert_eq!(rows("id", ["control0", "patient2", "patient10"]), None);
}

#[test]
fn graphs_of_one_name_in_two_folders() {
    let names = ["pre/s1", "post/s1", "pre/s2"];
    assert_eq!(table(&[("id", "s2,s1")]).join(&names).unwrap().rows, [1, 1, 0].map(Some));
    assert_eq!(
        table(&[("id", "s1,s1,s2"), ("visit", "post,pre,pre")]).join(&names).unwrap().rows,
        [1, 0, 2].map(Some)
    );
}
