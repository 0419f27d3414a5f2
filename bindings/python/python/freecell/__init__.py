"""A FreeCell solver that replays every solution and proves every "unsolvable".

>>> import freecell
>>> freecell.solve(617).verdict
'solved'

A position is a deal's number or name, a `Board`, or what a board can be read from: its text, its bytes or a `Path`.

The functions take the keywords of `Rules`, such as `game="seahaven"` or `cells=2`, or a whole `rules=`. Those that
search also take limits: `time_limit` in seconds, `position_limit`, `memory_limit` in bytes and `threads`. A search that
reaches a limit gives the verdict "unknown" and a `reason`. Searches release the GIL, and Ctrl-C stops them.
"""

from . import _native
from ._batch import BatchResult, batch
from ._board import Board, BoardWarning
from ._certificate import Certificate, CertificateCheck
from ._check import Check, check
from ._coach import Explanation, Hint, Phase, Review, explain, hint, review
from ._deal import deal
from ._move import Move
from ._names import Aim, Game, Level, Program, Reason, Verdict
from ._position import Position
from ._rating import Rating, pick, rate
from ._rules import Rules
from ._solve import Result, solve

__version__: str = _native.VERSION

__all__ = [
    "Aim",
    "BatchResult",
    "Board",
    "BoardWarning",
    "Certificate",
    "CertificateCheck",
    "Check",
    "Explanation",
    "Game",
    "Hint",
    "Level",
    "Move",
    "Phase",
    "Position",
    "Program",
    "Rating",
    "Reason",
    "Result",
    "Review",
    "Rules",
    "Verdict",
    "batch",
    "check",
    "deal",
    "explain",
    "hint",
    "pick",
    "rate",
    "review",
    "solve",
]
