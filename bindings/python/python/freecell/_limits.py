"""The limits of a search, as the keywords of a call."""

import os
import sys
from datetime import timedelta
from numbers import Real

from . import _native
from ._arguments import integer, wrong_type
from ._rules import RuleOptions, stated_rules


class SearchOptions(RuleOptions, total=False):
    """The keywords of every call that searches."""

    time_limit: float | timedelta | None
    memory_limit: int | None
    threads: int | None


def rules_and_limits(options: SearchOptions) -> tuple[_native.StatedRules, _native.Limits]:
    others = dict(options)
    seconds = _seconds(others.pop("time_limit", None))
    memory = memory_bytes(others.pop("memory_limit", None))
    threads = _threads(others.pop("threads", None))
    return stated_rules(others), _native.Limits(seconds, memory, threads)


def memory_bytes(limit: object) -> int | None:
    if limit is None:
        return None
    size = integer("memory_limit", limit)
    if size <= 0:
        raise ValueError(f"memory_limit must be a number of bytes above zero, not {size}")
    return min(size, sys.maxsize)


def _seconds(limit: object) -> float | None:
    if limit is None:
        return None
    seconds = limit.total_seconds() if isinstance(limit, timedelta) else limit
    if isinstance(seconds, bool) or not isinstance(seconds, Real):
        raise wrong_type("time_limit", "a number of seconds or a timedelta", limit)
    try:
        number = float(seconds)
    except OverflowError:
        raise ValueError("time_limit is out of range") from None
    # Written so, the test refuses NaN too.
    if not number > 0:
        raise ValueError(f"time_limit must be above zero, not {limit!r}")
    return number


def _threads(wanted: object) -> int | None:
    if wanted is None:
        return None
    threads = integer("threads", wanted)
    if threads < 1:
        raise ValueError(f"threads must be at least 1, not {threads}")
    # Threads that have no core of their own would only slow the others.
    return min(threads, os.cpu_count() or 1)
