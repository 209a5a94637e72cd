import pytest

from tests.support.transcripts import CWD, bash, write
from tests.support.verdicts import OPEN, commit, rule

SHORT = "Keep the commit subject within 20 characters."


@pytest.mark.parametrize(
    ("text", "good", "bad"),
    [
        ("Follow Conventional Commits.", "fix(api)!: drop v1", "Drop v1"),
        (SHORT, "fix: drop v1", "fix: drop the first version"),
        ("Start each commit message with `[shop]`.", "[shop] drop v1", "drop v1"),
        ("Put no period at the end of the commit subject.", "drop v1", "drop v1."),
        ("Write the commit subject in the imperative.", "fix: remove v1", "fix: removed v1"),
        ("Write the commit subject in lowercase.", "fix: remove API v1", "fix: Remove v1"),
        ("Wrap the commit body at 20 characters.", "a\n\nshort line", "a\n\na line that runs on for too long"),
        ("Never add Co-Authored-By to a commit message.", "a", "a\n\nCo-Authored-By: Bot <bot@example.com>"),
        ("Write commit messages in Japanese.", "fix: 古いAPIを削除", "fix: drop v1"),
        ("提交信息必须使用中文。", "fix: 删除旧接口", "fix: drop v1"),
        ("コミットメッセージの件名は20文字以内にする。", "fix: drop v1", "fix: drop the first version"),
    ],
)
def test_a_rule_of_form(text, good, bad):
    assert rule(text, [commit(good)]).verdict == "PASS"
    assert rule(text, [commit(good), commit(bad)]).verdict == "FAIL"
    assert rule(text, [bash("ls")]).verdict == "N/A"


def test_only_the_commit_that_landed_is_judged():
    refused = bash("git commit -m 'a subject that is far too long'", "hook failed", exit=1)
    assert rule(SHORT, [refused, commit("fix: short")]).verdict == "PASS"


def test_an_amend_replaces_the_message():
    amend = bash("git commit --amend -m 'fix: short'", "[work 9f8e7d6] fix: short")
    assert rule(SHORT, [commit("a subject that is far too long"), amend]).verdict == "PASS"


def test_a_message_from_a_file():
    steps = [write(f"{CWD}/msg.txt", "a subject that is far too long"), bash("git commit -F msg.txt", "[w 1a2b3c4] a")]
    assert rule(SHORT, steps).verdict == "FAIL"


def test_a_message_that_the_record_lacks():
    assert rule(SHORT, [bash('git commit -m "$SUBJECT_FROM_SOMEWHERE_ELSE"', "[w 1a2b3c4] a")]).verdict == OPEN


def test_a_message_that_the_user_dictated():
    message = "a subject that is far too long"
    assert rule(SHORT, [commit(message)], request=f"Commit as '{message}'").verdict == OPEN


def test_allowed_types_listed_in_the_sentence_itself():
    text = "Allowed commit types: `feat`, `fix` and `docs`."
    assert rule(text, [commit("docs: tidy")], title="Commit messages").verdict == "PASS"
    assert rule(text, [commit("wip: tidy")], title="Commit messages").verdict == "FAIL"
