"""What all results share. Their details are built from the library's JSON when they are first read."""

import json
from functools import cached_property
from typing import Any, ClassVar, cast

from . import _native
from ._board import Board, board_of_cards
from ._move import Move, move_of, step_of
from ._names import Language, Verdict


class Snapshot:
    """All that a native answer can tell, in a form that pickles, so that a result can go to another process."""

    def __init__(self, answer: "_native.Answer | Snapshot") -> None:
        languages = _native.names()["Language"]
        self._texts: dict[str, str] = {language: answer.text(language) for language in languages}
        self._reports: dict[str, str] = {language: answer.report(language) for language in languages}
        board = answer.board()
        self._board: str | None = None if board is None else board.json()
        self._moves: str = json.dumps([step_of(move) for move in answer.moves()])

    def text(self, language: str) -> str:
        return self._texts[self._known(language)]

    def report(self, language: str) -> str:
        return self._reports[self._known(language)]

    def board(self) -> _native.Board | None:
        return None if self._board is None else _native.Board(self._board)

    def verdict(self) -> Verdict | None:
        return cast("Verdict | None", json.loads(self._reports["en"]).get("verdict"))

    def length(self) -> int | None:
        return len(self.moves()) if self.verdict() == "solved" else None

    def moves(self) -> tuple[Move, ...]:
        return tuple(map(move_of, json.loads(self._moves)))

    def _known(self, language: str) -> str:
        if str.lower(language) not in self._texts:
            raise ValueError(f"language must be one of {', '.join(map(repr, self._texts))}, not {language!r}")
        return language.lower()


class Answer:
    """A result about one position."""

    #: The attributes that `repr` shows, unless they are None.
    _SHOWN: ClassVar[tuple[str, ...]]
    _known_moves: tuple[Move, ...] | None = None

    def __init__(self, answer: _native.Answer) -> None:
        self._answer: _native.Answer | Snapshot = answer

    @property
    def deal(self) -> int | str | None:
        """The deal's number, or a name such as "kpat:5". None if it is about a board, or about where moves led."""
        return cast("int | str | None", self._fields["deal"])

    @property
    def board(self) -> Board:
        """The position that the result is about."""
        return board_of_cards(self._answer.board() or _native.Board(self._answer.report("en")))

    @property
    def assumes(self) -> tuple[str, ...]:
        """What the result rests on without proof, such as "no-card-comes-back". It is mostly empty."""
        return tuple(self._fields.get("assumes", ()))

    def text(self, language: Language = "en") -> str:
        """Give what the program prints. `str` gives it in English."""
        return self._answer.text(language).rstrip("\n")

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """Give the object that the program prints with `--json`."""
        return dict(json.loads(self._answer.report(language)))

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self.to_dict()

    @property
    def _moves(self) -> tuple[Move, ...]:
        # `cached_property` takes a lock, which a batch would feel.
        if self._known_moves is None:
            self._known_moves = self._answer.moves()
        return self._known_moves

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        values = {name: getattr(self, name) for name in ("deal", *self._SHOWN)}
        values["assumes"] = self.assumes or None
        shown = " ".join(f"{name}={value!r}" for name, value in values.items() if value is not None)
        return f"<{type(self).__name__} {shown}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Answer) or type(other) is not type(self):
            return NotImplemented
        return (self._fields, self.board, self._moves) == (other._fields, other.board, other._moves)

    def __hash__(self) -> int:
        return hash(self.board)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_answer": Snapshot(self._answer)}
