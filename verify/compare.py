#!/usr/bin/env python3
"""Has `freecell` prove deals lost, and sees that the proved checker accepts each certificate.

It also damages the certificates at random, from a fixed seed, and sees that both checkers judge each copy alike.
The deals are on standard input, one a line. Those that can be won are passed over.
"""

import argparse
import gzip
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

VERIFY = Path(__file__).parent / ".lake/build/bin/verify"
WON, LOST, UNKNOWN = 0, 1, 3


def damaged(lines: list[str], chance: random.Random) -> list[str]:
    """Changes something below the board. Not every change makes a certificate false."""
    first_game = next(index for index, line in enumerate(lines) if line.startswith("game"))
    index = chance.randrange(first_game, len(lines))
    before, line, after = lines[:index], lines[index], lines[index + 1 :]
    words = line.split()
    match chance.choice(["drop", "repeat", "move", "kill", "change", "change"]), words:
        case "repeat", _:
            return [*before, line, line, *after]
        case "move", _:
            return [*before, *after[:3], line, *after[3:]]
        case "kill", ["layer", *sets]:
            end = next(place for place, later in enumerate(after) if not later[0].isdigit())
            return [*before, " ".join(["dead", *sets]), *after[end:]]
        case "kill", ["dead", *sets]:
            return [*before, " ".join(["layer", *sets]), *after]
        case "change", ["layer" | "dead", _, _]:
            which = chance.choice([1, 2])
            words[which] = f"{int(words[which], 16) ^ 1 << chance.randrange(52):x}"
            return [*before, " ".join(words), *after]
        case "change", [game, letters]:
            place = chance.randrange(len(letters))
            return [*before, f"{game} {letters[:place]}{chance.choice('cbCSDH')}{letters[place + 1 :]}", *after]
        case _:
            return [*before, *after]


def accepts(command: list[str], lines: list[str]) -> bool:
    """Whether a checker finds that the certificate holds. A crash is no refusal."""
    text = "".join(line + "\n" for line in lines)
    ended = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if ended.returncode not in (0, 1, 2):
        sys.exit(f"{command} ended with {ended.returncode}: {ended.stderr}")
    return ended.returncode == 0


def certificate(program: str, position: list[str], time_limit: str) -> list[str] | int:
    """Its lines, or the exit code if the position was not proved lost."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "proof")
        command = [program, "solve", *position, "--quick", "--time-limit", time_limit, "--proof", str(file)]
        ended = subprocess.run(command, capture_output=True, text=True, check=False)
        if ended.returncode not in (WON, LOST, UNKNOWN):
            sys.exit(ended.stderr)
        return gzip.decompress(file.read_bytes()).decode().splitlines() if file.exists() else ended.returncode


def main() -> None:
    """Prints what it has counted, or exits with the first difference."""
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options, such as --cells 3, state the rules.")
    parser.add_argument("--program", default="freecell", help="where freecell is")
    parser.add_argument("--damaged", type=int, default=0, metavar="N", help="the damaged copies of each certificate")
    parser.add_argument("--most", type=int, metavar="N", help="stop after so many certificates")
    parser.add_argument("--time-limit", default="60s", help="for each deal")
    options, rules = parser.parse_known_args()
    for program in (options.program, str(VERIFY)):
        if not shutil.which(program):
            sys.exit(f"{program} is not there: build it first")
    counts: Counter[str] = Counter()
    for deal in sys.stdin.read().split():
        lines = certificate(options.program, [deal, *rules], options.time_limit)
        if isinstance(lines, int):
            counts["won" if lines == WON else "over the limit"] += 1
            continue
        if not accepts([str(VERIFY)], lines):
            sys.exit(f"the certificate of {deal} is refused")
        counts["accepted"] += 1
        counts[f"in format {lines[0].split()[1]}"] += 1
        chance = random.Random(deal)
        for number in range(options.damaged):
            copy = damaged(lines, chance)
            holds = accepts([options.program, "check", deal, *rules, "--proof", "-"], copy)
            if accepts([str(VERIFY)], copy) != holds:
                sys.exit(f"the checkers differ on damaged copy {number} of {deal}")
            counts["damaged and still true" if holds else "damaged and refused"] += 1
        if counts["accepted"] == options.most:
            break
    print(" ".join(rules) or "FreeCell", *(f"{count} {what}" for what, count in sorted(counts.items())), sep="; ")
    if not counts["accepted"]:
        sys.exit("no deal was proved lost")


if __name__ == "__main__":
    main()
