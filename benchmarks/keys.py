"""keys.py MODEL < lines: time each key through `Composer`, as the peers' `--keys` does."""

import json
import math
import sys
import time

import ime


def key_times(engine, context, keys):
    """Milliseconds for each key: type it, then fetch five candidates."""
    composer = engine.composer(context)
    times = []
    for key in keys:
        began = time.perf_counter()
        composer.type(key)
        composer.candidates(5)
        times.append(1000 * (time.perf_counter() - began))
    return times


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]


def peak_megabytes():
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


if __name__ == "__main__":
    engine = ime.Engine(sys.argv[1])
    rows = [line.rstrip("\n").split("\t") for line in sys.stdin]
    times = [spent for context, keys in rows for spent in key_times(engine, context, keys)]
    for context, keys in rows[:200]:
        engine.convert(keys, context)  # so that the peak includes the network, if there is one
    figures = {"median_ms": percentile(times, 0.5), "p99_ms": percentile(times, 0.99)}
    print(json.dumps({**figures, "max_ms": max(times), "rss_mb": peak_megabytes()}))
