"""Proofs that a position cannot be won."""

import os
from pathlib import Path
from typing import Self, Unpack, cast

from . import _native
from ._answer import Answer
from ._arguments import wrong_type
from ._limits import SearchOptions, memory_bytes, rules_and_limits
from ._move import Moves
from ._names import Notation
from ._position import Position, game_of


class CertificateCheck(Answer):
    """What `Certificate.check` found. It is true only if the proof holds."""

    _SHOWN = ("valid", "reason")

    @property
    def valid(self) -> bool | None:
        """Whether the proof holds, or None if a limit stopped the check."""
        return cast("bool | None", self._fields.get("valid"))

    @property
    def reason(self) -> str | None:
        """Why the proof fails, as a sentence; or the limit, such as "time-limit"."""
        return cast("str | None", self._fields.get("reason"))

    def __bool__(self) -> bool:
        return self.valid is True


class Certificate:
    """A proof that a position cannot be won. It proves nothing until `check` has confirmed it.

    `solve(..., certificate=True)` makes one. `bytes` gives its file, which `freecell check --proof` reads too.

    Args:
        data: The bytes of its file.
        memory_limit: The bytes that reading it may take; 1 GiB by default.

    Raises:
        ValueError: If the bytes are no certificate, or are cut short or damaged.
        MemoryError: If it does not fit in the memory limit.
    """

    def __init__(self, data: bytes | bytearray | memoryview, *, memory_limit: int | None = None) -> None:
        if not isinstance(data, bytes | bytearray | memoryview):
            raise wrong_type("a certificate's data", "bytes", data)
        self._data = bytes(data)
        self._size = _native.certificate_size(self._data, _native.Limits(None, None, memory_bytes(memory_limit), 1))

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, memory_limit: int | None = None) -> Self:
        """Read a certificate from its file."""
        return cls(Path(path).read_bytes(), memory_limit=memory_limit)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the certificate to a file, in place of any that is there."""
        Path(path).write_bytes(self._data)

    @property
    def states(self) -> int:
        """How many states it lists."""
        return self._size[0]

    @property
    def dead_layers(self) -> int:
        """How many layers it lists that are lost however their loose cards lie. Those need no states."""
        return self._size[1]

    def check(
        self,
        position: Position,
        *,
        moves: Moves | None = None,
        notation: Notation | None = None,
        **options: Unpack[SearchOptions],
    ) -> CertificateCheck:
        """Confirm that a position cannot be won, with a checker that uses none of the search's code.

        Give the same position, moves and rules as `solve` got. The limits are those of `solve` too.
        """
        rules, limits = rules_and_limits(options)
        game = game_of(position, rules, moves, notation)
        return CertificateCheck(_native.check_certificate(game, self._data, limits))

    def __bytes__(self) -> bytes:
        return self._data

    def __repr__(self) -> str:
        return f"<Certificate states={self.states} dead_layers={self.dead_layers}>"

    def __eq__(self, other: object) -> bool:
        return self._data == other._data if isinstance(other, Certificate) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._data)


def certificate_of(answer: _native.Answer) -> Certificate | None:
    """The certificate that a search has made, if any. Its bytes need not be read again."""
    made = answer.certificate(_native.Limits(None, None, None, 1))
    if made is None:
        return None
    certificate = Certificate.__new__(Certificate)
    certificate._data, certificate._size = made
    return certificate
