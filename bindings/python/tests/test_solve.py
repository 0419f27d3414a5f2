import math
from datetime import timedelta

import pytest

import freecell


@pytest.mark.parametrize(("deal", "verdict"), [(617, "solved"), ("kpat:5", "solved"), (11982, "unsolvable")])
def test_the_answer_is_that_of_the_program(program, deal, verdict):
    result = freecell.solve(deal)
    assert (result.deal, result.verdict, result.reason) == (deal, verdict, None)
    assert result.to_dict() == program.json("solve", deal)
    assert str(result) == program.text("solve", deal)


def test_a_solution_lists_its_moves(endgame):
    result = freecell.solve(endgame, aim="shortest")
    assert result.moves == (
        freecell.Move(("JC",), "1", "home"),
        freecell.Move(("QC",), "1", "home"),
        freecell.Move(("KC",), "a", "home"),
    )
    assert (result.deal, result.length, result.lower_bound, result.shortest) == (None, 3, 3, True)
    assert result.notation() == "1h 1h ah"
    assert str(result.moves[0]) == "Move JC from column 1 to its foundation"
    assert result.moves[0].text("es").startswith("Mueve")


def test_an_unsolvable_position_has_no_moves():
    result = freecell.solve(1, cells=1)
    assert (result.verdict, result.moves, result.length, result.certificate) == ("unsolvable", None, None, None)
    with pytest.raises(ValueError, match="the verdict is 'unsolvable'"):
        result.notation()


def test_a_won_board_is_solved_in_no_moves(endgame):
    result = freecell.solve(endgame, moves="1h 1h ah")
    assert (result.verdict, result.moves, result.length) == ("solved", (), 0)


def test_the_search_starts_where_the_moves_lead():
    result = freecell.solve(1, moves="1a 1b", aim="quick")
    assert result.board == freecell.deal(1).play("1a 1b")
    assert result.board.play(result.moves).won


def test_the_threads_do_not_change_the_answer():
    assert freecell.solve(11982, threads=1) == freecell.solve(11982, threads=10**9)


@pytest.mark.parametrize(
    ("limit", "reason"),
    [
        ({"time_limit": 1e-9}, "time-limit"),
        ({"time_limit": timedelta(microseconds=1)}, "time-limit"),
        ({"memory_limit": 1}, "memory-limit"),
    ],
)
def test_a_limit_gives_an_unknown_verdict(limit, reason):
    result = freecell.solve(11982, **limit)
    assert (result.verdict, result.reason, result.moves) == ("unknown", reason, None)
    assert f"`{next(iter(limit))}`" in str(result)


def test_a_limit_leaves_the_best_solution_so_far():
    result = freecell.solve(1, aim="shortest", time_limit=1e-9)
    assert (result.verdict, result.shortest, result.stopped) == ("solved", False, "time-limit")


@pytest.mark.parametrize("seconds", [math.inf, 1e19, timedelta.max])
def test_a_huge_limit_is_no_limit(seconds):
    assert freecell.solve(1, cells=1, time_limit=seconds, memory_limit=2**100).verdict == "unsolvable"


@pytest.mark.parametrize(
    ("position", "error", "message"),
    [
        (0, ValueError, "there is no deal 0"),
        ("1-5", ValueError, "not a deal number"),
        ("board.txt", ValueError, "pathlib.Path"),
        ("JD KD\n2S 4C", ValueError, "missing"),
        (617.0, TypeError, "not float"),
        (True, TypeError, "not bool"),
        (None, TypeError, "not NoneType"),
    ],
)
def test_a_bad_position_is_refused(position, error, message):
    with pytest.raises(error, match=message):
        freecell.solve(position)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"aim": "best"}, ValueError, "aim must be one of"),
        ({"notation": "chess"}, ValueError, "notation must be one of"),
        ({"moves": "1a 1a"}, ValueError, "Move 2.*illegal"),
        ({"time_limit": 0}, ValueError, "time_limit"),
        ({"time_limit": math.nan}, ValueError, "time_limit"),
        ({"time_limit": 10**400}, ValueError, "time_limit"),
        ({"time_limit": "5s"}, TypeError, "time_limit"),
        ({"memory_limit": -1}, ValueError, "memory_limit"),
        ({"threads": 0}, ValueError, "threads"),
        ({"timeout": 1}, TypeError, "timeout"),
    ],
)
def test_a_bad_option_is_refused(options, error, message):
    with pytest.raises(error, match=message):
        freecell.solve(1, **options)


@pytest.mark.parametrize("limit", [1000, 10_000, 30_000, 10_000_000])
def test_a_limit_on_positions_ends_the_search_where_the_program_does(program, limit):
    result = freecell.solve(11982, aim="quick", position_limit=limit)
    assert result.to_dict() == program.json("solve", 11982, "--quick", "--position-limit", limit)
