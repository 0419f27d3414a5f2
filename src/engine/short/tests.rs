//! The search for short solutions against the referee.
