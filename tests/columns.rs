//! Passes over whole columns, against their definitions.

use xgkit::Context;
use xgkit::columns::{days, outside, rows_not_spaced};

#[test]
fn a_time_before_1970_is_on_the_day_that_it_starts_in() {
    let day = 86_400_000_000;
    let times = [0, day - 1, day, -1, -day, -day - 1, i64::MIN];
    assert_eq!(days(&times), [0, 0, 1, -1, -1, -2, i64::MIN]);
}

#[test]
fn values_are_outside_beyond_either_end_or_as_fractions() {
    let values = [-0.5, 0.0, 0.5, 3.0, 3.5, 4.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
    let (values, context) = (values.repeat(5), Context::default());
    for whole in [false, true] {
        let expected = [true, false, whole, false, true, true, false, true, true].repeat(5);
        assert_eq!(outside(&context, &values, 0.0..=3.0, whole), expected);
    }
}

#[test]
fn a_host_is_cleared_only_if_it_cannot_have_one_guest_twice_within_the_step() {
    // Every way for one host to have four matches against two guests over six days.
    for case in 0..12_i64.pow(4) {
        let matches = [0, 1, 2, 3].map(|at| case / 12_i64.pow(at) % 12);
        let (guests, days) = (matches.map(|each| 1 + each % 2), matches.map(|each| each / 2));
        let is_twice =
            |(a, b): (usize, usize)| guests[a] == guests[b] && days[a].abs_diff(days[b]) <= 1;
        if (0..4).flat_map(|a| (0..a).map(move |b| (a, b))).any(is_twice) {
            assert_eq!(rows_not_spaced([&[0; 4], &guests], 3, &days, 1).unwrap(), [0, 1, 2, 3]);
        }
    }
    let (hosts, guests) = ([0, 1, 2, 0, 1, 2], [1, 2, 0, 2, 2, 0]);
    let days = [0, 0, i64::MAX, 1, 3, i64::MAX];
    assert_eq!(rows_not_spaced([&hosts, &guests], 3, &days, 2).unwrap(), [2, 5]);
    assert!(rows_not_spaced([&[0, 1, 0], &[1, 0, 1]], 2, &[0, 0, 3], 2).unwrap().is_empty());
    assert!(rows_not_spaced([&[0], &[1]], 2, &[], 2).is_err());
}
