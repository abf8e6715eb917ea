//! League standings and whole seasons.

mod ranking;
mod rules;
mod schedule;
mod table;

pub use rules::{Criterion, Rules};
pub use schedule::Record;
pub use table::{League, Standing, Venue, standings};
