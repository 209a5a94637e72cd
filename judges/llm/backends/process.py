"""What the two CLI backends share: running the program in an empty folder, and reading its complaints."""

from __future__ import annotations

import asyncio
import contextlib
import json
import os
import re
import shutil
import signal
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judges.llm.backends.http import from_status
from judges.llm.protocol import JudgeError
from judges.llm.text import sentence


@dataclass(frozen=True, slots=True)
class Finished:
    code: int
    stdout: str
    stderr: str

    def objects(self) -> list[dict[str, Any]]:
        """The JSON objects on stdout, whether it holds one, a list, or one on each line."""
        whole = _decode(self.stdout)
        values = [_decode(line) for line in self.stdout.split("\n")] if whole is None else whole
        return [value for value in (values if isinstance(values, list) else [values]) if isinstance(value, dict)]


def _decode(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def locate(name: str) -> str:
    program = shutil.which(name)
    # A relative match is in the current folder, which may be a cloned repository.
    if program is None or not os.path.isabs(program):
        raise JudgeError("connection", f"the {name} program is not on PATH", fatal=True)
    return program


async def run(command: Sequence[str], stdin: str, env: Mapping[str, str], files: Mapping[str, str]) -> Finished:
    """Run in an empty folder. `files` are written beside it, and an argument that names one gets its path."""
    with tempfile.TemporaryDirectory(prefix="adhere-judge-", ignore_cleanup_errors=True) as root:
        folder = Path(root, "empty")
        folder.mkdir()
        for name, text in files.items():
            Path(root, name).write_text(text, "utf-8")
        inherited = {name: value for name, value in os.environ.items() if name != "ADHERE_API_KEY"}
        try:
            process = await asyncio.create_subprocess_exec(
                locate(command[0]),
                *(str(Path(root, word)) if word in files else word for word in command[1:]),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.PIPE,
                cwd=folder,
                env={**inherited, **env, "PWD": str(folder)},
                start_new_session=True,
            )
        except OSError as error:
            raise JudgeError("connection", f"{command[0]} did not start: {error.strerror}", fatal=True) from error
        try:
            stdout, stderr = await process.communicate(stdin.encode())
        except asyncio.CancelledError:
            _kill(process)
            await process.wait()
            raise
    return Finished(process.returncode or 0, stdout.decode(errors="replace"), stderr.decode(errors="replace"))


def _kill(process: asyncio.subprocess.Process) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            # These programs are often a launcher with a child that does the work.
            os.killpg(process.pid, signal.SIGKILL)


def failure(program: str, message: str, status: object = None) -> JudgeError:
    """The fault behind a CLI's complaint. Each CLI has retried by itself before it gives up."""
    said, lowered = f"{program}: {sentence(message, 200) or 'failed without a message'}", message.lower()
    if re.search(r"usage limit|hit your .{0,20}limit|limit reached|credit balance", lowered):
        return JudgeError("rate-limit", said, fatal=True)
    if not isinstance(status, int) and (found := re.search(r"(?:status|error):? ([45]\d\d)\b", lowered)):
        status = int(found[1])
    if isinstance(status, int):
        return from_status(status, message)
    if re.search(r"log ?in|logged in|sign in|unauthori[sz]ed|api key|authenticat", lowered):
        return JudgeError("auth", said, fatal=True)
    if re.search(r"rate.limit|overloaded", lowered):
        return JudgeError("rate-limit", said, retry=True)
    if re.search(r"unknown (option|feature)|unexpected argument", lowered):
        return JudgeError("connection", f"{said} (a newer {program} may be needed)", fatal=True)
    return JudgeError("connection", said)
