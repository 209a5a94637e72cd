"""Turns records and blamed lines into results. Another tool's text is redacted here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from extractors.redaction import excerpt, redact
from judges.attribution.diff import split_lines
from reports.attribution.dialects import CONTRIBUTORS, Contribution, Entry
from reports.attribution.records import timestamp
from reports.attribution.results import Blame, BlamedLine, FileRow, Group, Lines, RecordRow, Stats


@dataclass(frozen=True, slots=True)
class Owner:
    """The last writer of a line."""

    entry: Entry
    contribution: Contribution
    altered: bool = False

    @property
    def contributor(self) -> str:
        kind = self.contribution.contributor
        return "mixed" if self.altered and kind == "ai" else kind


Owners = Sequence[Owner | None]
_Key = Callable[[Entry, Contribution], str | None]


def record_row(entry: Entry, contributions: Iterable[Contribution]) -> RecordRow:
    files = [
        FileRow(
            path=_safe(each.path) or "",
            contributor=each.contributor,
            model=_safe(each.model),
            model_verified=each.model_verified,
            ranges=each.ranges,
            file_level=each.file_level,
            inferred=each.inferred,
            deleted=each.deleted,
            moved_from=_safe(each.moved_from),
            description=_safe(each.description),
        )
        for each in contributions
    ]
    return RecordRow(
        id=_safe(entry.id) or "",
        timestamp=timestamp(entry.time),
        dialect=entry.dialect,
        revision=_safe(entry.revision),
        branch=_safe(entry.branch),
        harness=_safe(entry.harness),
        tool_used=_safe(entry.tool_used),
        session=_safe(entry.session),
        call=_safe(entry.call),
        step=entry.step,
        skill=_safe(entry.skill),
        skill_guessed=entry.skill_guessed,
        archived=entry.archived,
        files=files,
    )


def blame_view(path: str, text: str, owners: Owners, records: int) -> Blame:
    lines = []
    for number, (words, owner) in enumerate(zip(_redacted_lines(text), owners, strict=True), 1):
        lines.append(line := BlamedLine(number, words))
        if owner is not None:
            entry = owner.entry
            line.contributor, line.inferred = owner.contributor, owner.contribution.inferred
            line.model, line.session, line.step = _safe(owner.contribution.model), _safe(entry.session), entry.step
            line.skill, line.skill_guessed = _safe(entry.skill), entry.skill_guessed
            line.timestamp, line.record = timestamp(entry.time), _safe(entry.id)
    return Blame(path, records, count_lines([owners]), lines)


def count_lines(files: Iterable[Owners], unrecorded: int = 0) -> Lines:
    counts = Counter(owner.contributor if owner else "unknown" for owners in files for owner in owners)
    counts["unknown"] += unrecorded
    total = counts.total()
    shares = _share(counts["ai"], total), _share(counts["unknown"], total)
    return Lines(total, counts["ai"], counts["mixed"], counts["human"], counts["unknown"], *shares)


def stats(entries: Sequence[Entry], files: Mapping[str, Owners], paths_today: Callable[[Contribution], str]) -> Stats:
    """`entries` are oldest first. `files` holds the owners of each line of the files that still exist."""
    surviving = Counter(
        id(owner.contribution) for owners in files.values() for owner in owners if owner and owner.contributor == "ai"
    )
    pairs = [(entry, each) for entry in entries for each in entry.contributions]

    def groups(key: _Key) -> list[Group]:
        members: dict[str | None, list[tuple[Entry, Contribution]]] = {}
        for pair in pairs:
            members.setdefault(key(*pair), []).append(pair)
        found = [group(name, held) for name, held in members.items()]
        return sorted(found, key=lambda each: (-each.lines_surviving, -each.lines_written, each.name or ""))

    def group(name: str | None, held: list[tuple[Entry, Contribution]]) -> Group:
        written = sum(each.lines_written for _, each in held if each.contributor == "ai")
        alive = sum(surviving[id(each)] for _, each in held)
        size = sum(len(files.get(path, ())) for path in {paths_today(each) for _, each in held})
        return Group(_safe(name), len({entry.id for entry, _ in held}), written, alive, _share(alive, size))

    everything = group(None, pairs)
    kinds = Counter(kind for entry in entries for kind in {each.contributor for each in entry.contributions})
    return Stats(
        records=len(entries),
        first=timestamp(entries[0].time) if entries else None,
        last=timestamp(entries[-1].time) if entries else None,
        file_level=sum(any(each.file_level for each in entry.contributions) for entry in entries),
        lines_written=everything.lines_written,
        lines_surviving=everything.lines_surviving,
        lines=count_lines(files.get(path, ()) for path in {paths_today(each) for _, each in pairs}),
        by_contributor={kind: kinds[kind] for kind in CONTRIBUTORS},
        by_date=dict(Counter(entry.time.date().isoformat() for entry in entries)),
        by_model=groups(lambda _, each: each.model if each.model_verified else f"{each.model} (unverified)"),
        by_skill=groups(lambda entry, _: entry.skill),
        by_session=groups(lambda entry, _: entry.session),
        by_file=groups(lambda _, each: paths_today(each)),
    )


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


@lru_cache(maxsize=4096)
def _safe(text: str | None) -> str | None:
    return text and excerpt(text, 1000)


def _redacted_lines(text: str) -> list[str]:
    """As many lines as the file has, although a private key is redacted as one piece."""
    lines = split_lines(text)
    clean = redact("\n".join(lines)).split("\n")
    if len(clean) == len(lines):
        return clean
    shown = set(clean)
    return [each if each in shown else "[REDACTED]" for each in map(redact, lines)]
