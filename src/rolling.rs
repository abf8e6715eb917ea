//! Moving averages within groups.
