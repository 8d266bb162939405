"""Timing, by the same rule as the Rust side."""

import json
import time
from collections.abc import Callable, Sequence


def measure(name: str, work: Callable[[], Sequence[float]]) -> None:
    """Prints one line of JSON: the best time of `work`, and the numbers that it answers."""
    seconds: list[float] = []
    while len(seconds) < 3 or (len(seconds) < 25 and sum(seconds) < 0.6):
        start = time.perf_counter()
        answer = work()
        seconds.append(time.perf_counter() - start)
    print(json.dumps({"name": name, "seconds": min(seconds), "answer": [float(x) for x in answer]}))
