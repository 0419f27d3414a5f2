//! The positions that wait for their depth to come up.

use super::precedence::LastMove;
use crate::budget::memory::bytes_of;
use crate::engine::core::position::{GREATEST_DEPTH, Packed, Position};

/// How a position was reached.
#[derive(Clone, Copy)]
pub(super) struct Route {
    pub(super) detours: u16,
    /// The last position on the way to it that is in the trail.
    pub(super) origin: u32,
    pub(super) last_move: LastMove,
}

/// The bits that a packed route has for its detours. The other 24 are for its origin.
const DETOUR_BITS: u32 = 12;

/// A position and its route, in 32 bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrival {
    packed: Packed,
    last_move: LastMove,
}

impl Arrival {
    #[inline(always)]
    pub(super) fn new(position: Position, Route { detours, origin, last_move }: Route) -> Arrival {
        debug_assert!(detours < 1 << DETOUR_BITS);
        Arrival { packed: position.packed_with(u64::from(origin) << DETOUR_BITS | u64::from(detours)), last_move }
    }

    #[inline(always)]
    pub(super) fn position(self) -> Position {
        self.packed.position()
    }

    #[inline(always)]
    pub(super) fn route(self) -> Route {
        let number = self.packed.number();
        let detours = (number % (1 << DETOUR_BITS)) as u16;
        Route { detours, origin: (number >> DETOUR_BITS) as u32, last_move: self.last_move }
    }
}

/// Arrivals are kept in pages of one size, which are used again. Lists that double would leave holes in the heap, and
/// the memory limit could not count those.
type Page = Vec<Arrival>;
const ARRIVALS_A_PAGE: usize = 32;
/// A page, its place in a list that may be half empty, and what the allocator adds.
pub(super) const BYTES_A_PAGE: u64 = (ARRIVALS_A_PAGE * size_of::<Arrival>() + 3 * size_of::<Page>()) as u64;

/// Some arrivals of one depth. All those of one layer are in the same bucket.
#[derive(Clone, Default)]
pub(super) struct Bucket {
    full: Vec<Page>,
    last: Page,
}

impl Bucket {
    pub(super) fn len(&self) -> usize {
        self.full.len() * ARRIVALS_A_PAGE + self.last.len()
    }
}

pub(super) struct Waiting {
    buckets_a_depth: usize,
    /// The buckets of each depth. Those at the end of a list are taken first, and leave it.
    depths: Vec<Vec<Bucket>>,
    spare: Vec<Page>,
    /// All its pages, the spare ones too.
    pages: usize,
}

impl Waiting {
    pub(super) fn new(buckets_a_depth: usize) -> Waiting {
        debug_assert!(buckets_a_depth.is_power_of_two());
        Waiting { buckets_a_depth, depths: vec![Vec::new(); GREATEST_DEPTH + 1], spare: Vec::new(), pages: 0 }
    }

    /// Adds an arrival to the bucket that the hash of its layer chooses.
    #[inline(always)]
    pub(super) fn add(&mut self, arrival: Arrival, hash: u64) {
        let buckets = &mut self.depths[arrival.position().depth()];
        if buckets.len() < self.buckets_a_depth {
            buckets.resize_with(self.buckets_a_depth, Bucket::default);
        }
        let bucket = &mut buckets[hash as usize & (self.buckets_a_depth - 1)];
        if bucket.last.len() == bucket.last.capacity() {
            let page = self.spare.pop().unwrap_or_else(|| {
                self.pages += 1;
                Page::with_capacity(ARRIVALS_A_PAGE)
            });
            let before = std::mem::replace(&mut bucket.last, page);
            if !before.is_empty() {
                bucket.full.push(before);
            }
        }
        bucket.last.push(arrival);
    }

    /// The depths at which arrivals wait, in rising order.
    pub(super) fn depths(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.depths.len()).filter(|&depth| !self.depths[depth].is_empty())
    }

    /// The greatest of those from one depth to another.
    pub(super) fn deepest_within(&self, [least, greatest]: [usize; 2]) -> Option<usize> {
        (least..=greatest).rev().find(|&depth| !self.depths[depth].is_empty())
    }

    /// The memory of the bucket that is next to be taken at a depth.
    pub(super) fn bytes_of_next(&self, depth: usize) -> u64 {
        self.depths[depth].last().map_or(0, |bucket| bucket.full.len() as u64 * BYTES_A_PAGE)
    }

    /// Takes out one bucket of a depth, or so many pages of it if it has more.
    pub(super) fn take(&mut self, depth: usize, most_pages: usize) -> Bucket {
        let buckets = &mut self.depths[depth];
        if let Some(Bucket { full, .. }) = buckets.last_mut().filter(|bucket| bucket.full.len() > most_pages) {
            return Bucket { full: full.split_off(full.len() - most_pages), last: Page::new() };
        }
        let bucket = buckets.pop().unwrap_or_default();
        while buckets.pop_if(|bucket| bucket.len() == 0).is_some() {}
        if buckets.is_empty() {
            *buckets = Vec::new();
        }
        bucket
    }

    /// Visits the arrivals of a bucket that was taken out, and keeps its pages for later ones.
    #[inline(always)]
    pub(super) fn drain(&mut self, bucket: Bucket, mut visit: impl FnMut(Arrival)) {
        for mut page in bucket.full.into_iter().chain([bucket.last]).filter(|page| !page.is_empty()) {
            for &arrival in &page {
                visit(arrival);
            }
            page.clear();
            self.spare.push(page);
        }
    }

    /// Evens out the spare pages of several lists. Each list has its peak at another time, and the peaks would add up.
    pub(super) fn share_spare_pages(mut lists: Vec<&mut Waiting>) {
        let fair = lists.iter().map(|list| list.spare.len()).sum::<usize>().div_ceil(lists.len());
        let mut surplus = Vec::new();
        for list in lists.iter_mut().filter(|list| list.spare.len() > fair) {
            list.pages -= list.spare.len() - fair;
            surplus.extend(list.spare.drain(fair..));
        }
        for list in lists {
            let gained = (fair - list.spare.len()).min(surplus.len());
            list.pages += gained;
            list.spare.extend(surplus.drain(surplus.len() - gained..));
        }
    }

    /// The memory of the pages that hold arrivals.
    pub(super) fn bytes_in_use(&self) -> u64 {
        (self.pages - self.spare.len()) as u64 * BYTES_A_PAGE
    }

    /// The most memory that it holds until it has `more` arrivals.
    pub(super) fn bytes(&self, more: usize) -> u64 {
        /// Each bucket of about so many depths may start a page in one turn.
        const DEPTHS_A_TURN: usize = 4;
        let more_pages = more / ARRIVALS_A_PAGE + more.min(DEPTHS_A_TURN * self.buckets_a_depth);
        let buckets: usize = self.depths.iter().map(Vec::capacity).sum();
        (self.pages + more_pages.saturating_sub(self.spare.len())) as u64 * BYTES_A_PAGE + bytes_of::<Bucket>(buckets)
    }
}
