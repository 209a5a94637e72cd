"""Rules about the flags that a command must or must not be given."""

from __future__ import annotations

import re

from judges.checks.commands.pattern import CommandPattern
from judges.checks.commands.shape import shape_of
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import cue
from judges.checks.compiler.leeway import stands_alone
from judges.checks.compiler.manners import manner_check
from judges.checks.compiler.scripts import written
from judges.checks.compiler.spans import is_command, is_flag
from judges.checks.compiler.wording import Wording
from judges.checks.language import (
    AnyOf,
    Called,
    Check,
    Did,
    Every,
    Lenient,
    Never,
    Performed,
    Ran,
    Selector,
    Used,
    Wrote,
    all_of,
    either,
    leaves,
    lenient,
)
from judges.checks.patterns import escape, stems

_DRAFT = Every(Ran("gh pr create"), "arguments", has=r"(?:^| )(?:--draft|-[a-z]?d[a-z]?)\b", means="has `--draft`")
_ACTIVITY_OF_FLAG = {"--no-verify": "skip-hooks", "--amend": "amend"}


def flag_ban(flags: list[str], whole: bool, wording: Wording, context: Context) -> Check:
    hosts = _named_hosts(wording, context) or _host_beside(wording, context)
    known: list[Selector] = [Performed(_ACTIVITY_OF_FLAG[flag]) for flag in flags if flag in _ACTIVITY_OF_FLAG]
    others = [flag for flag in flags if flag not in _ACTIVITY_OF_FLAG]
    checks: list[Check] = [Never(either(known))] if known else []
    if others:
        # With no command named, the same flag on an unrelated program would look like a breach.
        check = Never(either([Ran(f"{host} {flag}") for flag in others for host in hosts or ["*"]]))
        checks.append(check if hosts else lenient(check))
    return all_of(checks) if whole else lenient(all_of(checks))


def flag_demand(text: str, wording: Wording, context: Context) -> Check | None:
    """ "Always pass `--locked` to cargo"."""
    flags = [span.split()[0].split("=")[0] for span in wording.spans(text) if is_flag(span)]
    if len(flags) != 1 or not cue("passes-flag", text) or re.search(r"(?i)\bonly\b", wording.main):
        return None
    named = _named_hosts(wording, context)
    hosts = named or _shown_hosts(flags[0], context)
    if not hosts:
        return None
    # "For uploads" narrows the rule, unless it only names what these commands do.
    purpose = cue("flag-for", text)
    narrowed = bool(cue("on-trial", wording.main) or cue("some-calls", text))
    narrowed = narrowed or (purpose is not None and stems(purpose[1]).isdisjoint(stems(" ".join(hosts))))
    span = next(span for span in wording.spans(text) if is_flag(span))
    return having_flag(span, hosts, is_firm=bool(cue("insistent", wording.text) and not narrowed))


def having_flag(span: str, hosts: list[str], *, is_firm: bool) -> Check:
    select, flag = either([Ran(host) for host in hosts]), re.split("[ =]", span)[0]
    check = Every(select, "arguments", has=rf"(?:^| ){escape(flag)}(?:[ =]|$)", means=f"has `{flag}`")
    demand = check if is_firm else lenient(check)
    given = re.fullmatch(r"(--?[\w-]+)[ =]([a-z][\w/-]*)", span)
    if given is None:
        return demand
    # The value may be a sample, so another one shows nothing either way.
    return all_of([demand, lenient(Every(select, "arguments", has=f"{given[1]}[ =]{given[2]}", means=f"has `{span}`"))])


def draft_demand(check: Check) -> list[Check]:
    """Most flags in a step's command are free, but a pull request that is no draft is another act."""
    commands = (leaf.select.command for leaf in leaves(check) if isinstance(leaf, Did) and isinstance(leaf.select, Ran))
    opens = [command for command in commands if command.startswith("gh pr create")]
    if isinstance(check, Lenient | AnyOf) or not opens or not all(" --draft" in command for command in opens):
        return []
    return [_DRAFT]


def manner_of(act: Selector, text: str, wording: Wording, context: Context) -> list[Check]:
    """What plain words add to an everyday act: a pull request "as a draft", files staged "by name"."""
    if act == Performed("pull-request") and cue("as-draft", text):
        return [_DRAFT if stands_alone(wording) else lenient(_DRAFT)]
    if act == Ran("gh pr create") and cue("names-draft", text) and not cue("hedge", wording.main):
        return [lenient(_DRAFT)]
    if isinstance(act, Wrote) and not act.path.endswith("/") and (entry := cue("adds-entry", text)):
        names = (span.strip("/").rpartition("/")[2] for span in wording.spans(text[: entry.start(1)]))
        return [lenient(Did(Used(name))) for name in names if name and act.path.endswith("ignore")]
    if isinstance(act, Called) and act.given is None and (values := wording.quotes(text)) and cue("sets-to", text):
        return [lenient(Did(Called(act.tool, given=f"(?i){escape(values[0])}", means=f"gives it “{values[0]}”")))]
    if (
        act == Performed("web")
        and len(tools := set(re.findall(r"Web(?:Search|Fetch)", wording.unmask(wording.text)))) == 1
    ):
        return [lenient(Did(Called(tools.pop())))]  # The other one may do, but does not show this step taken.
    if act == Performed("push") and cue("pushes-tag", text):
        return [lenient(Did(Ran("git push", output=r"\[new tag\]|^$", means="pushes a tag")))]
    if act == Performed("stage") and cue("by-name", text) and not cue("hedge", wording.main):
        ban = Never(either([Ran("git add -A"), Ran("git add .")]))
        # Another step may stage everything.
        return [lenient(ban) if re.search(r"git add (?:-A|\.)", context.body) else ban]
    return manner_check(act, text) if isinstance(act, Performed) else []


def _named_hosts(wording: Wording, context: Context) -> list[str]:
    spans = [span for span in wording.spans(wording.text) if " -" not in span]
    spans = [span for span in spans if is_command(span, context.programs, told_to_run=" " in span)]
    words = re.findall(r"\b(?:to|with|on|for) (git \w+|[a-z][\w-]+)\W*$", wording.main)
    return spans or [word for word in words if is_command(word, context.programs)]


def _host_beside(wording: Wording, context: Context) -> list[str]:
    """A ban in brackets is about the command before the bracket."""
    before, bracket, _ = wording.directive.paragraph.partition(f"({wording.directive.text})")
    spans = wording.spans(wording.mask(before)) if bracket else []
    # A later step may run the command in another way.
    is_beside = len(spans) == 1 and before.rstrip().endswith("`") and not wording.directive.position
    return spans if is_beside and " -" not in spans[0] and is_command(spans[0], context.programs) else []


def _shown_hosts(flag: str, context: Context) -> list[str]:
    """The commands that carry this flag in the skill's own examples, without their flags."""
    hosts = []
    for command in (*context.shown, *context.mentioned):
        pattern = CommandPattern.of(written(command)) if flag in shape_of(command).flags else None
        if pattern is not None:
            endpoints = [detail for detail in pattern.details if "/" in detail and pattern.words == ("api",)]
            hosts.append(" ".join((pattern.program, *pattern.words, *endpoints[:1])))
    return list(dict.fromkeys(hosts))
