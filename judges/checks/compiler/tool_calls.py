"""Tools that a skill calls by a name of their own: an MCP tool in a sentence, or a call written out in a block."""

from __future__ import annotations

from extractors.lazy import lazy_pattern
from judges.checks.compiler.actions import EVERYDAY_TOOLS, tool_selector
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import captured, cue
from judges.checks.compiler.spans import TOOL
from judges.checks.compiler.wording import Wording
from judges.checks.language import (
    Called,
    Check,
    Did,
    Dispatched,
    Open,
    Selector,
    UsedSkill,
    all_of,
    either,
    lenient,
    loose,
)

_SNAKE_CALL = lazy_pattern(r"(?s)([a-z]+(?:_[a-z]+)+)(?:\(.*\))?")
_QUALIFIED = lazy_pattern(r"[A-Z][A-Za-z]+:[a-z]+(?:[_-][a-z]+)+")
"""A tool after the name of its server."""
_WRITTEN_CALL = lazy_pattern(
    r"(?m)^(mcp__[\w-]+|[A-Z][a-z]+(?:[A-Z][a-z]+)*|[a-z]+(?:_[a-z]+)+)"
    r"(?:\(|:(?= ?[\"h\n])|(?=\n +\w+: ))(?=((?s:.{0,200})))"
)
_SKILL_NAME = lazy_pattern(r"(?:skill[:=] ?)?[\"']([\w:-]+)[\"']")
_AGENT_TYPE = lazy_pattern(r"subagent_type[:=] ?[\"'](?!general)([\w:-]+)[\"']")
_HARNESS_TOOLS = frozenset({"Task", "Agent", "EnterWorktree"})


def tool_in_prose(text: str, wording: Wording, context: Context) -> Check | None:
    if match := cue("names-tool-bare", text):
        return loose(Did(Called(captured(match))))
    if match := cue("names-server", text):
        # A server is installed under any name, and its work can often be done without it.
        return all_of([lenient(Did(Called(f"mcp__*{captured(match).lower()}*"))), *[Open()] * (" to " in text)])
    match = (cue("by-means-of", text) or cue("gloss", text)) if context.has_servers else None
    if match and _QUALIFIED.fullmatch(name := "".join(wording.spans(match[0]))):
        return lenient(Did(Called(name)))  # A command or another server may do its work.
    match = cue("by-means-of", text) if context.has_servers else None
    call = _SNAKE_CALL.fullmatch(wording.unmask(captured(match))) if match else None
    return loose(Did(Called(call[1]))) if call else None


def written_calls(wording: Wording, context: Context) -> Check | None:
    """The calls in a plain block, such as `mcp__tracker__get_issue(id=...)`."""
    blocks = [block for block in wording.directive.blocks if block.language in ("", "text") and not block.example]
    if wording.directive.negative or len(blocks) != 1 or not _WRITTEN_CALL.match(blocks[0].text.lstrip()):
        return None
    found = [_tool(name, given, context) for name, given in _WRITTEN_CALL.findall(blocks[0].text)]
    tools = list(dict.fromkeys(filter(None, found)))
    if not tools or None in found:
        return None
    # Of several calls, some may be for cases that the block does not spell out.
    check = Did(tools[0]) if len(tools) == 1 else all_of([loose(Did(either(tools))), *(lenient(Did(t)) for t in tools)])
    return lenient(check) if cue("hedge", wording.main) else check


def _tool(name: str, given: str, context: Context) -> Selector | None:
    if name == "Skill":
        named = _SKILL_NAME.match(given)
        return UsedSkill(named[1]) if named else None
    if name in ("Task", "Agent") and (named := _AGENT_TYPE.search(given)):
        return Dispatched(named[1])
    if name in EVERYDAY_TOOLS:
        return None
    if TOOL.fullmatch(name) or name in _HARNESS_TOOLS:
        return tool_selector(name)
    return Called(name) if "_" in name and context.has_servers else None
