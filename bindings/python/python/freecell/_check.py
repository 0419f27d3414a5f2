"""Judging a list of moves."""

from typing import Unpack, cast

from . import _native
from ._answer import Answer
from ._move import Moves, moves_text
from ._names import Notation
from ._position import Position, start_of
from ._rules import RuleOptions, stated_rules


class Check(Answer):
    """What `check` found. It is true only if the moves win. Its `board` is the one where play stopped."""

    _SHOWN = ("won", "valid", "played", "reason")

    @property
    def won(self) -> bool:
        """Whether every card is home."""
        return cast("bool", self._fields["won"])

    @property
    def valid(self) -> bool:
        """Whether no move is illegal."""
        return cast("bool", self._fields["valid"])

    @property
    def played(self) -> int:
        """The number of the last move that was played."""
        return cast("int", self._fields["played"])

    @property
    def failed_at(self) -> int | None:
        """The number of the illegal move, from 1."""
        return cast("int | None", self._fields.get("failed_at"))

    @property
    def reason(self) -> str | None:
        """Why that move is illegal, as a sentence."""
        return cast("str | None", self._fields.get("reason"))

    def __bool__(self) -> bool:
        return self.won


def check(
    position: Position, moves: Moves, *, notation: Notation | None = None, **options: Unpack[RuleOptions]
) -> Check:
    """Play moves from a position, and say whether they win. An illegal move is a result, and no exception.

    >>> check(1, "1a 1a").failed_at
    2

    Args:
        position: A deal or a board.
        moves: Notation, sentences or JSON; a file of them, as a `Path`; or a list such as `Result.moves`.
        notation: The dialect of the moves, if their text does not show it.
        **options: The keywords of `Rules`, or `rules`.

    Raises:
        ValueError: If there is no such position or rule, or the moves cannot be read.
        OSError: If a file cannot be read.
    """
    text = moves_text(moves)
    deal, board = start_of(position, stated_rules(options), text)
    return Check(_native.check_moves(_native.Game(deal, board, None, notation), text))
