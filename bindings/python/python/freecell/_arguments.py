"""Checks the types of arguments, so that an error names the argument as the caller wrote it."""

import operator
import os
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import SupportsIndex, TypeAlias

from . import _native

#: A text itself, its bytes in any usual encoding, or the file that holds it.
Text: TypeAlias = str | bytes | bytearray | os.PathLike[str]

#: As in the program. No board or game is nearly so long, and a wrong file can be endless.
_LONGEST_TEXT = 1 << 20


def wrong_type(argument: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{argument} must be {wanted}, not {type(value).__name__}")


def integer(argument: str, value: object) -> int:
    """Takes NumPy's integers too, but no bool."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise wrong_type(argument, "an int", value)
    return operator.index(value)


def refuse_unknown(keywords: Iterable[str], known: Collection[str]) -> None:
    for keyword in keywords:
        if keyword not in known:
            raise TypeError(f"unexpected keyword argument {keyword!r}")


def read_text(source: Text) -> str:
    if isinstance(source, os.PathLike):
        with Path(source).open("rb") as file:
            source = file.read(_LONGEST_TEXT + 1)
    # The size comes second, since a smaller picture would be of no more use.
    text = source if isinstance(source, str) else _native.decode(bytes(source))
    if len(source) > _LONGEST_TEXT:
        raise ValueError("the text is too long for a board or a game: the most is 1 MiB")
    return text
