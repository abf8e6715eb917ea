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
    assert_eq!((table.first_long_row, table.unfinished_width), (None, None));
}

#[test]
fn a_cell_beyond_the_header_is_noticed() {
    assert_eq!(split("a,b\n1,2\n1,2,3\n1,2,3\n").first_long_row, Some(1));
}

#[test]
fn quotes_may_hold_separators_and_stand_among_spaces() {
    let table = split("a,b\n1, \"x,\n\"\"y\"\"\" \r\n\"\",\"\"\n2,Al \"Rocket\" Roe\n3");
    assert_eq!(table.labels(1).texts, [&b"x,\n\"y\""[..], b"Al \"Rocket\" Roe", b""]);
    assert_eq!((table.first_open_quote, table.unfinished_width), (None, Some(1)));
}

#[test]
fn a_quote_that_swallows_cells_is_noticed() {
    for rows in ["2,\"x\n3,y\n", "2,6\" tall\n3,5\" tall\n", "2\",x\"y\n"] {
        assert_eq!(split(&format!("a,b\n1,w\n{rows}")).first_open_quote, Some(1), "{rows}");
    }
}

#[test]
fn empty_text_has_no_rows() {
    let table = split("");
    assert_eq!((table.numbers(5), table.unfinished_width), (Some(vec![]), None));
}

#[test]
fn brackets_in_strings_are_not_nesting() {
    assert_eq!(json_depth(br#"{"a": [["\"[[[", {}], []], "\\": 1}"#), 4);
    assert_eq!(json_depth(b"]]]"), 0);
}
