"""PySolFC's way to the library: PyPI's binding, one handle, and its own flags and board text."""

import json
import os
import subprocess

import pytest
from freecell_solver import FreecellSolver
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

SOLVED, UNSOLVABLE, UNKNOWN = 0, 1, 5
CELL_NAMES = "abcdefgij"
RANKS = "A23456789TJQK"
GAMES = {
    "freecell": "--stacks-num 8 --freecells-num 4",
    "bakers-game": "--stacks-num 8 --freecells-num 4 --sequences-are-built-by suit",
    "eight-off": "--stacks-num 8 --freecells-num 8 --preset eight_off",
    "citadel": "--stacks-num 8 --freecells-num 0 --preset streets_and_alleys",
    "bakers-dozen": "--stacks-num 13 --freecells-num 0 --preset bakers_dozen",
    "good-measure": "--stacks-num 10 --freecells-num 0 --preset good_measure",
    "relaxed-freecell": "--stacks-num 8 --freecells-num 4 --sequence-move unlimited",
}


def program(*arguments):
    command = [os.environ.get("FREECELL", "freecell"), *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


def board_text(board):
    """An empty column is an empty line, and a header with nothing after it is left out."""
    homes = "".join(f" {suit}-{RANKS[rank - 1]}" for suit, rank in board["foundations"].items() if rank)
    cells = "".join(f" {card or '-'}" for card in board["cells"])
    headers = [label + cards for label, cards in [("Founds:", homes), ("FC:", cells)] if cards]
    return "".join(line + "\n" for line in headers + [" ".join(column) for column in board["columns"]])


def solve(handle, flags, text):
    handle.input_cmd_line(f"--reset -opt --load-config video-editing --max-iters 100000 --decks-num 1 {flags}".split())
    return handle.solve_board(text)


def fetch_moves(handle):
    words = []
    while move := handle.get_next_move():
        kind, source, target, count = (ord(move.s[index]) for index in range(4))
        start = source + 1 if kind in (0, 1, 4) else CELL_NAMES[source]
        end = target + 1 if kind in (0, 2) else CELL_NAMES[target] if kind in (1, 3) else "h"
        words.append(f"{start}-{end}" + (f"v{count}" if kind == 0 else ""))
    return words


def test_one_handle_wins_one_game_after_another_from_the_deal_and_from_later_positions():
    handle = FreecellSolver()
    for game, flags in GAMES.items():
        played = []
        for _ in range(4):
            position = (2, "--game", game, "--moves", " ".join(played))
            assert solve(handle, flags, board_text(program("show", *position)["board"])) == SOLVED, (game, played)
            moves = fetch_moves(handle)
            assert program("check", 2, "--game", game, "--moves", " ".join(played + moves))["won"], (game, played)
            played += moves[: len(moves) // 2]


def test_no_rule_leaks_into_the_next_game():
    handle = FreecellSolver()
    text = board_text(program("show", 11982)["board"])
    assert solve(handle, GAMES["relaxed-freecell"], text) == SOLVED
    assert solve(handle, GAMES["freecell"], text) == UNSOLVABLE
    assert solve(handle, "--stacks-num 18 --freecells-num 0 --preset fan", text) == UNKNOWN
    assert solve(handle, "--decks-num 2 " + GAMES["freecell"], text) == UNKNOWN
    assert solve(handle, "--max-iters 1 " + GAMES["freecell"], text) == UNKNOWN
    handle.limit_iterations(100000)
    assert handle.resume_solution() == UNSOLVABLE


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--stacks-num 13 --sequences-are-built-by rank", "--game bakers-dozen --fill any-card"),
        ("--stacks-num 13", "--columns 13 --cells 0"),
        ("--stacks-num 10", "--columns 10 --cells 0"),
    ],
    ids=["Spanish Patience II", "Castles in Spain", "Vineyard"],
)
def test_cards_move_one_at_a_time_since_some_games_refuse_runs(flags: str, options: str) -> None:
    handle, won = FreecellSolver(), 0
    for deal in range(1, 11):
        position = (deal, *options.split())
        if solve(handle, f"--freecells-num 0 {flags}", board_text(program("show", *position)["board"])) == SOLVED:
            assert program("check", *position, "--count", "cards", "--moves", " ".join(fetch_moves(handle)))["won"]
            won += 1
    assert won > 0


def test_cards_that_lie_face_down_are_read():
    board = program("show", 1)["board"]
    board["columns"] = [[f"<{card}>" for card in column[:-1]] + column[-1:] for column in board["columns"]]
    assert solve(FreecellSolver(), GAMES["freecell"], board_text(board)) == SOLVED


@pytest.mark.parametrize("game", ["beleaguered-castle", "citadel", "streets-and-alleys", "bakers-dozen"])
def test_the_castle_games_are_dealt_as_pysolfc_deals_them(game):
    for number in [*range(1, 60), 31999, 32001, 100001, 2**40]:
        dealer = Game(game.replace("-", "_"), number, RandomBase.DEALS_PYSOLFC)
        lines = dealer.calc_layout_string(CardRenderer(True)).splitlines()
        columns = [line.split() for line in lines if not line.startswith("Foundations")]
        assert program("show", f"pysol:{number}", "--game", game)["board"]["columns"] == columns, number
