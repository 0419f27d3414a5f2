"""The programs in `examples`."""

import json
import subprocess
import sys
from pathlib import Path

import freecell


def output_of(name):
    script = Path(__file__).parents[1] / "examples" / name
    return subprocess.run([sys.executable, script], capture_output=True, text=True, check=True, timeout=120).stdout


def test_the_agent_wins():
    assert freecell.check(617, output_of("agent.py"))


def test_the_training_set_has_both_labels_and_they_are_those_of_hint():
    examples = [json.loads(line) for line in output_of("training_set.py").splitlines()]
    mixed = [example for example in examples if set(example["labels"].values()) == {"solved", "unsolvable"}]
    assert len(examples) > 100
    assert len(mixed) > 5
    for example in mixed[:5]:
        judged = freecell.hint(freecell.Board(example["board"]), all_moves=True).all_moves
        outcomes = {move.notation(): outcome for move, outcome in judged.items()}
        for move, label in example["labels"].items():
            assert outcomes[move] == {"solved": "winning", "unsolvable": "losing"}[label]
