"""Boards, and reading them."""

import inspect
import json
import os
import warnings
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeAlias, Unpack

from . import _native
from ._arguments import Text, read_text, refuse_unknown, wrong_type
from ._move import Move, Moves, moves_text
from ._names import Language, Layout, Notation
from ._rules import RuleOptions, Rules, rules_of_report, stated_rules

#: The columns of a board, each with its buried card first; or an object such as `Board.to_dict` gives.
Cards: TypeAlias = Iterable[Iterable[str]] | Mapping[str, Any]

#: Moves that are shorter than this are played without releasing the GIL.
_SHORT_TEXT = 1000


class BoardWarning(UserWarning):
    """Something had to be assumed to read a board, and it may not be what was meant."""


class Board:
    """The cards on the table, and the rules. A board never changes. `str` gives one column on each line.

    Args:
        source: The text of a board as people type, paste or save it; its bytes; the path of its file, as a `Path`;
            a list of its columns, each a list of cards from the buried one on; a dict with "columns", "cells" and
            "foundations", such as `to_dict` gives; or another board, to put under other rules.
        layout: Whether a line is a column or a row, for a text whose shape does not show that.
        **options: The keywords of `Rules`, or `rules`. They outrank the rules that the source states.

    Raises:
        ValueError: If the text is no board, or could mean two.
        OSError: If the file cannot be read.

    Warns:
        BoardWarning: For each thing that had to be assumed.
    """

    __slots__ = ("_cards",)

    _cards: _native.Board

    def __init__(
        self, source: "Text | Cards | Board", *, layout: Layout | None = None, **options: Unpack[RuleOptions]
    ) -> None:
        if not isinstance(source, Iterable | os.PathLike | Board):
            raise wrong_type("a board's source", "text, bytes, a path, a list, a dict or a Board", source)
        self._cards = read_board(source, stated_rules(options), layout)

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], *, layout: Layout | None = None, **options: Unpack[RuleOptions]
    ) -> Self:
        """Read the board in a file. Unlike `Board(...)`, this takes a str as a path."""
        return cls(Path(path), layout=layout, **options)

    @property
    def rules(self) -> Rules:
        """The rules by which it is played."""
        return _rules_of_json(self._cards.rules())

    @property
    def columns(self) -> tuple[tuple[str, ...], ...]:
        """The cards of each column, with the buried one first."""
        return self._cards.columns()

    @property
    def cells(self) -> tuple[str | None, ...]:
        """The card in each cell, or None."""
        return tuple(self._cards.cells())

    @property
    def foundations(self) -> dict[str, int]:
        """The highest rank at home, from 0 to 13, for each of "C", "D", "H" and "S"."""
        return dict(zip("CDHS", self._cards.foundations(), strict=True))

    @property
    def won(self) -> bool:
        """Whether every card is home."""
        return self._cards.is_won()

    def legal_moves(self) -> list[Move]:
        """Give the moves that can be played, and none if the game is won.

        Moves that differ only in which empty cell or column they go to count once, and go to the first. One that only
        changes the order of the cells or the columns is left out.
        """
        return self._cards.legal_moves()

    def play(self, moves: Moves, *, notation: Notation | None = None) -> "Board":
        """Give the board to which one move leads, or several. An illegal one is a ValueError."""
        after = None
        if type(moves) is Move and notation is None:
            after = self._cards.after_move(moves)
        elif type(moves) is str and notation is None and len(moves) < _SHORT_TEXT:
            after = self._cards.after_text(moves)
        return board_of_cards(after or _native.Game(None, self._cards, moves_text(moves), notation).board())

    def key(self) -> bytes:
        """Give a value that two boards of one game share if they differ only in the order of columns and cells."""
        return self._cards.key()

    def text(self, language: Language = "en") -> str:
        """Draw the board, as `freecell show` does."""
        return self._shown().text(language).rstrip("\n")

    def to_dict(self) -> dict[str, Any]:
        """Give the object of `freecell show --json`."""
        return dict(json.loads(self._shown().report("en")))

    def _shown(self) -> _native.Answer:
        return _native.show(_native.Game(None, self._cards, None, None))

    def _repr_svg_(self) -> str:
        return self._cards.picture()

    def __str__(self) -> str:
        return self._cards.lines().rstrip("\n")

    def __repr__(self) -> str:
        rules = "" if self.rules == Rules() else f", rules={self.rules!r}"
        return f"Board({str(self)!r}{rules})"

    def __eq__(self, other: object) -> bool:
        return self._cards == other._cards if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._cards)

    def __reduce__(self) -> tuple[object, ...]:
        return board_of_json, (self._cards.json(),)


def board_of_cards(cards: _native.Board) -> Board:
    board = Board.__new__(Board)
    board._cards = cards
    return board


def board_of_json(text: str) -> Board:
    """Pickles name this function."""
    return board_of_cards(_native.Board(text))


@cache
def _rules_of_json(text: str) -> Rules:
    return rules_of_report(json.loads(text))


def read_board(source: Text | Cards | Board, rules: _native.StatedRules, layout: Layout | None = None) -> _native.Board:
    """The board that `source` gives under `rules`."""
    if isinstance(source, Board):
        if rules.is_empty():
            return source._cards
        source = json.loads(source._cards.json())
    if isinstance(source, Mapping):
        # Rules that come as a value are meant, so they are no cause for a warning as those in a file are.
        own = source.get("rules")
        if isinstance(own, Rules):
            return read_board({**source, "rules": None}, rules.over(stated_rules({"rules": own})), layout)
        if isinstance(own, Mapping):
            refuse_unknown(own.keys() - {"for"}, RuleOptions.__optional_keys__ - {"program", "rules"})
            rules = rules.over(_native.StatedRules.of_json(json.dumps(dict(own))))
            return _native.read_board(json.dumps(dict(source), default=list), layout, rules)[0]
        source = json.dumps(dict(source), default=list)
    elif not isinstance(source, str | bytes | bytearray | os.PathLike):
        source = json.dumps({"rows" if layout == "rows" else "columns": source}, default=list)
    prefix = f"{os.fspath(source)}: " if isinstance(source, os.PathLike) else ""
    try:
        board, notes = _native.read_board(read_text(source), layout, rules)
    except ValueError as error:
        raise ValueError(f"{prefix}{error}") from None
    for note in notes:
        warnings.warn(prefix + note, BoardWarning, stacklevel=_level_of_user())
    return board


def _level_of_user() -> int:
    """The `stacklevel` of the nearest frame outside this package, as the caller must give it."""
    level = 0
    frame = inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    return level
