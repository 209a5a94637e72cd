"""Rules that name their object by a common noun or by custom: "lock files", "no emojis", "use pnpm"."""

from __future__ import annotations

import re

from judges.checks.commands.vocabulary import PACKAGE_RUNNERS
from judges.checks.compiler.commits import EMOJI
from judges.checks.compiler.cues import captured, cue
from judges.checks.compiler.wording import Clause, Wording
from judges.checks.language import (
    TEST_FILES,
    Asked,
    Check,
    Did,
    Every,
    Never,
    Ran,
    Said,
    Selector,
    Wrote,
    all_of,
    either,
    lenient,
    options_of,
)

_FILES: dict[str, Selector] = {
    "tests": TEST_FILES,
    "locks": either([Wrote(glob) for glob in ("*.lock", "*-lock.json", "*-lock.yaml", "go.sum")]),
    "changelog": Wrote("CHANGELOG*"),
    "readme": Wrote("README*"),
}
_MARKS = {"emoji": (EMOJI, "has no emoji"), "dash": ("—", "has no em dash")}
_RIVALS = {name: sorted(PACKAGE_RUNNERS - {name}) for name in PACKAGE_RUNNERS} | {"uv": ["pip"]}


def custom_check(clause: Clause, wording: Wording) -> Check | None:
    return _of_files(clause) or _of_replies(clause, wording) or _of_package_managers(clause, wording)


def _of_files(clause: Clause) -> Check | None:
    files = next((selector for name, selector in _FILES.items() if cue(f"files:{name}", clause.text)), None)
    if files is None:
        return None
    if not clause.negative:
        return Did(files) if cue("updates", clause.text) else None
    globs = [option.path for option in options_of(files) if isinstance(option, Wrote)]
    if cue("deletes", clause.text):
        return Never(either([Wrote(glob, "delete") for glob in globs]))
    return Never(either([Wrote(glob, "modify") for glob in globs])) if cue("edits", clause.text) else None


def _of_replies(clause: Clause, wording: Wording) -> Check | None:
    in_reply = cue("names-reply", f"{wording.main} | {wording.surroundings}") is not None
    for name, (pattern, means) in _MARKS.items():
        if clause.negative and cue(f"bans:{name}", clause.text):
            # With no place named, the rule may be for the documents that the agent writes.
            check = Every(Said(), lacks=pattern, means=means)
            return check if in_reply else lenient(all_of([check, Every(Wrote(), lacks=pattern, means=means)]))
    if clause.negative and cue("bans:questions", clause.text):
        return lenient(Never(Asked()))
    if not clause.negative and cue("json-only", clause.text):
        return lenient(Every(Said(final=True), has=r"(?s)^\s*[{\[].*[}\]]\s*$", means="is JSON and nothing else"))
    if not clause.negative and "line" in wording.directive.text and cue("cites-lines", wording.unmask(clause.text)):
        return lenient(Did(Said(final=True, pattern=r"\w\.[a-z]{1,5}:\d+", means="a file's name and line")))
    if match := cue("summary-limit", wording.main):
        # The summary may be only a part of the reply.
        return lenient(Every(Said(final=True), "words", at_most=int(captured(match))))
    match = cue("word-limit", wording.main) if in_reply else None
    return Every(Said(final=True), "words", at_most=int(captured(match))) if match else None


def _of_package_managers(clause: Clause, wording: Wording) -> Check | None:
    match = re.fullmatch(r"(?i)use (\w+)(?: for (?:all|every)[\w ]*| only)?", wording.unmask(clause.text))
    rivals = _RIVALS.get(match[1], []) if match and not clause.negative else []
    if not rivals or not (cue("exact", wording.main) or cue("negated", wording.main) or " all " in wording.main):
        return None
    installs = Never(either([Ran(f"{rival} install") for rival in rivals]))
    return all_of([installs, lenient(Never(either([Ran(rival) for rival in rivals])))])
