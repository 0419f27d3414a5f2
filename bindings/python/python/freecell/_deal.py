"""Numbered deals."""

from typing import SupportsIndex, Unpack

from . import _native
from ._arguments import integer
from ._board import Board, board_of_cards
from ._rules import RuleOptions, stated_rules


def deal(name: SupportsIndex | str, **options: Unpack[RuleOptions]) -> Board:
    """Lay out a numbered deal.

    >>> deal(1).columns[0]
    ('JD', 'KD', '2S', '4C', '3S', '6D', '6S')

    Args:
        name: A number of Microsoft's or FreeCell Pro's, from 1 to 8589934591; the joke deal -2; or a name such as
            "kpat:5" or "pysol:100001".
        **options: The keywords of `Rules`, or `rules`.

    Raises:
        ValueError: If there is no such deal or rule.
    """
    return board_of_cards(_native.deal_board(deal_name(name), stated_rules(options)))


def deal_name(name: object) -> str:
    """The text from which the library is to read a deal."""
    return name if isinstance(name, str) else str(integer("a deal's number", name))
