"""The flags that a report suggests must lead to the same server, and past the limit that was met."""

import shlex

import pytest
from msgspec import convert

from reports.merge import merge
from reports.models import JudgeUse, Report
from reports.remedies import remedies
from reports.share import shared
from tests.support import audits
from tests.support.judge_cases import answer
from tests.support.judge_server import Status
from tests.support.shipping import run_json
from tests.support.transcripts import bash, prompt, say, skill, write_transcript

BODY = "# Fixing\n\n- Always choose names that a newcomer would understand.\n"


@pytest.fixture
def audit(project, capsys):
    steps = [prompt("Fix it."), skill("fixing", BODY), *(bash(f"cat part{n}.py") for n in range(40)), say("Done.")]
    path = write_transcript(project / "session.jsonl", steps)
    return lambda *flags: convert(run_json(capsys, "audit", path, *flags)[1], Report)


def cause(report):
    return report.sessions[0].activations[0].findings[0].cause


@pytest.mark.parametrize("limit", [("--token-budget", "1000"), ("--max-calls", "0")])
def test_the_suggested_flags_get_past_the_budget_on_the_same_server(server, audit, limit):
    server.default = answer("no", "unknown", cite=[])
    report = audit("--judge", "openai:scripted", "--base-url", server.url, *limit)
    assert (cause(report), server.seen) == ("budget", [])

    flags = shlex.split(remedies(report)["budget"].flags)

    assert flags[:5] == ["--judge", "openai:scripted", "--base-url", server.url, limit[0]]
    assert cause(audit(*flags)) is None


def test_a_prompt_too_long_for_the_model_gets_a_smaller_budget():
    load = audits.load("U")
    load.findings[0].cause, load.findings[0].reason = "budget", "Not judged: too long; lower --token-budget."
    report = audits.report(audits.session("s", load), judge=JudgeUse(judge="claude"))
    assert remedies(report)["budget"].flags == "--judge claude --token-budget 20000"


def test_a_rerun_keeps_the_settings_that_its_cached_answers_depend_on(server, audit):
    server.default = Status(401)
    same = f"--judge openai:scripted --base-url {server.url} --per-call 2 --token-budget 9000"
    report = audit(*same.split(), "--timeout", "900")
    assert remedies(report)["auth"].flags == f"{same} --timeout 900"
    assert remedies(report)["timeout"].flags == f"{same} --timeout 1800"
    assert remedies(report)["refusal"].flags.startswith(f"--judge openai:MODEL --base-url {server.url} ")
    assert shared(report).judge.base_url == "URL"


@pytest.mark.parametrize("tail", ["?key=hunter2", "/hunter2hunter2hunter2"])
def test_an_address_that_may_hold_a_secret_is_not_stored(server, audit, tail):
    server.default = Status(401)
    assert audit("--judge", "openai:scripted", "--base-url", server.url + tail).judge.base_url == "URL"


def test_an_address_from_adhere_toml_does_not_become_a_flag(server, audit, project):
    server.default = Status(401)
    (project / "adhere.toml").write_text(f'[judge]\nbackend = "openai:scripted"\nbase_url = "{server.url}"\n')
    assert remedies(audit())["auth"].flags == "--judge openai:scripted"


def test_a_merged_report_suggests_its_newest_judge():
    uses = [JudgeUse(judge="claude", calls=1), JudgeUse(judge="openai:m", calls=2, base_url="http://localhost:1/v1")]
    merged = merge([audits.report(judge=use, generated=f"2026-01-0{day}") for day, use in enumerate(uses, 1)])
    assert merged.judge.calls == 3
    assert remedies(merged)["auth"].flags == "--judge openai:m --base-url http://localhost:1/v1"
