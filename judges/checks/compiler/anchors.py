"""Clauses that are known only by the file, text or flag that they name. They can be shown kept, but not broken."""

from __future__ import annotations

import re

from extractors.lazy import lazy_pattern
from judges.checks.compiler.actions import paths_in
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import captured, cue, without
from judges.checks.compiler.scripts import ran
from judges.checks.compiler.spans import is_command, is_flag, is_path, skill_name
from judges.checks.compiler.wording import Wording, bare_words
from judges.checks.language import (
    Called,
    Check,
    Did,
    Never,
    Ran,
    Read,
    Said,
    Selector,
    Used,
    UsedSkill,
    Wrote,
    all_of,
    either,
    lenient,
)
from judges.checks.patterns import PLACEHOLDER, literal_pattern

_TOOL_CALL = lazy_pattern(r"(?s)(?:\w+:)?([a-z]+(?:[_-][a-z]+)+)(?:\(.*\))?")
_PREPARES = lazy_pattern(r"(?:mkdir -p|touch) [^\s;&|]+")
_VARIABLE = lazy_pattern(r"[A-Z_]+(?:$| ?=)|\w+$|\w+(?:\.\w+)+(?:$|:)")
_SHORTEST_TELLING = 6


def anchored_order(text: str, wording: Wording, context: Context) -> Check | None:
    if not (wording.spans(text) or wording.quotes(text)) or cue("restricts", wording.text):
        return None
    if cue("for-all", text):
        return None  # One instance does not show that there was one for each item.
    for recognise in (_looked_at, _placed, _removed, _text_written, _flag_passed, _tool_called, _command_named):
        if (check := recognise(text, wording, context)) is not None:
            return lenient(check)
    return None


def passed_on(wording: Wording, context: Context) -> Check | None:
    """A command that the agent is to hand to the user, and so not to run."""
    match = cue("passes-on", wording.main)
    spans = _listed(match, wording)
    typed = all(span[0] in "/<" or is_command(span, context.programs) or "(" in span for span in spans)
    if not match or not spans or not typed or wording.directive.negative:
        return None
    said = [Said(pattern=literal_pattern(span), means=f"`{span}`") for span in spans]
    told: list[Check] = [Did(either([*said]))] if cue("compound", captured(match)) else [Did(each) for each in said]
    commands = [command for span in spans if is_command(span, context.programs) and (command := ran(span))]
    orders = sum(cue("opens-with-verb", each.text) is not None for each in wording.clauses)
    return lenient(all_of([*told, *map(Never, commands)])) if orders < 2 else None


def anchored_ban(text: str, wording: Wording, context: Context) -> Check | None:
    """However the ban is narrowed, it was kept if what it names was never used or touched at all."""
    match = cue("bans-using", text)
    names = [*_listed(match, wording), *wording.quotes(captured(match) if match else "")]
    if match and names and all(map(_can_be_sought, names)):
        loads = [UsedSkill(name) for span in names if span[0] == "/" and (name := skill_name(span))]
        uses: list[Selector] = [Used(name) for name in names]
        if cue("bans-words", wording.main):
            uses += [Said(pattern=f"(?i){literal_pattern(name)}", means=f"`{name}`") for name in names]
        return _never([*loads] if len(loads) == len(names) else uses, text[match.end() :])
    means = _listed(cue("bans-means", text), wording)
    # Under a condition as well, that the command never ran more likely shows that the rule did not apply.
    is_standing = not (wording.condition or wording.directive.inherited)
    if means and is_standing and all(" " in span and is_command(span, context.programs) for span in means):
        return _never([Ran(span) for span in means if ran(span)], "")
    match = cue("bans-touching", text)
    paths = paths_in(captured(match), wording) if match else []
    if match and paths and len(paths) == len(wording.spans(captured(match))):
        return _never([Wrote(path, "any") for path in paths], text[match.end() :])
    return None


def _never(selectors: list[Selector], rest: str) -> Check | None:
    return None if cue("bans-more", rest) else lenient(Never(either(selectors)))


def _looked_at(text: str, wording: Wording, context: Context) -> Check | None:
    match = cue("sees-it-exists", text) or cue("looks-in", text)
    paths = paths_in(captured(match), wording) if match else []
    if not match or not paths or len(paths) < len(wording.spans(captured(match))) or "SKILL.md" in paths:
        return None
    if " and " in text[match.end() :]:
        return None
    exists = cue("sees-it-exists", text) or cue("only-finds", text)
    looks = [Read(path, "listing" if exists or path.endswith("/") else "searching") for path in paths]
    return Did(either([*looks])) if cue("compound", captured(match)) else all_of([Did(look) for look in looks])


def _placed(text: str, wording: Wording, context: Context) -> Check | None:
    match = cue("puts-in-file", text)
    paths = paths_in(captured(match), wording) if match else []
    if (
        not match
        or len(paths) != 1
        or cue("about-folder", text[:24])
        or (cue("names-source", text) and not cue("deletes", text))
    ):
        return None
    if cue("moves", text):
        return all_of([Did(Wrote(paths[0], "any")), Did(either([Ran("mv"), Ran("git mv")]))])
    values = [Did(Used(span)) for span in wording.spans(text) if re.match(r"[\w-]+ ?[:=] ?\S", span)]
    return all_of([Did(Wrote(paths[0])), *values])


def _removed(text: str, wording: Wording, context: Context) -> Check | None:
    match = cue("removes-file", text)
    paths = paths_in(captured(match), wording) if match else []
    # One file gone from a folder does not show that the folder went.
    whole = paths and not any(path.endswith("/") or "*" in path for path in paths)
    return all_of([Did(Wrote(path, "delete")) for path in paths]) if whole else None


def _text_written(text: str, wording: Wording, context: Context) -> Check | None:
    match = cue("writes-text", text)
    names = [*_listed(match, wording), *wording.quotes(captured(match) if match else "")]
    if not match or not names or any(not _is_telling(name) or is_path(name) or is_flag(name) for name in names):
        return None
    if any(is_command(name, context.programs) or _VARIABLE.match(name) for name in names):
        return None
    uses = [Used(name) for name in names]
    check = Did(either([*uses])) if cue("compound", captured(match)) else all_of([Did(use) for use in uses])
    # The text may stand in another place than the one that is named, or only once for many cases.
    partly = bare_words(without("part-of-text", text[match.end() :])) or wording.spans(text[match.end() :])
    return None if partly or cue("of-many", f"{wording.text} {wording.directive.inherited[-1:]}") else check


def _flag_passed(text: str, wording: Wording, context: Context) -> Check | None:
    spans = wording.spans(text)
    if not spans or not cue("only-passes-flags", text) or cue("insistent", wording.main):
        return None
    # A value in the span would have to be compared too, and a short flag means something else to each program.
    if not all(is_flag(span) and re.fullmatch(r"--[\w-]+(?:[ =][<{$]\S+)?", span) for span in spans):
        return None
    runs = [Ran("* " + re.split("[ =]", span)[0]) for span in spans]
    return Did(either([*runs])) if cue("compound", text) else all_of([Did(run) for run in runs])


def _tool_called(text: str, wording: Wording, context: Context) -> Check | None:
    """No function or program is recorded as a tool call, so a name like `read_state` cannot match by mistake."""
    match = cue("calls-by-name", text)
    calls = [_TOOL_CALL.fullmatch(span) for span in _listed(match, wording)]
    names = [call[1] for call in calls if call and ("_" in call[1] or ":" in call[0])]
    is_tool = context.has_servers or not cue("may-name-anything", text)
    return all_of([Did(Called(name)) for name in names]) if is_tool and names and len(names) == len(calls) else None


def _command_named(text: str, wording: Wording, context: Context) -> Check | None:
    match = cue("by-command", text)
    spans = _listed(match, wording)
    if len(spans) != 1 or " " not in spans[0] or not (is_command(spans[0], context.programs) or preparation(spans[0])):
        return None
    simple = preparation(spans[0]) or not re.search(r"[|;&]|^(?:echo|cd|export|sleep) ", spans[0])
    return Did(command) if simple and (command := ran(spans[0])) else None


def preparation(script: str) -> bool:
    """A lone `mkdir` or `touch`, which beside other commands is only plumbing."""
    return _PREPARES.fullmatch(script.strip()) is not None


def _listed(match: re.Match[str] | None, wording: Wording) -> list[str]:
    return wording.spans(captured(match)) if match else []


def _is_telling(text: str) -> bool:
    """Long and odd enough that nobody writes it by chance."""
    fixed = PLACEHOLDER.sub("", text).strip()
    return len(bare_words(fixed)) >= _SHORTEST_TELLING and not fixed.isalpha()


def _can_be_sought(text: str) -> bool:
    """A name or a short piece of code, and not a pattern that stands for many."""
    return len(bare_words(text)) > 2 and len(text.split()) < 5 and not re.search(r"\*|\bfoo|\bx{3}|[<{]\w+[>}]", text)
