import pytest

from extractors.skills import recover
from tests.support.transcripts import attachment, bash, compaction, prompt, row, say, session_of, skill, slash, subagent

START = [prompt("Publish the release."), skill("ship", "Tag it, then use the notes skill."), bash("first")]


@pytest.fixture
def scopes(tmp_path):
    """For each activation, its commands in scope; one that is there by a guess ends in `?`."""

    def commands(*steps):
        return [
            [
                step.call.target + "?" * (step.number > load.sure_until)
                for step in load.steps
                if step.call and step.call.kind == "shell"
            ]
            for load in recover(session_of(tmp_path, list(steps)))
        ]

    return commands


@pytest.mark.parametrize(
    ("between", "later"),
    [
        ([say("Which tag?"), prompt("v2")], ["later"]),
        ([say("どのタグにしますか？"), prompt("v2でいいよ")], ["later"]),
        ([say("The draft is ready."), prompt("ok, go ahead")], ["later"]),
        ([attachment("queued_command", prompt="Skip the changelog.", commandMode="prompt")], ["later"]),
        ([say("Tagged."), row("user", "Stop hook feedback:\nPush it.", isMeta=True)], ["later"]),
        ([say("Tagged. Want me to tidy the readme?"), prompt("yes")], ["later?"]),
        ([prompt("[Request interrupted by user]"), prompt("Hold on, wrong remote.")], ["later?"]),
        ([say("Tagged."), prompt("You forgot the changelog.")], ["later?"]),
        ([say("Tagged."), prompt("Is the release signed?")], ["later?"]),
        ([say("Tagged."), prompt("Refactor the parser module.")], []),
        ([say("Which tag?"), prompt("Unrelated: why is CI slow?")], []),
        ([say("Which tag?"), prompt("<command-name>/clear</command-name>")], []),
    ],
)
def test_a_prompt_continues_or_ends_the_work(scopes, between, later):
    assert scopes(START, between, bash("later")) == [["first", *later]]


def test_follow_ups_do_not_run_for_ever(scopes):
    turns = [[say("Done."), prompt("Again."), bash(str(number))] for number in range(6)]
    assert scopes(START, turns) == [["first", "0?", "1?", "2?", "3?"]]


def test_another_skill_that_the_user_invokes_ends_the_work(scopes):
    assert scopes(START, say("Which tag?"), slash("lint", "Run ruff."), bash("ruff")) == [["first"], ["ruff"]]


def test_a_sub_skill_is_part_of_the_work_and_an_unnamed_one_may_be(scopes):
    assert scopes(START, skill("notes", "Write."), bash("sub")) == [["first", "sub"], ["sub"]]
    assert scopes(START, skill("lint", "Run ruff."), bash("sub")) == [["first", "sub?"], ["sub"]]


def test_a_follow_up_that_another_skill_serves_is_that_skills(scopes):
    later = [say("Tagged."), prompt("Lint the release."), bash("look"), skill("lint", "Run ruff."), bash("ruff")]
    assert scopes(START, later) == [["first"], ["ruff"]]


def test_a_subagent_is_bound_by_its_parents_skill_but_not_the_reverse(scopes):
    helper = subagent("helper", "Lint.", [skill("lint", "Run ruff."), bash("ruff")])
    assert scopes(START, helper, bash("after")) == [["first", "ruff", "after"], ["ruff"]]


def test_fetching_the_text_again_in_mid_work_is_the_same_activation(scopes):
    assert scopes(START, compaction(), START[1], bash("later")) == [["first", "later"]]


def test_a_skill_that_a_hook_delivers_first_binds_the_whole_session(scopes):
    hook = attachment("hook_additional_context", content=["---\nname: style\ndescription: d\n---\nBe plain."])
    assert scopes(hook, START, say("Tagged."), slash("lint", "Run ruff."), bash("ruff"))[0] == ["first", "ruff"]


def test_a_compaction_that_restores_nothing_loses_the_text(tmp_path):
    steps = [START, compaction(restored=["ship"]), bash("ls"), compaction(restored=["lint"]), bash("ls")]
    assert recover(session_of(tmp_path, steps))[0].lost_at == 7
