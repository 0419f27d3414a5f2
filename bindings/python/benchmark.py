"""Times `freecell.batch` and `freecell batch` on the same deals, and prints how their times compare."""

import argparse
import os
import subprocess
import time
from collections import Counter
from collections.abc import Callable

import freecell


def seconds_of(work: Callable[[], object]) -> float:
    """The time that one call takes."""
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main() -> None:
    """Run the two in turn, so that a busy machine slows both, and keep the best time of each."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", nargs="?", default="1-32000")
    parser.add_argument("--program", default=os.environ.get("FREECELL", "freecell"))
    parser.add_argument("--runs", type=int, default=15)
    given = parser.parse_args()

    def run_program() -> None:
        subprocess.run([given.program, "batch", given.deals], check=True, capture_output=True)

    def count_verdicts() -> Counter[str]:
        return Counter(result.verdict for result in freecell.batch(given.deals))

    times = [(seconds_of(run_program), seconds_of(count_verdicts)) for _ in range(given.runs)]
    program, python = (min(column) for column in zip(*times, strict=True))
    print(f"{dict(count_verdicts())}: program {program:.3f} s, Python {python:.3f} s, ratio {python / program:.2f}")


if __name__ == "__main__":
    main()
