"""Measures adhere's speed and memory on any folder of transcripts, each figure beside its baseline.

    python benchmarks/speed.py FOLDER [--runs 3] [--workers 2]

Every run has an empty home folder and its own cache. A time is the best of the runs, and the two sides of
a ratio take turns, so that a busy machine slows both. Exits with 1 when a target is missed. Needs Linux or macOS.
"""

from __future__ import annotations

import argparse
import compileall
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import auditor
from auditor.cli.main import PACKAGES
from extractors.transcripts import Transcript, find_transcripts

ROOT = Path(auditor.__file__).parent.parent
MB = 1_000_000
BASELINE = """
import json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.jsonl"):
    with path.open("rb", buffering=1 << 20) as lines:
        for line in lines:
            try:
                json.loads(line)
            except ValueError:
                pass
"""
IMPORTS = "import pydantic.main, markdown_it, rich.console"
IDS = re.compile(rb'("(?:uuid|parentUuid|id|tool_use_id|sourceToolUseID|call_id)": ?")')


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest process."""


class Row(NamedTuple):
    measure: str
    detail: str
    value: float
    target: float
    unit: str


class Bench:
    def __init__(self, scratch: Path, runs: int, workers: int) -> None:
        self.scratch, self.runs, self.workers = scratch, runs, workers
        self.cache, self.report = scratch / "cache", scratch / "report.json"

    def python(self, *arguments: object) -> Run:
        environment = {"HOME": str(self.scratch), "ADHERE_CACHE_DIR": str(self.cache), "LANG": "C.UTF-8"}
        environment["PYTHONPATH"] = str(ROOT)
        command = [sys.executable, *map(str, arguments)]
        start = time.perf_counter()
        process = subprocess.Popen(command, env=environment, cwd=self.scratch, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1, 2):
            sys.exit(f"exit {process.returncode} from {command}")
        return Run(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / MB)

    def cold(self, path: Path) -> Run:
        shutil.rmtree(self.cache, ignore_errors=True)
        return self.warm(path)

    def warm(self, path: Path) -> Run:
        self.report.unlink(missing_ok=True)
        run = self.python(
            "-m", "auditor", "audit", path, "--workers", self.workers, "--format", "json", "--out", self.report
        )
        if not self.report.exists():
            sys.exit(f"the audit of {path} wrote no report")
        return run

    def uncached(self, *arguments: object) -> Run:
        shutil.rmtree(self.cache, ignore_errors=True)
        return self.python("-m", "auditor", *arguments)

    def in_turns(self, *jobs: Callable[[], Run], runs: int | None = None) -> list[Run]:
        rounds = [[job() for job in jobs] for _ in range(runs or self.runs)]
        by_job = zip(*rounds, strict=True)
        return [Run(min(run.seconds for run in own), max(run.megabytes for run in own)) for own in by_job]


def history(bench: Bench, folder: Path, transcripts: list[Transcript], touched: str) -> Iterator[Row]:
    tenth = bench.scratch / "tenth"
    sample = every_tenth(transcripts)
    for file in {Path(file) for transcript in sample for file in transcript.files}:
        copy = tenth / file.relative_to(folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    baseline, search, habits, small, cold, warm = bench.in_turns(
        lambda: bench.python("-c", BASELINE, folder),
        lambda: bench.uncached("sessions", folder, "--touched", touched, "--workers", bench.workers),
        lambda: bench.uncached("bash", folder, "--workers", bench.workers),
        lambda: bench.cold(tenth),
        lambda: bench.cold(folder),
        lambda: bench.warm(folder),
    )
    yield ratio("Full audit to JSON, empty cache", cold, baseline, 2, "x baseline")
    yield ratio("The same again, nothing changed", warm, baseline, 0.5, "x baseline")
    yield Row("Peak memory of any one process", "", max(cold.megabytes, warm.megabytes), 500, "MB")
    growth = size_of(transcripts) / size_of(sample)
    yield ratio(f"From {size_of(sample) / MB:.0f} MB to {size_of(transcripts) / MB:.0f} MB", cold, small, 1.1 * growth)
    yield ratio(f"`adhere sessions --touched {touched}`", search, baseline, 1.5, "x baseline")
    yield ratio("`adhere bash`", habits, baseline, 1.5, "x baseline")


def one_session(bench: Bench, transcripts: list[Transcript], megabytes: int) -> Iterator[Row]:
    path = ordinary_session(bench, transcripts)
    imports, cold, warm = bench.in_turns(
        lambda: bench.python("-c", IMPORTS),
        lambda: bench.uncached("audit", path),
        lambda: bench.python("-m", "auditor", "audit", path),
        runs=3 * bench.runs,
    )
    yield ratio(f"One ordinary session ({path.stat().st_size / MB:.2f} MB), empty cache", cold, imports, 2, "x imports")
    yield ratio("The same again, nothing changed", warm, imports, 2, "x imports")
    short, long = (lengthen(path, bench.scratch / f"long-{size}.jsonl", size) for size in (megabytes // 10, megabytes))
    small, large = bench.in_turns(lambda: bench.cold(short), lambda: bench.cold(long))
    growth = long.stat().st_size / short.stat().st_size
    yield ratio(f"One session, from {megabytes // 10} MB to {megabytes} MB", large, small, 1.1 * growth)
    yield Row(f"One session of {megabytes} MB, peak memory", "", large.megabytes, 1000, "MB")


def ordinary_session(bench: Bench, transcripts: list[Transcript]) -> Path:
    """The median by size of the JSONL sessions in which the full audit found a skill."""
    # In a process of its own: on Linux a child's peak memory starts from its parent's.
    script = (
        "import json, sys; print(json.dumps([s['path'] for s in json.load(sys.stdin)['sessions'] if s['activations']]))"
    )
    with bench.report.open("rb") as report:
        active = set(json.loads(subprocess.check_output([sys.executable, "-c", script], stdin=report)))
    usable = sorted(
        (each.size, each.path) for each in transcripts if each.path in active and ".jsonl" in each.path[-6:]
    )
    if not usable:
        sys.exit("no JSONL session in the folder loaded a skill")
    return Path(usable[len(usable) // 2][1])


def lengthen(source: Path, target: Path, megabytes: int) -> Path:
    """The session over and over, each time with new ids, so that no step is taken for a copy."""
    data = source.read_bytes().rstrip(b"\n") + b"\n"
    with target.open("wb") as out:
        for copy in range(max(1, round(megabytes * MB / len(data)))):
            out.write(IDS.sub(rb"\g<1>%x-" % copy, data))
    return target


def every_tenth(transcripts: list[Transcript]) -> list[Transcript]:
    """By size, so that the sample has the same mix as the whole."""
    ordered = sorted(transcripts, key=lambda each: (each.size, each.path))
    return ordered[5::10] or ordered[:1]


def size_of(transcripts: list[Transcript]) -> int:
    return sum(map(os.path.getsize, {file for transcript in transcripts for file in transcript.files}))


def ratio(measure: str, run: Run, other: Run, target: float, unit: str = "x") -> Row:
    return Row(measure, f"{run.seconds:.2f} s / {other.seconds:.2f} s", run.seconds / other.seconds, target, unit)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--long-session", type=int, default=100, metavar="MB")
    parser.add_argument("--touched", default="README.md", metavar="FILE", help="what `adhere sessions` looks for")
    options = parser.parse_args()
    folder = options.folder.resolve()
    transcripts = find_transcripts(folder) if folder.is_dir() else []
    if not transcripts:
        sys.exit(f"{folder}: not a folder that holds transcripts")
    for package in PACKAGES:
        # As pip does when it installs.
        compileall.compile_dir(ROOT / package, quiet=2)
    print(f"{len(transcripts)} sessions, {size_of(transcripts) / MB:.0f} MB; {options.workers} workers on", end=" ")
    print(f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}\n")
    print("| Measure | Times | Result | Target | |\n|---|---|---|---|---|")
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), options.runs, options.workers)
        for rows in (
            history(bench, folder, transcripts, options.touched),
            one_session(bench, transcripts, options.long_session),
        ):
            for row in rows:
                missed |= row.value > row.target
                value = f"{row.value:.0f}" if row.unit == "MB" else f"{row.value:.2f}"
                cells = (row.measure, row.detail, f"{value} {row.unit}", f"{round(row.target, 1):g}")
                print("|", " | ".join(cells), "| missed |" if row.value > row.target else "| met |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
