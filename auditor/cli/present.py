"""The last stage of `audit`, `report` and `demo`: gates, formats and the exit code."""

from __future__ import annotations

import functools
import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from msgspec import Struct, field
from msgspec.structs import replace

from auditor.cli.options import PATH, Callback, output_options, refuse_to_overwrite, with_options
from auditor.cli.output import console, emit, note
from auditor.files import write_atomically
from reports.gates import Gates, check_gates, exit_code
from reports.models import Report
from reports.rates import DIMENSIONS, digest, summarize

# Each is a function from a report to a string, imported only when it is asked for.
FORMATS = {
    "json": "reports.storage:to_json",
    "markdown": "reports.markdown:render",
    "junit": "reports.junit:render",
    "sarif": "reports.sarif:render",
    "html": "reports.html:render",
}
DEFAULT_PAGE = Path("adhere-report.html")


class Percent(click.ParamType[float]):
    name = "percent"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        try:
            number = float(str(value).removesuffix("%"))
        except ValueError:
            number = -1
        if not 0 <= number <= 100:
            self.fail(f"{value!r} is not a percentage from 0 to 100.", param, ctx)
        if 0 < number < 1 and not str(value).endswith("%"):
            # A fraction taken as a percentage would make a gate that always passes.
            self.fail(f"give {number * 100:g} for {number * 100:g}%, or {value}% if you mean that.", param, ctx)
        return number


class Presentation(Struct, frozen=True):
    format: str = "text"
    out: Path | None = None
    html: Path | None = None
    open: bool = False
    share: bool = False
    quiet: bool = False
    verbose: bool = False
    by: tuple[str, ...] = ()
    hints: bool = True
    """End by saying what to try and open next. The demo has its own ending."""
    gates: Gates = field(default_factory=Gates)


def report_options(callback: Callback) -> Callback:
    """The flags for formats and gates, passed as `presentation: Presentation`."""

    @functools.wraps(callback)
    def resolved(*args: Any, **values: Any) -> Any:
        presentation = _take_presentation(values)
        return callback(*args, presentation=presentation, **values)

    return with_options(
        resolved,
        output_options("text", *FORMATS),
        click.option("--html", type=PATH, metavar="FILE", help="Also write the HTML report to FILE."),
        click.option("--open", "open_page", is_flag=True, help=f"Open the HTML report, by default {DEFAULT_PAGE}."),
        click.option("--share", is_flag=True, help="Leave out prompts, file contents and home paths."),
        click.option("-v", "--verbose", is_flag=True, help="Show every directive, with nothing cut short."),
        click.option("-q", "--quiet", is_flag=True, help="Show only the headline, FAILs, warnings and gates."),
        click.option("--by", multiple=True, type=click.Choice(DIMENSIONS), help="Split each skill's rates."),
        click.option("--fail-under", type=Percent(), help="Gate: adherence must be at least PERCENT."),
        click.option("--min-coverage", type=Percent(), help="Gate: at least PERCENT of directives must be checked."),
        click.option("--require-skill", multiple=True, metavar="NAME", help="Gate: this skill must have loaded."),
        click.option("--baseline", type=PATH, metavar="REPORT.json", help="Gate: no rule may do worse than there."),
        click.option(
            "--min-cases",
            type=click.IntRange(min=1),
            metavar="N",
            help="Verdicts that a gate needs: by default 5 a rule and side for --baseline, and 1 for --fail-under.",
        ),
    )


def present(report: Report, presentation: Presentation) -> int:
    """Write the report in the chosen forms, and return the exit code."""
    summary = summarize(report)
    results = check_gates(presentation.gates, report, summary)
    code = exit_code(summary, results)
    report = replace(report, gates=results)
    if presentation.share:
        from reports.share import shared

        report = shared(report)
        summary = summarize(report)
    if presentation.format == "json":
        report.summary = digest(summary)
    page = _page_path(presentation)
    if presentation.format == "text":
        from reports.terminal import View, show_report

        view = View(presentation.quiet, presentation.verbose, presentation.by, presentation.hints)
        with console(presentation.out) as terminal:
            show_report(terminal, report, summary, view)
    else:
        emit(render(report, presentation.format), presentation.out)
    if presentation.format != "text" or presentation.out:
        for result in results:
            note(f"gate {result.gate}: {result.status.replace('-', ' ')}: {result.reason}")
    if page:
        if (presentation.format, presentation.out) != ("html", page):
            write_atomically(page, render(report, "html"))
        if presentation.hints:
            note(f"HTML report: {page}")
        if presentation.open:
            _open(page)
    return code


def render(report: Report, name: str) -> str | bytes:
    module, _, function = FORMATS[name].partition(":")
    renderer: Callable[[Report], str | bytes] = getattr(importlib.import_module(module), function)
    return renderer(report)


def _take_presentation(values: dict[str, Any]) -> Presentation:
    baseline = values.pop("baseline")
    presentation = Presentation(
        format=values.pop("output_format"),
        out=values.pop("out"),
        html=values.pop("html"),
        open=values.pop("open_page"),
        share=values.pop("share"),
        quiet=values.pop("quiet"),
        verbose=values.pop("verbose"),
        by=tuple(dict.fromkeys(values.pop("by"))),
        gates=Gates(
            fail_under=values.pop("fail_under"),
            min_coverage=values.pop("min_coverage"),
            required_skills=values.pop("require_skill"),
            # Read now, so that a wrong name is not found out after a long audit.
            baseline=_load_baseline(baseline) if baseline else None,
            min_cases=values.pop("min_cases"),
        ),
    )
    if presentation.quiet and presentation.verbose:
        raise click.UsageError("Give --quiet or --verbose, not both.")
    out, html = presentation.out, presentation.html
    if out and html and out.resolve() == html.resolve() and presentation.format != "html":
        raise click.UsageError("--out and --html name the same file.")
    selection = values.get("selection")
    inputs = (*(selection.paths if selection else values.get("paths", ())), *([baseline] if baseline else []))
    refuse_to_overwrite(inputs, out, html)
    return presentation


def _load_baseline(path: Path) -> Report:
    from reports.storage import load_report

    return load_report(path)


def _page_path(presentation: Presentation) -> Path | None:
    if presentation.html or not presentation.open:
        return presentation.html
    return presentation.out if presentation.format == "html" and presentation.out else DEFAULT_PAGE


def _open(page: Path) -> None:
    import webbrowser

    if not webbrowser.open(page.resolve().as_uri()):
        note("No browser could be started; open the file yourself.")
