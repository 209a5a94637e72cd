"""What adhere can see and use on this machine. It makes no network call and starts no program."""

from __future__ import annotations

import os
import shlex
import shutil
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from auditor import agent_skill
from auditor.batch import Failure, map_transcripts
from auditor.config import load_config
from auditor.hooks import settings
from auditor.hooks.log import last_fault, log_path
from auditor.hooks.runner import is_switched_off
from auditor.judge_settings import JudgeSettings
from auditor.project import git_root
from extractors.errors import BadInputError
from extractors.redaction import excerpt
from extractors.transcripts import (
    HARNESSES,
    EmptySessionError,
    Transcript,
    read_session,
    store_paths,
    stored_transcripts,
)
from judges.llm.address import host_of, is_address

NAME_LENGTH = 80
PROBLEM_LENGTH = 600
# backend: (the variables that may hold its key, the one that may name its server, its usual host)
_SERVICES = {
    "anthropic": (("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"), "ANTHROPIC_BASE_URL", "api.anthropic.com"),
    "openai": (("OPENAI_API_KEY",), "OPENAI_BASE_URL", "api.openai.com"),
}


@dataclass(slots=True)
class Store:
    path: str
    found: bool


@dataclass(slots=True)
class Harness:
    name: str
    stores: list[Store]
    sessions: int = 0
    read: int = 0
    """Versions and record types come from this many of the newest sessions."""
    versions: dict[str, int] = field(default_factory=dict)
    unread_records: dict[str, int] = field(default_factory=dict)
    with_gaps: int = 0


@dataclass(slots=True)
class Judge:
    name: str
    ready: bool
    detail: str


@dataclass(slots=True)
class Hooks:
    installed: dict[str, list[str]]
    """Our commands, by settings file."""
    switched_off: bool
    log: str
    last_fault: str | None


@dataclass(slots=True)
class Checkup:
    harnesses: list[Harness]
    config: str | None
    judge: str
    judges: list[Judge]
    hooks: Hooks
    skills: list[str]
    problems: list[str]


def examine(folder: Path, newest: int | None) -> Checkup:
    """Reads each harness's `newest` sessions, or all of them for None."""
    problems: list[str] = []
    config_path, judge = None, JudgeSettings()
    try:
        config = load_config(folder)
        config_path = str(config.path) if config.path else None
        judge = JudgeSettings.resolve({}, config.judge, source=config.path)
    except BadInputError as error:
        problems.append(str(error))
    project = git_root(folder) or folder
    hooks, skills = _hooks(project, problems), _skills(project, problems)
    judges = [*(_service(name, judge) for name in _SERVICES), _program("claude"), _program("codex")]
    harnesses = [_harness(name, newest, problems) for name in HARNESSES]
    problems = [excerpt(problem, PROBLEM_LENGTH) for problem in problems]
    return Checkup(harnesses, config_path, judge.judge, judges, hooks, skills, problems)


def _harness(name: str, newest: int | None, problems: list[str]) -> Harness:
    transcripts = stored_transcripts([name], warnings=problems)[::-1]
    stores = [Store(str(path), os.path.exists(path)) for _, path in store_paths([name])]
    harness = Harness(name, stores, len(transcripts), len(transcripts[:newest]))
    versions: Counter[str] = Counter()
    unread: Counter[str] = Counter()
    for _, facts in map_transcripts(_facts, transcripts[:newest], progress=f"Reading {name}"):
        if isinstance(facts, Failure):
            problems.append(str(facts))
            continue
        version, records, gaps = facts
        versions.update([excerpt(version, NAME_LENGTH)] if version else [])
        for kind, count in records.items():
            unread[excerpt(kind, NAME_LENGTH)] += count
        harness.with_gaps += gaps
    harness.versions, harness.unread_records = dict(versions), dict(unread.most_common())
    return harness


def _facts(transcript: Transcript) -> tuple[str | None, dict[str, int], bool]:
    try:
        session = read_session(transcript)
    except EmptySessionError:
        return None, {}, False
    return session.harness_version, session.unknown_records, session.gaps


def _service(name: str, judge: JudgeSettings) -> Judge:
    key_variables, address_variable, usual_host = _SERVICES[name]
    address = judge.base_url or os.environ.get(address_variable)
    if address and not is_address(address):
        return Judge(name, False, f"{address_variable} is not an address")
    host = host_of(address) if address else usual_host
    key = next((variable for variable in ("ADHERE_API_KEY", *key_variables) if os.environ.get(variable)), None)
    # An address from adhere.toml is never sent a key.
    if key and "base_url" not in judge.from_project:
        return Judge(name, True, f"would call {host} with the key in {key}")
    if host != usual_host:
        return Judge(name, True, f"would call {host} with no key")
    return Judge(name, False, f"set {key_variables[0]}, or ADHERE_BASE_URL for a local server")


def _program(name: str) -> Judge:
    path = shutil.which(name)
    if path is None or not os.path.isabs(path):
        return Judge(name, False, f"the {name} program is not on PATH")
    return Judge(name, True, f"would run {path}, with its own login")


def _hooks(project: Path, problems: list[str]) -> Hooks:
    installed = {}
    for path in dict.fromkeys(settings.settings_files(project).values()):
        try:
            commands = list(settings.installed(path).values())
        except BadInputError as error:
            problems.append(str(error))
            continue
        if commands:
            installed[str(path)] = commands
        for program in sorted({shlex.split(command)[0] for command in commands}):
            if "$" not in program and not shutil.which(os.path.expanduser(program)):
                problems.append(f"{path}: its hooks run {program}, which is not found; run `adhere hook install` again")
    return Hooks(installed, is_switched_off(), str(log_path()), last_fault())


def _skills(project: Path, problems: list[str]) -> list[str]:
    places = (agent_skill.skill_file(harness, where) for where in (project, None) for harness in agent_skill.HARNESSES)
    found = [path for path in dict.fromkeys(places) if os.path.isfile(path)]
    for path in found:
        try:
            if agent_skill.is_outdated(path):
                problems.append(f"{path}: it differs from this version's skill; `adhere skill install` updates it")
        except BadInputError as error:
            problems.append(str(error))
    return [str(path) for path in found]
