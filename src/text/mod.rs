//! Splits delimited text into columns, and measures the nesting of JSON text.

mod json;
mod table;

pub use json::json_depth;
pub use table::{Labels, Table};
