"""Which steps answer a search."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass

from extractors.events import Action, CallKind, FileEffect, Outcome, Step
from judges.claims.paths import PathQuery
from judges.claims.record import events_in

_REMOVAL = re.compile(r"(?:rm|mv|rmdir|trash) ")
_GLOB_END = re.compile(r"\*([\w.-]*+)(?![^\s;&|)])")


def has_failed(step: Step) -> bool:
    return step.call is not None and step.call.outcome in (Outcome.ERROR, Outcome.DENIED)


@dataclass(frozen=True, slots=True)
class StepFilter:
    path: str | None = None
    writes_only: bool = False
    text: str | None = None
    """Sought, in any case, in prose and in calls' targets."""
    errors: bool = False
    calls_only: bool = False

    def steps_matching_all(self, steps: Sequence[Step], root: str) -> list[Step]:
        found = [step for step in steps if (step.call or not self.calls_only) and (has_failed(step) or not self.errors)]
        return self._touching(self._mentioning(found), root)

    def search(self, steps: Sequence[Step], root: str) -> list[Step] | None:
        """The steps worth showing if each condition is met somewhere in the run, else None."""
        groups = []
        if self.errors:
            failed = [step for step in steps if has_failed(step)]
            if not failed:
                return None
            if self.text is None and self.path is None:
                groups.append(failed)
        if self.text is not None:
            groups.append(self._mentioning(steps))
        if self.path is not None or self.writes_only:
            groups.append(self._touching(steps, root))
        if not all(groups):
            return None
        return sorted({step.number: step for group in groups for step in group}.values(), key=lambda s: s.number)

    def marks(self) -> list[bytes]:
        """A transcript that holds none of these never names the path, its extension in a glob, or its folder."""
        path = posixpath.normpath((self.path or ".").replace("\\", "/"))
        folder, name = posixpath.split(path)
        # JSON may escape anything but plain ASCII.
        names = [max(re.split(r"[^A-Za-z0-9._-]", part), key=len) for part in (name, *folder.split("/")) if part]
        if not names or not names[0].strip("."):
            return []
        extension = posixpath.splitext(names[0])[1]
        return [mark.encode() for mark in (*names, *(["*" + extension] if extension else [])) if mark]

    def _mentioning(self, steps: Sequence[Step]) -> list[Step]:
        if self.text is None:
            return list(steps)
        wanted = self.text.casefold()
        return [step for step in steps if wanted in subject_of(step).casefold()]

    def _touching(self, steps: Sequence[Step], root: str) -> list[Step]:
        if self.path is None and not self.writes_only:
            return list(steps)
        query = PathQuery(self.path or "/", root)

        def wanted(effect: FileEffect) -> bool:
            if self.writes_only and effect.action in (Action.READ, Action.MKDIR):
                return False
            return self.path is None or query.covers(effect)

        if not query.is_folder:
            name = query.path.rpartition("/")[2]
            steps = [step for step in steps if _may_reach(step, name)]
        return list({event.step.number: event.step for event in events_in(steps, wanted)}.values())


def subject_of(step: Step) -> str:
    """A step's words, its call's target, or its skill's name."""
    return step.call.target if step.call else step.load.name if step.load else step.text


def _may_reach(step: Step, name: str) -> bool:
    """Saves parsing the many command lines that cannot concern the file."""
    call = step.call
    if call is None or call.kind is not CallKind.SHELL or call.recorded:
        return call is not None
    line = call.target
    stem, extension = posixpath.splitext(name)
    if stem in line or (extension and any(mark + extension in line for mark in "?]}")) or _REMOVAL.search(line):
        return True
    return "*" in line and any(name.endswith(ending) for ending in _GLOB_END.findall(line))
