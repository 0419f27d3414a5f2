"""Signals, threads, forks and the end of the interpreter."""

import multiprocessing
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import freecell

ALL_DEALS = "1-8589934591"
#: To prove a solution of this deal shortest takes one thread far longer than a test may wait.
LONG_DEAL = 70
LONG_SEARCH = {"aim": "shortest", "threads": 1, "time_limit": 120}
#: The seconds after which what should end at once is taken to hang.
PATIENCE = 10


@pytest.fixture
def ctrl_c_soon():
    """Python's own handler is missing where the tests run as a background job, so it is put in place."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer is a Python thread, so it fires only if the search has released the GIL.
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    timer.start()
    yield
    timer.cancel()
    timer.join()
    signal.signal(signal.SIGINT, earlier)


def falls_idle():
    """Whether all the threads of this process come to rest."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        before = time.process_time()
        time.sleep(0.1)
        if time.process_time() - before < 0.002:
            return True
    return False


@pytest.mark.usefixtures("ctrl_c_soon")
@pytest.mark.parametrize(
    "work",
    [
        pytest.param(lambda: freecell.solve(LONG_DEAL, **LONG_SEARCH), id="solve"),
        pytest.param(lambda: freecell.explain(LONG_DEAL, **LONG_SEARCH), id="explain"),
        pytest.param(lambda: list(freecell.batch(LONG_DEAL, **LONG_SEARCH)), id="a batch that waits"),
        pytest.param(lambda: sum(1 for _ in freecell.batch(ALL_DEALS)), id="a batch that flows"),
    ],
)
def test_ctrl_c_stops_the_work(work):
    started = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        work()
    assert time.monotonic() - started < PATIENCE
    assert falls_idle()
    assert freecell.solve(1, cells=1).verdict == "unsolvable"


def test_a_result_comes_before_the_batch_ends_and_dropping_it_stops_the_work(endgame):
    started = time.monotonic()
    results = freecell.batch([endgame, freecell.deal(LONG_DEAL)], **LONG_SEARCH)
    assert next(results).length == 3
    del results
    assert time.monotonic() - started < PATIENCE
    assert falls_idle()


def test_a_batch_pauses_while_its_results_are_not_taken():
    results = freecell.batch(ALL_DEALS)
    assert next(results).deal == 1
    assert falls_idle()
    assert next(results).deal == 2


def test_threads_can_search_side_by_side():
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(solve_and_batch, range(1, 9)))
    assert found == [solve_and_batch(deal) for deal in range(1, 9)]


def solve_and_batch(deal):
    return freecell.solve(deal, cells=2, aim="quick"), list(freecell.batch(range(deal, deal + 3)))


# From Python 3.12, a fork warns if any thread is running.
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_other_processes_can_search_after_this_one_has(method):
    expected = [solve_and_batch(deal) for deal in (1, 2)]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(solve_and_batch, (1, 2)).get(timeout=60) == expected


def run_script(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False, timeout=60)


def test_a_batch_that_crosses_a_fork_goes_on_only_in_the_parent():
    ended = run_script(f"""
import os, freecell
results = freecell.batch({ALL_DEALS!r})
next(results)
if os.fork() == 0:
    try:
        list(results)
    except RuntimeError as error:
        print(error)
else:
    os.wait()
    print(next(result.deal for result in results if result.verdict != "solved"))
""")
    assert ended.stdout == "a batch that was started before a fork cannot go on in the child\n11982\n"


def test_the_interpreter_can_end_while_work_goes_on():
    ended = run_script(f"""
import threading, time, freecell
results = freecell.batch({ALL_DEALS!r})
next(results)
threading.Thread(target=lambda: freecell.solve({LONG_DEAL}, **{LONG_SEARCH}), daemon=True).start()
threading.Thread(target=lambda: sum(1 for _ in freecell.batch({ALL_DEALS!r})), daemon=True).start()
time.sleep(0.2)
""")
    assert (ended.returncode, ended.stderr) == (0, "")
