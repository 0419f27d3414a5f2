#!/usr/bin/env python3
"""Times every path through the solver, each beside its floor or its peer, and prints Markdown tables.

The times are processor time on one thread, for one deal or position, and the least of some runs. Peers need Debian's
freecell-solver-bin. The table of JavaScript needs Node.js and Rust's target wasm32-unknown-unknown, and that of
the proved checker needs Lean.
"""

# A script has no public functions.
# ruff: noqa: D103

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

# Nothing was trained or tuned on the deals from here on.
FIRST = 1_000_000_001
# The lost deals among the first million.
LOST = [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948]
# The deals whose published proofs are the largest.
HARDEST = [219837216, 1252215044, 2255988055, 2901685480, 2902413565, 4260084873, 6687921694, 6825625742, 7489392343]
# A path is run again until it has taken so long in all, or so often.
ENOUGH_SECONDS = 1.0
MOST_RUNS = 5
# fc-solve gives up on a deal of the family after so many iterations, so its true times are longer.
PEER_ITERATIONS = 100_000
# The exit codes of "solved", "unsolvable" and "unknown".
VERDICTS = (0, 1, 3)
ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Work:
    """Some commands, which do `count` deals or positions together.

    `freecell` stands for the program, and a key of `INTERFACES` for the command that calls that interface.
    """

    name: str
    commands: tuple[str, ...]
    count: int
    # The floor or the peer.
    beside: "Work | None" = None
    # The commands that write the files which these read, and those whose time is taken off as start-up.
    setup: tuple[str, ...] = ()
    start_up: tuple[str, ...] = ()


def deals(count: int) -> range:
    return range(FIRST, FIRST + count)


def span(count: int) -> str:
    return f"{FIRST}-{FIRST + count - 1}"


def batch(options: str, count: int, beside: Work | None = None, numbering: str = "") -> Work:
    name = f"`batch {numbering}{'N' if numbering else ''} {options}`".replace("  ", " ").replace(" `", "`")
    return Work(name, (f"freecell batch {numbering}{span(count)} {options} --threads 1",), count, beside)


def each(command: str, count: int, beside: Work | None, setup: tuple[str, ...] = ()) -> Work:
    """A process for each deal, whose number takes the place of N."""
    commands = tuple("freecell " + re.sub(r"\bN\b", str(deal), command) for deal in deals(count))
    return Work(f"`{command.removesuffix(' --threads 1')}`", commands, count, beside, setup)


def boards(count: int) -> Work:
    setup = tuple(f"freecell show {deal} --json > {deal}.json" for deal in deals(count))
    files = " ".join(f"{deal}.json" for deal in deals(count))
    return Work("`batch --boards FILES`", (f"freecell batch --boards {files} --threads 1",), count, VERDICT, setup)


def range_solver(options: str, count: int) -> Work:
    command = f"freecell-solver-range-parallel-solve {FIRST} {FIRST + count - 1} {count} {options}"
    return Work(f"fc-solve `{options}`", (command,), count)


def fc_solve(game: str, preset: str, count: int) -> Work:
    """It has no range solver for this game, so it gets a process for each deal."""
    files = {deal: f"{game}-{deal}.txt" for deal in deals(count)}
    setup = tuple(f"freecell show {deal} --game {game} --plain > {file}" for deal, file in files.items())
    option = f"-l {preset}" if preset else ""
    peer = f"fc-solve --game {game.replace('-', '_')} {option} --max-iters"
    commands, start_up = (tuple(f"{peer} {limit} {file}" for file in files.values()) for limit in (PEER_ITERATIONS, 1))
    return Work(f"fc-solve `{option}`" if preset else "fc-solve", commands, count, None, setup, start_up)


def call(interface: str, name: str, meaning: str, count: int, beside: Work | None) -> Work:
    commands, start_up = ((f"{interface} {name} {FIRST} {deals}",) for deals in (count, 0))
    return Work(meaning, commands, count, beside, (), start_up)


PEER = range_solver("-l lg", 10_000)
VERDICT = batch("", 300_000, PEER)
SHORT = batch("--short", 50)
START = each("show N", 50, None)
SOLUTIONS = batch("--solutions --json", 32_000, PEER)
# By the name of a call: what it is in the library and in Python, how many deals it gets, and the program's like.
CALLS = {
    "batch": ("`Batch::run`", "`batch`, `.verdict`", 100_000, VERDICT),
    "moves": ("`Batch::with_moves`", "`batch`, `.moves`", 5000, SOLUTIONS),
    "boards": ("`Batch::add_board`", "`batch` of boards", 20_000, VERDICT),
    "verdict": ("`Solver::solve`, a verdict", "`solve`, a verdict", 5000, VERDICT),
    "quick": ("`Solver::solve`, quick", "`solve`, quick", 5000, SOLUTIONS),
    "short": ("`Solver::solve`, short", "`solve`", 20, SHORT),
    "hint": ("`coach::hint`", "`hint`", 20, SHORT),
    "explain": ("`coach::explain`", "`explain`", 20, SHORT),
    "read": ("Printing and reading a board", "Printing and reading a board", 5000, VERDICT),
}
LIBRARY = {name: call("library", name, meaning, count, like) for name, (meaning, _, count, like) in CALLS.items()}


def verdicts() -> Iterator[Work]:
    yield VERDICT
    for program in ("windows", "kpat", "aisleriot", "pysol"):
        yield batch(f"--for {program}", 100_000, VERDICT)
    yield batch("", 100_000, VERDICT, "pysol:")
    yield batch("--json", 100_000, VERDICT)
    yield batch("--csv", 100_000, VERDICT)
    yield batch("--check-proofs --output record --force", 300_000, VERDICT)
    yield boards(1000)
    for cells, count in ((3, 10_000), (2, 2000), (1, 1000), (0, 10_000)):
        peer = range_solver(f"--freecells-num {cells} -l lg -mi {PEER_ITERATIONS}", count // 20)
        yield batch(f"--cells {cells}", count, peer)
    for columns, count in ((6, 500), (9, 50_000), (10, 50_000)):
        yield batch(f"--columns {columns}", count, VERDICT)
    yield batch("--min-cells", 1000, batch("--cells 2", 2000))


def family() -> Iterator[Work]:
    # Each preset did best among a few that were tried on other deals.
    for game, count, preset, peer_count in (
        ("bakers-game", 5000, "", 100),
        ("forecell", 3000, "foss-nessy", 50),
        ("eight-off", 10_000, "one-big-family", 100),
        ("seahaven", 3000, "amateur-star", 100),
        ("relaxed-freecell", 50_000, "cookie-monster", 100),
        ("citadel", 5000, "enlightened-ostrich", 100),
        ("beleaguered-castle", 1000, "three-eighty", 20),
        ("streets-and-alleys", 1000, "hello-world", 20),
    ):
        yield batch(f"--game {game}", count, fc_solve(game, preset, peer_count))
    # Debian's fc-solve takes at most 10 columns.
    yield batch("--game bakers-dozen", 500)
    yield batch("--game good-measure", 50)


def solutions() -> Iterator[Work]:
    yield SOLUTIONS
    for options in ("", "--notation standard", "--notation standard --for windows", "--json --count cards"):
        yield batch(f"--solutions {options}".strip(), 10_000, VERDICT)
    yield SHORT
    yield batch("--calm", 50, SHORT)
    yield batch("--short --cells 2", 50, SHORT)
    yield batch("--short --game bakers-dozen", 20, SHORT)
    yield batch("--shortest --memory-limit 2GiB", 20, SHORT)
    yield batch("--rate", 500, VERDICT)


def commands() -> Iterator[Work]:
    yield START
    solve = each("solve N --threads 1", 20, SHORT)
    yield each("solve N --quick", 50, START)
    yield solve
    for command in ("explain N", "explain N --html page.html", "hint N", "hint N --all", "hint N --try 1a"):
        yield each(f"{command} --threads 1", 20, solve)
    yield each("review N --moves '1a 1b 1c 1d' --threads 1", 20, START)
    yield each("rate N --threads 1", 20, START)
    yield Work("`pick 10 --level hard`", ("freecell pick 10 --level hard --seed 1 --threads 1",), 10, START)
    catalog = (f"freecell batch {span(2000)} --solutions --notation standard > catalog",)
    yield each("check N --solution catalog", 10, START, catalog)
    for form in ("--notation standard", "--notation standard --for windows", "--solutions", "--solutions --json"):
        writing = Work("writing it", (f"freecell batch {span(32_000)} {form} --threads 1",), 32_000)
        check, setup = "freecell check --solution catalog --threads 1", f"{writing.commands[0]} > catalog"
        yield Work(f"`check` of a catalog from `{form}`", (check,), 32_000, writing, (setup,))
    proofs = tuple(f"freecell solve {deal} --proof {deal}.proof --threads 1" for deal in LOST)
    proving = Work("`solve N --proof`, lost", proofs, len(LOST), START)
    yield proving
    checks = tuple(f"freecell check {deal} --proof {deal}.proof --threads 1" for deal in LOST)
    yield Work("`check N --proof`", checks, len(LOST), proving, proofs)


def library() -> Iterator[Work]:
    yield from LIBRARY.values()


def python() -> Iterator[Work]:
    for name, (_, meaning, count, _) in CALLS.items():
        yield call("package", name, meaning, count, replace(LIBRARY[name], name="the library"))
    quick_boards = call("package", "quick-boards", "`batch` of them, quick", 20_000, None)
    yield call("package", "loop", "`solve` of boards, quick", 20_000, quick_boards)
    for name, meaning in (("play", "`Board.play`, a `Move`"), ("play-text", "`Board.play`, notation")):
        yield call("package", name, meaning, 200_000, VERDICT)
    yield call("package", "legal", "`Board.legal_moves`", 100_000, VERDICT)


def javascript() -> Iterator[Work]:
    yield call("module", "open", "Opening a `Game`", 10_000, VERDICT)
    for name, meaning, count in (
        ("verdict", "Its `verdict`", 5000),
        ("quick", "`solve`, quick", 5000),
        ("short", "`solve`", 30),
        ("hint", "`hint`", 50),
        ("explain", "`explain`", 30),
    ):
        yield call("module", name, meaning, count, replace(LIBRARY[name], name="the library"))


def lean() -> Iterator[Work]:
    proofs = tuple(f"freecell solve {deal} --proof {deal}.proof" for deal in HARDEST)
    setup = proofs + tuple(f"gzip -dc {deal}.proof > {deal}.text" for deal in HARDEST)
    checks = tuple(f"freecell check {deal} --proof {deal}.text --threads 1" for deal in HARDEST)
    beside = Work("`check N --proof`", checks, len(HARDEST))
    yield Work("`verify`", tuple(f"verify < {deal}.text" for deal in HARDEST), len(HARDEST), beside, setup)


SECTIONS: dict[str, Callable[[], Iterator[Work]]] = {
    section.__name__: section for section in (verdicts, family, solutions, commands, library, python, javascript, lean)
}


def build(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


@cache
def library_command() -> list[str]:
    messages = build("cargo", "build", "--release", "--bench", "library", "--message-format", "json").splitlines()
    made = [message for message in map(json.loads, messages) if message.get("target", {}).get("name") == "library"]
    return [made[-1]["executable"]]


@cache
def package_command() -> list[str]:
    environment = Path("environment").resolve()
    build(sys.executable, "-m", "venv", str(environment))
    build(f"{environment}/bin/pip", "install", "./bindings/python")
    return [f"{environment}/bin/python", f"{ROOT}/benches/package.py"]


@cache
def module_command() -> list[str]:
    build("cargo", "run", "-p", "freecell-js", "--example", "build-engine")
    # With the optimising compiler alone, its time is not shared out among the deals.
    return ["node", "--no-liftoff", "--no-wasm-lazy-compilation", f"{ROOT}/benches/package.mjs"]


@cache
def verify_command() -> list[str]:
    build("lake", "--dir", "verify", "build")
    return [f"{ROOT}/verify/.lake/build/bin/verify"]


# Each builds what it needs when it is first asked for.
INTERFACES = {
    "library": library_command,
    "package": package_command,
    "module": module_command,
    "verify": verify_command,
}


def run(command: str, program: str) -> float:
    """Runs a command, and gives its processor time."""
    command, _, output = command.partition(" > ")
    command, _, source = command.partition(" < ")
    first, *arguments = shlex.split(command)
    words = (INTERFACES[first]() if first in INTERFACES else [program if first == "freecell" else first]) + arguments
    with Path(output or os.devnull).open("w") as file, Path(source or os.devnull).open() as given:
        process = subprocess.Popen(words, stdin=given, stdout=file, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in ((0,) if first in INTERFACES else VERDICTS):
        sys.exit(f"error: {shlex.join(words)} ended with {process.returncode}")
    return usage.ru_utime + usage.ru_stime


@cache
def seconds(work: Work, programs: tuple[str, ...]) -> list[float]:
    """The time of each program. They take turns, so that a busy machine slows them alike."""

    def total(commands: tuple[str, ...], program: str) -> float:
        return sum(run(command, program) for command in commands)

    total(work.setup, programs[0])
    runs: list[list[float]] = []
    while len(runs) < MOST_RUNS and sum(times[0] for times in runs) < ENOUGH_SECONDS:
        runs.append([total(work.commands, program) - total(work.start_up, program) for program in programs])
    return [min(times) / work.count for times in zip(*runs, strict=True)]


def duration(length: float) -> str:
    unit, size = next((pair for pair in (("s", 1.0), ("ms", 1e-3)) if length >= pair[1]), ("µs", 1e-6))
    return f"{length / size:.3g} {unit}"


def row(work: Work, programs: tuple[str, ...]) -> list[str]:
    ours, *others = seconds(work, programs)
    comparison = ""
    if work.beside:
        is_peer = work.beside.name.startswith("fc-solve")
        ratio = ours / seconds(work.beside, programs[:1] if is_peer else programs)[0]
        comparison = f"{1 / ratio:.0f} times as fast as" if is_peer else f"{ratio:.2f} times"
        comparison += f" {work.beside.name}"
    return [work.name, f"{work.count:,}", duration(ours), comparison, *(f"{other / ours:.2f}" for other in others)]


def threads(program: str) -> None:
    """This one goes by the clock, so it needs two idle cores."""

    def elapsed(command: str) -> float:
        started = time.perf_counter()
        run(command, program)
        return time.perf_counter() - started

    table(["Threads", "One", "Two", "Ratio"])
    for work in (f"batch {span(1_000_000)}", f"batch {span(1_000_000)} --solutions --json", "solve 70 --shortest"):
        one, two = (elapsed(f"freecell {work} --threads {count}") for count in (1, 2))
        line([f"`{work.replace(span(1_000_000), 'of a million')}`", duration(one), duration(two), f"{one / two:.2f}"])


def line(cells: list[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def table(heading: list[str]) -> None:
    print()
    line(heading)
    print("|---" * len(heading) + "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a regular expression for the tables or paths to time")
    parser.add_argument("--program", type=Path, help="a program to time in place of a fresh release build")
    parser.add_argument("--against", type=Path, help="another build: a last column says how many times as fast we are")
    parser.add_argument("--alone", action="store_true", help="leave out the floors and the peers")
    arguments = parser.parse_args()
    if not arguments.program:
        subprocess.run(["cargo", "build", "--release", "--target-dir", "target"], cwd=ROOT, check=True)
    paths = [arguments.program or ROOT / "target/release/freecell", arguments.against]
    programs = tuple(str(path.resolve()) for path in paths if path)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for title, section in SECTIONS.items():
            chosen = [work for work in section() if re.search(arguments.only, f"{title} {work.name}")]
            timed = programs[:1] if section in (library, python, javascript, lean) else programs
            if chosen:
                table(
                    [
                        title.capitalize().replace("script", "Script"),
                        "Deals",
                        "A deal",
                        "Beside it",
                        "Against the other",
                    ][: 3 + len(timed)]
                )
            for work in chosen:
                line(row(replace(work, beside=None) if arguments.alone else work, timed))
        if re.search(arguments.only, "threads"):
            threads(programs[0])


if __name__ == "__main__":
    main()
