"""Boards, and reading them."""

import inspect
import json
import os
import warnings
from pathlib import Path
from typing import Any, Self, Unpack

from . import _native
from ._arguments import Text, read_text, wrong_type
from ._move import Moves, moves_text
from ._names import Language, Layout, Notation
from ._rules import RuleOptions, Rules, all_stated, rules_of_report, stated_rules


class BoardWarning(UserWarning):
    """Something had to be assumed to read a board, and it may not be what was meant."""


class Board:
    """The cards on the table, and the rules. A board never changes. `str` gives one column on each line.

    Args:
        source: The text of a board as people type, paste or save it; its bytes; the path of its file, as a `Path`;
            or another board, to put under other rules.
        layout: Whether a line is a column or a row, for a text whose shape does not show that.
        **options: The keywords of `Rules`, or `rules`. They outrank the rules that the source states.

    Raises:
        ValueError: If the text is no board, or could mean two.
        OSError: If the file cannot be read.

    Warns:
        BoardWarning: For each thing that had to be assumed.
    """

    __slots__ = ("_json",)

    #: The rules and the cards, as the library writes them. Equal boards have equal texts.
    _json: str

    def __init__(self, source: "Text | Board", *, layout: Layout | None = None, **options: Unpack[RuleOptions]) -> None:
        if not isinstance(source, str | bytes | bytearray | os.PathLike | Board):
            raise wrong_type("a board's source", "text, bytes, a path or a Board", source)
        self._json = board_json(source, stated_rules(options), layout)

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], *, layout: Layout | None = None, **options: Unpack[RuleOptions]
    ) -> Self:
        """Read the board in a file. Unlike `Board(...)`, this takes a str as a path."""
        return cls(Path(path), layout=layout, **options)

    @property
    def rules(self) -> Rules:
        """The rules by which it is played."""
        return rules_of_report(json.loads(self._json)["rules"])

    @property
    def columns(self) -> tuple[tuple[str, ...], ...]:
        """The cards of each column, with the buried one first."""
        return tuple(map(tuple, self._cards["columns"]))

    @property
    def cells(self) -> tuple[str | None, ...]:
        """The card in each cell, or None."""
        return tuple(self._cards["cells"])

    @property
    def foundations(self) -> dict[str, int]:
        """The highest rank at home, from 0 to 13, for each of "C", "D", "H" and "S"."""
        return dict(self._cards["foundations"])

    @property
    def won(self) -> bool:
        """Whether every card is home."""
        return not any(self.columns) and not any(self.cells)

    def play(self, moves: Moves, *, notation: Notation | None = None) -> "Board":
        """Give the board to which the moves lead. An illegal one is a ValueError."""
        return board_of_json(_native.Game(None, self._json, moves_text(moves), notation).board())

    def text(self, language: Language = "en") -> str:
        """Draw the board, as `freecell show` does."""
        return self._shown().text(language).rstrip("\n")

    def to_dict(self) -> dict[str, Any]:
        """Give the object of `freecell show --json`."""
        return dict(json.loads(self._shown().report("en")))

    @property
    def _cards(self) -> Any:
        return json.loads(self._json)["board"]

    def _shown(self) -> _native.Answer:
        return _native.show(_native.Game(None, self._json, None, None))

    def __str__(self) -> str:
        return _native.board_text(self._json).rstrip("\n")

    def __repr__(self) -> str:
        rules = "" if self.rules == Rules() else f", rules={self.rules!r}"
        return f"Board({str(self)!r}{rules})"

    def __eq__(self, other: object) -> bool:
        return self._json == other._json if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._json)

    def __reduce__(self) -> tuple[object, ...]:
        return board_of_json, (self._json,)


def board_of_json(text: str) -> Board:
    """Wraps what the library has written, with no need to read it again."""
    board = Board.__new__(Board)
    board._json = text
    return board


def board_json(source: Text | Board, rules: _native.StatedRules, layout: Layout | None = None) -> str:
    """The board that `source` gives under `rules`, as the library writes it."""
    if isinstance(source, Board):
        if rules.is_empty():
            return source._json
        # The notes could only tell of the rules, which are no surprise here.
        return _native.read_board(source._json, None, rules.over(all_stated(source.rules)))[0]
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
