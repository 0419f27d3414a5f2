"""The rules, as a value and as the keywords of a call."""

import json
import sys
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, TypedDict

from . import _native
from ._arguments import integer, refuse_unknown, wrong_type
from ._names import Build, Count, Fill, Game, Program, Runs

_NONE_STATED = _native.StatedRules()


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """A game, and the way in which its moves are played. What is left out is as in the game.

    >>> Rules("seahaven", cells=3).columns
    10

    Attributes:
        game: Sets the other rules, and how a deal is laid out.
        cells: The number of free cells, from 0 to 10.
        columns: The number of columns, up to 13.
        build: Which card may lie on a card one rank higher.
        fill: What may fill an empty column.
        runs: Whether a run needs free cells and empty columns to move, or moves whole.
        program: Where the moves are played, which sets the autoplay, the longest run, and whether a card may come
            back from home.
        count: Whether a run is one move, or one card moves at a time.
    """

    game: Game
    cells: int
    columns: int
    build: Build
    fill: Fill
    runs: Runs
    program: Program
    count: Count

    def __init__(
        self,
        game: Game | None = None,
        *,
        cells: int | None = None,
        columns: int | None = None,
        build: Build | None = None,
        fill: Fill | None = None,
        runs: Runs | None = None,
        program: Program | None = None,
        count: Count | None = None,
    ) -> None:
        given = RuleOptions(
            game=game, cells=cells, columns=columns, build=build, fill=fill, runs=runs, program=program, count=count
        )
        vars(self).update(_fields_of(json.loads(stated_rules(given).json())))

    def __repr__(self) -> str:
        usual = asdict(Rules(self.game))
        unusual = [f"{name}={value!r}" for name, value in asdict(self).items() if value != usual[name]]
        return f"Rules({', '.join([repr(self.game), *unusual])})"


class RuleOptions(TypedDict, total=False):
    """The keywords that choose the rules. Single rules outrank `rules`."""

    rules: Rules | None
    game: Game | None
    cells: int | None
    columns: int | None
    build: Build | None
    fill: Fill | None
    runs: Runs | None
    program: Program | None
    count: Count | None


def stated_rules(options: Mapping[str, object]) -> _native.StatedRules:
    """The rules that the keywords of a call state. Any other keyword is an error."""
    if not options:
        return _NONE_STATED
    refuse_unknown(options, RuleOptions.__optional_keys__)
    given = {name: value for name, value in options.items() if value is not None}
    rules = given.pop("rules", None)
    stated = _native.StatedRules(**{name: _checked(name, value) for name, value in given.items()})
    if rules is None:
        return stated
    if not isinstance(rules, Rules):
        raise wrong_type("rules", "a Rules", rules)
    return stated.over(_native.StatedRules(**vars(rules)))


def rules_of_report(report: Mapping[str, Any]) -> Rules:
    return Rules(**_fields_of(report))


def _fields_of(report: Mapping[str, Any]) -> dict[str, Any]:
    # `for` is a keyword of Python.
    return {"program" if name == "for" else name: value for name, value in report.items()}


def _checked(name: str, value: object) -> Any:
    if name in ("cells", "columns"):
        number = integer(name, value)
        # The library knows the valid range, but cannot be handed every int.
        if not 0 <= number <= sys.maxsize:
            raise ValueError(f"a game cannot have {number} {name}")
        return number
    if not isinstance(value, str):
        raise wrong_type(name, "a str", value)
    return value
