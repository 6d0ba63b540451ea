use std::ops::{Range, RangeInclusive};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// The stream that the PCG reference program uses, so that its published output checks ours.
const STREAM: u64 = 54;

/// Seeded random numbers (PCG32). Replays depend on the sequence and on how it maps to ranges,
/// so both are the same on every platform and in every release. Each call but `shuffle` takes one number.
///
/// ```
/// let mut random = keyblit::Random::new(7);
/// let die = random.int(1..7);
/// assert!((1..=6).contains(&die));
/// ```
#[doc(alias("rng", "rand"))]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(Pcg32);

impl Random {
    /// A generator with this seed.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, STREAM))
    }

    /// 32 random bits.
    #[inline]
    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A random integer in the range, or its start if the range is empty. For `1..=6` there is
    /// [`int_inclusive`](Self::int_inclusive).
    #[doc(alias("gen_range", "GetRandomValue"))]
    #[inline]
    pub fn int(&mut self, range: Range<i32>) -> i32 {
        let count = (i64::from(range.end) - i64::from(range.start)).max(0);
        range.start.wrapping_add_unsigned(self.below(count as u64))
    }

    /// Like [`int`](Self::int), for a range that includes its end.
    ///
    /// ```
    /// # use keyblit::Random;
    /// assert_eq!(Random::new(7).int_inclusive(1..=6), Random::new(7).int(1..7));
    /// ```
    #[inline]
    pub fn int_inclusive(&mut self, range: RangeInclusive<i32>) -> i32 {
        let (start, end) = range.into_inner();
        let count = (i64::from(end) - i64::from(start) + 1).max(0) as u64;
        start.wrapping_add_unsigned(self.below(count))
    }

    /// A random number in the range, or its start if the range is empty.
    #[inline]
    pub fn float(&mut self, range: Range<f32>) -> f32 {
        let unit = (self.bits() >> 8) as f32 / (1 << 24) as f32;
        let value = range.start + unit * (range.end - range.start);
        // Rounding can land on the end, which the range leaves out.
        if range.contains(&value) { value } else { range.start }
    }

    /// True with the given probability, from 0 to 1.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.float(0.0..1.0) < probability
    }

    /// A random item, or `None` if there are none.
    #[doc(alias("choose"))]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.index_below(items.len()))
    }

    /// Puts the items in a random order. It takes one number for each item after the first.
    ///
    /// ```
    /// let mut deck: Vec<u8> = (1..=52).collect();
    /// keyblit::Random::new(7).shuffle(&mut deck);
    /// ```
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            let other = self.index_below(last + 1);
            items.swap(last, other);
        }
    }

    fn index_below(&mut self, count: usize) -> usize {
        self.below(u32::try_from(count).unwrap_or(u32::MAX).into()) as usize
    }

    /// `count` is at most 2^32.
    #[inline]
    fn below(&mut self, count: u64) -> u32 {
        ((u64::from(self.bits()) * count) >> 32) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sequence_is_the_pcg32_reference() {
        let mut random = Random::new(42);
        let first = [random.bits(), random.bits(), random.bits(), random.bits()];
        assert_eq!(first, [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330, 0x83d2_f293]);
    }

    #[test]
    fn ranges_scale_the_bits() {
        // The four numbers above are 0.630, 0.482, 0.727 and 0.515 of the whole range.
        let mut random = Random::new(42);
        assert_eq!(random.int(-100..900), 530);
        assert_eq!(random.float(0.0..16_777_216.0), 0x7b_47f4 as f32);
        assert_eq!(random.pick(&['a', 'b', 'c', 'd']), Some(&'c'));
        assert!(random.chance(0.52));
    }

    #[test]
    fn a_shuffle_swaps_from_the_back() {
        // The four numbers above choose the places 3 of 5, 1 of 4, 2 of 3 and 1 of 2.
        let mut items = ['a', 'b', 'c', 'd', 'e'];
        Random::new(42).shuffle(&mut items);
        assert_eq!(items, ['a', 'e', 'c', 'b', 'd']);

        let mut random = Random::new(42);
        random.shuffle::<u8>(&mut []);
        random.shuffle(&mut [1]);
        assert_eq!(random, Random::new(42));
    }

    #[test]
    fn an_inclusive_range_reaches_both_ends() {
        let mut random = Random::new(42);
        assert_eq!(random.int_inclusive(i32::MIN..=i32::MAX), 0x215c_02b7);
        assert_eq!(random.int_inclusive(i32::MAX..=i32::MAX), i32::MAX);
        assert_eq!(random.int_inclusive(RangeInclusive::new(5, 1)), 5);
        let rolls: std::collections::BTreeSet<i32> = (0..100).map(|_| random.int_inclusive(1..=6)).collect();
        assert!(rolls.into_iter().eq(1..=6));
    }

    #[test]
    fn int_tells_the_compiler_the_type_of_its_range() {
        struct Dice;
        impl From<Dice> for Range<i32> {
            fn from(_: Dice) -> Self {
                1..7
            }
        }
        assert_eq!(Random::new(42).int(1_u8.into()..7_u8.into()), 4);
        assert_eq!(Random::new(42).int(Dice.into()), 4);
    }

    #[test]
    fn empty_and_full_ranges_are_harmless() {
        let mut random = Random::new(42);
        assert_eq!(random.int(i32::MIN..i32::MAX), 0x215c_02b6);
        assert_eq!(random.int(5..5), 5);
        assert_eq!(random.float(2.0..1.0), 2.0);
        assert_eq!(random.pick::<u8>(&[]), None);
    }
}
