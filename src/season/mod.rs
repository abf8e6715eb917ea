//! League standings and whole seasons.

mod batch;
mod fixed;
mod places;
mod ranking;
mod rules;
mod schedule;
mod simulate;
mod table;
mod uncertain;
mod variates;

pub use fixed::Scoring;
pub use rules::{Criterion, Rules};
pub use schedule::Record;
pub use simulate::{Endings, Fixtures, simulate};
pub use table::{League, Standing, Venue, standings};
pub use uncertain::Ratings;
