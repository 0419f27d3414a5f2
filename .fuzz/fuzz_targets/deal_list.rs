//! Any bytes give ranges of deals whose first deal reads back, or an error. Nothing follows an error.

#![no_main]

use freecell::text::DealList;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut list = DealList::new(bytes);
    while let Some(range) = list.next() {
        match range {
            Ok(range) => assert_eq!(range.first().to_string().parse(), Ok(range.first())),
            Err(error) => {
                assert!(!error.to_string().contains(|c: char| c.is_control() && !c.is_whitespace()));
                assert!(list.next().is_none());
            }
        }
    }
});
