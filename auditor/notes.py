"""What an audit says about itself: what it chose, what it left out, and what to try next."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta

from auditor.collection import Collection, Entry
from auditor.overrides import mismatches, names_skill
from auditor.request import Request
from auditor.selection import recorded_time
from extractors.transcripts.conventions import conventions_of
from reports.models import MORE_TO_AUDIT, SessionReport, Skill

KEPT_DAYS = 30
NAMES_SHOWN = 12
PROMPT_SHOWN = 70


def notes_on(request: Request, collection: Collection, skills: list[Skill]) -> Iterator[str]:
    if not collection.entries:
        yield _no_session(request, collection)
    elif not skills:
        yield from _no_skill(request, collection)
    elif request.latest_only:
        yield from _choice(request, collection)
    yield from _retention(request, collection)
    yield from _more_to_audit(request, collection, skills)
    if skills:
        yield from mismatches(request.config.overrides, skills, request.config.path and request.config.path.name)


def age(time: str | None, now: datetime | None = None) -> str:
    if (then := recorded_time(time)) is None:
        return "at an unknown time"
    seconds = ((now or datetime.now(UTC)) - then).total_seconds()
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{_count(int(seconds // length), unit)} ago"
    return "just now"


def _choice(request: Request, collection: Collection) -> Iterator[str]:
    yield f"Audited the latest session {_with_what(request)}. --session ID chooses another, and --all every one."
    if newer := collection.passed_over:
        lacking = "did not load it" if request.scope.skills else "loaded no skill"
        if len(newer) == 1:
            yield f"Passed over a newer session that {lacking} ({_describe(newer[0])})."
        else:
            yield f"Passed over {len(newer)} newer sessions that {lacking} (the newest: {_describe(newer[0])})."


def _with_what(request: Request) -> str:
    if request.scope.skills:
        return f"that loaded {' or '.join(request.scope.skills)}"
    return "with something to audit" if request.scope.beyond_skills else "that loaded a skill"


def _describe(entry: Entry) -> str:
    """`reports.share` knows the prompt by its curly quotes, and removes it."""
    session = entry.session
    prompt = session.first_prompt
    prompt = prompt if len(prompt) <= PROMPT_SHOWN else prompt[: PROMPT_SHOWN - 1].rstrip() + "…"
    parts = (f"{session.harness} {session.id[:13]}", age(session.ended), f"“{prompt}”" if prompt else "")
    return ", ".join(filter(None, parts))


def _no_session(request: Request, collection: Collection) -> str:
    selection, found = request.selection, collection.found
    filtered = selection.windowed or selection.harnesses or selection.models or selection.sessions
    what = "No session matches the filters" if filtered else "No session was found"
    if selection.paths:
        return f"{what} in {_names(map(str, selection.paths))}."
    where = f" for {found.project.root}" if found.project else ""
    if selection.project and not selection.project.is_dir():
        where += ", which is not a folder on this machine"
    if found.elsewhere:
        return f"{what}{where}. Other projects have {_count(found.elsewhere, 'session')}: add --all-projects."
    return f"{what}{where}. Name a transcript or a folder, see `adhere doctor`, or try `adhere demo`."


def _no_skill(request: Request, collection: Collection) -> Iterator[str]:
    entries, scope = collection.entries, request.scope
    where = f"the session ({_describe(entries[0])})" if len(entries) == 1 else f"any of {len(entries)} sessions"
    if scope.skills:
        yield f"{' or '.join(scope.skills)} was not loaded in {where}. Leave out --skill to see what was."
    else:
        yield f"No skill was loaded in {where}."
    if failed := [name for entry in entries for name in entry.session.failed_loads]:
        yield f"Asked for, but failed to load: {_names(failed)}."
    if offered := [name for entry in entries for name in entry.session.offered]:
        yield f"On offer: {_names(offered)}."
    if not scope.skills:
        others = ", or look wider with --all-projects" if collection.found.elsewhere else ""
        yield f"Ask the agent to use a skill by name and audit again{others}. `adhere demo` shows a full report."


def _retention(request: Request, collection: Collection) -> Iterator[str]:
    since = request.selection.since
    # An hour's grace, so that `--since 30d` itself stays quiet.
    if since is None or request.selection.paths or datetime.now(UTC) - since <= timedelta(days=KEPT_DAYS, hours=1):
        return
    oldest = min(filter(None, (entry.session.started for entry in collection.entries)), default=None)
    found = f" The oldest one found began on {oldest[:10]}." if oldest else ""
    yield (
        f"The window reaches past the {KEPT_DAYS} days that some harnesses keep, so sessions may be missing.{found}"
        " Save reports with --format json, and merge them with `adhere report`."
    )


def _more_to_audit(request: Request, collection: Collection, skills: list[Skill]) -> Iterator[str]:
    if lacking := [skill.name for skill in skills if not skill.body and skill.source == "skill"]:
        yield f"The record lacks the text of {_names(lacking)}: supply it with --skill-file PATH."
    loaded = [skill.name for skill in skills]
    for name, _ in request.scope.supplied:
        if not any(names_skill(name, each) for each in loaded):
            yield f"--skill-file was not used: no session loaded a skill named {name}. --skill NAME renames it."
    more = []
    files = [name for entry in collection.entries for name in entry.instruction_files]
    if not files and not request.scope.instructions and len(collection.entries) == 1:
        files = _instructions_on_disk(collection.entries[0].session)
    if files:
        more.append(f"{_names(files)} with --instructions")
    if agents := [name for entry in collection.entries for name in entry.undefined_agents]:
        noun = "subagents" if len(set(agents)) > 1 else "subagent"
        more.append(f"the {noun} {_names(agents)} with --agents, if defined on disk")
    if more:
        yield f"{MORE_TO_AUDIT} {'; '.join(more)}."
    for wanted, source, what in (
        (request.scope.instructions, "instructions", "--instructions found no instruction file that the harness reads"),
        (request.scope.agents, "agent", "--agents found no subagent with both recorded steps and a definition"),
    ):
        if wanted and collection.entries and all(skill.source != source for skill in skills):
            yield f"{what}, in the record or on disk."


def _instructions_on_disk(session: SessionReport) -> list[str]:
    groups = conventions_of(session.harness).instructions if os.path.isabs(session.cwd) else ()
    found = (next((name for name in names if os.path.isfile(f"{session.cwd}/{name}")), None) for names in groups)
    return [name for name in found if name]


def _names(names: Iterable[str]) -> str:
    """The most frequent first."""
    distinct = [name for name, _ in Counter(names).most_common()]
    more = f" and {len(distinct) - NAMES_SHOWN} more" if len(distinct) > NAMES_SHOWN else ""
    return ", ".join(distinct[:NAMES_SHOWN]) + more


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")
