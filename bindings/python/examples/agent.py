"""An agent that plays by a rule of thumb, and lets the solver veto the moves that would lose."""

import freecell
from freecell import Board, Move

RANKS = "A23456789TJQK"


def disorder(board: Board) -> int:
    """Count the cards still in play, the cells in use, and twice each card that lies on a lower one."""
    ranks = [[RANKS.index(card[0]) for card in column] for column in board.columns]
    blocking = sum(rank > min(column[:row]) for column in ranks for row, rank in enumerate(column) if row > 0)
    return 52 - sum(board.foundations.values()) + sum(cell is not None for cell in board.cells) + 2 * blocking


def play(board: Board) -> list[Move]:
    """Give the moves that win a board which can be won."""
    played: list[Move] = []
    while not board.won:
        options = {move: board.play(move) for move in board.legal_moves()}
        better = sorted(
            (m for m in options if disorder(options[m]) < disorder(board)), key=lambda m: disorder(options[m])
        )
        safe = (move for move in better if freecell.solve(options[move], aim="verdict").verdict == "solved")
        if move := next(safe, None):
            played.append(move)
            board = options[move]
            continue
        # No safe move gains at once, so follow a solution until it does.
        stuck_at = disorder(board)
        for move in freecell.solve(board, aim="quick").moves or ():
            played.append(move)
            board = board.play(move)
            if disorder(board) < stuck_at:
                break
        else:
            raise ValueError("the board cannot be won")
    return played


if __name__ == "__main__":
    print(" ".join(move.notation() for move in play(freecell.deal(617))))
