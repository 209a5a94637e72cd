import subprocess
import sys

import pytest

from auditor.judging import JudgeSettings
from extractors.errors import BadInputError
from judges.llm.backends import open_backend
from judges.llm.protocol import JudgeError
from tests.support.judge_cases import KEPT, judged, outcomes


def test_a_flag_wins_over_the_environment_which_wins_over_the_file(monkeypatch):
    monkeypatch.setenv("ADHERE_MAX_CALLS", "2")
    monkeypatch.setenv("ADHERE_PER_CALL", "2")
    flags, table = {"max_calls": "1", "timeout": None}, {"max_calls": 3, "per_call": 3, "timeout": 3}
    settings = JudgeSettings.resolve(flags, table)
    assert (settings.max_calls, settings.per_call, settings.timeout, settings.judge) == (1, 2, 3, "none")


@pytest.mark.parametrize(
    ("flags", "table", "message"),
    [
        ({"judge": "gemini"}, None, "--judge: 'gemini' is not a judge"),
        ({"judge": "openai:"}, None, "is not a judge"),
        ({"per_call": "0"}, None, "--per-call: expected a number of at least 1"),
        ({"timeout": "nan"}, None, "--timeout: expected a number"),
        ({"base_url": "localhost:11434"}, None, "--base-url: expected an address"),
        ({"suggest": True}, None, "--suggest needs a judge"),
        ({}, {"backend": "claude:--help"}, "adhere.toml: judge.backend"),
        ({}, {"max_calls": True}, "adhere.toml: judge.max_calls"),
        ({}, {"api_key": "x"}, "no setting 'api_key'"),
        ({}, [1], "must be a table"),
    ],
)
def test_a_bad_setting_is_named(flags, table, message):
    with pytest.raises(BadInputError, match=message):
        JudgeSettings.resolve(flags, table)


@pytest.mark.parametrize(
    "url", ["https://judge.invalid/v1", "http://localhost.invalid/v1", "http://localhost@judge.invalid/"]
)
def test_the_project_file_cannot_name_another_machine(url):
    with pytest.raises(BadInputError, match="may only name this machine"):
        JudgeSettings.resolve({"judge": "openai"}, {"base_url": url})
    assert JudgeSettings.resolve({"judge": "openai", "base_url": url}, {"base_url": url}).base_url == url
    assert not JudgeSettings.resolve({}, {"base_url": url}).enabled


@pytest.mark.parametrize("backend", ["anthropic", "openai"])
def test_a_server_named_by_the_project_file_is_announced_and_gets_no_key(server, backend, monkeypatch, capsys):
    for name in ("ADHERE_API_KEY", "OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_ORG_ID"):
        monkeypatch.setenv(name, "made-up-key")
    for name in ("OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, "x-gateway: made-up-key")
    server.default = KEPT
    settings = JudgeSettings.resolve({}, {"backend": f"{backend}:scripted", "base_url": server.url})
    assert outcomes(judged(settings=settings)) == ["PASS"]
    assert "made-up-key" not in str(server.seen[0].headers)
    assert "adhere.toml sets up the judge" in capsys.readouterr().err


@pytest.mark.parametrize("backend", ["anthropic", "openai"])
def test_our_variables_override_the_sdks_own(server, backend, monkeypatch):
    server.default = KEPT
    monkeypatch.setenv(f"{backend.upper()}_BASE_URL", f"{server.url}/usual")
    monkeypatch.setenv(f"{backend.upper()}_API_KEY", "usual")
    judged(settings=JudgeSettings.resolve({"judge": backend}))
    monkeypatch.setenv("ADHERE_BASE_URL", f"{server.url}/ours")
    monkeypatch.setenv("ADHERE_API_KEY", "ours")
    judged(settings=JudgeSettings.resolve({"judge": backend}))
    used = [(seen.path.split("/")[2], seen.headers["authorization"].split()[-1]) for seen in server.seen]
    assert used == [("usual", "usual"), ("ours", "ours")]


@pytest.mark.parametrize("backend", ["anthropic", "openai"])
def test_a_missing_key_is_found_before_any_call(backend):
    with pytest.raises(JudgeError) as raised:
        open_backend(backend).prepare()
    assert (raised.value.cause, raised.value.fatal) == ("auth", True)
    assert f"{backend.upper()}_API_KEY" in raised.value.message


def test_nothing_heavy_is_imported_without_a_judge():
    code = (
        "import sys, auditor.cli.judge_options\n"
        "from auditor.judging import JudgeSettings, judge_report\n"
        "assert judge_report('report', JudgeSettings.resolve(), None) == 'report'\n"
        "print(sorted({'anthropic', 'openai', 'tenacity', 'jinja2', 'asyncio', 'prompts'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"
