"""Counts right and wrong verdicts on invented sessions, with no judge.

    python benchmarks/verdicts.py [FOLDER] [-v]

FOLDER, by default `benchmarks/sessions`, holds a YAML file for each skill; its README gives the format.
"""

from __future__ import annotations

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import yaml

from auditor import audit
from tests.support import transcripts as made

Data = dict[str, Any]
DECIDED = ("PASS", "FAIL", "N/A")
ROWS = {
    "follows": "Sessions that follow the skill, with a FAIL",
    "departs": "Sessions that depart from it blamelessly, with a FAIL",
    "stray": "Sessions that break it, with a FAIL on another line",
    "caught": "Sessions that break it, with a FAIL on a broken line",
    "excused": "Sessions that break it, with only PASS or N/A on that line",
    "decided": "Directives decided, in sessions that follow the skill",
}


class Result(NamedTuple):
    verdict: str
    source: str
    """The lines of the skill that the directive covers."""
    reason: str


def steps_of(steps: list[Any]) -> list[Any]:
    return [steps_of(step) if isinstance(step, list) else step_of(step) for step in steps]


def step_of(step: Data) -> Any:
    out = str(step.get("out", ""))
    match step:
        case {"say": text}:
            return made.say(text)
        case {"user": text}:
            return made.prompt(text)
        case {"run": command}:
            return made.bash(command, out, step.get("exit", 0))
        case {"read": path}:
            return made.read(in_project(path), out)
        case {"write": path, "text": text}:
            return made.write(in_project(path), text)
        case {"edit": path, "old": old, "new": new}:
            return made.edit(in_project(path), old, new)
        case {"ask": question, "answer": answer}:
            return made.ask(question, answer)
        case {"tool": name}:
            return made.Tool(name, step.get("input", {}), out, bool(step.get("exit")))
        case {"agent": kind, "task": task}:
            return made.subagent(kind, task, steps_of(step.get("steps", [])), out)
        case {"load": name, "text": body}:
            return made.skill(name, body)
    raise SystemExit(f"Not a step: {step}")


def in_project(path: str) -> str:
    return str(PurePosixPath(made.CWD, path))


def results_of(name: str, body: str, session: Data) -> list[Result]:
    if "request" in session:
        opening = [made.prompt(session["request"]), made.skill(name, body)]
    else:
        opening = made.slash(name, body, session["args"])
    with tempfile.TemporaryDirectory() as folder:
        path = made.write_transcript(Path(folder, "session.jsonl"), [*opening, *steps_of(session["steps"])])
        # Settings of the person who runs this must not bring in a judge or a waiver.
        (settings := Path(folder, "adhere.toml")).write_text("version = 1\n")
        report = audit(path, judge="none", config=settings, cache=False)
    activation = report.sessions[0].activations[0]
    skill = next(each for each in report.skills if each.id == activation.skill)
    lines = skill.body.split("\n")
    sources = {each.id: "\n".join(lines[each.lines[0] - 1 : each.lines[1]]) for each in skill.directives}
    return [Result(each.verdict, sources[each.directive], each.reason) for each in activation.findings]


def outcomes(session: Data, results: list[Result]) -> Iterator[tuple[str, list[Result]]]:
    """Each row that the session counts in, with the results that put it in that row's numerator."""
    fails = [each for each in results if each.verdict == "FAIL"]
    if session["kind"] != "breaks":
        yield session["kind"], fails
        return
    on_broken = [each for each in fails if any(piece in each.source for piece in session["broken"])]
    intended = [each for each in results if session["broken"][0] in each.source]
    is_excused = not on_broken and all(each.verdict in DECIDED for each in intended)
    yield "stray", [each for each in fails if each not in on_broken]
    yield "caught", on_broken
    yield "excused", intended if is_excused else []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parent / "sessions")
    parser.add_argument("-v", "--verbose", action="store_true", help="list each wrong verdict")
    options = parser.parse_args()
    hits: Counter[str] = Counter()
    totals: Counter[str] = Counter()
    for file in sorted(options.folder.glob("*.yaml")):
        case = yaml.safe_load(file.read_text(encoding="utf-8"))
        for number, session in enumerate(case["sessions"], 1):
            results = results_of(case["name"], case["skill"], session)
            if session["kind"] == "follows":
                totals["decided"] += len(results)
                hits["decided"] += sum(each.verdict in DECIDED for each in results)
            for row, found in outcomes(session, results):
                totals[row] += 1
                hits[row] += bool(found)
                for each in found if options.verbose and row != "caught" else ():
                    print(f"{file.name}, session {number}: {session['why']}")
                    print(f"  {each.source.strip()[:200]!r}\n  {each.verdict}: {each.reason}\n")
    print("| Measure | Count |\n|---|---|")
    for row, title in ROWS.items():
        print(f"| {title} | {hits[row]} of {totals[row]} |")


if __name__ == "__main__":
    main()
