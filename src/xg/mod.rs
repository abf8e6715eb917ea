//! The xG of a shot from what was known as it was struck, and goals set against it.

mod distinct;
mod geometry;
mod network;
mod tails;

pub use distinct::{Distinct, distinct, distinct_words};
pub use geometry::{FEATURES, Markings, features, positions};
pub use network::{DETAILS, Network, Shots, UNITS, shot_xg};
pub use tails::goal_tails;
