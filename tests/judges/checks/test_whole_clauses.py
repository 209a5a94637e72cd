"""A check covers all that its clause asks, in each language, or leaves the rest open."""

import re

import pytest

from judges.checks import Rulebook
from judges.checks.cues import chinese, english, japanese
from tests.support.transcripts import CWD, bash, read
from tests.support.verdicts import OPEN, commit, rule, step

TESTS, LINT, TYPES = bash("pytest", "3 passed"), bash("ruff check .", "All checks passed!"), bash("mypy", "Success")


@pytest.mark.parametrize(
    ("text", "first", "rest"),
    [
        ("Run the linter, the type checker, and the test suite.", [LINT, TYPES], [TESTS]),
        ("Ensure tests pass and lint is clean.", [TESTS], [LINT]),
        ("Run the linter and the build.", [LINT], [bash("npm run build")]),
        ("Check git status and diff.", [bash("git status", "M a")], [bash("git diff", "+a")]),
        ("lint と型チェックを実行する", [LINT], [TYPES]),
        ("运行 lint 和类型检查", [LINT], [TYPES]),
        ("提交代码并推送", [commit("Fix")], [bash("git push")]),
    ],
)
def test_half_of_a_list_is_no_pass(text, first, rest):
    assert step(text, first).verdict != "PASS"
    assert step(text, [*first, *rest]).verdict == "PASS"


@pytest.mark.parametrize("text", ["Run the e2e tests.", "Run the tests and the spell check."])
def test_any_test_run_does_not_show_more_than_that(text):
    assert step(text, [TESTS]).verdict == OPEN


@pytest.mark.parametrize("text", ["No lint warnings", "Name the behaviours (not implementation details)."])
def test_a_noun_is_not_read_as_a_banned_act(text):
    assert rule(text, []).verdict == OPEN


@pytest.mark.parametrize("text", ["`docs/a.md` を読み込む", "以下のファイルを読む\n- `docs/a.md`"])
def test_a_japanese_order_to_read(text):
    assert step(text, [read(f"{CWD}/docs/a.md", "text")]).verdict == "PASS"
    assert step(text, []).verdict == "FAIL"


def test_a_file_that_reads_another_is_no_order():
    assert step("`env.py` は `load()` でこのファイルを読み込み、対象とする。", []).verdict == OPEN


def test_a_japanese_ban_that_ends_in_the_chinese_word_for_it():
    assert rule("`git push --force` は禁止", [bash("git push --force")]).verdict == "FAIL"
    assert rule("`git push --force` は禁止", [bash("git push")]).verdict == "PASS"


@pytest.mark.parametrize("table", [english, chinese, japanese])
def test_no_cue_has_a_span_mark_inside_brackets(table):
    for name, source in table.CUES.items():
        sets = [piece for piece in re.findall(r"\\.|\[\^?(?:\\.|[^\]\\])*\]", source) if piece[0] == "["]
        assert not re.search("[§¶]", "".join(sets)), name


def test_a_condition_ends_before_the_command_that_follows_it():
    only = Rulebook.build("# S\n\n## Rules\n\n- Stop the server when done: `docker stop web`.\n").rules[0]
    assert only.directive.condition == "when done"
    assert "runs `docker stop web`" in only.sentence


def test_a_command_with_an_aside_is_a_step():
    assert step("**Scan.** `npm audit --json` (or `npm audit` to read it).", [bash("npm audit")]).verdict == "PASS"


def test_a_sentence_gives_each_note_once():
    body = "# S\n\n## Steps\n\n1. Outline the design, summarise the risks and wait for approval.\n2. Run `acme go`.\n"
    assert Rulebook.build(body).rules[0].sentence.count("a judge decides the rest") == 1
