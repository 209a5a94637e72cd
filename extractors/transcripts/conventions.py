"""How each harness loads skills, and where it looks for instruction files and subagent definitions."""

from __future__ import annotations

from msgspec import Struct


class Conventions(Struct, frozen=True):
    """Paths are relative to a project folder, or start with `~/`. They may hold wildcards."""

    loads_by_reading: bool = False
    """The model has no skill tool, so reading a SKILL.md is the usual way to load one."""
    instructions: tuple[tuple[str, ...], ...] = (("AGENTS.md",),)
    """Of each group, the harness uses the first file that exists."""
    imports: bool = False
    """An instruction file brings in others with `@path`."""
    agents: tuple[str, ...] = ()
    has_named_tools: bool = False
    """Skills call built-in tools by this harness's names. Another may have no such tool."""


CONVENTIONS = {
    "claude-code": Conventions(
        has_named_tools=True,
        instructions=(("CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"), ("CLAUDE.local.md",), ("~/.claude/CLAUDE.md",)),
        imports=True,
        agents=(
            ".claude/agents/**/*.md",
            "~/.claude/agents/**/*.md",
            "~/.claude/plugins/cache/*/{plugin}/*/agents/**/*.md",
        ),
    ),
    "codex": Conventions(
        loads_by_reading=True,
        instructions=(("AGENTS.override.md", "AGENTS.md"), ("~/.codex/AGENTS.override.md", "~/.codex/AGENTS.md")),
        agents=(".codex/agents/*.toml", "~/.codex/agents/*.toml"),
    ),
    "opencode": Conventions(
        instructions=(("AGENTS.md", "CLAUDE.md"), ("~/.config/opencode/AGENTS.md", "~/.claude/CLAUDE.md")),
        agents=(".opencode/agent*/*.md", "~/.config/opencode/agent*/*.md"),
    ),
    "gemini-cli": Conventions(
        instructions=(("GEMINI.md",), ("~/.gemini/GEMINI.md",)),
        imports=True,
        agents=(".gemini/agents/*.md", "~/.gemini/agents/*.md"),
    ),
    "copilot-cli": Conventions(
        instructions=(("AGENTS.md",), (".github/copilot-instructions.md",), ("~/.copilot/copilot-instructions.md",)),
        agents=(".github/agents/*.md", "~/.copilot/agents/*.md"),
    ),
    "pi": Conventions(loads_by_reading=True, instructions=(("AGENTS.md", "CLAUDE.md"), ("~/.pi/agent/AGENTS.md",))),
}


def conventions_of(harness: str) -> Conventions:
    return CONVENTIONS.get(harness, Conventions())


BUILT_IN_AGENTS = {
    **dict.fromkeys(("", "default", "general", "generalist", "general-purpose"), "general-purpose"),
    **dict.fromkeys(("explore", "explorer", "codebase_investigator"), "explore"),
    "plan": "plan",
    "worker": "worker",
}
"""Types of subagent that come with a harness and have no definition on disk, each with the name that skills use."""
