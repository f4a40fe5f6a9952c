//! Numbers as they are written. A decimal is kept as a whole number of its field's smallest unit.

use std::io::Write;

/// Anything larger is kept as a word of digits. The sum or difference of two values still fits.
pub const MAX_VALUE: i64 = 4_000_000_000_000_000_000;

/// How many digits follow the point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decimals {
    least: u32,
    most: u32,
}

impl Decimals {
    pub const NONE: Self = Self { least: 0, most: 0 };

    /// The way of writing that suits all of `tokens`, if they are numbers.
    pub fn of(tokens: &[&[u8]]) -> Option<Self> {
        let places = tokens.iter().map(|token| split(token).1.len());
        let least = places.clone().min().unwrap_or(0);
        let most = places.max().unwrap_or(0);
        (most <= 18).then_some(Self { least: least as u32, most: most as u32 })
    }

    /// The value that is written as 1.
    pub fn unit(self) -> i64 {
        10_i64.pow(self.most)
    }

    /// Refuses leading zeros and a plus sign, which writing the value would lose.
    pub fn parse(self, token: &[u8]) -> Option<i64> {
        let unsigned = token.strip_prefix(b"-").unwrap_or(token);
        let (whole, fraction) = split(unsigned);
        let is_padded = whole.len() > 1 && whole[0] == b'0';
        if whole.is_empty() || is_padded || unsigned.ends_with(b".") {
            return None;
        }
        let missing = (self.most as usize).checked_sub(fraction.len())?;
        let mut value: i64 = 0;
        for &digit in whole.iter().chain(fraction) {
            if !digit.is_ascii_digit() {
                return None;
            }
            value = value.checked_mul(10)?.checked_add(i64::from(digit - b'0'))?;
        }
        value = value.checked_mul(10_i64.pow(missing as u32))?;
        if value > MAX_VALUE {
            return None;
        }
        Some(if unsigned.len() < token.len() { -value } else { value })
    }

    pub fn write(self, value: i64, out: &mut Vec<u8>) {
        let sign = if value < 0 { "-" } else { "" };
        let mut fraction = value.abs() % self.unit();
        let mut places = self.most as usize;
        while places > self.least as usize && fraction % 10 == 0 {
            fraction /= 10;
            places -= 1;
        }
        // Writing to a vector cannot fail.
        let _ = write!(out, "{sign}{}", value.abs() / self.unit());
        if places > 0 {
            let _ = write!(out, ".{fraction:0places$}");
        }
    }
}

pub fn integer(token: &[u8]) -> Option<i64> {
    Decimals::NONE.parse(token)
}

/// The last number from `good` towards `bad` that is good, given that `good` is.
pub fn last_good(mut good: i64, mut bad: i64, mut is_good: impl FnMut(i64) -> bool) -> i64 {
    if good == bad || is_good(bad) {
        return bad;
    }
    while good.abs_diff(bad) > 1 {
        let middle = good.midpoint(bad);
        if is_good(middle) { good = middle } else { bad = middle }
    }
    good
}

/// The parts before and after the point.
fn split(token: &[u8]) -> (&[u8], &[u8]) {
    match token.iter().position(|&byte| byte == b'.') {
        Some(point) => (&token[..point], &token[point + 1..]),
        None => (token, &[]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_they_were_read() {
        for column in ["0 -7 1000000000000000000", "0.50 -0.05 12.00", "1 -2.5 0.125"] {
            let tokens: Vec<_> = column.split(' ').map(str::as_bytes).collect();
            let decimals = Decimals::of(&tokens).unwrap();
            for token in tokens {
                let mut written = Vec::new();
                decimals.write(decimals.parse(token).unwrap(), &mut written);
                assert_eq!(written, token);
            }
        }
    }

    #[test]
    fn what_would_not_survive_is_no_number() {
        for token in ["", "-", "007", "+1", "1.", ".5", "1e3", "1.5", "9223372036854775807"] {
            assert_eq!(integer(token.as_bytes()), None, "{token}");
        }
    }
}
