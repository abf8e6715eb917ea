//! Scorelines from Poisson goal rates.
