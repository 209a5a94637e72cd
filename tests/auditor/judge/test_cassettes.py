"""Both SDKs against recorded exchanges. tests/README.md says what each was recorded against, and how to record."""

from pathlib import Path

import pytest

from judges.findings import Verdict
from tests.support.judge_cases import BROKEN, RULE, activation_of, findings_of, judged, outcomes
from tests.support.judge_server import Status

LOCAL_MODEL = {"base_url": "http://127.0.0.1:18431/v1", "timeout": 600, "concurrency": 1, "api_key": "made-up-key"}
CASSETTES = Path(__file__).parent / "cassettes" / "test_cassettes"


def plain_request(request):
    request.headers = {"content-type": "application/json"}
    return request


def used(report):
    return report.judge.calls, report.judge.input_tokens, report.judge.cached_input_tokens, report.judge.output_tokens


@pytest.fixture
def vcr_config():
    return {"match_on": ["method", "path", "body"], "before_record_request": plain_request}


@pytest.mark.vcr
def test_openai_with_a_local_model():
    activation = activation_of(rules=[RULE, "Run the tests after the fix."])
    report = judged(activation, judge="openai:smollm2-135m-instruct", **LOCAL_MODEL)
    assert outcomes(report) == ["bad-answer", "bad-answer"]
    assert "quoted what is not in the record" in report.notes[0]
    assert used(report) == (4, 1363, 3289, 504)


@pytest.mark.vcr
def test_anthropic_with_a_local_model_that_ignores_the_schema():
    report = judged(judge="anthropic:smollm2-135m-instruct", **LOCAL_MODEL)
    assert outcomes(report) == ["bad-answer"]
    assert "was cut off" in report.notes[0]
    assert used(report) == (2, 1193, 1086, 675)


@pytest.mark.vcr
@pytest.mark.parametrize("backend", ["anthropic", "openai"])
def test_a_rate_limit_then_a_confirmed_fail(backend, server, record_mode):
    if record_mode != "none":
        server.script = [Status(429, headers={"retry-after": "0"}), BROKEN, BROKEN]
    report = judged(judge=f"{backend}:scripted", base_url=server.url, api_key="made-up-key")
    [finding] = findings_of(report)
    assert (finding.verdict, finding.evidence[0].call, report.judge.calls) == (Verdict.FAIL, "call-3", 2)


def test_no_cassette_holds_a_key():
    texts = [file.read_text("utf-8").lower() for file in CASSETTES.iterdir()]
    assert len(texts) == 4
    assert not any(word in text for text in texts for word in ("made-up-key", "authorization", "x-api-key"))
