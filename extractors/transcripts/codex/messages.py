"""Tells prompts from the text that Codex adds to the conversation in the user's name."""

from __future__ import annotations

import re

from extractors.events import Document, Load
from extractors.transcripts.common.fields import absolute, between
from extractors.transcripts.common.skill_text import skill_body, skill_directory

_INSTRUCTIONS = "# AGENTS.md instructions"
_INJECTED = re.compile(
    r"\s*(?:</?image\b|<(?:environment_context|user_instructions|user_shell_command|user_action|turn_aborted"
    r"|subagent_notification|recommended_plugins|goal_context|codex_internal_context|permissions instructions)\b"
    r"|# AGENTS\.md instructions|Warning: (?:apply_patch was requested|The maximum number of unified exec))"
)
_OFFER = re.compile(r"^- ([^\s:]+(?::[^\s:]+)?): [^\n]*SKILL\.md\)$", re.MULTILINE)
_IDE_REQUEST = "\n## My request for Codex:\n"


def is_injected(text: str, kind: str) -> bool:
    """`kind` is Codex's own label for the text, which older files lack."""
    if kind.startswith("user."):
        return text.startswith(("<image", "</image"))
    return kind not in ("", "unknown") or _INJECTED.match(text) is not None


def as_typed(prompt: str) -> str:
    """The prompt without the open files and selections that an editor puts before it."""
    return prompt.partition(_IDE_REQUEST)[2] or prompt if prompt.lstrip().startswith("# ") else prompt


def as_shown(reply: str) -> str:
    """The reply without the closing block of memory citations, which Codex hides from the user."""
    if "</oai-mem-citation>" not in reply[-40:]:
        return reply
    shown, opened, _ = f"\n{reply}".rpartition("\n<oai-mem-citation>")
    return shown[1:].rstrip() if opened else reply


def hook_feedback(text: str) -> str | None:
    return between(text, ">", "</hook_prompt>") if text.startswith("<hook_prompt") else None


def delivered_skill(text: str) -> Load | None:
    if not text.startswith("<skill>") or not (name := between(text, "<name>", "</name>")):
        return None
    head, _, body = text.partition("</path>" if "</name>\n<path>" in text else "</name>")
    body = body.rstrip()
    directory = skill_directory(head.partition("<path>")[2])
    is_cut = not body.endswith("</skill>")
    return Load(name, skill_body(body.removesuffix("</skill>")), "message", directory, partial=is_cut)


def instruction_file(text: str, cwd: str) -> Document | None:
    if text.startswith(_INSTRUCTIONS):
        folder = text.partition("\n")[0].removeprefix(_INSTRUCTIONS).removeprefix(" for ")
        body = text.partition("<INSTRUCTIONS>")[2].rpartition("</INSTRUCTIONS>")[0]
    elif text.startswith("<user_instructions>"):
        folder, body = "", between(text, ">", "</user_instructions>") or ""
    else:
        return None
    if offered_skills(body):
        # Some releases append the list of skills, with their own rules for using them.
        body = f"\n{body}".partition("\n## Skills\n")[0]
    return Document(absolute("AGENTS.md", absolute(folder) or cwd), body.strip()) if body.strip() else None


def offered_skills(text: str) -> list[str]:
    start = text.find("## Skills\n")
    return _OFFER.findall(text, start) if start >= 0 else []
