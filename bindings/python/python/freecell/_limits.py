"""The limits of a search, as the keywords of a call."""

import os
import sys
from datetime import timedelta
from functools import lru_cache
from numbers import Real

from . import _native
from ._arguments import integer, wrong_type
from ._rules import RuleOptions, stated_rules


class SearchOptions(RuleOptions, total=False):
    """The keywords of every call that searches."""

    time_limit: float | timedelta | None
    position_limit: int | None
    memory_limit: int | None
    threads: int | None


def rules_and_limits(options: SearchOptions) -> tuple[_native.StatedRules, _native.Limits]:
    try:
        return _remembered(**options)
    except TypeError:
        # A value that cannot be hashed is refused here under its own name.
        return _checked(**options)


def _checked(**options: object) -> tuple[_native.StatedRules, _native.Limits]:
    seconds = _seconds(options.pop("time_limit", None))
    positions = _amount("position_limit", "positions", options.pop("position_limit", None))
    memory = memory_bytes(options.pop("memory_limit", None))
    threads = _threads(options.pop("threads", None))
    return stated_rules(options), _native.Limits(seconds, positions, memory, threads)


#: A loop gives the same keywords again and again, and to check them takes as long as to solve a deal.
_remembered = lru_cache(typed=True)(_checked)


def memory_bytes(limit: object) -> int | None:
    return _amount("memory_limit", "bytes", limit)


def _amount(argument: str, unit: str, limit: object) -> int | None:
    if limit is None:
        return None
    amount = integer(argument, limit)
    if amount <= 0:
        raise ValueError(f"{argument} must be a number of {unit} above zero, not {amount}")
    return min(amount, sys.maxsize)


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
