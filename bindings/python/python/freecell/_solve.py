"""Deciding one position."""

from typing import ClassVar, Unpack, cast

from . import _native
from ._answer import Answer
from ._certificate import Certificate, certificate_of
from ._limits import SearchOptions, rules_and_limits
from ._move import Move, Moves
from ._names import Aim, Notation, Reason, Verdict
from ._position import Position, game_of


class Result(Answer):
    """What `solve` found."""

    _SHOWN: ClassVar[tuple[str, ...]] = ("verdict", "reason", "length")
    _certificate: Certificate | None = None

    @property
    def verdict(self) -> Verdict:
        """Whether it can be won. "solved" has been replayed under the rules, and "unsolvable" is proved."""
        return cast("Verdict", self._answer.verdict())

    @property
    def reason(self) -> Reason | None:
        """What stopped the search, if the verdict is "unknown"."""
        return cast("Reason | None", self._fields.get("reason"))

    @property
    def moves(self) -> tuple[Move, ...] | None:
        """Every move up to the last king going home, or None unless it is solved."""
        return self._moves if self.verdict == "solved" else None

    @property
    def length(self) -> int | None:
        """The number of moves, automatic ones too, or None unless it is solved."""
        return self._answer.length()

    @property
    def shortest(self) -> bool:
        """Whether it is proved that no solution is shorter."""
        return bool(self._fields.get("shortest"))

    @property
    def lower_bound(self) -> int | None:
        """No solution has fewer moves than this. None if no bound was looked for."""
        return cast("int | None", self._fields.get("lower_bound"))

    @property
    def stopped(self) -> Reason | None:
        """The limit, if any, that ended the search for a shorter solution."""
        return cast("Reason | None", self._fields.get("stopped"))

    @property
    def positions(self) -> int:
        """How many positions the searches looked at."""
        return cast("int", self._fields["positions"])

    @property
    def certificate(self) -> Certificate | None:
        """The proof, if it is unsolvable and `solve` was asked for one."""
        return self._certificate

    def notation(self, dialect: Notation = "standard") -> str:
        """Write the solution in notation, ten moves on a line. It is a ValueError if there is none."""
        if self.moves is None:
            raise ValueError(f"there are no moves to write: the verdict is {self.verdict!r}")
        return _native.write_moves(self.board._cards, self.moves, dialect).rstrip("\n")


def solve(
    position: Position,
    *,
    moves: Moves | None = None,
    notation: Notation | None = None,
    aim: Aim = "short",
    certificate: bool = False,
    **options: Unpack[SearchOptions],
) -> Result:
    """Find the moves that win a position, or prove that there are none.

    >>> solve(11982).verdict, solve(11982, cells=5).verdict
    ('unsolvable', 'solved')

    Args:
        position: A deal or a board.
        moves: Moves to play first. The search starts where they lead.
        notation: The dialect of the moves, if their text does not show it.
        aim: Which solution is wanted: the first that is found ("quick"), a near-shortest one ("short"), one that is
            proved shortest ("shortest"), or one that keeps the cells free ("calm").
        certificate: Whether to make a `Certificate` if it is unsolvable. That does not count towards the time limit.
        **options: The keywords of `Rules`, or `rules`; and the limits, as `help(freecell)` lists them.

    Raises:
        ValueError: If there is no such position, rule or limit, or a move is illegal.
        OSError: If a file cannot be read.
    """
    rules, limits = rules_and_limits(options)
    answer = _native.solve(game_of(position, rules, moves, notation), aim, bool(certificate), limits)
    result = Result(answer)
    if certificate:
        result._certificate = certificate_of(answer)
    return result
