import json

import pytest

from extractors.directives.model import Directive, Kind
from judges.llm.cases import Objection
from judges.llm.record import Record
from judges.llm.replies import read_rulings
from judges.llm.verify import examine, verdict_of
from prompts.answers import Ruling, rulings_schema, without_limits
from tests.support.judge_cases import BROKEN, KEPT, RULE, activation_of, ruling, shell

DIRECTIVE = Directive("d1", Kind.STEP, RULE, (3, 3))


def examined(**fields):
    record = Record(activation_of([shell('git commit -m "fix: the pager"\ngit   status', "1 file changed")]), 40_000)
    return examine(Ruling(**ruling(**fields)), DIRECTIVE, record)


@pytest.mark.parametrize(
    ("applied", "kept", "verdict"),
    [
        ("yes", "yes", "PASS"),
        ("yes", "no", "FAIL"),
        ("no", "no", "N/A"),
        ("no", "yes", "N/A"),
        ("yes", "unknown", "INDETERMINATE"),
        ("unknown", "no", "INDETERMINATE"),
    ],
)
def test_the_verdict_is_derived_from_two_answers(applied, kept, verdict):
    assert verdict_of(Ruling(**ruling(applied, kept))) == verdict


@pytest.mark.parametrize(
    ("quote", "holds"),
    [
        ('git commit -m "fix: the pager"', True),
        ('-m \\"fix: the pager\\"\\ngit status', True),
        ("git commit … git status", True),
        ("1 file changed", True),
        ("git status … git commit", False),
        ("g...i...t", False),
        ("git commit --amend", False),
        ("Fix the paging bug", False),
        ("e", False),
        ("...", False),
        ("", False),
    ],
)
def test_a_quote_must_be_in_the_cited_step(quote, holds):
    assert (examined(cite=[(3, quote)]) != Objection("misquoted", 3)) is holds


def test_one_invented_quote_spoils_a_pass_but_is_only_dropped_from_an_n_a():
    cite = [(3, "git commit"), (3, "git push")]
    assert examined(cite=cite) == Objection("misquoted", 3)
    assert [item.quote for item in examined(applied="no", cite=cite).evidence] == ["git commit"]


def test_a_reason_is_one_printable_line():
    assert examined(applied="no", reason="Not\ndue.\x1b\ud83d").reason == "Not due.?"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"```json\n{json.dumps(KEPT)}\n```", "yes"),
        (f"<think>{json.dumps(BROKEN)}</think>{json.dumps(KEPT)}", "yes"),
        (f"In {{short}}: {json.dumps(ruling())}", "yes"),
        (f"The file says {json.dumps(KEPT)} but I say {json.dumps(BROKEN)}", None),
        (json.dumps(KEPT).replace('"yes"', '"maybe"'), None),
        ('{"a":' * 5000, None),
    ],
    ids=["fenced", "after thinking", "bare", "two answers", "not in the schema", "nested"],
)
def test_finds_the_one_answer_in_a_reply(text, kept):
    rulings = read_rulings(text)
    assert (rulings and rulings[0].kept) == kept


def test_the_schema_is_strict_and_asks_whether_it_applied_first():
    schema = without_limits(rulings_schema(1))
    one = schema["properties"]["rulings"]["items"]
    assert one["required"] == list(one["properties"]) == list(ruling())
    assert one["additionalProperties"] is False
    assert schema == without_limits(rulings_schema(4))


def test_a_subagent_breaks_a_skill_but_not_a_workflow():
    def charged(source, agent):
        step = shell("git stash")
        step.agent = agent
        record = Record(activation_of([step], source=source), 40_000)
        return examine(Ruling(**ruling(kept="no", cite=[(3, "git stash")])), DIRECTIVE, record)

    assert charged("workflow", "a1") == Objection("out-of-scope")
    assert charged("workflow", "main").verdict == charged("skill", "a1").verdict == "FAIL"
