"""Why a directive has no check, and how its author could give it one."""

from __future__ import annotations

from extractors.directives.model import Directive, Kind
from judges.checks.cues import cue

_BY_KIND = {
    Kind.STEP: (
        "It names no command, file or tool, so it leaves no trace that a program can find.",
        "Name what shows it was done, in a code span: “Run `make test`”, “Write `notes/plan.md`”.",
    ),
    Kind.PROHIBITION: (
        "What it forbids takes understanding to recognise.",
        "Name the command, path or phrase: “Never run `git push`”, “Do not edit `vendor/`”.",
    ),
    Kind.TOOL: (
        "It does not say outright which command or tool to run.",
        "Give the whole command in a code span after “Run”, as a numbered step.",
    ),
    Kind.OUTPUT: (
        "It describes the output's meaning, not its form.",
        "Give a template in a code block, with fixed headings or labels.",
    ),
    Kind.REFERENCE: (
        "It names no file by its path.",
        "Put the path in a code span after “Read”: “Read `references/style.md`”.",
    ),
    Kind.ANTI_FABRICATION: (
        "Only claims about commands and test runs can be held against the record by program.",
        "If it is about a run, say so: “Never say that the tests pass unless you ran them”.",
    ),
}
_CONDITIONAL = (
    "Whether it applied takes understanding.",
    "State a condition that the record shows: “If `make test` fails”, “When `--fix` is passed”.",
)
_STANDING = (
    "It is a standing rule that names no command, file or tool.",
    "If a linter or a script can check it, make running that a step: “Run `make lint`”.",
)
_THIN_TEMPLATE = (
    "Its block has too little fixed text to know it by.",
    "Give the template at least two fixed headings or labels.",
)
_UNCLEAR_SPAN = (
    "It does not say plainly that its code is a command to run, or a file to read or write.",
    "Put the verb first, and give the whole command or path: “Run `make test`”, “Read `./NOTES.txt`”.",
)


def obstacle_of(directive: Directive) -> tuple[str, str]:
    """The obstacle and the hint."""
    conditional = directive.condition or directive.inherited
    if "`" not in directive.text and not directive.blocks:
        is_standing = directive.kind is Kind.STEP and not (directive.position or conditional)
        return _STANDING if is_standing and cue("keeps-a-quality", directive.text) else _BY_KIND[directive.kind]
    if conditional:
        return _CONDITIONAL
    if directive.kind is Kind.OUTPUT and directive.blocks:
        return _THIN_TEMPLATE
    return _UNCLEAR_SPAN if directive.kind in (Kind.STEP, Kind.REFERENCE) else _BY_KIND[directive.kind]
