//! What the trainers of the searches' weights share: see `docs/training.md`.

pub(super) mod adam;
