"""Prints a training set as JSON Lines: positions from careless play, with each legal move labelled."""

import json
import random
from collections.abc import Iterable, Iterator
from typing import Any

import freecell

MOVES_A_DEAL = 30
#: A limit on positions gives the same labels on every machine, which one on time would not.
POSITIONS_A_LABEL = 100_000


def examples(deals: Iterable[int], seed: int = 0) -> Iterator[dict[str, Any]]:
    """Walk through each deal by random moves that keep the win, and label each new position on the way."""
    chance = random.Random(seed)
    for deal in deals:
        board = freecell.deal(deal)
        seen: set[bytes] = set()
        while len(seen) < MOVES_A_DEAL:
            seen.add(board.key())
            after = {move.notation(): board.play(move) for move in board.legal_moves()}
            labels = {
                move: freecell.solve(reached, aim="verdict", position_limit=POSITIONS_A_LABEL).verdict
                for move, reached in after.items()
            }
            yield {"deal": deal, "board": board.to_dict()["board"], "labels": labels}
            onward = [after[move] for move in after if labels[move] == "solved" and after[move].key() not in seen]
            if not onward:
                break
            board = chance.choice(onward)


if __name__ == "__main__":
    for example in examples(range(1, 11)):
        print(json.dumps(example))
