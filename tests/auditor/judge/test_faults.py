import json
import signal
import threading

import pytest

from judges.findings import Finding, Verdict
from judges.llm import caller
from reports.storage import to_json
from tests.support.judge_cases import KEPT, activation_of, findings_of, many_rules, outcomes, report_of, shell
from tests.support.judge_server import DROP, HANG, Says, Status

FAULTS = {
    "bad key": (Status(401, "invalid key"), "auth", 1),
    "forbidden": (Status(403), "auth", 1),
    "rate limit": (Status(429, headers={"retry-after": "0"}), "rate-limit", 4),
    "rate limit for an hour": (Status(429, headers={"retry-after": "3600"}), "rate-limit", 1),
    "no credit": (Status(429, "insufficient_quota"), "rate-limit", 1),
    "overloaded": (Status(529), "rate-limit", 4),
    "server error": (Status(500), "connection", 4),
    "told not to retry": (Status(500, headers={"x-should-retry": "false"}), "connection", 1),
    "no such model": (Status(404), "connection", 1),
    "bad request": (Status(400), "connection", 1),
    "too long": (Status(400, "prompt is too long"), "budget", 1),
    "dropped": (DROP, "connection", 4),
    "refusal": (Says("", "refusal"), "refusal", 1),
    "cut off": (Says(json.dumps(KEPT), "cut-off"), "bad-answer", 2),
    "prose": (Says("I think it fails."), "bad-answer", 2),
    "empty": (Says(""), "bad-answer", 2),
    "wrong shape": ({"verdict": "FAIL"}, "bad-answer", 2),
    "no message": (Status(200, raw='{"choices": [], "content": null}'), "bad-answer", 2),
    "a web page": (Status(200, raw="<html>Sign in</html>"), "bad-answer", 1),
}


@pytest.mark.parametrize(("reply", "cause", "requests"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_unresolved_with_its_cause(server, ask_each, reply, cause, requests):
    server.default = reply
    report = ask_each()
    [finding] = findings_of(report)
    assert (finding.verdict, finding.cause, len(server.seen)) == (Verdict.UNRESOLVED, cause, requests)
    assert f"({cause})" in report.notes[0]
    assert report.judge.base_url == server.url


def test_a_silent_server_times_out(server, ask_each):
    server.default = HANG
    assert outcomes(ask_each(timeout=0.1)) == ["timeout"]


def test_a_server_that_is_down_ends_the_run_after_one_call(server, ask_each):
    server.close()
    report = ask_each(activation_of(rules=many_rules(6)))
    assert (outcomes(report), report.judge.calls) == (["connection"] * 6, 1)


def test_a_bad_key_costs_one_request_and_is_not_echoed(server, ask_each):
    server.default = Status(401, "wrong key hunter-two")
    report = ask_each(activation_of(rules=many_rules(6)), api_key="hunter-two")
    assert (outcomes(report), len(server.seen)) == (["auth"] * 6, 1)
    assert "hunter-two" not in to_json(report).decode()


def test_an_outage_ends_the_run_early(server, ask):
    server.default = Status(503)
    report = ask(activation_of(rules=many_rules(20)), concurrency=1)
    assert (set(outcomes(report)), report.judge.calls) == ({"connection"}, caller.FAULTS_TO_GIVE_UP)


def test_a_passing_fault_is_retried_and_counts_as_one_call(server, ask_each):
    server.script = [Status(429, headers={"retry-after-ms": "1"}), Status(503), DROP, KEPT]
    report = ask_each()
    assert (outcomes(report), report.judge.calls) == (["PASS"], 1)


def test_retry_after_sets_the_pause(server, ask_each, monkeypatch):
    pauses, pause = [], caller._pause
    monkeypatch.setattr(caller, "_pause", lambda state: pauses.append(pause(state)) or 0)
    server.script = [Status(503, headers={"retry-after": "7"}), KEPT]
    assert (outcomes(ask_each()), pauses) == (["PASS"], [7])


def test_a_cut_off_reply_is_asked_again_with_more_room(server, ask_each):
    server.script = [Says("", "cut-off"), KEPT]
    assert outcomes(ask_each()) == ["PASS"]
    assert [seen.body["max_tokens"] for seen in server.seen] == [8192, 16384]


def test_json_is_asked_for_where_the_server_rejects_a_schema(server, ask_each):
    fenced = Says(f"Here is my ruling:\n```json\n{json.dumps(KEPT)}\n```")
    server.script, server.default = [Status(400, "json_schema is not supported")], fenced
    assert outcomes(ask_each(activation_of(rules=many_rules(2)))) == ["PASS", "PASS"]
    assert ["json_schema" in json.dumps(seen.body) for seen in server.seen] == [True, False, False]


def test_a_gateway_that_wants_the_newer_limit_gets_it(server, ask):
    server.script = [Status(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."), KEPT]
    assert outcomes(ask()) == ["PASS"]
    assert server.seen[1].body["max_completion_tokens"] == 8192


def test_a_server_that_silently_cut_the_prompt_gives_no_verdict(server, ask):
    server.default = Says(json.dumps(KEPT), input_tokens=4096)
    report = ask(activation_of([shell("cat log", "a line of the log\n" * 3000), shell("pytest -q")]))
    assert outcomes(report) == ["budget"]
    assert "read only 4096 tokens" in report.notes[0]


def test_a_redirect_is_not_followed(server, ask_each):
    server.default = Status(307, headers={"location": f"{server.url}/elsewhere"})
    assert (outcomes(ask_each()), len(server.seen)) == (["connection"], 1)


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
def test_ctrl_c_keeps_program_verdicts_and_finished_answers(server, ask, tmp_path):
    def interrupt(seen):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        return HANG

    activation = activation_of(rules=many_rules(4))
    before = report_of(activation)
    findings_of(before)[3] = Finding(directive="d4", verdict=Verdict.FAIL)
    server.script, server.default = [KEPT, interrupt], KEPT
    # A test run in the background inherits a SIGINT that is ignored.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        report = ask(activation, report=before, cache_dir=tmp_path, concurrency=1)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert outcomes(report) == ["PASS", "no-judge", "no-judge", "FAIL"]
    assert "interrupted" in report.notes[0]
    again = ask(activation, report=before, cache_dir=tmp_path).judge
    assert (again.calls, again.cached_answers) == (2, 1)


def test_a_key_that_cannot_be_sent_is_a_fault_and_not_a_crash(server, ask_each):
    server.default = Status(401)
    report = ask_each(api_key="“pasted-with-quotes”")
    assert outcomes(report) in (["auth"], ["connection"])
    assert "pasted" not in to_json(report).decode()
