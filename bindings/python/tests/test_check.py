import json
import random

import pytest

import freecell
from freecell import Move


@pytest.fixture(scope="module")
def solution():
    return freecell.solve(617, aim="quick")


def test_every_form_of_a_solution_wins(solution, tmp_path):
    path = tmp_path / "moves.txt"
    path.write_text(solution.notation(), encoding="utf-16")
    forms = [
        solution.moves,
        iter(solution.moves),
        [str(move) for move in solution.moves],
        [solution.moves[0], *solution.notation().split()[1:]],
        solution.notation(),
        solution.text("es"),
        json.dumps(solution.to_dict()),
        path,
        path.read_bytes(),
    ]
    assert [freecell.check(617, moves).won for moves in forms] == [True] * len(forms)
    assert freecell.check(617, solution.notation("fc-solve"), notation="fc-solve")


def test_an_unfinished_game_is_valid_but_false(solution):
    check = freecell.check(617, solution.moves[:5])
    assert (bool(check), check.valid, check.played, check.failed_at) == (False, True, 5, None)
    assert check.board == freecell.deal(617).play(solution.moves[:5])


def test_an_illegal_move_is_told_as_by_the_program(program):
    check = freecell.check(1, "1a 1a")
    assert (bool(check), check.valid, check.failed_at, check.reason) == (False, False, 2, "the cell already holds 6S")
    assert check.to_dict() == program.json("check", 1, "--moves", "1a 1a")


def test_a_move_of_a_list_is_numbered_by_its_place():
    moves = freecell.solve(1, program="windows", aim="quick").moves[:-20]
    assert any(move.automatic for move in moves)
    last = max(place for place, move in enumerate(moves) if not move.automatic)
    check = freecell.check(1, [*moves[:last], Move(("AS",), "1", "2")], program="windows")
    assert check.failed_at == last + 1


def test_the_rules_that_moves_state_are_used():
    solution = freecell.solve(11982, cells=5, aim="quick")
    assert freecell.check(11982, str(solution))
    assert not freecell.check(11982, str(solution), cells=4)


@pytest.mark.parametrize(
    ("moves", "error", "message"),
    [
        ("1a what 2b", ValueError, "'what'"),
        ([Move(("XX",), "1", "a")], ValueError, "XX"),
        ([1, 2], TypeError, "each move must be"),
        ({"1a", "1b"}, TypeError, "not set"),
        (None, TypeError, "not NoneType"),
    ],
)
def test_what_is_no_list_of_moves_is_refused(moves, error, message):
    with pytest.raises(error, match=message):
        freecell.check(1, moves)


def test_a_made_up_move_is_judged_or_gives_a_value_error():
    chance = random.Random(1)
    places = ["0", "1", "8", "9", "13", "300", "a", "e", "k", "z", "home", ""]
    endings = set()
    for _ in range(500):
        cards = tuple(chance.choices(["6S", "6D", "AH", "TC"], k=chance.choice([0, 1, 1, 2, 14])))
        move = Move(cards, chance.choice(places), chance.choice(places), automatic=chance.random() < 0.2)
        try:
            check = freecell.check(1, move)
            endings.add("judged" if str(check) and str(move) else "silent")
        except ValueError:
            endings.add("refused")
    assert endings == {"judged", "refused"}
