//! Delimited text into columns.
