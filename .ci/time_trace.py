"""Times an installed TRACE, warm, for make bench.

Usage: time_trace.py FIRST_SEED SEEDS REPORT TASK...
REPORT gets a JSON object with an entry for each task. A seed that raises is skipped and its time left out.
"""

import io
import json
import sys
import time

from trace_tasks import generate_task

WARM_UP_SEEDS = 4


def measure(task, seeds):
    result = {"items": 0, "skipped": 0, "seconds": 0.0, "png_bytes": 0, "error": ""}
    for seed in seeds:
        buffer = io.BytesIO()
        start = time.perf_counter()
        try:
            generate_task(task, seed=seed).image.save(buffer, "PNG")
        except Exception as error:
            result["skipped"] += 1
            result["error"] = repr(error)
            continue
        result["seconds"] += time.perf_counter() - start
        result["items"] += 1
        result["png_bytes"] += buffer.tell()
    return result


def main(first, count, report, *tasks):
    first, end = int(first), int(first) + int(count)
    for task in tasks:
        measure(task, range(end, end + WARM_UP_SEEDS))
    with open(report, "w", encoding="utf-8") as file:
        json.dump({task: measure(task, range(first, end)) for task in tasks}, file)


main(*sys.argv[1:])
