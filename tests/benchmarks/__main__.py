"""Prints a Markdown table of timings. Arguments choose the jobs whose names contain them."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from . import baselines, inputs
from .jobs import JOBS

METRICAL = Path(sys.executable).with_name("metrical")
API = """
import time, metrical as m
from metrical import apply, check, coverage, diff, fit, generate, learn, orders, run, space
m.learn(m.load("word-order"), target="svo")  # so that imports, and Numba's start, are not timed
start = time.perf_counter()
units = {}
print(int(units), time.perf_counter() - start)
"""
# A child's peak memory starts from its parent's, so a small process launches each command.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def python(code, *arguments, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code, *arguments], capture_output=True, text=True, env=os.environ | environment
    )
    if done.returncode:
        raise SystemExit(done.stderr)
    return tuple(map(float, done.stdout.split()))


def command(words, **environment):
    """Seconds and megabytes."""
    seconds, peak = python(LAUNCHER, METRICAL, *words.split(), **environment)
    return seconds, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def best(measure, key):
    """Of up to five tries. Any job under 15 seconds gets two, since the first may include compiling."""
    start, tries = time.perf_counter(), [measure()]
    while len(tries) < 5 and time.perf_counter() - start < (15 if len(tries) == 1 else 5):
        tries.append(measure())
    return min(tries, key=key)


def row(job):
    seconds, megabytes = best(lambda: command(job.command), lambda result: result[0])
    units, call = python(API.format(job.api)) if job.api else (1, None)
    baseline = job.baseline and job.baseline() * units
    if job.baseline is baselines.imports:
        ratio = f"takes {seconds / baseline:.1f}× as long"
    else:
        ratio = f"{baseline / seconds:,.1f}× / {baseline / call:,.1f}×" if baseline else ""
    speed = f" ({units / call / 1e6:.1f} M steps/s)" if job.counts_steps else ""
    times = [f"{seconds:.2f}", f"{call:.2f}{speed}" if call else "", f"{baseline:,.2f}" if baseline else ""]
    return [job.name, *times, ratio, f"{megabytes:,.0f}"]


def main(wanted):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print("| Job | Command, s | API, s | Baseline, s | Faster by (command / API) | Peak MB |\n" + "|---" * 6 + "|")
    jobs = [job for job in JOBS if (any(part in job.name for part in wanted) if wanted else not job.slow)]
    with tempfile.TemporaryDirectory() as folder:
        inputs.make(Path(folder), large=any("large.tsv" in job.command for job in jobs))
        os.chdir(folder)
        for job in jobs:
            print(f"| {' | '.join(row(job))} |", flush=True)
        if not wanted or "first" in wanted:
            seconds, megabytes = command(
                "learn -t warao", XDG_CACHE_HOME=f"{folder}/cache", NUMBA_CACHE_DIR=f"{folder}/cache"
            )
            print(f"| the first learn, compiling | {seconds:.2f} |  |  |  | {megabytes:,.0f} |")


main(sys.argv[1:])
