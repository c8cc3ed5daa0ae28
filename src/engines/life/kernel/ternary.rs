//! AVX-512's ternary logic, in which one instruction is any function of three vectors.
//!
//! With it a row of B3/S23 takes 8 instructions. The compiler finds about 16 by itself.

use fearless_simd::{Simd, SimdInt};

/// A function's table is what it gives for these three inputs.
pub const A: i32 = 0b1111_0000;
pub const B: i32 = 0b1100_1100;
pub const C: i32 = 0b1010_1010;

/// It is `None` without AVX-512. That is known when the kernel is compiled, so asking costs nothing.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn apply<const TABLE: i32, S: Simd, V: SimdInt<S, Element = u64>>(a: V, b: V, c: V) -> Option<V> {
    use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi64};

    use fearless_simd::{SimdBase, SimdInto, u64x8};

    fearless_simd::kernel!(
        #[inline(always)]
        fn instruction<const TABLE: i32>(_avx512: Avx512, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
            _mm512_ternarylogic_epi64::<TABLE>(a, b, c)
        }
    );

    let avx512 = a.token().level().as_avx512().filter(|_| V::LEN == 8)?;
    let a_words = u64x8::from_slice(avx512, a.as_slice()).into();
    let b_words = u64x8::from_slice(avx512, b.as_slice()).into();
    let c_words = u64x8::from_slice(avx512, c.as_slice()).into();
    let result: u64x8<_> = instruction::<TABLE>(avx512, a_words, b_words, c_words).simd_into(avx512);
    Some(V::from_slice(a.token(), result.as_slice()))
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub fn apply<const TABLE: i32, S: Simd, V: SimdInt<S, Element = u64>>(_: V, _: V, _: V) -> Option<V> {
    None
}
