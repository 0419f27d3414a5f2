import json
import pickle
import random
import warnings
from pathlib import Path

import pytest

import freecell
from freecell import Board, BoardWarning, Rules

SAMPLES = Path(__file__).parents[3] / "tests" / "samples"


@pytest.mark.parametrize("name", [617, "#11,982", -2, 8589934591, "pysol:100001", "kpat:5"])
def test_a_deal_is_laid_out_as_by_the_program(program, name):
    board = freecell.deal(name)
    assert str(board) == program.text("show", name, "--plain")


@pytest.mark.parametrize("name", [0, -1, 8589934592, 10**40, "", "x", "kpat:0", "1-5"])
def test_a_deal_that_does_not_exist_is_refused(name):
    with pytest.raises(ValueError, match="deal"):
        freecell.deal(name)


def test_any_integer_type_names_a_deal():
    class Number:
        def __index__(self):
            return 617

    assert freecell.deal(Number()) == freecell.deal(617)
    assert [result.deal for result in freecell.batch([Number()])] == [617]


def test_the_parts_of_a_board(endgame):
    board = Board(endgame)
    assert board.columns == (("QC", "JC"), (), (), (), (), (), (), ())
    assert board.cells == ("KC", None, None, None)
    assert board.foundations == {"C": 10, "D": 13, "H": 13, "S": 13}
    assert board.rules == Rules()
    assert not board.won


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_bytes_and_files_give_the_board_of_the_program(program, tmp_path, endgame, encoding):
    text = "# Ramón's game\r\n" + endgame.replace("\n", "\r\n")
    path = tmp_path / "board.txt"
    path.write_bytes(text.encode(encoding))
    board = Board(text)
    assert board == Board(path) == Board(path.read_bytes()) == Board(bytearray(path.read_bytes()))
    assert board == Board.load(str(path))
    assert board.to_dict() == program.json("show", path)
    assert board.text() == program.text("show", path)


def test_a_game_that_kpat_saved_is_read(program):
    path = SAMPLES / "freecell.kpat"
    with pytest.warns(BoardWarning, match="freecell.kpat"):
        board = Board(path)
    assert board.to_dict() == program.json("show", path)


def test_a_warning_points_at_the_callers_line():
    one_word = ",".join(card for column in freecell.deal(1).columns for card in column)
    with pytest.warns(BoardWarning, match='layout="columns"') as caught:
        freecell.solve(one_word, aim="quick")
    assert [warning.filename for warning in caught] == [__file__]


def test_a_layout_can_be_given():
    one_line = " ".join(card for column in freecell.deal(1).columns for card in column)
    with warnings.catch_warnings(action="ignore", category=BoardWarning):
        assert Board(one_line, layout="columns") == freecell.deal(1) != Board(one_line)


def test_a_board_survives_its_repr_and_a_pickle():
    board = freecell.deal(1, game="seahaven", cells=3, program="kpat").play("1a")
    assert eval(repr(board), vars(freecell).copy()) == board
    assert {pickle.loads(pickle.dumps(board))} == {board}


def test_a_board_keeps_its_rules_unless_they_are_overridden():
    board = freecell.deal(1, program="windows")
    assert Board(board) == board
    assert Board(board, cells=2) == freecell.deal(1, program="windows", cells=2)


def test_playing_gives_a_new_board(endgame):
    board = Board(endgame)
    assert board.play("1h 1h ah").won
    assert board == Board(endgame)
    with pytest.raises(ValueError, match=r"Move 1.*illegal"):
        board.play("ah")


def test_an_error_names_the_file_and_the_fault(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(str(freecell.deal(1)).replace("JD", "KD"))
    with pytest.raises(ValueError, match=r"(?s)board\.txt: .*KD"):
        Board(path)


@pytest.mark.parametrize(
    ("source", "error", "message"),
    [
        ("", ValueError, "empty|no line"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", ValueError, "not a text file"),
        ("AS \ud800", ValueError, "surrogate"),
        (Path("no such file"), FileNotFoundError, "no such file"),
        (617, TypeError, "not int"),
    ],
)
def test_what_is_no_board_is_refused(source, error, message):
    with pytest.raises(error, match=message):
        Board(source)


def test_a_huge_text_is_refused(endgame):
    with pytest.raises(ValueError, match="1 MiB"):
        Board(endgame + " " * 2**20)


@pytest.mark.filterwarnings("ignore::freecell.BoardWarning")
def test_a_damaged_board_is_read_or_gives_a_value_error(endgame):
    chance = random.Random(1)
    deal = freecell.deal(1, game="eight-off")
    texts = [endgame, str(deal), deal.text(), deal.text("es"), json.dumps(deal.to_dict())]
    boards = []
    refused = 0
    for _ in range(500):
        data = bytearray(chance.choice(texts).encode())
        data[chance.randrange(len(data))] = chance.choice(b"0129 \n:-AKhs{[\xff")
        try:
            boards.append(Board(data))
        except ValueError:
            refused += 1
    assert refused > 0
    assert boards
    assert all(Board(str(board), rules=board.rules) == board for board in boards)
