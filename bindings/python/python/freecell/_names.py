"""The names of the choices, for type checkers. At run time the library decides which names are valid."""

from typing import Literal, TypeAlias

Game: TypeAlias = Literal[
    "freecell",
    "bakers-game",
    "forecell",
    "eight-off",
    "seahaven",
    "relaxed-freecell",
    "beleaguered-castle",
    "citadel",
    "streets-and-alleys",
    "bakers-dozen",
    "good-measure",
]
Build: TypeAlias = Literal["alternate-colours", "same-suit", "any-suit"]
Fill: TypeAlias = Literal["any-card", "kings", "nothing"]
Runs: TypeAlias = Literal["limited", "whole"]
Program: TypeAlias = Literal["any", "windows", "freecell-pro", "kpat", "pysol", "aisleriot"]
Count: TypeAlias = Literal["moves", "cards"]

Aim: TypeAlias = Literal["verdict", "quick", "short", "shortest", "calm"]
Language: TypeAlias = Literal["en", "es"]
Layout: TypeAlias = Literal["columns", "rows"]
Level: TypeAlias = Literal["easy", "medium", "hard", "hardest"]
Notation: TypeAlias = Literal["standard", "fc-solve"]

Verdict: TypeAlias = Literal["solved", "unsolvable", "unknown"]
Reason: TypeAlias = Literal["time-limit", "memory-limit", "interrupted", "defect", "position-limit", "autoplay"]
