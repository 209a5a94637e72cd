"""Skills that an agent loaded by reading their file, told apart from files that it was working on."""

from __future__ import annotations

import re
from functools import cached_property

from msgspec import Struct

from extractors.events import MAIN, Action, CallKind, Session, Step, StepKind
from extractors.lazy import lazy_pattern
from extractors.shell.paths import is_inside, relative, resolve
from extractors.skills.bodies import skill_name, split_front_matter
from extractors.skills.cues import cue
from extractors.skills.model import Activation, bare_name
from extractors.skills.pages import Page, is_skill_file, pages_of, stitch
from extractors.transcripts.conventions import conventions_of

_INSTALLED = lazy_pattern(r"(?:^|/)(?:\.[\w-]+|etc/codex|mnt)/(?:[^/]+/){0,8}?(?:skills?|plugins|extensions)/")
_WORKTREE = lazy_pattern(r".*/\.?worktrees?/[^/]+/")
_SCRATCH = lazy_pattern(r"^(?:/private)?/tmp/|/(?:node_modules|fixtures|testdata)/")
SURVEY = 4
"""Reading this many skills in one turn, with a skill tool at hand, is looking at them rather than following them."""
NEAR = 80


class Reading(Struct):
    """One agent's reads of one SKILL.md that belong together."""

    step: Step
    turn: int
    prompt: str
    announcement: str
    pages: list[Page]

    @property
    def path(self) -> str:
        return self.pages[0].path


def mentions_skill_file(text: str) -> bool:
    return "SKILL.md" in text or "skill.md" in text


def folder_name(path: str) -> str:
    return path.rpartition("/")[0].rpartition("/")[2]


def is_installed(path: str, cwd: str) -> bool:
    """Whether a path lies where harnesses keep skills, rather than among a project's own sources."""
    inside = relative(path, resolve(cwd))
    if worktree := _WORKTREE.match(inside):
        inside = inside[worktree.end() :]
    return bool(_INSTALLED.search(inside)) and not _SCRATCH.search(inside)


def loads_by_reading(session: Session, delivered: list[Activation]) -> list[Activation]:
    steps = [step for step in session.steps if step.call and mentions_skill_file(step.call.target)]
    if not any(step.call and step.call.kind in (CallKind.READ, CallKind.SHELL) for step in steps):
        return []
    return _Reads(session, delivered, steps).loads()


class _Reads:
    def __init__(self, session: Session, delivered: list[Activation], steps: list[Step]) -> None:
        self.session, self.delivered = session, delivered
        self.by_reading = conventions_of(session.harness).loads_by_reading
        self.offered = {bare_name(name) for name in session.offered}
        self.turns: dict[int, int] = {}
        self.steps = steps
        self.readings = self._readings({step.number for step in steps})

    def loads(self) -> list[Activation]:
        found = []
        for reading in self.readings:
            text, partial = stitch(reading.pages)
            matter, body = split_front_matter(text)
            name = skill_name(matter, folder_name(reading.path))
            if not body or self._completes_delivery(reading, name, body, partial):
                continue
            sure = self._is_followed(reading, name, partial)
            if sure is None:
                continue
            activation = Activation(name, body, self.session, how="read", agent=reading.step.agent, partial=partial)
            activation.load_step, activation.directory = reading.step.number, reading.path.rpartition("/")[0]
            activation.allowed_tools = matter.allowed_tools
            if not sure:
                activation.sure_until = activation.load_step
                activation.notes.append("The agent read this file; the record does not say that it meant to follow it.")
            if any(page.overruns for page in reading.pages):
                activation.notes.append("The text may end with the output of another command on the same line.")
            found.append(activation)
        return found

    def _readings(self, numbers: set[int]) -> list[Reading]:
        readings: list[Reading] = []
        latest: dict[tuple[str, str], Reading] = {}
        prompts: dict[str, str] = {}
        said: dict[str, str] = {}
        turn = 0
        for step in self.session.steps:
            if step.kind is StepKind.PROMPT:
                turn += step.origin == "user"
                prompts[step.agent], said[step.agent] = step.text, ""
            elif step.kind is StepKind.TEXT:
                said[step.agent] = step.text
            self.turns[step.number] = turn
            for page in pages_of(step.call) if step.call and step.number in numbers else ():
                if not is_skill_file(page.path):
                    continue
                earlier = latest.get((step.agent, page.path))
                if earlier and (page.first > 1 or earlier.turn == turn):
                    earlier.pages.append(page)
                elif page.first == 1 and page.text:
                    reading = Reading(step, turn, prompts.get(step.agent, ""), said.get(step.agent, ""), [page])
                    latest[step.agent, page.path] = reading
                    readings.append(reading)
        return readings

    @cached_property
    def changes(self) -> list[tuple[int, str]]:
        """The turn and the skill's folder for each change to a SKILL.md."""
        edits = (s for s in self.session.steps if s.call and s.call.kind in (CallKind.EDIT, CallKind.WRITE))
        return [
            (self.turns[step.number], folder_name(effect.path).lower())
            for step in (*self.steps, *edits)
            for effect in (step.call.effects if step.call else ())
            if effect.action not in (Action.READ, Action.MKDIR) and is_skill_file(effect.path)
        ]

    def _completes_delivery(self, reading: Reading, name: str, body: str, partial: bool) -> bool:
        """Whether the harness had already delivered this skill, whose text the read may then fill in."""
        for load in reversed(self.delivered):
            if load.load_step > reading.step.number or bare_name(load.name) != bare_name(name):
                continue
            same_turn = self.turns[load.load_step] == reading.turn
            if load.agent == reading.step.agent and (same_turn or not self.by_reading):
                if same_turn and (not load.body or (load.partial and not partial)):
                    load.body, load.partial = body, partial
                return True
        return False

    def _is_followed(self, reading: Reading, name: str, partial: bool) -> bool | None:
        """True for a load, False for a likely one, None for a file that is the object of the work."""
        folder = folder_name(reading.path).lower()
        horizon = reading.turn + 1 if self.by_reading else len(self.session.steps)
        if any(changed == folder and turn <= horizon for turn, changed in self.changes):
            return None
        names = {name.lower(), folder} - {""}
        asked, announced = _around(reading.prompt, names), _around(reading.announcement, names)
        if any(cue("example").search(text) for text in (*asked, *announced)):
            return None
        in_project = is_inside(reading.path, resolve(self.session.cwd)) if self.session.cwd else False
        installed = is_installed(reading.path, self.session.cwd) or (not in_project and bool(names & self.offered))
        if any(_says_to_use(text) for text in asked) or (
            (installed or names & self.offered) and any(_says_to_use(text) for text in announced)
        ):
            return True
        if not installed or any(map(_says_to_work_on, asked)):
            return None
        writes_skills = any(turn == reading.turn for turn, _ in self.changes)
        if self.by_reading:
            return None if writes_skills and in_project else True
        return self._without_its_tool(reading, names, partial or writes_skills)

    def _without_its_tool(self, reading: Reading, names: set[str], doubtful: bool) -> bool | None:
        """An agent that has a skill tool and reads the file unbidden is usually just looking at it."""
        if doubtful or len({other.path for other in self.readings if other.turn == reading.turn}) >= SURVEY:
            return None
        bodies = [load.body for load in self.delivered if load.load_step < reading.step.number]
        if any(f"{folder_name(reading.path)}/SKILL.md" in body for body in bodies):
            return True
        if cue("skill").search(reading.prompt[:2000]) and cue("work_on").search(reading.prompt[:2000]):
            return None
        named = any(_around(text, names) for text in (reading.prompt, reading.announcement, *bodies))
        # A subagent often has no skill tool.
        return False if named or reading.step.agent != MAIN else None


def _around(text: str, names: set[str]) -> list[str]:
    """The words on either side of each mention of a name, within its line, with the name blanked out."""
    if not names:
        return []
    name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    found = []
    for match in re.finditer(rf"(?<![a-z0-9-])(?:{name})(?![a-z0-9-])", text[:20_000], re.IGNORECASE):
        before = text[max(0, match.start() - 400) : match.start()].rpartition("\n")[2]
        # A path's folders are not words about the skill.
        before = re.sub(r"[\w.~:-]*/", "", before)[-NEAR:]
        found.append(f"{before}\0{text[match.end() : match.end() + NEAR].partition(chr(10))[0]}")
    return found[:20]


def _says_to_work_on(mention: str) -> bool:
    """True for `review the ship skill`, but not for `review my branch with the ship skill`."""
    before, _, after = mention.partition("\0")
    near = f"{' '.join(before.split()[-3:])} {after[:16]}"
    return bool(cue("work_on").search(near) and cue("skill").search(near))


def _says_to_use(mention: str) -> bool:
    before, _, after = mention.partition("\0")
    if before.endswith("$"):
        return True
    words = before.split()
    lead, names_a_skill = " ".join(words[-4:]), cue("skill").search(f"{' '.join(words[-3:])} {after[:20]}")
    if cue("work_on").search(lead):
        return False
    if cue("use").search(lead):
        return bool(names_a_skill) or before.endswith(("`", ":"))
    return bool(names_a_skill and cue("use").search(after[:50]) and not cue("work_on").search(after[:50]))
