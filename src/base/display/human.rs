//! Numbers and words as a person reads them.

/// `1,234,567`
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 case`, `2,000 cases`
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Three digits that matter, and any whole digits beyond them.
pub fn rounded(value: f64) -> String {
    match value.abs() {
        99.95.. => {
            format!("{}{}", if value < 0.0 { "-" } else { "" }, grouped(value.abs().round() as u64))
        }
        9.995.. => format!("{value:.1}"),
        _ => format!("{value:.2}"),
    }
}

/// A figure of any size: whole if it is, and else with six digits that matter.
pub fn number(value: f64) -> String {
    let short: f64 = format!("{value:.5e}").parse().unwrap_or(value);
    match value {
        ..0.0 => format!("-{}", number(-value)),
        0.0 => "0".into(),
        1e5..1e15 => grouped(value.round() as u64),
        1e-4..1e5 if short.fract() == 0.0 => grouped(short as u64),
        1e-4..1e5 => short.to_string(),
        _ => format!("{short:e}"),
    }
}

/// A ratio, with as many digits as it takes to tell it from 1.
pub fn factor(ratio: f64) -> String {
    match (ratio - 1.0).abs() {
        f64::INFINITY => "∞".into(),
        gap @ 1e-12..0.01 => format!("{ratio:.*}", (1.0 - gap.log10().floor()) as usize),
        _ => rounded(ratio),
    }
}

fn scaled(value: f64, step: f64, units: &[&str]) -> String {
    match units {
        [_, larger @ ..] if value >= 999.5 && !larger.is_empty() => {
            scaled(value / step, step, larger)
        }
        _ => format!("{} {}", rounded(value), units[0]).trim_end().into(),
    }
}

pub fn seconds(seconds: f64) -> String {
    scaled(seconds * 1e9, 1000.0, &["ns", "µs", "ms", "s"])
}

pub fn bytes(bytes: u64) -> String {
    match bytes {
        0..1000 => format!("{bytes} B"),
        _ => scaled(bytes as f64, 1024.0, &["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"]),
    }
}

/// `1.23 M`
pub fn quantity(value: f64) -> String {
    scaled(value, 1000.0, &["", "k", "M", "G", "T"])
}

pub fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_turn_over_where_rounding_does() {
        assert_eq!(
            [seconds(0.000_999_7), seconds(0.0123), seconds(4000.0)],
            ["1.00 ms", "12.3 ms", "4,000 s"]
        );
        assert_eq!([bytes(12), bytes(3 << 20)], ["12 B", "3.00 MiB"]);
        assert_eq!([quantity(5.0), quantity(2.5e9)], ["5.00", "2.50 G"]);
        assert_eq!(
            [0.0, 1000.0, 0.123_456_78, 2e-9].map(number),
            ["0", "1,000", "0.123457", "2e-9"]
        );
        assert_eq!([1.0, 1.002_04, 2.5].map(factor), ["1.00", "1.0020", "2.50"]);
        assert_eq!(counted(1_002_003, "case"), "1,002,003 cases");
    }

    #[test]
    fn a_negative_score_reads_as_a_positive_one_does() {
        assert_eq!(
            [-1.0, -2.5, -1234.0, -0.0, f64::NEG_INFINITY].map(number),
            ["-1", "-2.5", "-1,234", "0", "-inf"]
        );
    }
}
