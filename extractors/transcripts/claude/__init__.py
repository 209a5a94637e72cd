"""Claude Code: stored sessions from version 1.0 on, and `stream-json` output."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Raw

from extractors.events import Session
from extractors.transcripts.claude import store
from extractors.transcripts.claude.conversation import offered_in
from extractors.transcripts.claude.rows import BOOKKEEPING, Row, strings, unpack
from extractors.transcripts.claude.session import SessionReader
from extractors.transcripts.files import Head, open_utf8
from extractors.transcripts.model import Reader, Summary, Transcript

_USUAL_OPENING = re.compile(
    rb'\{"(?:parentUuid":|type":"(?:file-history-snapshot|queue-operation|permission-mode|agent-setting)")'
)
_FIELDS = (b'Uuid"', b'"uuid"', b'"sessionId"', b'"session_id"', b'"role"', b'"messageId"')


class ClaudeCodeReader(Reader):
    skill_marks = (b"Base directory for this skill", b"command-name", b"SKILL.md", b'"skill":', b"---\\nname:")

    def sniff(self, head: Head) -> bool:
        if _USUAL_OPENING.match(head.data):
            return True
        return any(name in head.data for name in _FIELDS) and any(map(_is_own_row, head.records))

    def stores(self, home: Path, environ: Mapping[str, str]) -> list[Path]:
        if configured := environ.get("CLAUDE_CONFIG_DIR"):
            return [Path(configured).expanduser() / "projects"]
        # Some 1.0 releases followed the XDG layout.
        settings = Path(environ.get("XDG_CONFIG_HOME") or home / ".config")
        return [home / ".claude" / "projects", settings / "claude" / "projects"]

    def group(self, files: Sequence[Path]) -> list[Transcript]:
        return store.group(files)

    def read(self, transcript: Transcript) -> Session:
        return SessionReader(transcript).read()

    def summarize(self, transcript: Transcript) -> Summary:
        return store.summarize(transcript)

    def offered_skills(self, transcript: Transcript) -> list[str]:
        names: list[str] = []
        with open_utf8(transcript.path) as lines:
            for line in lines:
                if (b'"skill_listing"' in line or b'"init"' in line[:80]) and (row := unpack(Raw(line), Row)):
                    listing = row.attachment if row.attachment and row.attachment.type == "skill_listing" else None
                    names += offered_in(listing) if listing else strings(row.skills)
        return list(dict.fromkeys(names))


def _is_own_row(row: dict[str, Any]) -> bool:
    kind = str(row.get("type"))
    if kind in ("user", "assistant"):
        return isinstance(row.get("message"), dict) and "content" in row["message"]
    if kind in ("system", "attachment", "progress"):
        return "parentUuid" in row or ("subtype" in row and "session_id" in row)
    return kind in BOOKKEEPING and ("sessionId" in row or "leafUuid" in row or "messageId" in row)


reader = ClaudeCodeReader()
