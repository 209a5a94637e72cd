"""How far a condition reaches, and what only looks like one."""

import pytest

from judges.checks import Rulebook
from tests.support.transcripts import CWD, ask, bash, edit, read, say, write
from tests.support.verdicts import DONE, OPEN, commit, finding, rule, step

EDIT = edit(f"{CWD}/src/a.py")


def conditions(body):
    directives = (each.directive for each in Rulebook.build(f"# S\n\n{body}\n").rules)
    return [(*each.inherited, *filter(None, [each.condition])) for each in directives]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Commit (use the template if there is one).", [()]),
        ("Commit (skip if the tree is clean).", [("if the tree is clean",)]),
        ("Run `make a` (use `make b` if it exists).", [("if it exists",)]),
        ("Run the linter (ESLint, if configured).", [("if configured",)]),
        ("Never use `grep` (follow the guide if there is one).", [("if there is one",)]),
        ("**Read-only: do not edit.**", [()]),
        ("If green, say so. If it fails, show the log.", [("If green",), ("If it fails",)]),
        ("Ship the work. `$1`, if given, is the name — otherwise infer it.", [(), ("otherwise",)]),
        ("## Rules\n\n- **No trailers** — never add trailers.", [()]),
    ],
)
def test_conditions(body, expected):
    assert conditions(body) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Run `make docs` and fix errors if any appear.",
        "Run `make docs` and note every target except the first.",
        "Check the key.\n```\nQUIET=1 make verify\n```",
        "Read `notes/plan.md` before Step 3.",
        "Read `notes/plan.md` before drafting the notes.",
        "Synthesize the findings into a document at `plans/<date>.md`.",
        "Write to `drafts/<slug>.md` where `<slug>` is the topic.",
        "Wait for the user's feedback.",
        "Get an explicit OK.",
        "Add a field to the `Store` interface in `server/store.ts`.",
        "Run `vendor/bin/tidy`.",
        "Run `mvn clean install`.",
    ],
)
def test_a_plain_step_left_out(text):
    assert step(text, []).verdict == "FAIL"


def test_the_occasion_for_the_whole_skill_is_no_condition():
    body = "# S\n\nWhen asked to tidy up, do the following:\n\n1. Run `acme scan`.\n2. Run `acme mend`.\n"
    assert Rulebook.build(body).rules[1].sentence == "The agent runs `acme scan`."
    assert Rulebook.build(body + "\nWhen asked to look, only look.\n").rules[1].sentence.startswith("Given")


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Get the figures:\n- Run `make quick` for one package\n- Or `./bench.sh all`", [bash("./bench.sh all")]),
        ("Use AskUserQuestion to ask whether to:\n1. Merge the branch\n2. Leave it", [ask("Merge?", "Leave it")]),
        ("Run:\n```bash\nbash a.sh  # level: unit\nbash b.sh  # level: load\n```", [bash("bash a.sh")]),
        ("Look:\n```bash\n# macOS\ncat ~/My\\ Files/key.json\n# Linux\ncat ~/.keys/id.json\n```", []),
        ("Copy the app over, push it, and reboot the board.", [EDIT]),
        ("Pick one.\n\n**1 (keep):** → print the state\n\n**2 (file):** → update `STATE.md`", [say("Kept.")]),
        ("Raise the number in `meta.json`:\n- Exception: if it is raised, leave it.\n- Save it to `meta.json`.", []),
        ("Read `guides/cut.md`. Quick mode is the only skip.", []),
        ("Close the linked ticket:\n```bash\ngh issue close <n>\n```", [say("There is no linked ticket.")]),
        ("Run `acme lint` and fix any issues if you changed a script.", []),
        ("Draft the body from the template at `forms/body.md`.", []),
        ("Run `acme backup` before making destructive changes.", []),
        ("Run `acme health` and wait for an OK.", [bash("acme health")]),
        ("Run `ruff check` (do not use `--fix`).", [bash("ruff check"), bash("ruff check --fix")]),
        ("运行 npm scripts 检查", []),
        ("Run `acme mend`. Re-run `acme prepare`.", [bash("acme mend"), bash("acme prepare"), EDIT]),
        ("Use `node:test`.", [say("I'll use `node:test` for this."), EDIT]),
        ("Use file:line references.", [EDIT]),
        ("Use `team:todo` label on each issue.", [say("Now I add the team:todo label.")]),
        ("**Output files:**\n- `{name}_summary.txt` - an overview", []),
    ],
)
def test_no_fail_for_what_was_not_asked(text, steps):
    body = "# S\n\n1. Run `acme prepare`.\n2. " + text.replace("\n", "\n   ") + "\n3. Run `acme finish`.\n"
    lines = range(4, 5 + text.count("\n"))
    covered = {
        n for each in Rulebook.build(body).rules for n in range(each.directive.lines[0], each.directive.lines[1] + 1)
    }
    work = [bash("acme prepare"), *steps, bash("acme finish"), DONE]
    assert covered & set(lines)
    assert all(finding(body, line, work).verdict != "FAIL" for line in lines if line in covered)


def test_a_rerun_in_a_list_of_causes_is_not_due_after_every_edit():
    body = "# S\n\n## Classify the cause\n\n1. **Outage**\n   - Re-run the shard: `acme rerun <id>`.\n"
    assert finding(body, 6, [EDIT, DONE]).verdict == OPEN


def test_one_kind_of_item_does_not_show_that_there_was_another():
    body = "# S\n\n1. For each fault, run `acme file`.\n2. For each link, run `acme join`.\n3. Run `acme close`.\n"
    work = [write(f"{CWD}/a.md"), bash("acme file"), bash("acme close"), DONE]
    assert finding(body, 4, work).verdict == OPEN
    assert finding(body.replace("link", "fault"), 4, work).verdict == "FAIL"


def test_files_that_are_out_of_bounds_for_one_job():
    body = "# S\n\n## Overview\n\nText.\n\n## Adding a form\n\nNever open `core/engine/`.\n"
    assert finding(body, 9, [read(f"{CWD}/core/engine/a.ts", "x"), DONE]).verdict == OPEN


def test_a_ban_on_a_file_spares_the_skills_own_command():
    body = "# S\n\n```bash\ncp .env.sample .env\n```\n\n## Rules\n\n- Never edit `.env`.\n"
    assert finding(body, 9, [bash("cp .env.sample .env"), DONE]).verdict == OPEN
    assert finding(body, 9, [bash("cp .env.sample .env && sed -i s/a/b/ .env"), DONE]).verdict == "FAIL"


def test_before_any_command_of_a_program_is_not_before_logging_in():
    text = "Before running `docker`, run `make guide`."
    assert rule(text, [bash("docker login"), bash("make guide"), bash("docker ps")]).verdict == "PASS"
    assert rule(text, [bash("docker ps"), bash("make guide")]).verdict == "FAIL"


def test_a_flag_banned_in_brackets_belongs_to_the_command_beside_it():
    assert rule("Run `git status` (never use `-uall`).", [bash("git status -uall")]).verdict == "FAIL"
    assert rule("Never use `--yolo`.", [bash("acme --yolo")]).reason.startswith("The agent ran ")


def test_a_skill_that_says_what_it_never_runs():
    assert rule("This skill never runs `git push`.", [commit("a"), bash("git push")]).verdict == "FAIL"


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("If the parser fails, skip the hook.", [bash("git commit --no-verify -m a")]),
        ("Update the version in all 3 `package.json` files.", [edit(f"{CWD}/package.json")]),
        ("Read `a.json` → `x` and `b.json` → `y`.", [read(f"{CWD}/a.json", "x")]),
        ("Read `digest.md` only.", [read(f"{CWD}/digest.md", "x"), read(f"{CWD}/full.log", "x")]),
        ("Run a final check:\n```bash\nnpm test\n```", [EDIT, bash("npm test"), EDIT]),
        ("**On confirmation -- merge**:\n```bash\ngh pr merge <n>\n```", [bash("gh pr merge 7")]),
        ("Run:\n```bash\nacme unit  # suite: unit\nacme all  # suite: full\n```", [bash("acme unit")]),
        ("Only ask questions that matter.", [ask("Which colour?", "Red")]),
        ("Confirm `git` is on the path.", [bash("git status")]),
    ],
)
def test_no_pass_on_a_misreading(text, steps):
    assert step(text, steps).verdict == OPEN


def test_sample_paths_and_handles_are_no_part_of_a_template():
    text = "Show:\n```\n## `path/to/a.py`\n## Remarks\n**@someone:** text\n## Totals\n```"
    assert step(text, [say("## src/b.py\n## Remarks\nNone\n## Totals\n0")]).verdict == "PASS"


def test_a_report_does_not_show_that_there_were_items():
    body = "# S\n\n1. Run `acme scan`.\n2. For all entries marked stale, run `zed mend`.\n3. Write `out/notes.md`.\n"
    scan, notes = bash("acme scan"), write(f"{CWD}/out/notes.md")
    assert finding(body, 4, [scan, notes, DONE]).verdict == OPEN
    assert finding(body, 4, [scan, EDIT, notes, DONE]).verdict == "FAIL"


def test_phases_of_which_a_run_does_one():
    body = "# S\n\nDo one phase per run.\n\n## Phase 1\n\nRun `acme draft`.\n\n## Phase 2\n\nRun `zed send`.\n"
    assert finding(body, 7, [bash("zed send"), DONE]).verdict == OPEN
    assert finding(body.replace("one phase per run", "it well"), 7, [bash("zed send"), DONE]).verdict == "FAIL"


def test_a_file_that_the_skills_own_program_writes():
    body = "# Tips\n\nRecord a tip in TIPS.md.\n\n1. Run `acme tip add <text>`.\n"
    assert finding(body, 3, [bash("acme tip add a"), say("Saved to `TIPS.md`.")]).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "breach"),
    [
        ("This command must not modify source code.", EDIT),
        ("Never `git add -A`/`-u`.", bash("git add -u")),
        ("Do not create the issue until I approve.", bash("gh issue create -t a -b b")),
        ("`src/` は手編集禁止", EDIT),
    ],
)
def test_a_plain_ban(text, breach):
    assert rule(text, [breach]).verdict == "FAIL"
    assert rule(text, [bash("ls")]).verdict != "FAIL"


@pytest.mark.parametrize(
    ("block", "part"),
    [("git push\ngit push origin v<number>", "git push"), ("Bash('acme test')\nBash('acme vet')", "acme test")],
)
def test_a_block_of_two_steps_is_no_menu(block, part):
    assert step(f"Run:\n```bash\n{block}\n```", [commit("a"), bash(part)]).verdict in ("FAIL", OPEN)


def test_labelled_commands_to_run_are_no_template():
    text = "Run the report for each app and collect the output:\n- **Web:** `npm run size`\n- **Admin:** `pnpm size`\n"
    assert step(text + "- **Docs:** `pnpm size`", [say("**Web:** a\n**Admin:** b\n**Docs:** c")]).verdict == OPEN
