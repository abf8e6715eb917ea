//! Random bits: Chris Doty-Humphrey's SFC64 generator, eight streams in parallel.
//!
//! SFC64 needs only adds, shifts and one byte-aligned rotation, which suits every SIMD level. All
//! its output bits are of good quality, which bit-sliced sampling relies on. The lane count is
//! fixed, so a seed gives the same bits on every CPU.

use fearless_simd::{prelude::*, u64x8};

/// Derives the key of a sub-stream, such as one match or one batch of its simulations.
#[must_use]
pub fn substream(key: u64, index: u64) -> u64 {
    mix(mix(key) ^ index)
}

/// One step of `SplitMix64`: a bijection that spreads every input bit over the whole word.
fn mix(word: u64) -> u64 {
    let mut z = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// A uniform draw in (0, 1] that depends on `key` alone.
#[must_use]
pub fn uniform(key: u64) -> f64 {
    ((mix(key) >> 11) + 1) as f64 / (1u64 << 53) as f64
}

/// A source of 512 random bits at a time.
#[derive(Clone, Copy)]
pub struct Rng<S: Simd> {
    a: u64x8<S>,
    b: u64x8<S>,
    c: u64x8<S>,
    counter: u64,
}

impl<S: Simd> Rng<S> {
    /// The stream of `key`. Every state word is hashed from it, so no warm-up is needed.
    #[inline(always)]
    pub fn new(simd: S, key: u64) -> Self {
        let words: [u64; 24] = std::array::from_fn(|word| substream(key, word as u64));
        Self {
            a: u64x8::from_slice(simd, &words[..8]),
            b: u64x8::from_slice(simd, &words[8..16]),
            c: u64x8::from_slice(simd, &words[16..]),
            counter: 0,
        }
    }

    /// The next 512 bits.
    #[inline(always)]
    pub fn bits(&mut self) -> u64x8<S> {
        self.counter += 1;
        let output = self.a + self.counter + self.b;
        self.a = self.b ^ (self.b >> 11);
        self.b = self.c + (self.c << 3);
        self.c = ((self.c << 24) | (self.c >> 40)) + output;
        output
    }
}
