//! The plain game: numbered deals and the referee. Nothing here knows of the engine.

pub(crate) mod autoplay;
pub(crate) mod deal;
#[cfg(feature = "cli")]
pub(crate) mod playthrough;
pub(crate) mod referee;
mod shuffle;
