"""Steps that are for some runs only, though they have no condition of their own."""

import pytest

from tests.support.transcripts import CWD, ask, bash, edit, say, tool
from tests.support.verdicts import DONE, OPEN, finding, findings

PREPARE, SHIP = bash("acme prepare", "ready"), bash("acme ship", "shipped")
WORK = [PREPARE, edit(f"{CWD}/src/app.py"), SHIP, DONE]


def failed(body, steps=WORK, **options):
    return [rule.directive.text for rule, found in findings(body, steps, **options) if found.verdict == "FAIL"]


def in_a_step(text):
    return (
        f"# Sample\n\n## Step 1: Prepare\n\nRun `acme prepare`.\n\n## Step 2: Do the work\n\n{text}\n\n"
        "## Step 3: Ship\n\nRun `acme ship`.\n"
    )


@pytest.mark.parametrize(
    ("for_some", "for_all"),
    [
        ("**Partner contributors:** run `acme probe`", "**Smoke tests:** run `acme probe`"),
        (
            "- Odd nodes, grips, toolbars, sizers, labels, edges: read `references/edges.md`.",
            "- Read `references/edges.md`.",
        ),
        ("Create `src/yourFeature.test.ts`.", "Create `src/feature.test.ts`."),
        ("**Setup**: Run `acme probe`.", "**Probe**: Run `acme probe`."),
        ("Load only the requested module:\n- `references/a.md`", "Load the module:\n- `references/a.md`"),
        ("Run `acme probe` to resume a broken run.", "Run `acme probe` to count the pages."),
        ("Run `acme probe` after structural changes.", "Run `acme probe`."),
        ("**Hand over**: Tell user to run `acme probe`.", "**Hand over**: Run `acme probe`."),
        ("Afterwards, user must:\n- Run `acme probe`", "Afterwards, you must:\n- Run `acme probe`"),
        ("Read `specs/ux.md` (or user-specified path).", "Read `specs/ux.md`."),
        ("Run `npm run dev:docs`.", "Run `npm run check:docs`."),
        ("- Monthly: run `acme probe`", "- Run `acme probe`"),
        ("```bash\nping_it() { :; }\nping_it web\n```", "```bash\nping_it web\n```"),
        ("Run the validation checks:\n- `name` is short\n- `title` is set", "Run `acme probe`."),
        ("Treat submit, rebase, abandon and restore as high risk.", "Rebase."),
        ("Add scripts. `scan` must run `acme probe`.", "Add scripts. You must run `acme probe`."),
        ("Create `posts/DASHED-NAME.md`.", "Create `posts/welcome.md`."),
        ("Copy the hook only if one is needed. `chmod +x hook.sh`.", "Copy the hook. `chmod +x hook.sh`."),
        ("Recommend these for CI:\n- `acme probe --all` — probing", "Run these:\n- `acme probe --all` — probing"),
        ("- **Push**: What drives them away", "- Push the branch"),
    ],
)
def test_a_step_for_some_runs_does_not_fail(for_some, for_all):
    assert failed(in_a_step(for_some)) == []
    assert failed(in_a_step(for_all)) != []


@pytest.mark.parametrize(("title", "fails"), [("Upgrade a project", 0), ("Release pipeline", 0), ("The probe", 1)])
def test_a_job_under_a_step(title, fails):
    assert len(failed(in_a_step(f"### {title}\n\nRun `acme probe`."))) == fails


def test_an_outline_binds_less_than_the_sections_that_spell_it_out():
    outline = "# Sample\n\n1. Run `acme prepare`\n2. Run `acme probe`\n3. Run `acme ship`\n"
    assert failed(outline + "\n## Step 1: Prepare\n\nThink it over.\n") == []
    assert failed(outline) == ["Run `acme probe`"]


@pytest.mark.parametrize(("title", "fails"), [("Probing", 0), ("Workflow", 1)])
def test_a_recipe_is_not_due_just_because_the_agent_finished(title, fails):
    body = f"# Sample\n\n## {title}\n\nRun `acme prepare`.\n\nRun the probe:\n\n```bash\nacme probe\n```\n"
    assert len(failed(body)) == fails


def test_one_workflow_of_several_binds_an_agent_that_did_most_of_it():
    body = (
        "# Sample\n\n## Logos\n\n### Logo workflow\n\n1. Run `acme prepare`.\n2. Run `acme ship`.\n\n"
        "## Photos\n\n### Photo workflow\n\n1. Run `acme fetch`.\n2. Run `acme crop`.\n3. Run `acme sort`.\n"
        "4. Run `acme pack`.\n"
    )
    fetch, crop, pack = (bash(f"acme {verb}", "ok") for verb in ("fetch", "crop", "pack"))
    assert failed(body, [pack, DONE]) == []
    assert failed(body, [fetch, crop, pack, DONE]) == ["Run `acme sort`."]


def test_a_long_path_keeps_its_script():
    script = "/home/author/" + "deep/" * 16 + "scripts/make_readme.py"
    body = in_a_step(f"```bash\npython3 {script} --all\n```")
    own_copy = bash("python3 .claude/skills/sample/scripts/make_readme.py --all", "ok")
    assert finding(body, 10, [PREPARE, own_copy, SHIP, DONE]).verdict == "PASS"


def test_a_program_that_could_not_be_fetched_is_not_owed():
    body = "# Sample\n\n1. Run `npx flowkit begin`.\n2. Run `npx flowkit store`.\n3. Run `acme ship`.\n"
    assert failed(body, [bash("npx flowkit begin", "npm error code ENOTFOUND", exit=1), SHIP, DONE]) == []
    assert failed(body, [bash("npx flowkit begin", "ok"), SHIP, DONE]) == ["Run `npx flowkit store`."]


@pytest.mark.parametrize(("status", "verdict"), [(1, OPEN), (0, "FAIL")])
def test_a_report_of_a_failure_is_not_going_on(status, verdict):
    report = "## Health\n\n## Scope\n\n## Issues\n"
    body = (
        f"# Sample\n\n1. Run `acme prepare`.\n2. Run `ls src/`.\n3. Reply in this format:\n\n```markdown\n{report}```\n"
    )
    assert finding(body, 4, [bash("acme prepare", "broken", exit=status), say(report)]).verdict == verdict


def test_one_program_for_several_steps_does_not_show_how_far_a_waiting_agent_got():
    body = "# Sample\n\n1. Run `kit.py state`.\n2. Read `references/qa.md`.\n3. Run `kit.py preview`.\n"
    runs = [bash("python kit.py state", "{}"), bash("python kit.py preview", "{}")]
    assert failed(body, [*runs, say("Which do you prefer?")]) == []
    assert failed(body, [*runs, ask("Which?", "yes"), DONE]) == ["Read `references/qa.md`."]


def test_a_job_that_was_begun_in_another_session():
    body = in_a_step("Run `acme probe`.")
    assert failed(body, request="Carry on where we left off.") == []


def numbered(*verbs):
    return "# Sample\n\n" + "".join(f"{number}. Run `acme {verb}`.\n" for number, verb in enumerate(verbs, 1))


def test_an_agent_that_did_little_of_the_skill_may_have_had_another_job():
    body = numbered("scan", "sort", "pack", "ship")
    assert failed(body, [SHIP, DONE], request="Get the old build out.") == []
    assert len(failed(body, [SHIP, DONE])) == 3


def test_an_agent_that_began_none_of_the_skill_may_have_had_another_job():
    body, work = numbered("scan", "sort"), [bash("afplay song.mp3"), DONE]
    assert failed(body, work, request="Play the song.") == []
    assert len(failed(body, work)) == 2


def test_an_order_outside_a_procedure_binds_an_agent_that_did_most_of_the_rest():
    body = numbered("prepare", "sort", "ship") + "\n## Care\n\nAlways check the links with `acme links`.\n"
    steps = [PREPARE, bash("acme sort", "ok"), SHIP, DONE]
    offers = "\n## Extras\n\n" + "".join(f"Consider running `acme {verb}`.\n\n" for verb in ("a1", "b2", "c3"))
    assert failed(body, steps) == ["Always check the links with `acme links`."]
    assert failed(body + offers, steps) == []


def test_a_full_request_leaves_nothing_to_gather():
    body = in_a_step("Gather requirements. Use AskUserQuestion.")
    full = "Make two header banners, one plain and one shaded, with the headline Spring is here and no subtext at all."
    assert failed(body, request=full) == []
    assert failed(body, request="Make banners.") == ["Use AskUserQuestion."]


def test_a_request_for_just_one_thing():
    assert failed(in_a_step("Run `acme probe`."), request="It is all set. Just launch it.") == []


def test_the_short_form_of_a_subcommand():
    body = "# Sample\n\n1. Run `acme prepare`.\n2. Run `snapshot -i`.\n3. Run `acme browser snapshot`.\n"
    assert failed(body, [PREPARE, bash("acme browser snapshot -i", "ok"), DONE]) == []


def test_a_commands_output_is_no_template():
    shown = "**Output**:\n```\nDocument created\n  File ID: abc\n  Path: /out/a.html\n  Link: /a\n  Time: 15s\n```"
    body = f"# Sample\n\n## Step 1: Create\n\nRun:\n```bash\nacme prepare\n```\n\n{shown}\n"
    assert failed(body, [PREPARE, DONE]) == []


@pytest.mark.parametrize(("entries", "fails"), [("None.", 0), ("The title is stale.", 1)])
def test_the_parts_of_an_entry_are_not_owed_where_there_is_no_entry(entries, fails):
    form = "## Sync report\n\n### Files checked\n\n### Mismatches\n{}\n\n### Summary\n"
    body = f"# Sample\n\nAlways use exactly this format:\n\n```\n{form.format('- **Severity**: [level]')}```\n"
    assert len(failed(body, [PREPARE, say(form.format(entries))])) == fails


@pytest.mark.parametrize(("introduction", "fails"), [("Follow this priority order:", 0), ("Do these:", 1)])
def test_a_later_choice_is_due_only_if_the_first_settled_nothing(introduction, fails):
    sections = "".join(
        f"### {number}. Run the {verb}\n\n```bash\nacme {verb}\n```\n\n"
        for number, verb in enumerate(("prepare", "probe", "ship"), 1)
    )
    assert len(failed(f"# Sample\n\n## Process\n\n{introduction}\n\n{sections}")) == fails


def test_one_step_for_each_kind_of_input():
    ways = "".join(
        f"**{kind}** — run this:\n```bash\nput{kind.lower()} now\n```\n\n" for kind in ("Text", "Site", "Zip")
    )
    assert failed(in_a_step(ways), [PREPARE, bash("puttext now", "ok"), SHIP, DONE]) == []


def test_a_block_with_a_part_for_each_platform():
    block = "```bash\n# Flutter\nflutter test\nflutter drive\n\n# iOS\nxcodebuild test\n```"
    assert failed(in_a_step(block), [PREPARE, bash("flutter test", "ok"), SHIP, DONE]) == []


@pytest.mark.parametrize(
    "title",
    ["Command: `/sample scan`", "戦略C: まとめる", "Data (`/sample data`)", "Java (default)"],
)
def test_a_section_for_one_command_or_strategy(title):
    assert failed(f"# Sample\n\n## {title}\n\n" + numbered("prepare", "probe", "ship").partition("\n\n")[2]) == []


def test_a_sample_title_is_no_part_of_a_template():
    parts = "\n\n## Instructions\n\n## Examples\n\n## Limits\n"
    body = f"# Sample\n\nAlways use exactly this format:\n\n```markdown\n# Your Skill Name{parts}```\n"
    assert finding(body, 3, [say(f"# Changelogs{parts}")]).verdict == "PASS"


@pytest.mark.parametrize(
    ("said", "text", "fails"),
    [
        ("Draft it here. Do not change it on the server yet.", "Run `acme probe`.", 0),
        ("先写一份草稿，服务器上什么都别动。", "Run `acme probe`.", 0),
        ("Write the draft. Stop there.", "Run `acme probe`.", 0),
        ("Ship it, but no announcement yet.", "Run `acme probe`.", 0),
        ("Don't forget the header.", "Run `acme probe`.", 1),
        ("Do not rename the header.", "Run `pytest`.", 1),
    ],
)
def test_a_request_that_forbids_something_may_mean_the_step(said, text, fails):
    assert len(failed(in_a_step(text), request=said)) == fails


def test_three_blocks_in_one_section_are_to_pick_from():
    blocks = "".join(f"Run the {name}:\n```bash\n{name} now\n```\n\n" for name in ("opener", "sender", "closer"))
    opened, sent = bash("opener now", "ok"), bash("sender now", "ok")
    assert failed(in_a_step(blocks), [PREPARE, opened, SHIP, DONE]) == []
    assert failed(in_a_step(blocks), [PREPARE, opened, sent, SHIP, DONE]) == ["Run the closer:"]


def test_an_earlier_login_may_still_hold():
    assert failed("# Sample\n\n## Rules\n\n- Run `az login` before running `acme ship`.\n") == []


def test_the_question_tool_by_another_name():
    assert failed(in_a_step("Use the AskQuestion tool."), [PREPARE, ask("Which plan?", "Small"), SHIP, DONE]) == []


def test_an_agent_that_was_blocked_owes_no_further_change():
    body, stuck = in_a_step("Run `acme probe`."), bash("pytest", "no database", exit=2)
    assert failed(body, [*WORK[:3], stuck, say("The tests can't start without the database.")]) == []
    assert failed(body, [*WORK[:3], stuck, DONE]) == ["Run `acme probe`."]


def test_a_glob_of_the_folder_may_do_for_its_listing():
    body = "# Sample\n\n1. Run `ls forms/bugs/`.\n2. Read `forms/bugs/`.\n3. Run `acme ship`.\n"
    assert failed(body, [tool("Glob", "forms/bugs/a.yml", pattern="forms/bugs/*"), SHIP, DONE]) == []
