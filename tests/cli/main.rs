//! The `freecell` program, run as a user runs it.
