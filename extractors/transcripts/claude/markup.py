"""The tags and fixed phrases that Claude Code wraps around prompts, skill bodies and results."""

from __future__ import annotations

import re

from extractors.events import Load
from extractors.lazy import lazy_pattern

BASE_DIRECTORY = "Base directory for this skill:"
INTERRUPTED = "[Request interrupted"
COMPACTION_SUMMARY = "This session is being continued from a previous conversation"
HOOK_FEEDBACK = ("Stop hook feedback:", "SubagentStop hook feedback:")
CUT_ON_RESTORE = "if you need the full text]"
COMMAND_TAGS = ("<command-message>", "<command-name>")
NOTIFICATIONS = ("<task-notification>", "<bash-notification>", "<agent-notification>")
NOT_PROMPTS = (
    "<local-command-",
    "<bash-input>",
    "<bash-stdout>",
    "<bash-stderr>",
    "<user-memory-input>",
    "<user-prompt-submit-hook>",
    "<post-tool-use-hook>",
    "<tick>",
    "Tool loaded.",
    "Caveat: The messages below were generated",
    "Unknown skill:",
    "Unknown slash command:",
)
NOT_BODIES = ("<system-reminder>", "[Image", "Continue from where you left off", *NOT_PROMPTS)
_INJECTED = ("system-reminder", "system_instruction", "ide_opened_file", "ide_selection", "ide_diagnostics")
_FRONT_MATTER = lazy_pattern(r"^---\r?\nname: *[\"']?([\w:.-]{1,100})[\"']? *\r?$", re.MULTILINE)
_OPENING_TAG = lazy_pattern(r"<([\w-]{1,60})>")


def tag(text: str, name: str) -> str | None:
    """What stands between the first `<name>` and its closing tag."""
    _, opened, rest = text.partition(f"<{name}>")
    return rest.partition(f"</{name}>")[0].strip() if opened else None


def without_tag(text: str, name: str) -> str:
    """The text without its `<name>` elements that open a line; one in the middle of a line is a mention."""
    if (opening := f"<{name}>") not in text:
        return text
    closing = f"</{name}>"
    kept, position, search = [], 0, 0
    while (start := text.find(opening, search)) >= 0:
        search = start + len(opening)
        if start > position and text[start - 1] != "\n":
            continue
        if (end := text.find(closing, start)) < 0:
            break
        kept.append(text[position:start])
        position = search = end + len(closing)
    return "".join([*kept, text[position:]]).rstrip() if kept else text


def typed_text(text: str) -> str:
    """A prompt without what the harness or an editor added to it."""
    if "<" in text:
        for name in _INJECTED:
            text = without_tag(text, name)
    return text.strip()


def skill_load(text: str, name: str, how: str) -> Load:
    """The load that a body row delivers. A repeat load delivers only a notice."""
    directory = ""
    if text.startswith(BASE_DIRECTORY):
        first, _, text = text.partition("\n")
        directory = first.removeprefix(BASE_DIRECTORY).strip().replace("\\", "/")
        text = text.lstrip("\r\n")
    elif text.startswith("Skill ") and len(text) < 400 and "already loaded" in text:
        text = ""
    return Load(name or directory.rstrip("/").rpartition("/")[2] or "unknown", text, how, directory)


def injected_skill(text: str) -> Load | None:
    """The skill that a hook's output holds, known by its front matter."""
    if BASE_DIRECTORY in text[:2000]:
        load = skill_load(text[text.index(BASE_DIRECTORY) :], "", "hook")
    elif (match := _FRONT_MATTER.search(text)) and "\ndescription:" in text[match.end() : match.end() + 2000]:
        load = Load(match[1], text[match.start() :], "hook")
    else:
        return None
    if wrapper := _OPENING_TAG.match(text.lstrip()):
        load.body = load.body.rpartition(f"</{wrapper[1]}>")[0] or load.body
    return load


def listed_skills(listing: str) -> list[str]:
    return re.findall(r"\n- ([\w:./-]+?)(?=:\s|:?$)", "\n" + listing, re.MULTILINE)
