//! Team strengths fitted to results.
