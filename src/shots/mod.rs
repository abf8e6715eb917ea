//! Match outcomes from the xG of each shot.
