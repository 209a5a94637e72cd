"""Selectors over tools, skills and subagents."""

from __future__ import annotations

import re
from collections import Counter

from extractors.events import Call, CallKind, Outcome, Step
from extractors.transcripts.conventions import BUILT_IN_AGENTS
from judges.checks.commands.likeness import Fit
from judges.checks.cues import cue
from judges.checks.language import Called, Dispatched, UsedSkill
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit, Matches
from judges.checks.patterns import found, wildcard, words

_KINDS = {
    "read": CallKind.READ,
    "write": CallKind.WRITE,
    "edit": CallKind.EDIT,
    "multiedit": CallKind.EDIT,
    "bash": CallKind.SHELL,
    "skill": CallKind.SKILL,
    "agent": CallKind.SUBAGENT,
    "todowrite": CallKind.TODO,
}
_OTHER_NAMES = {"plan_exit": "exitplanmode", "plan_enter": "enterplanmode"}
_CLIENTS = {"github": "gh", "gitlab": "glab"}
_READING = frozenset({"get", "read", "list", "search"})
_WRITING = frozenset({"add", "create", "update", "delete"})
_ANY_SERVER = frozenset({"mcp", "plugin", "server", "claude", "ai"})
_PLANNING = ("todo", "task")


def called(selector: Called, record: Record, strict: bool) -> Matches:
    matches, name = Matches(), selector.tool.lower()
    last = name.rsplit("__", 1)[-1].rsplit(":", 1)[-1].replace("-", "_")
    for step, call in record.calls:
        tool = call.tool.lower()
        if (
            wildcard(name, tool)
            or name == (_web_tool(call) if call.kind is CallKind.WEB else _OTHER_NAMES.get(tool, tool.replace("_", "")))
            or call.kind is _KINDS.get(name)
            or ("_" in last and re.sub("[-.:/]", "_", "_" + tool).endswith("_" + last))
        ):
            if selector.given is not None and not found(selector.given, repr(call.input)):
                continue
            if _is_another_server(name, tool):
                matches.near.append(_hit(step, call, Fit.PEER))
            elif selector.outcome == "any" or (call.outcome is Outcome.OK) == (selector.outcome == "ok"):
                _file(matches, step, call, must_succeed=not strict and selector.outcome == "any")
        elif not strict and _does_the_same(name, last, call):
            matches.near.append(_hit(step, call, Fit.COUSIN))
        if not strict and _may_stand_in(last, call) and not any(hit.step is step for hit in matches.exact[-1:]):
            matches.near.append(_hit(step, call))
    return matches


def _may_stand_in(wanted: str, call: Call) -> bool:
    """Servers rename their tools, as `update_issue` to `save_issue`, and one look-up may be told to include another."""
    if call.kind is CallKind.ASK:
        return wanted.startswith("ask")  # Each harness has its own name for the question tool.
    verb, _, thing = wanted.partition("_")
    if call.kind is not CallKind.MCP or not thing:
        return False
    if verb in _READING:
        return any(thing in key.lower() and value is True for key, value in call.input.items())
    return verb in _WRITING and call.tool.lower().endswith((f"save_{thing}", f"upsert_{thing}"))


def _is_another_server(name: str, tool: str) -> bool:
    """Users name their servers, so only a name with nothing in common tells two apart, and even that is no proof."""
    if not (name.startswith("mcp__") and tool.startswith("mcp__")) or wildcard(name, tool):
        return False
    wanted, used = (set(words(each.rpartition("__")[0])) - _ANY_SERVER for each in (name, tool))
    return bool(wanted and used) and not any(one in other or other in one for one in wanted for other in used)


def used_skill(selector: UsedSkill, record: Record, strict: bool) -> Matches:
    matches, wanted = Matches(), _bare(selector.name)
    excluded = {_bare(name) for name in (*selector.besides, record.activation.name)} if wanted == "*" else set()

    def is_wanted(name: str) -> bool:
        return wildcard(wanted, _bare(name)) and _bare(name) not in excluded

    if not strict and wanted != "*":
        # Some skills can be started only by the user, so the agent asks them to.
        matches.near += [
            Hit(step, step.text, fit=Fit.PEER) for step in record.turn_ends if _asks_to_type(wanted, step.text)
        ]
    for step in record.steps:
        call = step.call
        if step.load is not None and is_wanted(step.load.name) and step.load.call is None:
            hit = Hit(step, f"loaded {step.load.name}")
            # A skill that the user or a hook loaded was not the agent's choice.
            (matches.near if strict else matches.exact).append(hit)
        elif call is not None and call.kind is CallKind.SKILL and is_wanted(call.target):
            _file(matches, step, call, must_succeed=not strict)
        elif call is not None and wanted != "*" and f"/{wanted}" in call.target.lower():
            opened = f"{wanted}/skill.md" in call.target.lower() and call.outcome is Outcome.OK
            if opened or not strict:
                (matches.exact if opened and not strict else matches.near).append(_hit(step, call))
    return matches


def dispatched(selector: Dispatched, record: Record, strict: bool) -> Matches:
    matches, wanted = Matches(), _bare(selector.agent)
    for step, call in record.calls:
        if not strict and call.kind is CallKind.OTHER and "send" in call.tool.lower():
            matches.near.append(_hit(step, call))  # It may resume an agent that was started earlier.
        if call.kind is not CallKind.SUBAGENT or not record.is_own(step):
            continue
        if wildcard(wanted, _bare(call.target)) or wanted == BUILT_IN_AGENTS.get(_bare(call.target)):
            _file(matches, step, call, must_succeed=not strict)
        elif not strict:
            matches.near.append(_hit(step, call, Fit.COUSIN))
    for hit in matches.exact:
        hit.commonplace = wanted == "*"
    replies = Counter(hit.step.message for hit in matches.exact if hit.step.message)
    in_background = any(hit.step.call and hit.step.call.outcome is Outcome.BACKGROUND for hit in matches.exact)
    together = max(replies.values(), default=0) > 1 or in_background
    if selector.parallel and not together and not _awaited_together(record):
        return Matches() if strict else Matches(near=matches.exact + matches.near, blocked=matches.blocked)
    return matches


def _awaited_together(record: Record) -> bool:
    """Where to wait is a call of its own, two dispatches that come before one wait ran side by side."""
    own = [call for step, call in record.calls if record.is_own(step)]
    triples = zip(own, own[1:], own[2:], strict=False)
    return any(a.kind is b.kind is CallKind.SUBAGENT and "wait" in c.tool.lower() for a, b, c in triples)


def _web_tool(call: Call) -> str:
    return "webfetch" if "fetch" in call.tool.lower() or "url" in call.input else "websearch"


def _asks_to_type(name: str, reply: str) -> bool:
    return any(cue("for-the-user-to-type", line) for line in reply.split("\n") if f"/{name}" in line)


def _bare(name: str) -> str:
    return name.lstrip("/").rsplit(":", 1)[-1].lower()


def _hit(step: Step, call: Call, fit: Fit = Fit.NEAR) -> Hit:
    return Hit(step, f"{call.tool} {call.target}".strip(), call.target, fit=fit)


def _file(matches: Matches, step: Step, call: Call, must_succeed: bool) -> None:
    if call.outcome is Outcome.DENIED:
        matches.blocked.append(_hit(step, call))
    else:
        (matches.near if must_succeed and call.outcome is Outcome.ERROR else matches.exact).append(_hit(step, call))


def _does_the_same(name: str, last: str, call: Call) -> bool:
    if name.startswith(_PLANNING):
        return call.kind is CallKind.TODO
    if call.kind is CallKind.SHELL:
        # A service's own command-line program does what its MCP tools do.
        return last in call.target.replace("-", "_") or (name.startswith("mcp__") and _runs_client(name, call))
    if call.kind is CallKind.SEARCH:
        return not {"search", "grep", "find", "glob"}.isdisjoint(words(last))
    own = words(call.tool.rsplit("__", 1)[-1])
    if _READING.intersection(words(last)) and _WRITING.intersection(own):
        return False
    return call.kind in (CallKind.MCP, CallKind.OTHER, CallKind.WEB) and not set(words(last)).isdisjoint(own)


def _runs_client(tool: str, call: Call) -> bool:
    server = tool.split("__")[1]
    programs = {"curl", server, *(client for name, client in _CLIENTS.items() if name in server)}
    return any(command.program in programs for command in call.script.commands)
