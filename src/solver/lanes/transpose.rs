//! Transposing matrices of bytes and of bits that are held in vectors.

use fearless_simd::{Simd, prelude::*, u8x32, u16x16};

/// Transposes the two 16x16 matrices of bytes that the halves of the rows form.
#[inline(always)]
pub fn transpose_bytes<S: Simd>(rows: [u8x32<S>; 16]) -> [u8x32<S>; 16] {
    riffle(riffle(riffle(riffle(rows))))
}

/// Interleaves the bytes of the first eight rows with those of the last eight, half by half.
#[inline(always)]
fn riffle<S: Simd>(rows: [u8x32<S>; 16]) -> [u8x32<S>; 16] {
    let mut next = rows;
    for at in 0..8 {
        [next[2 * at], next[2 * at + 1]] = unpack(rows[at], rows[at + 8]);
    }
    next
}

/// Interleaves the first eight bytes of each half of two rows, and the last eight.
#[inline(always)]
fn unpack<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> [u8x32<S>; 2] {
    // Under AVX-512 the portable form compiles to a general shuffle instead of these.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        let [low, high] = unpack_avx2(avx2, *a, *b);
        return [low.simd_into(a.simd), high.simd_into(a.simd)];
    }
    let (low, high) = a.interleave(b);
    let (low, high) = (low.split(), high.split());
    [low.0.combine(high.0), low.1.combine(high.1)]
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn unpack_avx2(avx2: Avx2, a: [u8; 32], b: [u8; 32]) -> [[u8; 32]; 2] {
        use std::arch::x86_64::{_mm256_unpackhi_epi8, _mm256_unpacklo_epi8};
        let (a, b) = (u8x32::simd_from(avx2, a).into(), u8x32::simd_from(avx2, b).into());
        let (low, high) = (_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b));
        [*u8x32::simd_from(avx2, low), *u8x32::simd_from(avx2, high)]
    }
);

/// Transposes the 8x8 matrix of bits that the rows form at each byte.
#[inline(always)]
pub fn transpose_bits<S: Simd>(rows: [u8x32<S>; 8]) -> [u8x32<S>; 8] {
    transpose_in_nibbles(swap_bits::<S, 4, 8>(rows, 0x0f0f))
}

/// [`transpose_bits`] for bytes under 16. It leaves out the four rows that would be zero.
#[inline(always)]
pub fn transpose_nibbles_to_bits<S: Simd>(rows: [u8x32<S>; 8]) -> [u8x32<S>; 4] {
    let mut packed = [rows[0]; 4];
    for at in 0..4 {
        let high: u16x16<S> = rows[at + 4].bitcast();
        packed[at] = rows[at] | (high << 4).bitcast::<u8x32<S>>();
    }
    transpose_in_nibbles(packed)
}

/// The reverse of [`transpose_nibbles_to_bits`].
#[inline(always)]
pub fn transpose_bits_to_nibbles<S: Simd>(rows: [u8x32<S>; 4]) -> [u8x32<S>; 8] {
    let packed = transpose_in_nibbles(rows);
    let mut rows = [packed[0]; 8];
    for at in 0..4 {
        rows[at] = packed[at] & 15;
        rows[at + 4] = packed[at] >> 4;
    }
    rows
}

/// Transposes the 4x4 matrix of bits that every four rows form at each half of a byte.
#[inline(always)]
fn transpose_in_nibbles<S: Simd, const ROWS: usize>(rows: [u8x32<S>; ROWS]) -> [u8x32<S>; ROWS] {
    swap_bits::<S, 1, ROWS>(swap_bits::<S, 2, ROWS>(rows, 0x3333), 0x5555)
}

/// Exchanges blocks of `SIZE` by `SIZE` bits across the diagonal.
#[inline(always)]
fn swap_bits<S: Simd, const SIZE: usize, const ROWS: usize>(
    mut rows: [u8x32<S>; ROWS],
    low_bits: u16,
) -> [u8x32<S>; ROWS] {
    for at in 0..ROWS {
        if at & SIZE == 0 {
            let (upper, lower): (u16x16<S>, u16x16<S>) =
                (rows[at].bitcast(), rows[at + SIZE].bitcast());
            let differing = (upper >> SIZE as u32 ^ lower) & low_bits;
            rows[at] = (upper ^ differing << SIZE as u32).bitcast();
            rows[at + SIZE] = (lower ^ differing).bitcast();
        }
    }
    rows
}
