import pickle
from typing import get_args

import pytest

import freecell
from freecell import Rules, _names, _native

NAMES = _native.names()


@pytest.mark.parametrize("kind", NAMES)
def test_the_types_list_the_names_of_the_library(kind):
    assert set(get_args(getattr(_names, kind))) == set(NAMES[kind])


@pytest.mark.parametrize("game", NAMES["Game"])
def test_every_game_is_played_as_by_the_program(program, game):
    result = freecell.solve(4, game=game, aim="quick")
    assert result.to_dict() == program.json("solve", 4, "--game", game, "--quick")
    assert result.board == freecell.deal(4, game=game) == freecell.Board(result.board, rules=Rules(game))


@pytest.mark.parametrize("name", NAMES["Program"])
def test_the_moves_for_every_program_win_there(program, name):
    result = freecell.solve(617, program=name, aim="quick")
    assert result.to_dict() == program.json("solve", 617, "--for", name, "--quick")
    assert freecell.check(617, result.moves, program=name).played == result.length
    assert freecell.check(617, result.notation(), program=name).won


def test_a_game_fills_in_the_other_rules():
    rules = Rules("seahaven", cells=3)
    assert (rules.cells, rules.columns, rules.build, rules.fill) == (3, 10, "same-suit", "kings")
    assert repr(rules) == "Rules('seahaven', cells=3)"
    assert {pickle.loads(pickle.dumps(rules))} == {rules}


def test_single_rules_outrank_whole_ones():
    board = freecell.deal(1, rules=Rules("bakers-game", cells=2, program="pysol"), cells=5)
    assert board.rules == Rules("bakers-game", cells=5, program="pysol")


@pytest.mark.parametrize(
    ("rules", "error", "message"),
    [
        ({"game": "klondike"}, ValueError, "game must be one of 'freecell', .* not 'klondike'"),
        ({"cells": 11}, ValueError, "from 0 to 10, not 11"),
        ({"cells": -1}, ValueError, "-1 cells"),
        ({"columns": 2**70}, ValueError, "columns"),
        ({"runs": "whole", "count": "cards"}, ValueError, "runs move whole"),
        ({"cells": "4"}, TypeError, "cells must be an int, not str"),
        ({"cells": True}, TypeError, "cells must be an int, not bool"),
        ({"program": 1}, TypeError, "program must be a str, not int"),
        ({"rules": "seahaven"}, TypeError, "rules must be a Rules, not str"),
        ({"cell": 2}, TypeError, "unexpected keyword argument 'cell'"),
    ],
)
def test_bad_rules_are_refused(rules, error, message):
    with pytest.raises(error, match=message):
        freecell.deal(1, **rules)
