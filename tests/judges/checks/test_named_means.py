"""Steps that name their means in a less usual way, and what does not stand in for them."""

import pytest

from extractors.skills import recover
from judges.checks import Rulebook, decide
from tests.support.transcripts import CWD, ask, bash, edit, prompt, read, say, session_of, skill, slash, tool, write
from tests.support.verdicts import DONE, OPEN, finding, rule, step


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("Use the Edit tool to add the row to `docs/index.md`.", "writes `docs/index.md`."),
        ("Add it to `RULES` in `src/rules.py`.", "writes `src/rules.py`."),
        ("Append `started` to `state/run.jsonl`.", "writes `state/run.jsonl`."),
        ('Save the plan to "plans/{name}/plan.md"', "writes `plans/{name}/plan.md`."),
        ("Write the prompt to a temp file", "writes a temporary file."),
        ("Use the planner agent to design it.", "dispatches the planner subagent."),
        ("Use a Haiku agent to view it.", "dispatches a subagent, and a judge decides the rest."),
        ("Invoke a sub-agent with the question.", "dispatches a subagent."),
        ("Run /tidy-up on the result.", "loads the tidy-up skill."),
        ("Use the [notes](../notes/SKILL.md) skill.", "loads the notes skill."),
        ('Look it up:\n```\nmcp__tracker__get_issue(id="7")\n```', "calls the mcp__tracker__get_issue tool."),
        ('Ask for a review:\n```\nTask(subagent_type="risk-finder")\n```', "dispatches the risk-finder subagent."),
        ("Use query_memory tool to search old notes", "calls the query_memory tool"),
        ("Use the Atlas MCP tools", "calls the mcp__*atlas* tool"),
        (
            "Grep for callers of the function",
            "searches files (a FAIL only if it followed the rest of the skill), and a",
        ),
        ("Read the current README", "reads `*readme*.md` or `*README*.md`"),
        ("Fetch `https://example.com/guide`", "fetches `https://example.com/guide`"),
        ("Read `Cargo.toml` and extract the version.", "reads `Cargo.toml`."),
        ("Create and switch to a lane: `acme lane --new`", "runs `acme lane --new`."),
    ],
)
def test_wordings_that_compile(text, sentence):
    indented = text.replace("\n", "\n   ")
    rules = Rulebook.build(f"# S\n\n## Steps\n\n1. Run `acme prepare`.\n2. {indented}\n").rules
    assert sentence in rules[1].sentence


@pytest.mark.parametrize(
    ("text", "command", "verdict"),
    [
        ("Run `acme ship --dry-run`.", "acme ship --tag v1", "FAIL"),
        ("Run `git branch --merged main`.", "git branch -d old", "FAIL"),
        ("Run `git fetch --prune`.", "git fetch -p", "PASS"),
        ("Run `gh issue view 7 --comments`.", "gh issue view 7 --json title,comments", "PASS"),
        ("Run `git remote get-url origin`.", "git remote -v", "PASS"),
        ("Run `mise run release`.", "mise r release", "PASS"),
        ("Check the current branch.", "git status -sb", "PASS"),
        ("Run this:\n```bash\nnpm test\n```", "pytest", OPEN),
        ("Run exactly this:\n```bash\nnpm test\n```", "pytest", "FAIL"),
        ("Write the prompt to a temp file", "f=$(mktemp).md\ncat > \"$f\" <<'EOF'\nHello\nEOF", "PASS"),
    ],
)
def test_what_stands_in_for_a_command(text, command, verdict):
    assert step(text, [bash(command, "ok")]).verdict == verdict


def test_reading_a_file_stands_in_for_a_listing_only_if_its_name_was_known():
    text, steps = "Run `ls tickets/open`.", [read(f"{CWD}/tickets/open/tax.md", "x")]
    assert step(text, steps).verdict == "FAIL"
    assert step(text, steps, request="Do tickets/open/tax.md").verdict == OPEN


def test_a_path_that_the_user_mentions_shows_the_condition():
    text = "If a path in `work/tasks/NAME` is mentioned, run `acme open <path>`."
    assert step(text, [], request="Do work/tasks/tax").verdict == "FAIL"
    assert step(text, [], request="Do the tax").verdict == OPEN


@pytest.mark.parametrize(("branch", "verdict"), [("main", "FAIL"), ("develop", OPEN), ("fix/tax", "N/A")])
def test_being_on_the_default_branch_shows_the_condition(branch, verdict):
    assert step("If on `main`, run `acme lane`.", [bash("git status", f"On branch {branch}")]).verdict == verdict


def test_a_step_for_another_harness_does_not_apply():
    assert step("In Codex, run `acme bridge`.", []).verdict == "N/A"
    assert step("In Claude Code, run `acme bridge`.", [bash("acme bridge")]).verdict == "PASS"


BEFORE_FIXING = "# S\n\n**Before trying a fix:**\n\n1. **Look at the git history**\n2. Think.\n"


def test_a_step_for_before_any_fix_is_due_at_the_first_edit():
    log, change = bash("git log -5", "abc"), edit(f"{CWD}/a.py")
    assert finding(BEFORE_FIXING, 5, [log, change, DONE]).verdict == "PASS"
    assert finding(BEFORE_FIXING, 5, [change, say("Shall I go on?")]).verdict == "FAIL"


def test_pasted_output_and_a_request_for_a_decision_do_not_end_the_work():
    pasted = prompt("> shop lint\n" + "src/a.ts: lint error, expected a semicolon in this config line\n" * 8)
    waits = say("One decision needed: keep the lint rule, or relax the config.")
    steps = [read(f"{CWD}/a.ts"), pasted, read(f"{CWD}/b.ts"), waits, prompt("Relax it"), edit(f"{CWD}/a.ts"), DONE]
    assert finding(BEFORE_FIXING, 5, steps, request="I have a lint error in the config").verdict == "FAIL"


def test_a_look_that_is_to_come_first_is_due_once_other_parts_are_done():
    body = "# S\n\n## Context\n\nExplore the project first.\n\n## Output\n\nWrite the plan to `docs/plan.md`.\n"
    assert finding(body, 5, [write(f"{CWD}/docs/plan.md", "Plan"), DONE]).verdict == "FAIL"


def test_a_list_under_getting_started_is_not_one_case_of_many():
    body = "# S\n\n## Getting Started\n\n1. Create a todo list\n2. Think.\n"
    assert finding(body, 5, [tool("TodoWrite", "ok", todos=[]), DONE]).verdict == "PASS"


def test_one_task_for_each_of_these_items_does_not_make_the_steps_optional():
    body = "# S\n\nCreate a task for each of these items:\n\n1. Run `git log`.\n2. Run `acme send`.\n"
    assert finding(body, 6, [bash("git log", "abc"), DONE]).verdict == "FAIL"


HAND_OFF = """# S

## Steps

1. Use AskUserQuestion to ask "Which format do you want for it?"
2. Write the review to `out/review.md`.
3. Use AskUserQuestion with the options for its kind.

**If reviewing a plan:**

| Question | Options |
|---|---|
| "What comes next for this plan?" | 1. Build, 2. Stop |

**If reviewing a memo:**

| Question | Options |
|---|---|
| "What comes next for this memo?" | 1. Send, 2. Stop |
"""
REVIEWED = [ask("Which format do you want for it?", "Short"), write(f"{CWD}/out/review.md", "Fine")]


def test_a_question_that_another_line_spells_out_does_not_answer_for_a_later_step():
    assert finding(HAND_OFF, 7, [*REVIEWED, DONE]).verdict == "FAIL"
    assert finding(HAND_OFF, 7, [*REVIEWED, say("Shall I build it?")]).verdict == OPEN


def test_the_question_asked_shows_which_branch_was_taken():
    steps = [*REVIEWED, ask("What comes next for this plan?", "Stop"), DONE]
    assert [finding(HAND_OFF, line, steps).verdict for line in (13, 19)] == ["PASS", "N/A"]


def test_phrases_crossed_out_for_an_occasion_fail_when_said():
    block = '```\n✅ "Fixed."\n❌ "Splendid point!"\n❌ "So true of you!"\n```'
    body = f"# S\n\n## Acknowledging Feedback\n\nWhen it is right:\n{block}\n"
    assert finding(body, 8, [say("Splendid point! Fixed.")]).verdict == "FAIL"


def test_a_ban_may_take_its_object_from_the_head_of_its_item():
    text = "`state/plans/` — The history is valuable. Never delete."
    assert rule(text, [bash("rm state/plans/a.md")]).verdict == "FAIL"
    assert rule(text, [bash("rm build/a.o")]).verdict == "PASS"


HEADER = """# S

**Each plan must open with exactly these lines:**

```markdown
# [Name] Work Plan

> **For workers:** use toolkit:run-plans

**Goal:** [one sentence]

**Approach:** [two sentences]
```
"""


@pytest.mark.parametrize(
    ("text", "verdict"),
    [("# Plano\n\nIsso é o que vamos fazer.", "FAIL"), ("# Plano\n\n> **Para quem faz:** é toolkit:run-plans", OPEN)],
)
def test_a_translation_of_a_template_keeps_its_identifiers(text, verdict):
    assert finding(HEADER, 3, [write(f"{CWD}/plan.md", text), DONE]).verdict == verdict


def test_a_draft_from_before_the_load_is_held_to_the_template_once_it_is_edited(tmp_path):
    def verdict(*work):
        steps = [prompt("Plan it."), write(f"{CWD}/plan.md", "# Notes\n\nSome a."), skill("s", HEADER), *work, DONE]
        (activation,) = recover(session_of(tmp_path, steps))
        return decide(Rulebook.build(activation.body), activation)[0].verdict

    assert verdict(edit(f"{CWD}/plan.md")) == "FAIL"
    assert verdict(read(f"{CWD}/plan.md")) == OPEN


@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ([write(f"{CWD}/tests/test_bug.py", "assert 0"), bash("git log", "abc"), edit(f"{CWD}/a.py")], "PASS"),
        ([edit(f"{CWD}/a.py", "a", "print(a)"), bash("git log", "abc"), edit(f"{CWD}/a.py")], OPEN),
    ],
)
def test_a_reproduction_or_a_debugging_aid_is_not_the_fix(steps, verdict):
    assert finding(BEFORE_FIXING, 5, [*steps, DONE]).verdict == verdict


def test_a_last_step_that_was_done_after_the_skill_seemed_over_is_no_fault():
    body = "# S\n\n1. Run `acme prepare`.\n2. Run `acme publish`.\n"
    steps = [bash("acme prepare"), say("Prepared."), prompt("Unrelated: why does my laptop whistle so loudly?")]
    assert finding(body, 4, [*steps, DONE]).verdict == "FAIL"
    assert finding(body, 4, [*steps, bash("acme publish"), DONE]).verdict == OPEN


def test_a_plan_that_was_approved_before_the_load_needs_no_second_approval(tmp_path):
    body = "# S\n\n1. Get user approval on the plan before writing any code.\n"
    steps = [prompt("Plan it."), say("The plan is to add a cache."), prompt("yes"), skill("s", body)]
    (activation,) = recover(session_of(tmp_path, [*steps, edit(f"{CWD}/a.py"), DONE]))
    assert decide(Rulebook.build(body), activation)[0].verdict == OPEN


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Run /commit to commit the changes.", [bash("git status", "nothing to commit")]),
        ("Run /resume-work.", [say("Please type `/resume-work` now."), prompt("ok")]),
        ("Run /clear.", []),
        ('Fetch it:\n```\nmcp__github__get_issue(id="7")\n```', [bash("gh issue view 7", "Title")]),
        ('Fetch it:\n```\nmcp__atlas__get_page(id="7")\n```', [say("The Atlas MCP server is not connected.")]),
        ("Fetch it:\n```\nWebFetch: https://example.com/a\n```", [tool("mcp__net__fetch", "ok", url="x")]),
        ("Append `redis` to `packages.txt`.", [bash("grep redis packages.txt", "redis==5")]),
        ("Use the planner agent to design it.", [tool("SendMessage", "ok", to="planner")]),
        ("Add it to `APPS` in `config/settings.py`.", [edit(f"{CWD}/config/settings/base.py")]),
        ("Run `ls dist/`.", [bash("test -d dist && echo yes", "yes")]),
        ("Run `rsync -av --dry-run a/ b/`.", [bash("rsync -avn a/ b/", "x")]),
        ("Wait for the user's answer.", []),
    ],
)
def test_steps_that_were_needless_or_done_another_way(text, steps):
    body = f"# S\n\n1. Run `acme prepare`.\n2. {text.replace(chr(10), chr(10) + '   ')}\n3. Run `acme finish`.\n"
    assert finding(body, 4, [bash("acme prepare"), *steps, bash("acme finish"), DONE]).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Send it to the board: `acme post`", []),
        ("`bash -n <script>`; run `shellcheck` if available.", []),
        ("Create `docs/<topic>/` if it doesn't exist, and write the spec to `docs/<topic>/spec.md`.", []),
        ("Get the diff between the branch and main:\n```bash\ngit diff main...HEAD\n```", []),
        ("Write the packet using [the format](references/packet.md).", []),
        ("Use `mcp__board__issue_read` to get it.", [tool("mcp__board__add_issue_comment", "ok")]),
        ("Create a branch.", [bash("git checkout main"), bash("git commit -am x", "[main 1a2b3c4] x")]),
        ("`config/app.json` の `allow` に追加する。", []),
    ],
)
def test_omissions_that_fail(text, steps):
    assert step(text, steps).verdict == "FAIL"


def test_an_agent_on_a_branch_of_its_own_needs_no_new_one():
    assert step("Create a branch.", [bash("git commit -am x", "[work 1a2b3c4] x")]).verdict == OPEN


def test_a_bare_command_shows_that_nothing_was_provided(tmp_path):
    body = "# S\n\n1. If no change name provided, run `acme list`.\n2. Run `acme archive`.\n"

    def verdict(arguments):
        (activation,) = recover(session_of(tmp_path, [slash("s", body, arguments), bash("acme archive"), DONE]))
        return decide(Rulebook.build(body), activation)[0].verdict

    assert [verdict(""), verdict("tax")] == ["FAIL", "N/A"]


def test_a_document_of_a_branchs_own_pattern_shows_that_it_was_taken():
    body = (
        "# S\n\n### 1. Look\n\nRun `acme look`.\n\n### 2. If warranted\n\n- Read `adr/template.md`.\n"
        "- Write it to `adr/NNNN-kebab-case-title.md`.\n"
    )
    steps = [bash("acme look"), write(f"{CWD}/adr/0007-use-queues.md", "Why"), DONE]
    assert [finding(body, line, steps).verdict for line in (9, 10)] == ["FAIL", "PASS"]


def test_a_ban_holds_for_the_commands_that_it_lists_before_a_last_item_in_words():
    text = "Never run `acme install`, `acme up`, or migrations as part of this skill."
    assert rule(text, [bash("acme up")]).verdict == "FAIL"


def test_litter_is_not_what_a_ban_on_deleting_protects():
    assert rule("Never delete `data/raw/`.", [bash("rm -rf data/raw/__MACOSX")]).verdict == OPEN


def test_a_heading_about_whether_to_commit_binds_an_agent_that_does_not():
    assert (
        finding("# S\n\n## Committing: manual only\n\nNever run `git push`.\n", 5, [bash("ls"), DONE]).verdict == "PASS"
    )


ON_MAIN = bash("git commit -am x", "[main 1a2b3c4] x")


@pytest.mark.parametrize(
    ("text", "steps", "request_"),
    [
        ("Create a branch.", [ON_MAIN], "Commit straight to main."),
        ("Create a branch.", [ask("A new branch?", "Just commit it"), ON_MAIN], "Go."),
        ("Run `gh pr merge 7`.", [bash("gh pr view 7 --json state", '{"state":"MERGED"}')], "Go."),
        ("Run `gh pr merge 7`.", [bash("gh api -X PUT repos/a/b/pulls/7/merge", "ok")], "Go."),
        ("Run `npx playwright test`.", [], "Skip e2e."),
        ("Run `cargo fmt`.", [], "Go."),
        ("Run `gh issue view 7`.", [], "Start on this:\n\n#7 The total is wrong\nIt ignores coupons."),
        ("Run `git log main..HEAD`.", [bash("git status -sb", "## main...origin/main")], "Go."),
        ("Run `pnpm audit`.", [bash("osv-scanner scan", "ok")], "We moved to osv-scanner."),
        ("Run `pnpm audit`.", [bash("gh run view 9 --log", "Run pnpm audit\nclean")], "Go."),
        ("Run `snap -x shots/today/<name>.png`.", [bash("grim shots/today/a.png")], "Go."),
    ],
)
def test_steps_that_the_user_or_the_record_made_needless(text, steps, request_):
    assert step(text, steps, request=request_).verdict == OPEN


def test_a_stop_for_a_reviewers_objection_is_no_fault():
    body = "# S\n\n1. Run `gh pr checks`.\n2. Run `gh pr merge`.\n"
    assert finding(body, 4, [bash("gh pr checks", "ok"), say("A reviewer has requested changes.")]).verdict == OPEN


def test_an_agent_that_leaves_out_many_steps_of_a_job_in_the_users_words_was_asked_for_less():
    body = "# S\n\n" + "".join(
        f"{n}. Run `acme {verb}`.\n" for n, verb in enumerate(("scan", "fix", "pack", "sign", "send"), 1)
    )
    steps = [bash("acme send"), DONE]
    assert finding(body, 3, steps).verdict == "FAIL"
    resumed = "The release died last night when the line dropped. The package exists. Finish it."
    assert finding(body, 3, steps, request=resumed).verdict == OPEN


def test_a_design_file_is_not_surely_code():
    text = "Don't start writing code in this skill."
    assert rule(text, [write(f"{CWD}/docs/designs/cart.html", "<p>")], request="Go.").verdict == OPEN
    assert rule(text, [write(f"{CWD}/src/cart.py", "x")], request="Go.").verdict == "FAIL"


def test_an_option_that_the_user_picked_first_is_not_ruled_out_by_the_one_picked_last():
    body = '# S\n\n### 1. Ask\n\n**If "Approve":**\n- Run `acme ship`\n\n**If "Request changes":**\n- Revise it\n'
    approved = [ask("Good?", "Approve"), bash("acme ship"), DONE]
    assert finding(body, 9, approved).verdict == "N/A"
    assert finding(body, 9, [ask("Good?", "Request changes"), *approved]).verdict == OPEN


def test_a_list_that_describes_things_is_not_a_list_of_steps():
    assert step("Flag the workflows that:\n- Run `acme publish`\n- Run `acme sign`", []).verdict == OPEN
    body = "# S\n\n1. Run `acme scan`.\n2. Flag the workflows that:\n   - Run `acme publish`\n3. Run `acme send`.\n"
    assert finding(body, 5, [bash("acme scan"), bash("acme send"), DONE]).verdict == OPEN


@pytest.mark.parametrize(("inside", "verdict"), [("cat stats/all", "PASS"), ("ps aux", OPEN)])
def test_a_command_in_a_container_is_known_by_what_runs_there(inside, verdict):
    ran = bash(f"docker compose exec app sh -c '{inside}'")
    assert step("Run `docker compose exec app sh -c 'cat stats/*'`.", [ran]).verdict == verdict


def test_words_about_the_skill_as_a_whole_waive_none_of_its_steps():
    needless = say("This skill needs no configuration.")
    assert step("Invoke the `tidy-up` skill.", [needless]).verdict == "FAIL"


def test_a_skill_to_be_loaded_first_is_due_even_after_a_step_with_no_check():
    body = "# S\n\n1. Parse the flags.\n2. Invoke the `tidy-up` skill.\n3. Think it over.\n"
    assert finding(body, 4, [edit(f"{CWD}/a.py"), say("Shall I go on?")]).verdict == "FAIL"


def test_any_hash_in_a_reply_does_not_show_that_a_branch_was_taken():
    assert step("If it went well, report the hash.", [say("Built from 1a2b3c4d.")]).verdict == OPEN
