"""Deciding many positions on all cores."""

import itertools
import os
import time
from collections.abc import Generator, Iterable, Iterator
from typing import Any, TypeAlias, Unpack, cast

from . import _native
from ._board import Board
from ._deal import deal_name
from ._limits import SearchOptions, rules_and_limits
from ._names import Aim, Language, Level, Verdict
from ._position import Position, board_of, is_board
from ._solve import Result

#: Some deals; or where a board is from, and the board.
_Entry: TypeAlias = _native.Deals | tuple[str, _native.Board]

#: An iterable is read in slices, and the threads meet at the end of each. So many entries make that rare, and still
#: take little memory.
_SLICE_ENTRIES = 16384
#: An iterable that is slow to give its entries gets shorter slices, so that their results do not wait for long.
_SLICE_SECONDS = 0.25


class BatchResult(Result):
    """What `batch` found about one position. Its `text` is as that of `solve`, and its `to_dict` a line of a batch."""

    _SHOWN = ("verdict", "reason", "min_cells", "percentile", "level")

    def __init__(self, deal: int | str | None, verdict: Verdict, answer: _native.Answer, boards_before: int) -> None:
        self._deal = deal
        self._verdict = verdict
        self._answer = answer
        self._boards_before = boards_before

    @property
    def deal(self) -> int | str | None:
        """The deal's number, or a name such as "kpat:5". None for a board."""
        return self._deal

    @property
    def verdict(self) -> Verdict:
        """Whether it can be won. "solved" has been replayed under the rules, and "unsolvable" is proved."""
        return self._verdict

    @property
    def min_cells(self) -> int | None:
        """The fewest cells that win, if `min_cells` was asked for and they were found."""
        return cast("int | None", self._fields.get("min_cells"))

    @property
    def percentile(self) -> float | None:
        """The share of the game's winnable deals that are easier, if `rate` was asked for and it can be won."""
        return cast("float | None", self._fields.get("percentile"))

    @property
    def level(self) -> Level | None:
        """How hard that makes it."""
        return cast("Level | None", self._fields.get("level"))

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """Give the line that `freecell batch --json` prints."""
        report = super().to_dict(language)
        if self._deal is None:
            # The library counts the boards of each slice from 1.
            report["board_number"] += self._boards_before
        return report


def batch(
    positions: Position | Iterable[Position | range],
    *,
    aim: Aim | None = None,
    min_cells: bool = False,
    rate: bool = False,
    check_proofs: bool = False,
    **options: Unpack[SearchOptions],
) -> Generator[BatchResult, None, None]:
    """Decide many positions on all cores, and yield their results in the order given, as they come.

    >>> [result.deal for result in batch(range(11000, 12000)) if result.verdict != "solved"]
    [11982]

    The work starts with the first `next`, and stops when the generator is closed or dropped. Its memory does not grow
    with the number of positions.

    Args:
        positions: A range of deals, as a `range` or a str such as "1-32000" or "kpat:1-1000"; a position; or any
            iterable of those. An iterable is read some thousands of items ahead of the results.
        aim: Which solutions are wanted, as in `solve`. By default any will do, however it wanders.
        min_cells: Whether to find the fewest cells that win each position.
        rate: Whether to find how hard each position is, as `rate` does.
        check_proofs: Whether "unsolvable" must also pass the checker of certificates.
        **options: The keywords of `Rules`, or `rules`; `time_limit` and `position_limit` for each position; and
            `memory_limit` and `threads` for all together.

    Raises:
        ValueError: If there is no such position, rule or limit. A bad item of an iterable is refused in its turn.
        OSError: If a file cannot be read.
    """
    rules, limits = rules_and_limits(options)
    workers = _native.Batch(
        rules, limits, aim=aim, min_cells=bool(min_cells), rate=bool(rate), check_proofs=bool(check_proofs)
    )
    if isinstance(positions, Iterable) and not isinstance(positions, str | bytes | bytearray | range):
        entries: Iterable[_Entry] = (entry for item in positions for entry in _entries(item, rules))
    else:
        entries = _entries(positions, rules)
    return _results(workers, entries)


def _entries(item: object, rules: _native.StatedRules) -> Iterable[_Entry]:
    """What the library is to do for one position or one range."""
    if isinstance(item, range):
        return _entries_of_range(item)
    if type(item) is Board:
        return [("board", board_of(item, rules))]
    if is_board(item):
        source = os.fspath(item) if isinstance(item, os.PathLike) else "board"
        # A name that is not valid Unicode cannot go into JSON as it is.
        return [(source.encode(errors="replace").decode(), board_of(item, rules))]
    return [_native.Deals(deal_name(item))]


def _entries_of_range(numbers: range) -> Iterable[_Entry]:
    if not numbers:
        return []
    if numbers.step == 1 and numbers.start > 0:
        return [_native.Deals(f"{numbers[0]}-{numbers[-1]}")]
    return (_native.Deals(str(number)) for number in numbers)


def _slices(entries: Iterable[_Entry]) -> Iterator[list[_Entry]]:
    """Cuts the entries into lists of deals and lists of boards, since the library would do the deals of a mix first."""
    for _, alike in itertools.groupby(entries, type):
        yield from _slices_of_one_kind(alike)


def _slices_of_one_kind(entries: Iterator[_Entry]) -> Iterator[list[_Entry]]:
    taken: list[_Entry] = []
    deadline = time.monotonic() + _SLICE_SECONDS
    try:
        for entry in entries:
            taken.append(entry)
            if len(taken) == _SLICE_ENTRIES or time.monotonic() > deadline:
                yield taken
                taken = []
                deadline = time.monotonic() + _SLICE_SECONDS
    except Exception:
        # As with `map`, the items before a bad one get their results.
        if taken:
            yield taken
        raise
    if taken:
        yield taken


def _results(workers: _native.Batch, entries: Iterable[_Entry]) -> Generator[BatchResult, None, None]:
    boards_before = 0
    for taken in _slices(entries):
        try:
            workers.start(taken)
            while rows := workers.take():
                for deal, verdict, answer in rows:
                    yield BatchResult(deal, verdict, answer, boards_before)
        finally:
            workers.stop()
        if isinstance(taken[0], tuple):
            boards_before += len(taken)
