"""The Python side of a race. ours/contestant.ts is its twin."""

import json
import os
import sys
import time
import warnings
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from tasks import TASKS


def read_arrays(folder):
    layout = json.loads((folder / "layout.json").read_text())
    x, test_x = (np.fromfile(folder / name, np.float32).reshape(-1, layout["width"]) for name in ("x", "test_x"))
    y, test_y = (np.fromfile(folder / name, np.uint8).astype(np.int32) for name in ("y", "test_y"))
    numbers = [column["features"][0] for column in layout["columns"] if column["kind"] == "number"]
    return SimpleNamespace(x=x, y=y, test_x=test_x, test_y=test_y, numbers=numbers)


def repeat(work, seconds):
    start, cpu, runs = time.perf_counter(), time.process_time(), 0
    while True:
        work()
        runs += 1
        elapsed = time.perf_counter() - start
        if elapsed >= seconds:
            if time.process_time() - cpu > 1.25 * elapsed + 0.05:
                sys.exit("This peer used more than one core, so its time cannot be compared.")
            return elapsed / runs


def main(job):
    # Libraries print, and standard output is for answers.
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    warnings.simplefilter("ignore")
    task = TASKS[job["task"]](read_arrays(Path(job["arrays"])), job["settings"], job["library"])
    made = None

    def run():
        nonlocal made
        made = task.run()

    def finish():
        np.asarray(task.output(task.run() if made is None else made), np.float32).tofile(job["output"])

    work = {"warm": task.warm or run, "time": run, "finish": finish}
    print("ready", file=answers)
    for line in sys.stdin:
        order = json.loads(line)
        print(repeat(work[order["do"]], order.get("seconds", 0)), file=answers)


main(json.loads(sys.argv[1]))
