"""How much of the evidence that labels cite reaches the judge, and how large its prompts are. Calls no model.

    python benchmarks/judge_evidence.py DATA [--token-budget N]

DATA holds a folder for each labelled session, with its transcript under `record/` and a `labels.json`.
"""

from __future__ import annotations

import argparse
import difflib
import hashlib
import json
import statistics
from collections import Counter
from pathlib import Path
from typing import Any

from auditor.judging import JudgeSettings
from extractors.directives.model import Directive, Kind
from extractors.skills import recover
from extractors.skills.model import Activation
from extractors.transcripts import find_transcripts, read_session
from judges.findings import Finding, Verdict
from judges.llm.cases import Case, Docket
from judges.llm.record import Record


def moved_lines(activation: Activation, labelled: dict[str, Any]) -> dict[int, int]:
    """The delivered line for each labelled line. Labels hold a short digest of each line in place of its text."""
    ours = [hashlib.sha1("".join(line.split()).encode()).hexdigest()[:4] for line in activation.body.split("\n")]
    theirs = labelled["marks"].split()
    blocks = difflib.SequenceMatcher(None, theirs, ours, autojunk=False).get_matching_blocks()
    moved = {a + k + 1: b + k + 1 for a, b, size in blocks for k in range(size)}
    return moved if len(moved) >= 0.6 * len(theirs) else {}


def measure(activation: Activation, labelled: dict[str, Any], budget: int, tally: Counter[str]) -> list[int]:
    """Count the cited calls in each semantic directive's prompt, and return the prompts' sizes."""
    moved, record, lines = moved_lines(activation, labelled), Record(activation, budget), activation.body.split("\n")
    docket = Docket(record, [])
    in_scope = {step.call.id: step.number for step in activation.steps if step.call}
    sizes = []
    for label in labelled["directives"]:
        span = [moved[n] for n in range(label["lines"][0], label["lines"][1] + 1) if n in moved]
        if label["check"] != "semantic" or not span:
            continue
        directive = Directive("d", Kind.STEP, " ".join(lines[n - 1] for n in span), (span[0], span[-1]))
        request = docket.request([Case(directive, Finding(directive="d", verdict=Verdict.UNRESOLVED))])
        sizes.append(request.tokens)
        rows = [json.loads(line) for line in request.prefix.split("\n") if line.startswith('{"step":')]
        # A record that does not fit the budget is never sent, so none of its calls count as shown.
        shown = {} if record.needs else {row["step"]: row for row in rows}
        for call in label.get("calls", []):
            if call not in in_scope:
                tally["out of scope"] += 1
                continue
            row = shown.get(in_scope[call])
            whole = {text.name: text.value for text in record.entries[in_scope[call]].texts}
            tally["cited"] += 1
            tally["shown"] += row is not None
            tally["whole input"] += row is not None and row.get("input") == whole.get("input")
            tally["whole input and output"] += row is not None and all(row[k] == v for k, v in whole.items())
    return sizes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--token-budget", type=int, default=JudgeSettings().token_budget)
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    prefixes: list[int] = []
    prompts: list[int] = []
    totals: list[int] = []
    for file in sorted(options.data.glob("*/labels.json")):
        activations = [a for t in find_transcripts(file.parent / "record") for a in recover(read_session(t)) if a.body]
        for activation in activations:
            record = Record(activation, options.token_budget)
            prefixes.append(record.tokens)
            tally["shortened"] += record.shortened
            tally["too long"] += record.needs is not None
        for labelled in json.loads(file.read_text("utf-8"))["skills"]:
            name = labelled["skill"].rsplit(":", 1)[-1].lower()
            named = (a for a in activations if a.name.rsplit(":", 1)[-1].lower() == name and moved_lines(a, labelled))
            if (first := next(named, None)) is None:
                tally["not found"] += 1
            elif sizes := measure(first, labelled, options.token_budget, tally):
                prompts += sizes
                totals.append(sum(sizes))
    if not tally["cited"]:
        raise SystemExit(f"{options.data}: no labelled calls were found")
    print(f"{len(prefixes)} activations: {tally['shortened']} shortened, {tally['too long']} too long to send")
    print(f"labelled skills not found: {tally['not found']}; cited calls out of scope: {tally['out of scope']}")
    for name in ("shown", "whole input", "whole input and output"):
        print(f"cited calls, {name}: {tally[name]}/{tally['cited']} = {tally[name] / tally['cited']:.1%}")
    for name, sizes in (("prefix of an activation", prefixes), ("one call", prompts), ("all its calls", totals)):
        print(f"estimated tokens, {name}: median {statistics.median(sizes):,.0f}, most {max(sizes):,} (n={len(sizes)})")


if __name__ == "__main__":
    main()
