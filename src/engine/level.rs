//! Playing strength.

/// A playing strength from 1, which loses to a beginner, to 10, which is full strength, in steps of a tenth.
///
/// ```
/// use counterplay::Level;
///
/// let between = Level::from_strength(3.5).unwrap();
/// assert!(Level::new(3) < Some(between) && Some(between) < Level::new(4));
/// assert_eq!((between.get(), between.strength()), (3, 3.5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level {
    tenths: u8,
}

impl Level {
    /// Level 10.
    pub const FULL: Self = Self { tenths: 100 };

    /// `None` outside 1 to 10.
    pub const fn new(level: u8) -> Option<Self> {
        Self::from_tenths(level.saturating_mul(10))
    }

    /// `None` unless `strength` is one of 1.0, 1.1 and so on to 10.0.
    pub fn from_strength(strength: f64) -> Option<Self> {
        let tenths = (strength * 10.0).round();
        // A client's floating-point sums, such as 3.1 + 0.2, are slightly off.
        let is_in_tenths = (strength * 10.0 - tenths).abs() < 1e-4;
        Self::from_tenths(tenths as u8).filter(|_| is_in_tenths)
    }

    /// The whole part, 1 to 10.
    pub const fn get(self) -> u8 {
        self.tenths / 10
    }

    /// 1.0 to 10.0.
    pub fn strength(self) -> f64 {
        f64::from(self.tenths) / 10.0
    }

    /// `None` outside 10 to 100.
    pub(crate) const fn from_tenths(tenths: u8) -> Option<Self> {
        if tenths >= 10 && tenths <= Self::FULL.tenths { Some(Self { tenths }) } else { None }
    }

    pub(crate) const fn tenths(self) -> u8 {
        self.tenths
    }

    /// Interpolates a parameter linearly. `rows` has one row for each whole level from `first` on, and `column` reads
    /// the parameter from a row. A strength above the last row takes that row's value.
    pub(crate) fn interpolate<Row>(self, first: u8, rows: &[Row], column: impl Fn(&Row) -> f64) -> f64 {
        let index = usize::from(self.get() - first);
        let below = column(&rows[index]);
        let above = rows.get(index + 1).map_or(below, column);
        below + (above - below) * f64::from(self.tenths % 10) / 10.0
    }
}

/// `3` or `3.5`.
impl std::fmt::Display for Level {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.strength().fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_tenths_from_1_to_10_are_strengths() {
        for tenths in 10..=100 {
            let level = Level::from_strength(f64::from(tenths) * 0.1).unwrap();
            assert_eq!((level.tenths(), level.get()), (tenths, tenths / 10));
        }
        for wrong in [0.9, 10.1, 3.25, -3.0, 26.6, f64::NAN, f64::INFINITY] {
            assert_eq!(Level::from_strength(wrong), None, "{wrong}");
        }
        assert_eq!([0, 11, 30, 255].map(Level::new), [None; 4]);
    }
}
