"""Makes one call of the Python package for each of some deals. `paths.py` runs this and takes its time.

Its arguments are the name of the call, the first deal and the number of deals.
"""

import sys
from collections.abc import Callable, Iterable

import freecell

START = freecell.deal(1)
MOVES = START.legal_moves()
CALLS: dict[str, Callable[[range], Iterable[object]]] = {
    "verdict": lambda deals: (freecell.solve(deal, aim="verdict", threads=1).verdict for deal in deals),
    "quick": lambda deals: (freecell.solve(deal, aim="quick", threads=1).length for deal in deals),
    "short": lambda deals: (freecell.solve(deal, threads=1).length for deal in deals),
    "hint": lambda deals: (str(freecell.hint(deal, threads=1)) for deal in deals),
    "explain": lambda deals: (str(freecell.explain(deal, threads=1)) for deal in deals),
    "read": lambda deals: (freecell.Board(str(freecell.deal(deal))) for deal in deals),
    "play": lambda deals: (START.play(MOVES[deal % len(MOVES)]) for deal in deals),
    "play-text": lambda deals: (START.play("1a") for _ in deals),
    "legal": lambda deals: (START.legal_moves() for _ in deals),
    "loop": lambda deals: (freecell.solve(board, aim="quick").verdict for board in map(freecell.deal, deals)),
    "quick-boards": lambda deals: (result.verdict for result in freecell.batch(map(freecell.deal, deals), aim="quick")),
    "batch": lambda deals: (result.verdict for result in freecell.batch(deals, threads=1)),
    "moves": lambda deals: (result.moves for result in freecell.batch(deals, aim="quick", threads=1)),
    "boards": lambda deals: (result.verdict for result in freecell.batch(map(freecell.deal, deals), threads=1)),
}

if __name__ == "__main__":
    call, first, count = sys.argv[1:]
    for _ in CALLS[call](range(int(first), int(first) + int(count))):
        pass
