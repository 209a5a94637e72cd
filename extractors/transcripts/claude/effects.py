"""The file effects that Claude Code records."""

from __future__ import annotations

from functools import partial
from typing import Any

from msgspec import Raw

from extractors.events import Action, Call, CallKind, FileEffect
from extractors.transcripts.claude.rows import ChangeResult, Hunk, ShellDiff, unpack
from extractors.transcripts.common.fields import absolute, mappings


def change_effect(call: Call, details: Raw) -> FileEffect:
    """Built from the call's input, since a subagent's rows lack the structured result."""
    effect = FileEffect(Action.WRITE, absolute(call.target, call.cwd))
    if call.kind is CallKind.WRITE:
        effect.text, effect.whole = _joined([call.input], "content"), True
        if call.output.startswith(("File created successfully", "The file ")):
            effect.created = call.output.startswith("File created")
    else:
        edits = mappings(call.input.get("edits")) or [call.input]
        effect.text = _joined(edits, "new_source" if call.tool == "NotebookEdit" else "new_string")
        effect.replaced = _joined(edits, "old_string")
        effect.created = False if effect.replaced else None
    if effect.replaced:
        # The file was there, so the result has only its old text and the hunks to add.
        effect.put_off = partial(_add_result, details)
    else:
        _add_result(details, effect)
    return effect


def _add_result(details: Raw, effect: FileEffect) -> None:
    if (result := unpack(details, ChangeResult)) is not None:
        effect.before = result.original_file or result.original_file_contents
        effect.patch = _patch(result.structured_patch)
        if result.type in ("create", "update") and not effect.replaced:
            effect.created = result.type == "create"


def shell_effects(diff: ShellDiff, cwd: str) -> list[FileEffect]:
    hunks = {file.file_path: file.hunks for file in diff.files}
    effects = []
    for path in dict.fromkeys([*hunks, *diff.changed_files]):
        lines = [line for hunk in hunks.get(path, ()) for line in hunk.lines]
        added = "\n".join(line[1:] for line in lines if line.startswith("+")) if lines else None
        effect = FileEffect(Action.WRITE, absolute(path, cwd), text=added)
        effect.patch = _patch(hunks.get(path))
        effects.append(effect)
    return effects


def _joined(inputs: list[dict[str, Any]], key: str) -> str | None:
    texts = [text for given in inputs if isinstance(text := given.get(key), str)]
    return "\n".join(texts) if texts else None


def _patch(hunks: list[Hunk] | None) -> str | None:
    lines = []
    for hunk in hunks or ():
        lines.append(f"@@ -{hunk.old_start},{hunk.old_lines} +{hunk.new_start},{hunk.new_lines} @@")
        lines += hunk.lines
    return "\n".join(lines) + "\n" if lines else None
