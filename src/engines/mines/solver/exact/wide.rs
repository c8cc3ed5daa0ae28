//! Numbers with a float's precision and no limit on size. A large board has some 2^600000 layouts.

use std::ops::{Add, Div, Mul};

const FRACTION_BITS: u32 = 52;
const EXPONENT_BIAS: i64 = 1023;

/// Zero's exponent is below any other, so that sums need no special case.
const ZERO_EXPONENT: i64 = i64::MIN / 4;

/// `mantissa * 2^exponent`, never negative. The mantissa is 0, or from 1 to below 2.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wide {
    mantissa: f64,
    exponent: i64,
}

/// 2^exponent, or zero where a float is not that small.
#[inline]
fn power_of_two(exponent: i64) -> f64 {
    let biased = (exponent + EXPONENT_BIAS).clamp(0, 2 * EXPONENT_BIAS + 1);
    f64::from_bits((biased as u64) << FRACTION_BITS)
}

impl Wide {
    pub const ZERO: Self = Self { mantissa: 0.0, exponent: ZERO_EXPONENT };
    pub const ONE: Self = Self { mantissa: 1.0, exponent: 0 };

    /// `value` is zero or a normal float.
    #[inline]
    fn scaled(value: f64, exponent: i64) -> Self {
        if value == 0.0 {
            return Self::ZERO;
        }
        let own_exponent = (value.to_bits() >> FRACTION_BITS) as i64 - EXPONENT_BIAS;
        Self { mantissa: value * power_of_two(-own_exponent), exponent: exponent + own_exponent }
    }

    pub fn two_to_the(exponent: i64) -> Self {
        Self { mantissa: 1.0, exponent }
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// Zero or infinite where a float does not reach.
    pub fn to_f64(self) -> f64 {
        self.mantissa * power_of_two(self.exponent)
    }

    pub fn log2(self) -> f64 {
        self.mantissa.log2() + self.exponent as f64
    }
}

impl From<f64> for Wide {
    #[inline]
    fn from(value: f64) -> Self {
        Self::scaled(value, 0)
    }
}

impl Add for Wide {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (larger, smaller) = if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        let aligned = smaller.mantissa * power_of_two(smaller.exponent - larger.exponent);
        Self::scaled(larger.mantissa + aligned, larger.exponent)
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::scaled(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

/// The divisor is not zero.
impl Div for Wide {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::scaled(self.mantissa / other.mantissa, self.exponent - other.exponent)
    }
}
