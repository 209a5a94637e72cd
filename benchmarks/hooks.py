"""Time each hook against one ordinary audit of the same Claude Code transcript, as whole processes.

python benchmarks/hooks.py [TRANSCRIPT]
"""

from __future__ import annotations

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

RECORDING = Path(__file__).parents[1] / "tests/auditor/hooks/recorded/model-invoked.jsonl"
SHELL_CALL = {"hook_event_name": "PostToolUse", "tool_name": "Bash", "tool_input": {"command": "ls"}}


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def one_round(transcript: Path) -> dict[str, float]:
    """Milliseconds of CPU for each case, starting from an empty home."""
    with tempfile.TemporaryDirectory() as home:
        event = {"transcript_path": str(transcript), "cwd": home, "session_id": "s", "tool_use_id": "t"}
        cases = {
            "audit": (["audit", str(transcript)], {}),
            "stop, first": (["hook", "stop"], event),
            "stop, second": (["hook", "stop"], event),
            "stop, stop_hook_active": (["hook", "stop"], event | {"stop_hook_active": True}),
            "prompt": (["hook", "prompt"], event | {"prompt": "Add a column."}),
            "trace, a call that writes nothing": (["hook", "trace"], event | SHELL_CALL),
        }
        environment = {"HOME": home, "PATH": os.defpath}
        times = {}
        for name, (arguments, given) in cases.items():
            command = [sys.executable, "-m", "auditor", *arguments]
            start = cpu_of_children()
            subprocess.run(command, input=json.dumps(given).encode(), capture_output=True, cwd=home, env=environment)
            times[name] = (cpu_of_children() - start) * 1000
        for log in Path(home).rglob("hooks.log"):
            sys.exit(f"A hook failed, so its time means nothing:\n{log.read_text()}")
        return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("transcript", type=Path, nargs="?", default=RECORDING)
    parser.add_argument("--rounds", type=int, default=11)
    options = parser.parse_args()
    rounds = [one_round(options.transcript.resolve()) for _ in range(options.rounds)]
    for name in rounds[0]:
        times = [each[name] for each in rounds]
        print(f"{name:<36} median {statistics.median(times):5.0f} ms   best {min(times):5.0f} ms")


if __name__ == "__main__":
    main()
