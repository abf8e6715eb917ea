//! Delimited text into columns, and the depth of JSON text.

mod json;
mod table;

pub use json::json_depth;
pub use table::{Labels, Table};
