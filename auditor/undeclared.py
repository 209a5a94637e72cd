"""The tools that an agent used and that its skill never names. Information, not a violation."""

from __future__ import annotations

import re
from collections import Counter
from functools import lru_cache

from extractors.events import CallKind
from extractors.skills.model import Activation

_WORD = re.compile(r"[a-z0-9]+(?:[_-]+[a-z0-9]+)*")
_MCP_SEPARATOR = re.compile(r"__|[.:/]")
# A skill written for one harness declares the same kind of tool in another.
_KIND_WORDS = {
    CallKind.SHELL: {"bash", "sh", "shell", "zsh", "powershell", "terminal", "run"},
    CallKind.READ: {"read"},
    CallKind.WRITE: {"write", "create", "save"},
    CallKind.EDIT: {"edit", "multiedit", "apply_patch", "update", "modify", "fix"},
    CallKind.SEARCH: {"search", "grep", "glob", "rg"},
    CallKind.SUBAGENT: {"subagent", "subagents", "sub-agent", "sub-agents"},
    CallKind.ASK: {"ask", "askuserquestion"},
    CallKind.TODO: {"todo", "todos", "todowrite"},
    CallKind.WEB: {"web", "webfetch", "websearch"},
}


def undeclared_tools(activation: Activation) -> dict[str, int]:
    """Calls by tool, the most used first."""
    if activation.source != "skill" or not activation.body:
        return {}
    used = Counter(
        (step.call.tool, step.call.kind) for step in activation.steps if step.call and step.agent == activation.agent
    )
    body, allowed = _words(activation.body), _words(" ".join(activation.allowed_tools))
    return {
        tool: count
        for (tool, kind), count in used.most_common()
        if body.isdisjoint(names := _names(tool, kind)) and allowed.isdisjoint(names)
    }


@lru_cache(maxsize=512)
def _names(tool: str, kind: CallKind) -> frozenset[str]:
    """The words that declare a tool."""
    own = {tool.lower(), *_MCP_SEPARATOR.split(tool.lower())} - {"mcp"}
    return frozenset(own | _KIND_WORDS.get(kind, set()))


@lru_cache(maxsize=512)
def _words(body: str) -> frozenset[str]:
    return frozenset(_WORD.findall(body.lower()))
