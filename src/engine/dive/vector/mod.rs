//! Vectors of bytes, as wide as the processor has them. Every operation treats each lane by itself, so the width never
//! shows in a result.
//!
//! As in [`cpu`](crate::engine::core::cpu), only code that is inlined into [`Work::run`] gets the wider instructions. That is
//! why the dives use `#[inline(always)]` and plain loops, and no closures, which might not be inlined.

mod narrow;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use crate::engine::core::cpu::Portable;

/// The lanes of the widest vector.
pub(super) const MOST_LANES: usize = 64;
/// The entries of a table that one instruction can pick from.
pub(super) const ENTRIES: usize = 16;
/// An index that picks zero from any table.
pub(super) const NO_ENTRY: u8 = u8::MAX;

/// A vector in memory. Narrow vectors use its start.
pub(super) type Stored = [u8; MOST_LANES];

/// The instructions of one kind of processor. [`Bytes`] tells what they do.
pub(super) trait Vectors: Copy {
    type Raw: Copy;

    const LANES: usize = size_of::<Self::Raw>();

    fn raw_splat(self, byte: u8) -> Self::Raw;
    fn raw_load(self, bytes: &Stored) -> Self::Raw;
    fn store(self, vector: Self::Raw, bytes: &mut Stored);
    fn pick(self, table: &[u8; ENTRIES], indices: Self::Raw) -> Self::Raw;
    fn select(self, mask: Self::Raw, yes: Self::Raw, no: Self::Raw) -> Self::Raw;
    fn halve_pairs(self, vector: Self::Raw) -> Self::Raw;
    fn equals(self, left: Self::Raw, right: Self::Raw) -> Self::Raw;
    fn exceeds(self, left: Self::Raw, right: Self::Raw) -> Self::Raw;
    fn add(self, left: Self::Raw, right: Self::Raw) -> Self::Raw;
    fn sub(self, left: Self::Raw, right: Self::Raw) -> Self::Raw;
    fn saturating_add(self, left: Self::Raw, right: Self::Raw) -> Self::Raw;
    fn min(self, left: Self::Raw, right: Self::Raw) -> Self::Raw;
    fn max(self, left: Self::Raw, right: Self::Raw) -> Self::Raw;
    fn bitand(self, left: Self::Raw, right: Self::Raw) -> Self::Raw;
    fn bitor(self, left: Self::Raw, right: Self::Raw) -> Self::Raw;
    fn bitxor(self, left: Self::Raw, right: Self::Raw) -> Self::Raw;

    #[inline(always)]
    fn splat(self, byte: u8) -> Bytes<Self> {
        Bytes { cpu: self, raw: self.raw_splat(byte) }
    }

    #[inline(always)]
    fn load(self, bytes: &Stored) -> Bytes<Self> {
        Bytes { cpu: self, raw: self.raw_load(bytes) }
    }
}

/// One byte for each lane. `+` and `-` wrap around.
#[derive(Clone, Copy)]
pub(super) struct Bytes<V: Vectors> {
    cpu: V,
    raw: V::Raw,
}

/// Bytes that are each [`YES`] or [`NO`].
pub(super) type Mask<V> = Bytes<V>;
pub(super) const YES: u8 = u8::MAX;
pub(super) const NO: u8 = 0;

/// A vector, or one byte that stands for all lanes.
pub(super) trait Operand<V: Vectors> {
    fn raw(self, cpu: V) -> V::Raw;
}

impl<V: Vectors> Operand<V> for Bytes<V> {
    #[inline(always)]
    fn raw(self, _: V) -> V::Raw {
        self.raw
    }
}

impl<V: Vectors> Operand<V> for u8 {
    #[inline(always)]
    fn raw(self, cpu: V) -> V::Raw {
        cpu.raw_splat(self)
    }
}

/// Defines methods that combine two vectors by the instructions of the same names.
macro_rules! lanewise {
    ($($(#[$doc:meta])* $visibility:vis fn $name:ident($other:ty);)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        $visibility fn $name(self, other: $other) -> Self {
            Bytes { raw: self.cpu.$name(self.raw, other.raw(self.cpu)), ..self }
        }
    )*};
}

impl<V: Vectors> Bytes<V> {
    lanewise! {
        pub(super) fn equals(impl Operand<V>);
        /// Compares the bytes as signed numbers.
        pub(super) fn exceeds(impl Operand<V>);
        /// Adds the bytes as signed numbers.
        pub(super) fn saturating_add(impl Operand<V>);
        /// Compares the bytes as unsigned numbers.
        pub(super) fn min(impl Operand<V>);
        /// Compares the bytes as unsigned numbers.
        pub(super) fn max(impl Operand<V>);
    }

    /// A vector of zeros of the same kind.
    #[inline(always)]
    pub(super) fn zero(self) -> Self {
        self.cpu.splat(0)
    }

    /// In each lane, the entry of `table` that the low four bits name, or zero if the high bit is set.
    #[inline(always)]
    pub(super) fn pick_from(self, table: &[u8; ENTRIES]) -> Self {
        Bytes { raw: self.cpu.pick(table, self.raw), ..self }
    }

    /// `yes` in the lanes where this mask is set, and `no` in the others.
    #[inline(always)]
    pub(super) fn select(self, yes: impl Operand<V>, no: impl Operand<V>) -> Self {
        Bytes { raw: self.cpu.select(self.raw, yes.raw(self.cpu), no.raw(self.cpu)), ..self }
    }

    /// Shifts each byte right by one bit.
    #[inline(always)]
    pub(super) fn halve(self) -> Self {
        // Processors shift only pairs of bytes, so a byte's high bit is its neighbour's low one.
        Bytes { raw: self.cpu.halve_pairs(self.raw), ..self } & (u8::MAX / 2)
    }

    /// Whether the byte equals that of any of the `others`.
    #[inline(always)]
    pub(super) fn is_among(self, others: &[Self]) -> Mask<V> {
        let mut is_among = self.cpu.splat(NO);
        for &other in others {
            is_among = is_among | self.equals(other);
        }
        is_among
    }

    /// One more in the lanes where `mask` is set.
    #[inline(always)]
    pub(super) fn count(self, mask: Mask<V>) -> Self {
        // `YES` is minus one.
        self - mask
    }

    #[inline(always)]
    pub(super) fn store(self, bytes: &mut Stored) {
        self.cpu.store(self.raw, bytes);
    }
}

macro_rules! operators {
    ($($operator:ident $name:ident),*) => {$(
        impl<V: Vectors, O: Operand<V>> $operator<O> for Bytes<V> {
            type Output = Self;

            lanewise! { fn $name(O); }
        }
    )*};
}

operators!(Add add, Sub sub, BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<V: Vectors> Not for Bytes<V> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ YES
    }
}

/// Something to do with any [`Vectors`].
pub(super) trait Work {
    fn run<V: Vectors>(self, cpu: V);
}

/// One kind of [`Vectors`] that this processor has.
#[derive(Clone, Copy, Debug)]
pub(super) enum BackEnd {
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Ssse3(x86::Ssse3),
    Portable,
}

impl BackEnd {
    /// The fastest comes first.
    pub(super) fn available() -> impl Iterator<Item = BackEnd> {
        let detected = [
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(BackEnd::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(BackEnd::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::Ssse3::detect().map(BackEnd::Ssse3),
            Some(BackEnd::Portable),
        ];
        detected.into_iter().flatten()
    }

    pub(super) fn fastest() -> BackEnd {
        BackEnd::available().next().unwrap_or(BackEnd::Portable)
    }

    pub(super) fn run(self, work: impl Work) {
        match self {
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx512(cpu) => cpu.run(work),
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx2(cpu) => cpu.run(work),
            #[cfg(target_arch = "x86_64")]
            BackEnd::Ssse3(cpu) => cpu.run(work),
            BackEnd::Portable => work.run(Portable),
        }
    }
}
