"""`adhere compare`: did an edit to a skill help?"""

from __future__ import annotations

from pathlib import Path

import click

from auditor.cli.options import PATH, output_options, refuse_to_overwrite
from auditor.cli.output import console, emit
from auditor.cli.report import load_reviewed
from reports.compare import TESTED, compare
from reports.gates import CLEAN, FAILED, NOTHING_TO_JUDGE
from reports.rates import MIN_CASES
from reports.storage import json_of


@click.command("compare")
@click.argument("old", type=PATH, metavar="OLD.json")
@click.argument("new", type=PATH, metavar="NEW.json")
@click.option(
    "--min-cases",
    type=click.IntRange(min=1),
    default=MIN_CASES,
    show_default=True,
    metavar="N",
    help="PASS and FAIL verdicts that a rule needs on each side to be tested.",
)
@click.option("-v", "--verbose", is_flag=True, help="Also show the rules that did not change.")
@output_options()
def command(old: Path, new: Path, min_cases: int, verbose: bool, output_format: str, out: Path | None) -> int:
    """Show what changed between two saved reports, rule by rule.

    A reworded rule is paired with its old self. Only verdicts reached by the same method and judge are compared.
    Exits 1 if a rule got clearly worse, and 2 if no rule had enough cases to test.

    \b
    Examples:
      adhere audit --since 30d --until 7d --format json --out old.json
      adhere audit --since 7d --format json --out new.json
      adhere compare old.json new.json
    """
    refuse_to_overwrite((old, new), out)
    comparison = compare(load_reviewed([old]), load_reviewed([new]), min_cases)
    if output_format == "json":
        emit(json_of(comparison, indented=True), out)
    else:
        from reports.terminal.comparison import show_comparison

        with console(out) as terminal:
            show_comparison(terminal, comparison, verbose=verbose)
    if comparison.having("worse"):
        return FAILED
    return CLEAN if comparison.having(*TESTED) else NOTHING_TO_JUDGE
