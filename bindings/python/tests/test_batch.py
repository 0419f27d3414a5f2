import itertools

import pytest

import freecell
from freecell import _batch


def deals_of(results):
    return [result.deal for result in results]


def test_only_one_of_microsofts_deals_is_unsolvable():
    verdicts = {result.deal: result.verdict for result in freecell.batch(range(1, 32001))}
    assert list(verdicts) == list(range(1, 32001))
    assert {deal: verdict for deal, verdict in verdicts.items() if verdict != "solved"} == {11982: "unsolvable"}


@pytest.mark.parametrize(
    ("deals", "options", "flags"),
    [
        ("11900-12000", {}, []),
        ("kpat:1-20", {"game": "seahaven", "threads": 1}, ["--game", "seahaven"]),
        ("pysol:100001-100003", {"aim": "short"}, ["--short"]),
        ("1-5", {"min_cells": True, "check_proofs": True}, ["--min-cells", "--check-proofs"]),
    ],
)
def test_the_lines_are_those_of_the_program(program, deals, options, flags):
    results = list(freecell.batch(deals, **options))
    lines = program.lines("batch", deals, *flags)
    assert [result.to_dict() for result in results] == lines
    shown = [(result.deal, result.verdict, result.min_cells) for result in results]
    assert shown == [(line["deal"], line["verdict"], line.get("min_cells")) for line in lines]


@pytest.mark.parametrize("options", [{}, {"aim": "quick"}, {"min_cells": True}, {"program": "windows"}], ids=str)
def test_the_moves_of_each_result_win(options):
    results = list(freecell.batch("1-10", **options))
    assert [freecell.check(result.board, result.moves).played for result in results] == [r.length for r in results]
    assert all(result.board.play(result.moves).won for result in results)


@pytest.mark.parametrize(
    ("positions", "deals"),
    [
        (7, [7]),
        ([], []),
        (range(5, 5), []),
        (range(9, 0, -4), [9, 5, 1]),
        ([3, 3, -2, "1-2", range(8, 10), "kpat:5"], [3, 3, -2, 1, 2, 8, 9, "kpat:5"]),
    ],
)
def test_results_come_in_the_order_given(positions, deals):
    assert deals_of(freecell.batch(positions)) == deals


def test_deals_and_boards_can_be_mixed(endgame, tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(endgame)
    results = list(freecell.batch([path, 1, endgame, freecell.deal(1, cells=1), 2, endgame.encode()]))
    assert deals_of(results) == [None, 1, None, None, 2, None]
    assert [result.verdict for result in results].index("unsolvable") == 3
    assert results[0].board == freecell.Board(endgame)
    assert results[0].to_dict()["source"] == str(path)
    assert [result.to_dict().get("board_number") for result in results] == [1, None, 2, 3, None, 4]


def test_an_endless_iterable_is_read_only_one_slice_ahead(monkeypatch):
    monkeypatch.setattr(_batch, "_SLICE_ENTRIES", 100)
    numbers = itertools.count(1)
    results = freecell.batch(numbers)
    assert next(numbers) == 1
    assert deals_of(itertools.islice(results, 250)) == list(range(2, 252))
    assert next(numbers) <= 252 + 100


def test_a_slow_iterable_does_not_hold_results_back(monkeypatch):
    monkeypatch.setattr(_batch, "_SLICE_SECONDS", -1)
    numbers = itertools.count(1)
    assert next(freecell.batch(numbers)).deal == 1
    assert next(numbers) == 2


def test_a_bad_item_is_refused_in_its_turn():
    results = freecell.batch([1, 2, 0, 3])
    assert deals_of(itertools.islice(results, 2)) == [1, 2]
    with pytest.raises(ValueError, match="there is no deal 0"):
        next(results)


@pytest.mark.parametrize(
    ("positions", "options", "error", "message"),
    [
        ("5-1", {}, ValueError, "backwards"),
        (range(1, 10**12), {}, ValueError, "there is no deal"),
        ("deals.txt", {}, ValueError, "neither a deal nor a board"),
        (None, {}, TypeError, "not NoneType"),
        (1, {"aim": "best"}, ValueError, "aim must be one of"),
        (1, {"cells": 11}, ValueError, "cells"),
    ],
)
def test_bad_arguments_are_refused_before_the_first_result_is_asked_for(positions, options, error, message):
    with pytest.raises(error, match=message):
        freecell.batch(positions, **options)


def test_a_limit_is_for_each_position():
    results = freecell.batch([11982, 1], time_limit=1e-9)
    assert [(result.verdict, result.reason) for result in results] == [("unknown", "time-limit"), ("solved", None)]
