use std::io::Read;

use fastrand::Rng;

use super::*;
use crate::game::{Deal, Rules};
use crate::testing::{SMALL_GAMES, certificate_of, smallest_certificate_of};

fn sample() -> Certificate {
    certificate_of(&Deal::new(6).unwrap().board(Rules::FREECELL.with_cells(1).unwrap())).unwrap()
}

fn file_of(certificate: &Certificate) -> Vec<u8> {
    let mut file = Vec::new();
    certificate.write_to(&mut file).unwrap();
    file
}

fn text_of(certificate: &Certificate) -> String {
    let mut text = Vec::new();
    certificate.write_text(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn read(file: impl Read) -> Result<Certificate, CertificateError> {
    Certificate::read_from(file, 1 << 20)
}

#[test]
fn what_is_written_reads_back() {
    for (board, _) in SMALL_GAMES.iter().filter(|(_, winnable)| !winnable) {
        for written in [certificate_of(board).unwrap(), smallest_certificate_of(board).unwrap()] {
            let back = read(&file_of(&written)[..]).unwrap();
            assert_eq!((back.board.rules(), back.board.key()), (board.rules().game(), board.key()));
            assert_eq!((back.format, back.games, back.layers), (written.format, written.games, written.layers));
        }
    }
}

#[test]
fn the_text_alone_reads_as_editors_save_it() {
    let text = text_of(&sample());
    for saved in [text.replace('\n', "\r\n"), format!("\u{feff}{text}\n\n"), text.trim_end().to_owned(), text] {
        assert_eq!(read(saved.as_bytes()).unwrap(), sample());
    }
}

#[test]
fn a_file_cut_at_any_length_is_refused() {
    let file = file_of(&sample());
    let text = text_of(&sample());
    for (whole, recognised) in [(&file[..], 2), (text.trim_end().as_bytes(), SIGNATURE.len())] {
        for length in 0..whole.len() {
            match read(&whole[..length]) {
                Err(CertificateError::Damaged) => {}
                Err(CertificateError::NotACertificate) if length < recognised => {}
                other => panic!("{other:?} at {length}"),
            }
        }
    }
}

#[test]
fn a_changed_byte_never_changes_what_is_read() {
    let sample = sample();
    let mut rng = Rng::with_seed(4);
    for at in 0..file_of(&sample).len() {
        let mut file = file_of(&sample);
        file[at] ^= rng.u8(1..);
        match read(&file[..]) {
            Ok(certificate) => assert_eq!(certificate, sample),
            Err(error) => assert!(matches!(error, CertificateError::Damaged | CertificateError::NotACertificate)),
        }
    }
}

#[test]
fn a_wrong_line_is_named() {
    let text = text_of(&sample());
    let long = "x".repeat(2000);
    for (line, wrong, expected) in [
        (1, "Deal 6", "this is not a certificate"),
        (1, "freecell-certificate 3 new", "has format 3"),
        (1, "freecell-certificate", "line 1 of the certificate: expected"),
        (2, "rules cells 11 columns 8 ranks 13 build any-suit fill kings", "line 2 of the certificate: the number of"),
        (3, "column AS 1X", "line 3 of the certificate: word 3 is not a card"),
        (11, "cells KS", "line 11 of the certificate: in the board above, KS appears more than once"),
        (12, "game 0", "line 12 of the certificate: expected two sets"),
        (12, "0 p", "line 12 of the certificate: expected \"game\""),
        (14, "0 pxp", "line 14 of the certificate: a place must be"),
        (13, "dead 0 0", "line 13 of the certificate: format 1 has no dead layers"),
        (14, "end", "line 15 of the certificate: nothing may follow"),
        (14, &long, "line 14 of the certificate: it is longer"),
    ] {
        let mut lines: Vec<&str> = text.lines().collect();
        lines[line - 1] = wrong;
        let message = read(lines.join("\n").as_bytes()).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn endless_input_ends() {
    let text = text_of(&sample());
    let head = text.strip_suffix("end\n").unwrap();
    let mut bomb = GzEncoder::new(Vec::new(), Compression::fast());
    write!(bomb, "{head}{}", "0 -\n".repeat(100_000)).unwrap();
    assert!(matches!(read(&bomb.finish().unwrap()[..]), Err(CertificateError::TooLarge)));
    assert!(matches!(read(head.as_bytes().chain(io::repeat(b'\n'))), Err(CertificateError::TooLarge)));
    assert!(matches!(read(io::repeat(0)), Err(CertificateError::NotACertificate)));
}

#[test]
fn a_failure_to_read_is_not_damage() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::InvalidInput.into())
        }
    }
    assert!(matches!(read(file_of(&sample())[..100].chain(Broken)), Err(CertificateError::Io(_))));
}
