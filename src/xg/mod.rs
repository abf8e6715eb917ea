//! The xG model's kernels, and the probability of a number of goals given the shots' xG.

mod geometry;
mod network;
mod tails;

pub use geometry::{FEATURES, Markings, features, positions};
pub use network::{DETAILS, Network, Shots, UNITS, shot_xg};
pub use tails::goal_tails;
