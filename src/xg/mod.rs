//! The xG of a shot from what was known as it was struck.
