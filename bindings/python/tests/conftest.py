import json
import os
import subprocess

import pytest


class Program:
    """The `freecell` program, with which the package must agree."""

    def text(self, *arguments):
        command = [os.environ.get("FREECELL", "freecell"), *map(str, arguments), "--lang", "en"]
        ended = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, timeout=60)
        # "Unsolvable" and "unknown" are answers too.
        assert ended.returncode in (0, 1, 3), ended.stderr
        return ended.stdout.rstrip("\n")

    def lines(self, *arguments):
        return [json.loads(line) for line in self.text(*arguments, "--json").splitlines()]

    def json(self, *arguments):
        (only,) = self.lines(*arguments)
        return only


@pytest.fixture
def program():
    return Program()


@pytest.fixture
def endgame():
    """The text of a board that three moves win."""
    return "Foundations: C-T S-K D-K H-K\nFreecells: KC\nQC JC\n:\n:\n:\n:\n:\n:\n:\n"
