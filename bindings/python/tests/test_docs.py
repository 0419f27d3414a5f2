"""The examples of the manual and of the docstrings."""

import doctest
import importlib.metadata
import re
from pathlib import Path

import pytest

import freecell

MANUAL = Path(__file__).parents[3] / "docs" / "python.md"


def passes(text, names):
    examples = doctest.DocTestParser().get_doctest(text, names, "examples", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    return result.attempted > 0 and result.failed == 0


def test_the_examples_of_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert passes("\n".join(blocks), {})


def test_the_examples_of_the_docstrings():
    documented = [freecell, *(getattr(freecell, name) for name in freecell.__all__)]
    assert passes("\n\n".join(item.__doc__ or "" for item in documented), vars(freecell).copy())


@pytest.mark.parametrize("name", freecell.__all__)
def test_the_manual_names_all_that_is_public(name):
    assert re.search(rf"`{name}\b", MANUAL.read_text(encoding="utf-8"))


def test_the_wheel_carries_the_licence():
    carried = importlib.metadata.distribution("freecell-prover").read_text("licenses/LICENSE")
    assert carried == (MANUAL.parents[1] / "LICENSE").read_text(encoding="utf-8")
