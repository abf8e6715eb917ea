//! The xG kernels against slow, obvious versions.

use xgkit::context::simd_levels;
use xgkit::xg::{self, FEATURES, Markings, Network, Shots, UNITS};
use xgkit::{Context, Error};

/// Evenly spread numbers from 0 to 1 that follow no pattern which a kernel could rely on.
fn numbers(seed: u32) -> impl FnMut() -> f64 {
    let mut state = u64::from(seed);
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 11) as f64 / (1u64 << 53) as f64
    }
}

#[test]
fn positions_pass_through_the_markings() {
    let markings =
        Markings { origin: 120.0, units: [6.0, 12.0, 18.0, 60.0], metres: [5.5, 11.0, 16.5, 52.5] };
    let mut metres = [0.0; 6];
    let x = [120.0, 117.0, 108.0, 81.0, 0.0, f64::NAN];
    xg::positions(&Context::default(), &markings, &x, &mut metres).unwrap();
    for (found, expected) in metres.iter().zip([0.0, 2.75, 11.0, 34.5, 52.5 + 60.0 * 36.0 / 42.0]) {
        assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
    }
    assert!(metres[5].is_nan());
    let flat = Markings { units: [6.0, 6.0, 18.0, 60.0], ..markings };
    assert!(xg::positions(&Context::default(), &flat, &x, &mut metres).is_err());
}

#[test]
fn features_are_finite_on_the_posts_and_hold_the_goals_angle() {
    for (depth, offset) in [(0.0, 0.0), (0.0, 3.66), (0.0, 34.0), (105.0, 34.0)] {
        let (features, reach) = xg::features(depth, offset);
        assert!(features.iter().all(|value| value.abs() < 10.0) && 0.0 < reach && reach <= 1.0);
    }
    let opening = (8.66f32 / 11.0).atan() - (1.34f32 / 11.0).atan();
    let found = xg::features(11.0, 5.0).0[2] / 8.0 + 0.22;
    assert!((found - (opening / 2.0).sin()).abs() < 1e-5);
}

#[test]
fn the_network_matches_plain_loops_at_every_level_and_length() {
    let mut next = numbers(1);
    let rows: Vec<[f32; UNITS]> =
        (0..13).map(|_| std::array::from_fn(|_| 0.4 * (next() as f32 - 0.5))).collect();
    let network = Network {
        bias: &rows[0],
        output: &rows[1],
        location: rows[2..2 + FEATURES].try_into().unwrap(),
        slopes: &rows[8..9],
        levels: &[&rows[9..11], &rows[11..13]],
        intercepts: [-1.0, -2.0, -3.0, -4.0, 0.0, 0.0, 0.0, 0.0],
    };
    let lookups: [&[u16]; 2] = [&[1, 0, 1], &[0, 1, 0]];
    for count in [0, 1, 63, 65, 40_000] {
        let mut column = |size: f64| (0..count).map(|_| size * next()).collect::<Vec<_>>();
        let (depth, offset) = (column(60.0), column(34.0));
        let number: Vec<f32> = column(2.0).iter().map(|&value| value as f32).collect();
        let codes = [(); 2].map(|()| column(3.0).iter().map(|&c| c as u16).collect::<Vec<_>>());
        let codes = &[&codes[0][..], &codes[1][..]];
        let shots =
            Shots { depth: &depth, offset: &offset, codes, lookups: &lookups, numbers: &[&number] };
        let expected = |shot: usize| {
            let (features, reach) = xg::features(depth[shot], offset[shot]);
            let [a, b] = [0, 1].map(|i| usize::from(lookups[i][usize::from(codes[i][shot])]));
            let unit = |u: usize| {
                let location: f32 = (0..FEATURES).map(|f| features[f] * rows[2 + f][u]).sum();
                let rest =
                    rows[0][u] + number[shot] * rows[8][u] + rows[9 + a][u] + rows[11 + b][u];
                f64::from((location + rest).max(0.0) * rows[1][u])
            };
            let log_odds = (0..UNITS).map(unit).sum::<f64>() + network.intercepts[a + 2 * b];
            1.0 / (1.0 + (-log_odds).exp() / f64::from(reach))
        };
        let mut first: Option<Vec<f64>> = None;
        for (name, level) in simd_levels() {
            let mut found = vec![0.0; count];
            xg::shot_xg(&Context { level, ..Context::default() }, &network, &shots, &mut found)
                .unwrap();
            let first = first.get_or_insert_with(|| found.clone());
            for (shot, found) in found.iter().enumerate() {
                assert!((found - expected(shot)).abs() < 1e-6, "{name}, shot {shot}");
                assert!((found - first[shot]).abs() < 1e-14, "{name}, shot {shot}");
            }
        }
    }
    let codes: &[&[u16]] = &[&[3], &[0]];
    let shots =
        Shots { depth: &[9.0], offset: &[1.0], codes, lookups: &lookups, numbers: &[&[0.0]] };
    let refused = xg::shot_xg(&Context::default(), &network, &shots, &mut [0.0]);
    assert!(matches!(refused, Err(Error::Invalid { name: "codes", .. })));
}

fn tails(xg: &[f64], goals: usize) -> [f64; 2] {
    let mut tails = [[0.0; 2]];
    xg::goal_tails(&Context::default(), xg, &[0, xg.len()], &[goals], &mut tails).unwrap();
    tails[0]
}

#[test]
fn tails_match_a_full_convolution_far_from_the_mean() {
    let mut next = numbers(2);
    for count in [0, 1, 7, 300, 9_000] {
        let mut xg: Vec<f64> = (0..count).map(|_| next().powi(5)).collect();
        xg.extend([0.0, 1.0].iter().take(count));
        let mut exactly = vec![1.0];
        for chance in &xg {
            exactly.push(0.0);
            for goals in (0..exactly.len()).rev() {
                let fewer = if goals == 0 { 0.0 } else { exactly[goals - 1] };
                exactly[goals] = exactly[goals] * (1.0 - chance) + fewer * chance;
            }
        }
        for goals in (0..=xg.len()).step_by(1 + count / 40) {
            let expected = [&exactly[goals..], &exactly[..=goals]].map(|part| part.iter().sum());
            for (found, expected) in tails(&xg, goals).into_iter().zip::<[f64; 2]>(expected) {
                assert!((found - expected).abs() <= 1e-11 * expected + 1e-280, "{count}, {goals}");
            }
        }
    }
    assert!(tails(&[0.5], 9)[0] < f64::MIN_POSITIVE);
}

#[test]
fn tails_refuse_bad_input() {
    let run = |xg: &[f64], offsets: &[usize]| {
        xg::goal_tails(&Context::default(), xg, offsets, &[0], &mut [[0.0; 2]])
    };
    assert!(run(&[f64::NAN], &[0, 1]).is_err());
    assert!(run(&[0.1], &[0, 2]).is_err());
    assert!(run(&[0.1], &[1, 0]).is_err());
}
