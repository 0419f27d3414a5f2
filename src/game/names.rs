//! The names of choices, the same in options, in JSON and in certificates.

/// A choice whose values have names, such as `"bakers-game"` for [`Variant::BakersGame`](super::Variant::BakersGame).
///
/// ```
/// use freecell::{Named, Variant};
///
/// assert_eq!(Variant::from_name("eight-off"), Some(Variant::EightOff));
/// assert_eq!(Variant::ALL[0].name(), "freecell");
/// ```
pub trait Named: Copy + 'static {
    /// Every value.
    const ALL: &'static [Self];

    /// The name, in lower case and with hyphens between its words.
    fn name(self) -> &'static str;

    /// The value that has this name, in either case.
    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| value.name().eq_ignore_ascii_case(name))
    }
}

#[doc(hidden)]
impl<T: Copy + strum::VariantArray + Into<&'static str>> Named for T {
    const ALL: &'static [T] = T::VARIANTS;

    fn name(self) -> &'static str {
        self.into()
    }
}
