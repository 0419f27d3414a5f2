"""Hints, narrations and reviews."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, Unpack, cast

from . import _native
from ._answer import Answer
from ._limits import SearchOptions, rules_and_limits
from ._move import Move, Moves, moves_text
from ._names import Aim, Notation, Reason, Verdict
from ._position import Position, game_of

MoveOutcome: TypeAlias = Literal["winning", "losing", "unknown"]
GameOutcome: TypeAlias = Literal["won", "winnable", "lost", "never-winnable", "unknown"]


class Hint(Answer):
    """What `hint` found."""

    _SHOWN = ("verdict", "reason", "move", "lost_at")

    @property
    def verdict(self) -> Verdict:
        """Whether the game can still be won."""
        return cast("Verdict", self._fields["verdict"])

    @property
    def reason(self) -> Reason | None:
        """What stopped the search, if the verdict is "unknown"."""
        return cast("Reason | None", self._fields.get("reason"))

    @property
    def move(self) -> Move | None:
        """The next move, or None if the game is won, lost or unknown."""
        return self._moves[0] if self._fields["move"] else None

    @property
    def plan(self) -> str | None:
        """What that move and the next few are for, in English."""
        plan = self._fields["plan"]
        return plan["text"] if plan else None

    @property
    def lost_at(self) -> int | None:
        """The number, from 1, of the given move that lost the game."""
        return cast("int | None", self._fields.get("lost_at"))

    @property
    def take_back(self) -> int | None:
        """How many moves must be taken back to win a game that the given moves lost."""
        return cast("int | None", self._fields.get("take_back"))

    @property
    def all_moves(self) -> dict[Move, MoveOutcome] | None:
        """Every legal move and what it leads to, if `all_moves` was asked for."""
        if "all" not in self._fields:
            return None
        moves = self._moves[1:] if self.move else self._moves
        return {move: judged["outcome"] for move, judged in zip(moves, self._fields["all"], strict=True)}

    @property
    def try_outcome(self) -> MoveOutcome | None:
        """What `try_move` leads to, if one was given. The text tells why."""
        return self._fields["try"]["outcome"] if "try" in self._fields else None


def hint(
    position: Position,
    *,
    moves: Moves | None = None,
    notation: Notation | None = None,
    all_moves: bool = False,
    try_move: Move | str | None = None,
    **options: Unpack[SearchOptions],
) -> Hint:
    """Say whether a position can still be won, and give the next move with its plan.

    Args:
        position: A deal or a board.
        moves: The game so far. The hint is for the position to which it leads.
        notation: The dialect of the moves, if their text does not show it.
        all_moves: Whether to judge every legal move too.
        try_move: A move of which to tell what it would cost or lose.
        **options: The keywords of `Rules`, or `rules`; and the limits, as `help(freecell)` lists them.
    """
    rules, limits = rules_and_limits(options)
    tried = None if try_move is None else moves_text(try_move)
    return Hint(_native.hint(game_of(position, rules, moves, notation), bool(all_moves), tried, limits))


@dataclass(frozen=True)
class Phase:
    """A part of a game that has one purpose. Its texts are in English.

    Attributes:
        title: What it achieves.
        plan: How it sets about that. It may be empty.
        text: Its moves, with their reasons.
        closing: Where it leaves the game. It may be empty.
        moves: Its moves.
    """

    title: str
    plan: str
    text: str
    closing: str
    moves: tuple[Move, ...]


class Explanation(Answer):
    """What `explain` tells."""

    _SHOWN = ("verdict", "reason", "lost_at")

    @property
    def verdict(self) -> Verdict | None:
        """Whether the position can be won, or None if given moves were told."""
        return cast("Verdict | None", self._fields.get("verdict"))

    @property
    def reason(self) -> Reason | None:
        """What stopped the search, if the verdict is "unknown"."""
        return cast("Reason | None", self._fields.get("reason"))

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that are told."""
        return self._moves

    @property
    def phases(self) -> tuple[Phase, ...]:
        """The parts of the game, in order."""
        return tuple(
            Phase(
                told["title"],
                told["plan"],
                told["text"],
                told["closing"],
                self._moves[told["first"] - 1 : told["last"]],
            )
            for told in self._fields["phases"]
        )

    @property
    def lesson(self) -> str | None:
        """What the game teaches, in English."""
        return cast("str | None", self._fields.get("lesson"))

    @property
    def lost_at(self) -> int | None:
        """The number, from 1, of the given move that lost the game."""
        return cast("int | None", self._fields.get("lost_at"))


def explain(
    position: Position,
    *,
    moves: Moves | None = None,
    notation: Notation | None = None,
    aim: Aim = "calm",
    **options: Unpack[SearchOptions],
) -> Explanation:
    """Tell a solution by its plans, or tell the given moves with what they missed.

    Args:
        position: A deal or a board.
        moves: The moves to tell, in place of a solution.
        notation: The dialect of the moves, if their text does not show it.
        aim: Which solution to tell, as in `solve`.
        **options: The keywords of `Rules`, or `rules`; and the limits, as `help(freecell)` lists them.
    """
    rules, limits = rules_and_limits(options)
    return Explanation(_native.explain(game_of(position, rules, moves, notation), aim, limits))


class Review(Answer):
    """What `review` found. Its `board` is the one that the game started from."""

    _SHOWN = ("outcome", "reason", "lost_at")

    @property
    def outcome(self) -> GameOutcome:
        """How the game stands."""
        return cast("GameOutcome", self._fields["outcome"])

    @property
    def reason(self) -> Reason | None:
        """What stopped the search, if the outcome is "unknown"."""
        return cast("Reason | None", self._fields.get("reason"))

    @property
    def lost_at(self) -> int | None:
        """The number, from 1, of the move that lost the game."""
        return cast("int | None", self._fields["lost_at"])

    @property
    def losing_move(self) -> Move | None:
        """That move."""
        return self._moves[0] if self._moves else None

    @property
    def better(self) -> Move | None:
        """A move that would have kept the win in its place."""
        return self._moves[1] if self._moves else None


def review(
    position: Position, moves: Moves, *, notation: Notation | None = None, **options: Unpack[SearchOptions]
) -> Review:
    """Find the move that lost a game, and one that would have won. Of a game that is not lost, tell what was wasted.

    >>> review(1, "1a 1b 1c 1d").lost_at
    4

    Args:
        position: The deal or the board that the game started from.
        moves: The game. An illegal move is a ValueError.
        notation: The dialect of the moves, if their text does not show it.
        **options: The keywords of `Rules`, or `rules`; and the limits, as `help(freecell)` lists them.
    """
    rules, limits = rules_and_limits(options)
    return Review(_native.review(game_of(position, rules, moves_text(moves), notation), limits))
