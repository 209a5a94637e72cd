import json
import threading

import pytest

from extractors.errors import BadInputError
from tests.support.judge_cases import BROKEN, KEPT, activation_of, judged, many_rules, outcomes, shell
from tests.support.judge_server import Says, Status


def sessions(*ids, rules=6):
    return [activation_of(rules=many_rules(rules), session_id=name) for name in ids]


def passes(report):
    return [outcomes(report, index).count("PASS") for index in range(len(report.sessions))]


def test_an_unchanged_rerun_makes_no_call(server, ask, tmp_path):
    server.script = [KEPT, BROKEN, BROKEN]
    first, second = (ask(*sessions("a", rules=2), cache_dir=tmp_path) for _ in range(2))
    assert outcomes(first) == ["PASS", "FAIL"]
    assert second.sessions == first.sessions
    assert (second.judge.calls, second.judge.cached_answers, len(server.seen)) == (0, 3, 3)


def test_a_rerun_after_faults_asks_only_what_is_unresolved(server, ask, tmp_path):
    server.script = [KEPT, Says("", "refusal"), BROKEN, Status(400)]
    assert outcomes(ask(*sessions("a", rules=3), cache_dir=tmp_path, concurrency=1)) == [
        "PASS",
        "refusal",
        "connection",
    ]
    server.default = lambda seen: BROKEN if "<data-charge" in seen.prompt else KEPT
    report = ask(*sessions("a", rules=3), cache_dir=tmp_path)
    assert (outcomes(report), report.judge.calls) == (["PASS", "PASS", "FAIL"], 2)


def test_the_cache_is_keyed_by_content_model_and_prompts(server, ask, tmp_path, monkeypatch):
    server.default = KEPT
    assert [ask(cache_dir=tmp_path).judge.calls for _ in range(2)] == [1, 0]
    assert ask(cache_dir=tmp_path, judge="openai:other").judge.calls == 1
    assert ask(activation_of(session_id="other"), cache_dir=tmp_path).judge.calls == 1
    monkeypatch.setattr("prompts.source", lambda: "v2")
    assert ask(cache_dir=tmp_path).judge.calls == 1


@pytest.mark.parametrize(
    ("stored", "calls"),
    [
        (
            '{"format": 1, "answer": {"directive": 1, "evidence": [{"step": 4, "quote": "pytest"}], "reason": "Ran.",'
            ' "applied": "yes", "kept": "yes", "rests_on": "act", "caveat": "none", "missing": ""}}',
            0,
        ),
        ('{"format": 2, "answer": {}}', 1),
        ('{"format": 1, "ans', 1),
        ("[]", 1),
    ],
)
def test_a_stored_answer_is_read_and_a_damaged_one_is_asked_again(server, ask, tmp_path, stored, calls):
    server.default = KEPT
    ask(cache_dir=tmp_path)
    [file] = (tmp_path / "judge").iterdir()
    file.write_text(stored)
    report = ask(cache_dir=tmp_path)
    assert (outcomes(report), report.judge.calls) == (["PASS"], calls)


def test_a_cache_that_cannot_be_written_loses_no_verdict(server, ask, tmp_path):
    server.default = KEPT
    (tmp_path / "judge").touch()
    report = ask(cache_dir=tmp_path)
    assert outcomes(report) == ["PASS"]
    assert "could not be saved" in report.notes[0]


def test_max_calls_is_spent_evenly_across_sessions(server, ask):
    server.default = KEPT
    report = ask(*sessions("a", "b", "c"), max_calls=7)
    assert (passes(report), len(server.seen)) == ([3, 2, 2], 7)
    assert outcomes(report, 2) == ["PASS"] * 2 + ["budget"] * 4


def test_a_rerun_reaches_the_sessions_that_the_cap_left_out(server, ask, tmp_path):
    server.default = KEPT
    runs = [ask(*sessions("a", "b", "c", "d"), max_calls=2, cache_dir=tmp_path) for _ in range(2)]
    assert [passes(report) for report in runs] == [[1, 1, 0, 0], [1, 1, 1, 1]]
    assert outcomes(runs[0], 3) == ["budget"] * 6


def test_confirmations_count_against_the_cap_and_are_not_starved(server, ask):
    server.default = BROKEN
    report = ask(*sessions("a"), max_calls=7)
    assert (outcomes(report), len(server.seen)) == (["FAIL"] * 3 + ["budget"] * 3, 7)


def test_the_first_call_goes_alone_and_the_rest_share_its_prefix(server, ask):
    together, first_done = threading.Barrier(2), threading.Event()

    def first(seen):
        first_done.set()
        return KEPT if len(server.seen) == 1 else Status(400)

    def in_pairs(seen):
        together.wait(20)
        return KEPT if first_done.is_set() else Status(400)

    server.script, server.default = [first], in_pairs
    assert outcomes(ask(*sessions("a", rules=5), judge="anthropic:scripted", concurrency=2)) == ["PASS"] * 5
    prefixes = [seen.body["messages"][0]["content"][0] for seen in server.seen]
    assert prefixes == [prefixes[0]] * 5
    assert prefixes[0]["cache_control"] == {"type": "ephemeral"}


def test_a_dry_run_sends_nothing_and_dumps_exactly_what_a_run_sends(server, ask_each, tmp_path):
    server.default = KEPT
    report = ask_each(*sessions("a"), dry_run=True, dump_prompts=tmp_path, max_calls=4)
    assert (server.seen, outcomes(report), report.judge) == ([], ["no-judge"] * 6, None)
    assert "4 calls about 4 open directives" in report.notes[0]
    assert "input tokens" in report.notes[1] and "leave 2 directives" in report.notes[2]
    ask_each(*sessions("a"), max_calls=4, concurrency=1)
    dumped = [json.loads(file.read_text("utf-8")) for file in sorted(tmp_path.glob("*.json"))]
    assert dumped == [seen.body for seen in server.seen]


def test_prompts_can_be_read_before_a_judge_is_chosen(tmp_path):
    judged(dump_prompts=tmp_path)
    [file] = tmp_path.iterdir()
    assert "pytest -q" in file.read_text("utf-8")


def test_a_real_run_dumps_its_confirmations_too(server, ask, tmp_path):
    server.default = BROKEN
    ask(dump_prompts=tmp_path)
    assert [file.name.split("-")[1] for file in sorted(tmp_path.glob("*.txt"))] == ["question", "confirmation"]


def test_a_dump_folder_that_cannot_be_made_is_bad_input(server, ask, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BadInputError, match="cannot hold the prompts"):
        ask(dump_prompts=tmp_path / "file" / "prompts")
    assert server.seen == []


def test_a_record_too_long_for_the_budget_is_not_sent_in_part(server, ask):
    server.default = KEPT
    activation = activation_of([shell("pytest -q") for _ in range(400)])
    report = ask(activation, token_budget=3000)
    assert (outcomes(report), server.seen) == (["budget"], [])
    needed = int(report.notes[0].split("--token-budget ")[1].split()[0])
    assert outcomes(ask(activation, token_budget=needed)) == ["PASS"]
