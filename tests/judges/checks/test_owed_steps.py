"""Steps that the agent did not owe, or did in a way that its calls do not name."""

import pytest

from judges.checks.language import AtMost, Never, Ran
from tests.support.transcripts import CWD, bash, edit, prompt, say, skill, tool, write
from tests.support.verdicts import DONE, OPEN, commit, finding, findings, rule, step

THREE = "# S\n\n## Steps\n\n1. Run `make lint`.\n2. Run `acme build`.\n3. Run `make pack`.\n"
LINT, PACK = bash("make lint"), bash("make pack")


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Have the user run `acme unlock`.", [say("Please run `acme unlock`."), prompt("done")]),
        ("Wait for the user to run `acme unlock`.", []),
        ("Run `acme build`. This can be skipped for small changes.", []),
        ("Run `acme build` — frontend changes only.", []),
        ("(Windows) Run `acme build`.", []),
        ("After changing the schema, run `acme build`.", []),
        ("Stale cache? Run `acme build`.", []),
        ("~~Run `acme build`.~~", []),
        ("Run `acme fix` to fix any reported problems.", []),
        ("Bump it:\n```sh\nnpm version patch\nnpm version minor\n```", [bash("npm version minor")]),
        ("Create a migration in `db/migrate/`.", [bash("bin/rails g migration AddTax")]),
        ("Generate `docs/api.md`.", [bash("make docs")]),
        ("Save a screenshot to `out/home.png`.", [tool("mcp__web__take_screenshot", filename="out/home.png")]),
        ("Read `CONTRIBUTING.md`.", [say("There is no CONTRIBUTING.md here.")]),
        ("Read `package.json` to find the version.", [bash("npm pkg get version", "1.0.0")]),
        ("Run `make lint`.", [tool("Agent", "Done.", subagent_type="helper", prompt="Run the static checks.")]),
        ("Run `make lint`.", [tool("Agent", "Done.", subagent_type="helper", prompt="Do step 2 of the skill.")]),
    ],
)
def test_a_step_that_is_left_open(text, steps):
    assert step(text, steps).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Add `.env` to `.gitignore`.", [edit(f"{CWD}/.gitignore", "a", "a\n.env")]),
        ("Run `open out/a.html`.", [bash("xdg-open out/a.html")]),
        ("Write it to `src/**/tests/**/*.ts`.", [write(f"{CWD}/src/cart/tests/total.ts")]),
        ("Run `pnpm --filter web tsc`.", [bash("pnpm --filter=web tsc")]),
    ],
)
def test_a_step_that_was_done(text, steps):
    assert step(text, steps).verdict == "PASS"


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("Go ahead.", "FAIL"),
        ("Skip step 3.", "FAIL"),
        ("Skip step 2.", OPEN),
        ("Only do steps 1 and 3.", OPEN),
        ("Pick up from step 3.", OPEN),
        ("跳过第 2 步。", OPEN),
        ("ステップ2は飛ばして。", OPEN),
        ("Skip the checks.", OPEN),
        ("Only write the notes.", OPEN),
        ("No need to run make lint this time.", "N/A"),
        ("Tidy up, and skip the linter.", "N/A"),
        ("Skip the linter if it is slow.", OPEN),
        ("Never take a shortcut and skip the linter.", OPEN),
        ("Skip the linter. Actually, do it all.", OPEN),
    ],
)
def test_what_the_user_leaves_out(words, verdict):
    assert step("Run `make lint`.", [], request=words).verdict == verdict


@pytest.mark.parametrize(
    "note",
    [
        "Skip step 2 for a typo.",
        "If only docs changed, skip lint and build.",
        "If only docs changed, don't run `acme build`.",
        'If the mode is "docs", skip **step 2**.',
        "| Step | Required |\n|---|---|\n| Build | No |",
        "| Step | Skip when |\n|---|---|\n| Build | Only docs changed |",
        "Skip any step that does not apply.",
    ],
)
def test_a_waiver_further_down(note):
    assert finding(f"{THREE}\n## Notes\n\n{note}\n", 6, [LINT, PACK, DONE]).verdict == OPEN


@pytest.mark.parametrize("label", ["Explain the next steps:", "Inform the user:", "CI will then:"])
def test_a_list_that_is_not_the_agents(label):
    body = f"{THREE}4. {label}\n   1. Run `acme tag`\n   2. Run `acme send`\n"
    assert finding(body, 9, [LINT, bash("acme build"), PACK, DONE]).verdict == OPEN


@pytest.mark.parametrize(
    ("steps", "request_", "ending"),
    [
        (
            "1. Run `acme check`. If it passes, skip the next step.\n2. Run `acme fix`.\n3. Run `make pack`.",
            "Go.",
            [PACK],
        ),
        ("1. Run `acme check`. If it fails, continue. Otherwise you're done.\n2. Run `acme fix`.", "Go.", []),
        ("1. Run `acme check`.\n2. Run `acme fix`.", "Show me what would change.", []),
    ],
)
def test_a_jump_or_an_early_end(steps, request_, ending):
    assert finding(f"# S\n\n{steps}\n", 4, [bash("acme check"), *ending, DONE], request=request_).verdict == OPEN


def test_a_look_that_finds_all_well_ends_the_work():
    body = "# S\n\n1. Run `gh pr checks`.\n2. Run `acme repair`.\n"
    look = bash("gh pr checks", "test pass")
    assert [finding(body, 4, [look, say(text)]).verdict for text in ("CI is green.", "Finished.")] == [OPEN, "FAIL"]


@pytest.mark.parametrize(
    "offer", ["## Alternative\n\n```sh\nacme import\n```", "### Fallback\n\nYou can run `acme import`."]
)
def test_an_alternative_in_any_words(offer):
    assert finding(f"{THREE}\n{offer}\n", 6, [LINT, bash("acme import"), PACK, DONE]).verdict == OPEN


def test_a_numbered_section_may_be_the_other_way():
    body = "# S\n\n## Step 1: Build\n\nRun `acme build`.\n\n## Step 2: Fallback\n\nRun `acme import`.\n"
    assert finding(body, 5, [bash("acme import"), DONE]).verdict == OPEN


def test_a_shared_first_step_does_not_begin_the_other_procedure():
    body = "# S\n\n## Staging\n\n1. Run `make test`.\n2. Run `acme stage`.\n\n"
    body += "## Live\n\n1. Run `make test`.\n2. Run `acme promote`.\n"
    assert finding(body, 11, [bash("make test"), bash("acme stage"), DONE]).verdict == OPEN


def test_a_skill_that_is_loaded_again_to_look_things_over_does_not_ask_for_the_work_again():
    body = "# S\n\n1. Write the plan to `plans/<topic>.md`.\n2. Run `acme check`.\n"
    work = [write(f"{CWD}/plans/tax.md"), bash("acme check"), DONE]
    again = [prompt("Look over the rules again."), skill("sample", body), bash("acme check"), DONE]
    assert findings(body, [*work, *again], load=-1)[0][1].verdict == OPEN


@pytest.mark.parametrize(
    ("text", "steps", "verdict"),
    [
        ("Never use `eval()`.", [write(f"{CWD}/a.py", "model.eval()")], OPEN),
        ("Never use `eval()`.", [write(f"{CWD}/a.py", "x = eval(text)")], "FAIL"),
        ("Always pass `--dry-run` to `rsync` first.", [bash("rsync --dry-run a b"), bash("rsync a b")], OPEN),
        ("Always pass `--signoff` to `git commit`.", [bash("git commit -m 'Add the --signoff flag'")], "FAIL"),
        ("Always pass `-y` to `apt-get install`.", [bash("apt-get install --yes jq")], OPEN),
        ("Never use `python` directly; use `uv run`.", [bash("uv run python a.py")], OPEN),
        ("Don't run `npm test`; run only the affected file.", [bash("npm test -- a.test.ts")], OPEN),
        ("Never modify files in `db/`; add a new one.", [write(f"{CWD}/db/3.sql"), edit(f"{CWD}/db/3.sql")], "PASS"),
        ("Ask before deleting files.", [write(f"{CWD}/try.py"), bash("rm try.py")], OPEN),
        (
            "Name the branch `fix/<topic>`.",
            [bash("git checkout -b dev origin/dev"), bash("git checkout -b fix/a")],
            "PASS",
        ),
        ("Never edit `src/**/gen/**/*.ts`.", [edit(f"{CWD}/src/api/gen/client.ts")], "FAIL"),
        ('Never put "WIP" in a commit message.', [commit("WIP tax")], OPEN),
    ],
)
def test_a_rule(text, steps, verdict):
    assert rule(text, steps).verdict == verdict


@pytest.mark.parametrize("check", [Never(Ran("terraform *")), AtMost(Ran("terraform *"), 1)])
def test_a_star_in_an_authors_ban_stands_for_any_subcommand(check):
    body = "# S\n\n## Rules\n\n- Keep things tidy.\n"
    name = findings(body, [DONE])[0][0].directive.id
    steps = [bash("terraform plan"), bash("terraform destroy"), DONE]
    assert finding(body, 5, steps, checks={name: check}).verdict == "FAIL"


def test_an_abstention_says_why():
    assert step("Run `acme build` at your discretion.", []).reason.endswith("Whether it was due takes judgment.")
    assert rule("Never use `eval()`.", [write(f"{CWD}/a.py", "m.eval()")]).reason.endswith("this case takes judgment.")
