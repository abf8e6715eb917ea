//! Splitting delimited text, and measuring JSON.

use xgkit::Context;
use xgkit::text::{Labels, Table, json_depth};

fn split(text: &str) -> Table {
    Table::split(&Context::default(), text.as_bytes(), b',').unwrap()
}

#[test]
fn empty_rows_and_repeated_headers_are_left_out() {
    let table =
        split("team,xg\r\n\"A, B\",0.1\r\n , \r\n\u{feff}team,xg\r\nC\r\n\"A, B\",1e-9,,\r\n");
    assert_eq!(table.header, ["team", "xg"]);
    assert_eq!(table.labels(0), Labels { codes: vec![0, 1, 0], texts: vec![b"A, B", b"C"] });
    assert_eq!(format!("{:?}", table.numbers(1)), "Some([0.1, NaN, 1e-9])");
    assert_eq!(table.numbers(0), None);
    assert_eq!((table.first_long_row, table.last_width()), (None, Some(4)));
}

#[test]
fn a_cell_beyond_the_header_is_noticed() {
    assert_eq!(split("a,b\n1,2\n1,2,3\n1,2,3\n").first_long_row, Some(1));
}

#[test]
fn empty_text_has_no_rows() {
    let table = split("");
    assert_eq!((table.numbers(5), table.last_width()), (Some(vec![]), None));
}

#[test]
fn brackets_in_strings_are_not_nesting() {
    assert_eq!(json_depth(br#"{"a": [["\"[[[", {}], []], "\\": 1}"#), 4);
    assert_eq!(json_depth(b"]]]"), 0);
}
