"""Makes one call of the Python package for each of some deals. `paths.py` runs this and takes its time.

Its arguments are the name of the call, the first deal and the number of deals.
"""

import sys
from collections.abc import Callable, Iterable

import freecell

CALLS: dict[str, Callable[[range], Iterable[object]]] = {
    "verdict": lambda deals: (freecell.solve(deal, aim="verdict", threads=1).verdict for deal in deals),
    "quick": lambda deals: (freecell.solve(deal, aim="quick", threads=1).length for deal in deals),
    "short": lambda deals: (freecell.solve(deal, threads=1).length for deal in deals),
    "hint": lambda deals: (str(freecell.hint(deal, threads=1)) for deal in deals),
    "explain": lambda deals: (str(freecell.explain(deal, threads=1)) for deal in deals),
    "read": lambda deals: (freecell.Board(str(freecell.deal(deal))) for deal in deals),
    "play": lambda deals: (freecell.deal(deal).play("1a") for deal in deals),
    "batch": lambda deals: (result.verdict for result in freecell.batch(deals, threads=1)),
    "moves": lambda deals: (result.moves for result in freecell.batch(deals, aim="quick", threads=1)),
    "boards": lambda deals: (result.verdict for result in freecell.batch(map(freecell.deal, deals), threads=1)),
}

if __name__ == "__main__":
    call, first, count = sys.argv[1:]
    for _ in CALLS[call](range(int(first), int(first) + int(count))):
        pass
