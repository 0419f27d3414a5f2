//! What a sample of deals says about the share of all deals that can be won.

/// So many standard deviations hold 95% of a normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// Three shares, from 0 to 1.
pub(super) struct ShareWon {
    /// Those that were won.
    pub(super) known: f64,
    /// The lower end of the 95% interval, with every unknown deal taken as lost.
    pub(super) low: f64,
    /// Its upper end, with every unknown deal taken as won.
    pub(super) high: f64,
}

impl ShareWon {
    pub(super) fn of(won: u64, lost: u64, unknown: u64) -> ShareWon {
        let deals = (won + lost + unknown) as f64;
        ShareWon { known: won as f64 / deals, low: lowest_share(won, deals), high: 1.0 - lowest_share(lost, deals) }
    }
}

/// The lower end of Wilson's score interval. Unlike the normal approximation, that holds up when nearly all deals end
/// alike, as they do in FreeCell.
fn lowest_share(count: u64, deals: f64) -> f64 {
    let count = count as f64;
    let spread = Z * (count * (deals - count) / deals + Z * Z / 4.0).sqrt();
    // This is the usual form, multiplied out so that a count of 0 gives exactly 0.
    count * count / (deals * (count + Z * Z / 2.0 + spread))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn interval(won: u64, lost: u64, unknown: u64) -> String {
        let ShareWon { low, high, .. } = ShareWon::of(won, lost, unknown);
        format!("{low:.4} {high:.4}")
    }

    /// From Newcombe, "Two-sided confidence intervals for the single proportion" (1998), table I.
    #[test]
    fn the_intervals_are_the_published_ones() {
        assert_eq!(interval(81, 182, 0), "0.2553 0.3662");
        assert_eq!(interval(15, 133, 0), "0.0624 0.1605");
        assert_eq!(interval(0, 20, 0), "0.0000 0.1611");
        assert_eq!(interval(1, 28, 0), "0.0061 0.1718");
    }

    #[test]
    fn an_unknown_deal_may_go_either_way() {
        assert_eq!(interval(0, 28, 1), "0.0000 0.1718");
        assert_eq!(interval(0, 0, 5), "0.0000 1.0000");
    }
}
