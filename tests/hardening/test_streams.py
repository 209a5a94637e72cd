"""A stream that is closed or full changes neither the exit code nor the other outputs."""

import json
import os
import sys

import pytest

from tests.support.shipping import broken, start
from tests.support.transcripts import prompt, say, skill, write_transcript

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux devices and limits")


@pytest.fixture
def transcript(tmp_path):
    return write_transcript(tmp_path / "s.jsonl", broken())


def test_a_closed_stdout_leaves_the_verdict(transcript):
    process = start("audit", transcript, preexec_fn=lambda: os.close(1))
    assert (process.communicate()[1], process.returncode) == ("", 1)


def test_a_closed_stderr_puts_no_message_among_the_data(tmp_path):
    process = start("audit", tmp_path / "missing", preexec_fn=lambda: os.close(2))
    assert (process.communicate()[0], process.returncode) == ("", 3)


def test_a_full_stderr_costs_no_result(transcript, tmp_path):
    with open("/dev/full", "wb") as full:
        process = start("audit", transcript, "--format", "json", "--html", tmp_path / "r.html", stderr=full)
    assert (json.loads(process.communicate()[0])["schema"], process.returncode) == (1, 1)


def test_a_prompt_that_cannot_be_dumped_leaves_no_stump(tmp_path):
    import resource

    path = write_transcript(tmp_path / "s.jsonl", [prompt("Go."), skill("a", "Never be vague."), say("Done.")])
    judge = ("--judge", "openai:m", "--base-url", "http://127.0.0.1:9/v1", "--dry-run")
    process = start(
        *("audit", path, "--no-cache", *judge, "--dump-prompts", tmp_path / "prompts"),
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert "File too large" in " ".join(process.communicate()[0].split())
    assert list((tmp_path / "prompts").iterdir()) == []
