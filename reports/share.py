"""A copy of a report that is fit to send: verdicts and cited quotes, and nothing else from the record."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath
from typing import Any

from msgspec import convert, to_builtins
from msgspec.structs import replace

from extractors.events import StepKind
from judges.findings import Finding
from reports.models import DirectiveEntry, Report, SessionReport, Skill, TimelineStep

WITHHELD = "[prompt withheld]"

# Shorter texts, such as "yes" or "main", also occur in the skill's own words.
_SHORTEST_PRIVATE_TEXT = 8
_LANDMARKS = (StepKind.LOAD, StepKind.COMPACTION)
_SENTENCE_END = r"\n|(?<=[.!?])\s|(?<=[。！？])"
_USER = r"[^\s/\\\"'`:;,|&<>()\[\]]+"
_HOMES = (
    rf"(?:[A-Za-z]:|/mnt/[a-z]|/[a-z])[\\/]{{1,2}}[Uu]sers[\\/]{{1,2}}{_USER}(?:(?: {_USER}){{1,2}}(?=[\\/]))?",
    rf"(?<![\w.~])(?:/var|/usr|/export)?/(?:home|Users)/{_USER}",
    r"(?<![\w.~])(?:/var)?/root(?![\w.-])",
    # Harnesses name a project's folder after its path, with dashes for the slashes.
    r"(?<![\w-])(?:[A-Za-z]-)?-(?:home|Users)-[\w.-]+",
    r"(?<=[/\\])--(?:home|Users)-[\w.-]+",
)


def shared(report: Report) -> Report:
    """The report without prompts, tool output, file contents or home folders. Every verdict and rate is kept."""
    arguments: dict[str, set[str]] = defaultdict(set)
    for session in report.sessions:
        prompts = _prompts(session)
        for activation in session.activations:
            arguments[activation.skill].update(_passages([activation.arguments]), _command_arguments(prompts))
    reduced = replace(
        report,
        shared=True,
        skills=[_shared_skill(skill, arguments[skill.id]) for skill in report.skills],
        sessions=[_shared_session(session) for session in report.sessions],
        notes=[re.sub(r"(?s), “.*”", "", note) for note in report.notes],
        problems=[replace(each, path=_file_name(each.path)) for each in report.problems],
        suggestions=[replace(each, diff="") for each in report.suggestions],
    )
    if report.judge and report.judge.base_url:
        reduced.judge = replace(report.judge, base_url="URL")
    return convert(_without_homes(to_builtins(reduced), _home_pattern()), Report)


def _shared_skill(skill: Skill, arguments: set[str]) -> Skill:
    """The body goes, since harnesses paste arguments and command output into it."""
    return replace(skill, body="", directives=[_shared_directive(each, arguments) for each in skill.directives])


def _shared_directive(directive: DirectiveEntry, arguments: set[str]) -> DirectiveEntry:
    text = directive.text.removeprefix("ARGUMENTS:").strip()
    if len(text) >= _SHORTEST_PRIVATE_TEXT and any(text in passage for passage in arguments):
        return replace(directive, text=WITHHELD, condition=None, check=None, hint=None)
    wording = {name: getattr(directive, name) for name in ("text", "condition", "check", "obstacle", "hint")}
    return replace(directive, **{name: _cut(text, arguments) for name, text in wording.items() if text})


def _shared_session(session: SessionReport) -> SessionReport:
    prompts = _prompts(session)
    private = _passages([*prompts, *(each.arguments for each in session.activations)]) | _command_arguments(prompts)
    # A quote is kept only when its step is known not to be a prompt.
    quotable = {step.step for step in session.timeline if step.kind != StepKind.PROMPT}
    activations = [
        replace(
            activation,
            arguments="",
            notes=[_cut(note, private) for note in activation.notes],
            findings=[_shared_finding(each, quotable, private, session.cwd) for each in activation.findings],
        )
        for activation in session.activations
    ]
    quotes = {cited.step: cited.quote for each in activations for found in each.findings for cited in found.evidence}
    timeline = [
        _shared_step(step, quotes.get(step.step, ""))
        for step in session.timeline
        if step.step in quotes or step.kind in _LANDMARKS
    ]
    return replace(
        session, path=_file_name(session.path), cwd="", first_prompt="", activations=activations, timeline=timeline
    )


def _shared_finding(finding: Finding, quotable: set[int], private: set[str], cwd: str) -> Finding:
    withheld = [each for each in finding.evidence if not each.call and each.step not in quotable]
    private = private | _passages(each.quote for each in withheld)
    evidence = [
        replace(
            each,
            quote="" if each in withheld else _relative(_cut(each.quote, private), cwd),
            note=each.note and _cut(each.note, private),
        )
        for each in finding.evidence
    ]
    return replace(finding, reason=_relative(_cut(finding.reason, private), cwd), evidence=evidence)


def _shared_step(step: TimelineStep, quote: str) -> TimelineStep:
    return replace(step, text=quote, output="")


def _prompts(session: SessionReport) -> list[str]:
    return [session.first_prompt, *(step.text for step in session.timeline if step.kind == StepKind.PROMPT)]


def _command_arguments(prompts: Iterable[str]) -> set[str]:
    return _passages(prompt.partition(" ")[2] for prompt in prompts if prompt.startswith(("/", "$")))


def _passages(texts: Iterable[str]) -> set[str]:
    """Each text and each of its sentences, spaced as a directive's text is."""
    pieces = (piece for text in texts for piece in (text, *re.split(_SENTENCE_END, text)))
    parts = (" ".join(piece.split()).rstrip("…") for piece in pieces)
    return {part for part in parts if len(part) >= _SHORTEST_PRIVATE_TEXT and not re.fullmatch(r"[/$][\w:-]+", part)}


def _cut(text: str, passages: set[str]) -> str:
    for passage in sorted((each for each in passages if each in text), key=lambda each: (-len(each), each)):
        text = text.replace(passage, WITHHELD)
    return text


def _relative(text: str, cwd: str) -> str:
    """Quotes name files by their whole path, which would give the working folder away."""
    folder = cwd.rstrip("/\\")
    if folder not in text or len(PureWindowsPath(folder).parts) < 2:
        return text
    return re.sub(rf"(?<![\w./-]){re.escape(folder)}(?![\w-]|\.\w)", ".", text)


def _file_name(path: str) -> str:
    return PureWindowsPath(path).name  # It splits at both kinds of slash.


def _home_pattern() -> re.Pattern[str]:
    home = Path.home()
    own = [rf"(?<![\w.~]){re.escape(str(home))}(?![\w.-])"] if home.name else []
    return re.compile("|".join([*own, *_HOMES]))


def _without_homes(value: Any, homes: re.Pattern[str]) -> Any:
    if type(value) is str:
        return homes.sub("~", value) if "/" in value or "\\" in value or "-" in value else value
    if isinstance(value, dict):
        return {_without_homes(key, homes): _without_homes(each, homes) for key, each in value.items()}
    if isinstance(value, list):
        return [_without_homes(each, homes) for each in value]
    return value
