//! Learned weights, and their files. `docs/training.md` tells how they are made.
//!
//! A search names its weights by [tables](Table). A file has a line for each table: its name, and then its weights row
//! by row.

use std::str::FromStr;

/// The rows of all the tables of a search, one after another. A row is as wide as the search reads at once, and is zero
/// beyond the columns of its table.
// No row is to straddle two cache lines.
#[repr(align(64))]
pub(crate) struct Weights<T, const ROWS: usize, const WIDTH: usize>(pub(crate) [[T; WIDTH]; ROWS]);

/// A grid of weights.
#[derive(Clone, Copy)]
pub(crate) struct Table {
    pub(crate) name: &'static str,
    pub(crate) first_row: usize,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

/// Where a weight is: its row among those of all tables, and its column.
pub(crate) type Feature = (usize, usize);

impl Table {
    /// The row for a count. A count beyond the table shares its last row.
    #[inline(always)]
    pub(crate) fn row(self, row: usize) -> usize {
        self.first_row + row.min(self.rows - 1)
    }

    /// The entry for two counts. A count beyond the table shares its last row or column.
    #[inline(always)]
    pub(crate) fn at(self, row: usize, column: usize) -> Feature {
        (self.row(row), column.min(self.columns - 1))
    }

    /// Every entry, row by row.
    pub(crate) fn features(self) -> impl Iterator<Item = Feature> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| self.at(row, column)))
    }
}

/// Declares tables that follow one another, with their list `TABLES` and the number of their `ROWS`. `NAME: 3 x 4` has
/// three rows and four columns.
macro_rules! tables {
    ($($(#[$doc:meta])* $name:ident: $rows:literal x $columns:expr,)*) => {
        tables!(@from 0; $($(#[$doc])* $name $rows $columns,)*);
        pub(super) const TABLES: &[Table] = &[$($name),*];
    };
    (@from $first_row:expr; $(#[$doc:meta])* $name:ident $rows:literal $columns:expr, $($rest:tt)*) => {
        $(#[$doc])*
        pub(super) const $name: Table =
            Table { name: stringify!($name), first_row: $first_row, rows: $rows, columns: $columns };
        tables!(@from $name.first_row + $rows; $($rest)*);
    };
    (@from $first_row:expr;) => {
        pub(super) const ROWS: usize = $first_row;
    };
}
pub(crate) use tables;

impl<T: Copy + Default + FromStr + ToString, const ROWS: usize, const WIDTH: usize> Weights<T, ROWS, WIDTH> {
    pub(crate) fn zeros() -> Self {
        Weights([[T::default(); WIDTH]; ROWS])
    }

    /// Reads a file that is part of the program, and so panics if it does not fit the `tables`.
    pub(crate) fn parse(tables: &[Table], text: &str) -> Self {
        let mut weights = Self::zeros();
        let mut words = text.split_ascii_whitespace();
        for table in tables {
            assert_eq!(words.next(), Some(table.name), "the file of weights does not fit the tables");
            for (row, column) in table.features() {
                let weight = words.next().and_then(|word| word.parse().ok());
                weights.0[row][column] = weight.unwrap_or_else(|| panic!("{} lacks a weight", table.name));
            }
        }
        assert_eq!(words.next(), None, "the file of weights does not fit the tables");
        weights
    }

    #[cfg(any(test, feature = "train"))]
    pub(crate) fn to_text(&self, tables: &[Table]) -> String {
        let line = |table: &Table| {
            let weights: Vec<String> = table.features().map(|(row, column)| self.0[row][column].to_string()).collect();
            format!("{} {}\n", table.name, weights.join(" "))
        };
        tables.iter().map(line).collect()
    }
}

#[cfg(feature = "train")]
impl<const ROWS: usize, const WIDTH: usize> Weights<i8, ROWS, WIDTH> {
    /// The nearest bytes to the weights of each number, which counts row by row.
    pub(crate) fn rounded(weight: impl Fn(usize) -> f32) -> Self {
        Weights(std::array::from_fn(|row| std::array::from_fn(|column| weight(row * WIDTH + column).round() as i8)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    tables! {
        TALL: 2 x 1,
        WIDE: 1 x 3,
    }
    type Small = Weights<i8, ROWS, 3>;

    #[test]
    fn a_file_is_written_as_it_was_read() {
        let weights = Small::parse(TABLES, "TALL 1 -2\r\nWIDE 3 4 5\r\n");
        assert_eq!(weights.0, [[1, 0, 0], [-2, 0, 0], [3, 4, 5]]);
        assert_eq!(weights.to_text(TABLES), "TALL 1 -2\nWIDE 3 4 5\n");
    }

    #[test]
    fn a_file_that_does_not_fit_the_tables_is_refused() {
        for text in ["TALL 1\nWIDE 2 3 4 5", "WIDE 1 2\nTALL 3 4 5", "TALL 1 2\nWIDE 3 4 5 6", "TALL 1 200\nWIDE 3 4 5"]
        {
            assert!(std::panic::catch_unwind(|| Small::parse(TABLES, text)).is_err(), "{text}");
        }
    }
}
