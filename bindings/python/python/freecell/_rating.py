"""How hard a position is, and deals of a chosen level."""

import os
import warnings
from typing import ClassVar, Unpack, cast

from . import _native
from ._answer import Answer
from ._arguments import integer
from ._limits import SearchOptions, rules_and_limits
from ._move import Moves
from ._names import Level, Notation, Reason, Verdict
from ._position import Position, game_of

#: `pick` chooses among Microsoft's first deals.
_CLASSIC_DEALS = 32000
_SEED_BYTES = 8


class Rating(Answer):
    """How hard a position is. Those of `pick` are about deals that can be won."""

    _SHOWN: ClassVar[tuple[str, ...]] = ("verdict", "reason", "percentile", "level", "min_cells")

    @property
    def verdict(self) -> Verdict:
        """Whether it can be won."""
        return cast("Verdict", self._fields["verdict"])

    @property
    def reason(self) -> Reason | None:
        """What stopped the search, if the verdict is "unknown"."""
        return cast("Reason | None", self._fields.get("reason"))

    @property
    def percentile(self) -> float | None:
        """The share of the game's winnable deals that are easier, from 0 to 99.9, if it can be won."""
        return cast("float | None", self._fields["percentile"])

    @property
    def level(self) -> Level | None:
        """How hard that makes it."""
        return cast("Level | None", self._fields["level"])

    @property
    def min_cells(self) -> int | None:
        """The fewest cells that win, if they were found."""
        return cast("int | None", self._fields["min_cells"])


def rate(
    position: Position,
    *,
    moves: Moves | None = None,
    notation: Notation | None = None,
    **options: Unpack[SearchOptions],
) -> Rating:
    """Say how hard a position is.

    >>> rate(1941).min_cells
    4

    Args:
        position: A deal or a board.
        moves: Moves to play first. The rating is for the position to which they lead.
        notation: The dialect of the moves, if their text does not show it.
        **options: The keywords of `Rules`, or `rules`; and the limits, as `help(freecell)` lists them.
    """
    rules, limits = rules_and_limits(options)
    return Rating(_native.rate(game_of(position, rules, moves, notation), limits))


def pick(
    n: int = 1,
    *,
    level: Level | None = None,
    needs_cells: int | None = None,
    seed: int | None = None,
    **options: Unpack[SearchOptions],
) -> list[Rating]:
    """Choose winnable deals to practise on, from Microsoft's 32,000.

    >>> [chosen.level for chosen in pick(2, level="hard")]
    ['hard', 'hard']

    Args:
        n: How many deals.
        level: How hard they are to be.
        needs_cells: The fewest cells that are to win them.
        seed: The same number gives the same deals. By default there is a new one each time.
        **options: The keywords of `Rules`, or `rules`; and the limits, which are for all the deals together.

    Warns:
        RuntimeWarning: If the list is short, because too few deals fit or a limit came first.
    """
    rules, limits = rules_and_limits(options)
    n = _within("n", n, 1, _CLASSIC_DEALS)
    needs_cells = None if needs_cells is None else _within("needs_cells", needs_cells, 0, 10)
    seed = int.from_bytes(os.urandom(_SEED_BYTES)) if seed is None else _within("seed", seed, 0, 256**_SEED_BYTES - 1)
    answers, shortfall = _native.pick(n, level, needs_cells, seed, rules, limits)
    if shortfall is not None:
        warnings.warn(shortfall, RuntimeWarning, stacklevel=2)
    return list(map(Rating, answers))


def _within(argument: str, value: object, least: int, most: int) -> int:
    number = integer(argument, value)
    if not least <= number <= most:
        raise ValueError(f"{argument} must be from {least} to {most}, not {number}")
    return number
