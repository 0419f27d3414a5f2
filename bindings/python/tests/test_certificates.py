import gzip
import pickle

import pytest

import freecell
from freecell import Certificate


@pytest.fixture(scope="module")
def certificate():
    return freecell.solve(11982, certificate=True).certificate


def test_a_certificate_holds_only_for_its_position(certificate):
    assert certificate.check(11982)
    assert certificate.check(freecell.deal(11982)).valid is True
    assert not certificate.check(11982, cells=5)
    other = certificate.check(1)
    assert (other.valid, other.reason) == (False, "the certificate is for another position")


def test_a_position_that_moves_have_lost_has_a_certificate():
    moves = "1a 1b 1c 1d"
    assert freecell.solve(1, moves=moves, certificate=True).certificate.check(1, moves=moves)


def test_a_solved_position_has_none():
    assert freecell.solve(1, aim="quick", certificate=True).certificate is None


def test_the_program_and_the_package_accept_each_others_files(program, certificate, tmp_path):
    ours = tmp_path / "ours.proof"
    certificate.save(ours)
    assert program.json("check", 11982, "--proof", ours) == certificate.check(11982).to_dict()
    theirs = tmp_path / "theirs.proof"
    program.text("solve", 11982, "--proof", theirs)
    assert Certificate.load(theirs).check(11982)


def test_it_survives_its_bytes_and_a_pickle(certificate):
    again = Certificate(bytes(certificate))
    assert {again, pickle.loads(pickle.dumps(certificate))} == {certificate}
    assert repr(again) == f"<Certificate states={certificate.states} dead_layers={certificate.dead_layers}>"


def test_a_certificate_that_lacks_a_state_fails(certificate):
    lines = gzip.decompress(bytes(certificate)).splitlines(keepends=True)
    states = [place for place, line in enumerate(lines) if line[:1].isdigit()]
    del lines[states[19]]
    assert Certificate(gzip.compress(b"".join(lines))).check(11982).valid is False


@pytest.mark.parametrize(("limit", "reason"), [("time_limit", "time-limit"), ("memory_limit", "memory-limit")])
def test_a_check_that_a_limit_stops_is_false_but_no_refutation(certificate, limit, reason):
    check = certificate.check(11982, **{limit: {"time_limit": 1e-9, "memory_limit": 1}[limit]})
    assert (bool(check), check.valid, check.reason) == (False, None, reason)


def test_what_is_no_whole_certificate_is_refused(certificate):
    with pytest.raises(ValueError, match="not a certificate"):
        Certificate(b"proof")
    with pytest.raises(ValueError, match=r"cut short|damaged"):
        Certificate(bytes(certificate)[:-100])
    with pytest.raises(TypeError, match="not str"):
        Certificate("11982.proof")
    with pytest.raises(MemoryError):
        Certificate(bytes(certificate), memory_limit=1)
