//! League standings and whole seasons.
