//! The first draws of Python's `random.Random(seed)`, which is the Mersenne Twister of Matsumoto and Nishimura.
//!
//! Seeding it is a chain of 1,247 multiplications that each wait for the last, and takes as long as winning a deal. So
//! this seeds several side by side, which no library does.

use std::array::from_fn;

const WORDS: usize = 624;
/// A draw mixes two neighbouring words with the one that is so far ahead.
const REACH: usize = 397;
/// A seed has up to four words, which take turns. Any number of them comes round in so many steps.
const PERIOD: usize = 12;

/// The state into which a seed is mixed.
const UNSEEDED: [u32; WORDS] = {
    let mut words = [19_650_218; WORDS];
    let mut at = 1;
    while at < WORDS {
        words[at] = spread(words[at - 1], 1_812_433_253).wrapping_add(at as u32);
        at += 1;
    }
    words
};

const fn spread(word: u32, factor: u32) -> u32 {
    (word ^ word >> 30).wrapping_mul(factor)
}

/// For each of the first draws, its value under each seed.
pub(super) fn draws<const DRAWS: usize, const SEEDS: usize>(seeds: [u128; SEEDS]) -> [[u32; SEEDS]; DRAWS] {
    const { assert!(DRAWS + REACH <= WORDS) };
    let key = |seed: u128, step: usize| {
        let word = step as u32 % (seed.max(1).ilog2() / 32 + 1);
        ((seed >> (32 * word)) as u32).wrapping_add(word)
    };
    let keys: [[u32; SEEDS]; PERIOD] = from_fn(|step| seeds.map(|seed| key(seed, step)));
    let mut state = UNSEEDED.map(|word| [word; SEEDS]);
    let mut last = state[0];
    let mut mix = |at: usize, factor: u32, added: [u32; SEEDS]| {
        last = from_fn(|seed| (state[at][seed] ^ spread(last[seed], factor)).wrapping_add(added[seed]));
        state[at] = last;
    };
    (1..WORDS).for_each(|at| mix(at, 1_664_525, keys[(at - 1) % PERIOD]));
    mix(1, 1_664_525, keys[(WORDS - 1) % PERIOD]);
    (2..WORDS).chain([1]).for_each(|at| mix(at, 1_566_083_941, [(at as u32).wrapping_neg(); SEEDS]));
    state[0] = [1 << 31; SEEDS];
    from_fn(|at| from_fn(|seed| draw(state[at][seed], state[at + 1][seed], state[at + REACH][seed])))
}

fn draw(word: u32, next: u32, far: u32) -> u32 {
    let joined = word & 1 << 31 | next & !(1 << 31);
    let mut bits = far ^ joined >> 1 ^ ((joined & 1) * 0x9908_b0df);
    bits ^= bits >> 11;
    bits ^= bits << 7 & 0x9d2c_5680;
    bits ^= bits << 15 & 0xefc6_0000;
    bits ^ bits >> 18
}

#[test]
fn the_draws_are_those_of_the_usual_generator() {
    let seeds = [0, 32_000, u32::MAX.into(), 1 << 32, 10_u128.pow(20) - 1, u128::MAX];
    let draws: [_; WORDS - REACH] = draws(seeds);
    for (lane, (seed, words)) in seeds.into_iter().zip([1, 1, 1, 2, 3, 4]).enumerate() {
        let mut usual = rand_mt::Mt::new_with_key((0..words).map(|word| (seed >> (32 * word)) as u32));
        assert!(draws.iter().all(|draw| draw[lane] == usual.next_u32()), "{seed}");
    }
}
