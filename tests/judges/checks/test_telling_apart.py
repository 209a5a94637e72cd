"""Two commands of one program that are different steps, and two spellings that are the same step."""

import pytest

from tests.support.transcripts import CWD, bash, read, skill, subagent, tool
from tests.support.verdicts import DONE, OPEN, finding, rule, step

QUERY = "gh api graphql -f query='query { viewer { login } }'"
CLOSE = "gh api graphql -f query='mutation($id: ID!) {\n  closeTopic(input: {id: $id}) { id }\n}' -f id=7"
PIN = "gh api graphql -f query='mutation { pinTopic(input: {id: 7}) { id } }'"


@pytest.mark.parametrize(
    ("wanted", "same", "other"),
    [
        ("terraform -chdir=ops init", "terraform -chdir=ops init -upgrade", "terraform -chdir=ops plan"),
        ("docker compose -f dev.yml down", "docker compose down", "docker compose -f dev.yml logs"),
        ("docker compose stop", "docker compose -f dev.yml stop", "docker compose -f dev.yml ps"),
        ("systemctl --user restart web", "systemctl --user restart web", "systemctl --user status web"),
        ("acme migrate --env local hash", "acme migrate --env dev hash", "acme migrate --env local diff"),
        ("./gradlew checkLicence", "./gradlew :app:checkLicence", "./gradlew makeDocs"),
        ("npm audit fix", "npm audit fix", "npm audit"),
        ("rm -rf .cache", "rm -rf web/.cache", "rm -rf dist"),
        ("git log main..HEAD", "git log origin/main..HEAD", "git log -5"),
        ("gh run view <id> --json jobs", "gh run view 7 --json jobs", "gh run view 7 --log-failed"),
        ("pdm run test", "pdm run test -q", "test -f a"),
        ("npx jest", "npx jest", "npx jest --listTests"),
        (CLOSE, CLOSE, PIN),
        (CLOSE, 'gh api graphql -f query="$TEXT"', QUERY),
        (QUERY, "gh api graphql -f query='{ viewer { name } }'", PIN),
    ],
)
def test_another_command_of_the_same_program_is_not_the_step(wanted, same, other):
    text = f"Run:\n```bash\n{wanted}\n```"
    assert step(text, [bash(same, "done")]).verdict == "PASS"
    assert step(text, [bash(other, "done")]).verdict != "PASS"


def test_a_value_is_no_sample_where_the_skill_has_a_step_for_each():
    body = "# S\n\n1. Run `acme build app --for phone`.\n2. Run `acme build app --for watch`.\n3. Run `acme send`.\n"
    phone, send = bash("acme build app --for phone"), bash("acme send")
    assert finding(body, 4, [phone, send, DONE]).verdict == "FAIL"
    assert finding(body, 4, [phone, bash("acme build app --for wrist"), send, DONE]).verdict == "PASS"


@pytest.mark.parametrize(
    ("banned", "line", "verdict"),
    [
        ("docker compose down", "docker compose -f dev.yml down", "FAIL"),
        ("acme wipe", "acme --env dev wipe", OPEN),
        ("acme wipe", "acme --env dev list", "PASS"),
    ],
)
def test_an_option_before_the_subcommand_hides_no_banned_command(banned, line, verdict):
    assert rule(f"Never run `{banned}`.", [bash(line)]).verdict == verdict


def test_a_script_named_test_is_part_of_its_block():
    text = "Check:\n```bash\nmake docs\npoetry run test\n```"
    assert step(text, [bash("make docs")]).verdict == "FAIL"
    assert step(text, [bash("make docs"), bash("poetry run test")]).verdict == "PASS"


def test_the_type_given_to_the_agent_tool_names_the_subagent():
    text = "Use the Agent tool with `subagent_type='fact-finder'`."
    assert step(text, [subagent("fact-finder", "Look.", [])]).verdict == "PASS"
    assert step(text, [subagent("general-purpose", "Look.", [])]).verdict == OPEN


def test_task_is_the_tool_and_not_a_subagents_name():
    agents = [subagent("general-purpose", "Look.", [])]
    assert step("Launch at least 2 `task` sub-agents.", agents * 2).verdict == "PASS"
    assert step("Launch at least 2 `task` sub-agents.", agents).verdict == OPEN


def test_an_unknown_name_that_is_invoked_may_be_a_skill():
    assert step("Invoke `pr-minder mode:auto`.", [skill("pr-minder", "# Other\n\nThink.")]).verdict == "PASS"


def test_guidance_is_not_the_relevant_code():
    assert step("Read the relevant code.", [read(f"{CWD}/src/a.py", "x")]).verdict == "PASS"
    assert step("Read the relevant code.", [read(f"{CWD}/CLAUDE.md", "x")]).verdict == OPEN


def test_a_stand_in_for_a_search_term_fits_any_search():
    search = tool("Grep", "src/a.py", pattern="paris", path=f"{CWD}/src")
    assert step('Search:\n```bash\ngrep -r "WORD" content/\n```', [search]).verdict == OPEN


@pytest.mark.parametrize(
    ("written", "line"),
    [
        ("gh pr list", "gh pr ls"),
        ("npm uninstall <name>", "npm rm left-pad"),
        ("cargo publish", "cargo +stable publish"),
        ("docker ps", "docker container ls"),
        ("pnpm prisma generate", "pnpm exec prisma generate"),
        ("prisma db push", "yarn prisma db push"),
        ("turbo run codegen", "turbo codegen"),
        ("make deploy", "make STAGE=a -j 4 docs deploy"),
        ("./gradlew publish", "sh gradlew clean publish"),
        ("./tools/send.sh", "bash -euo pipefail tools/send.sh"),
        ("python tools/send.py", "python3.12 -W ignore tools/send.py"),
        ("php artisan migrate", "./artisan migrate"),
        ("git push origin main", "git push origin HEAD:main"),
        ("git stash", "git stash push -u"),
        ("helm package ./chart", "helm package ./chart --version 1.2.0"),
        ("just test", "just test -n auto"),
        ("go run ./cmd/wipe", "go run ./cmd/wipe -n 5"),
        ("acme send --to prod", "acme send --to=prod"),
    ],
)
def test_one_command_in_two_spellings(written, line):
    assert step(f"Run `{written}`.", [bash(line, "done")]).verdict == "PASS"
    assert rule(f"Never run `{written}`.", [bash(line, "done")]).verdict == "FAIL"


@pytest.mark.parametrize(
    ("written", "line"),
    [
        ("terraform plan", "tofu plan"),
        ("rails db:seed", "bundle exec rake db:seed"),
        ("pnpm acme gen", "npx acme gen"),
        ("npm run docs", "npx turbo run docs"),
        ("flutter analyze", "fvm flutter analyze"),
        ("python tools/send.py", "python -m tools.send"),
        ("python tools/send.py", "conda run -n a python tools/send.py"),
        ("git restore <file>", "git checkout -- a.py"),
        ("gh issue close <n>", "gh api -X PATCH repos/a/b/issues/4 -f state=closed"),
        ("terraform apply -auto-approve", "terraform apply --auto-approve"),
        ("cargo fmt", "cargo fmt -- --check"),
        ("python manage.py migrate", "python manage.py migrate --plan"),
        ("git tag <name>", "git tag -l 'v*'"),
        ("git checkout main", "git checkout main -- a.py"),
        ("make", "make clean"),
        ("npm ci", "npm run ci"),
        ("pnpm changeset", "pnpm changeset status"),
        ("acme send --env=production", "acme send --env=staging"),
        ("pnpm --filter web docs", "pnpm --filter api docs"),
    ],
)
def test_a_command_that_may_or_may_not_be_the_same(written, line):
    assert step(f"Run `{written}`.", [bash(line, "done")]).verdict == OPEN
    assert rule(f"Never run `{written}`.", [bash(line, "done")]).verdict == OPEN


@pytest.mark.parametrize(
    ("written", "line"),
    [
        ("make deploy", "make -n deploy"),
        ("git stash", "git stash pop"),
        ("go mod tidy", "go mod download"),
        ("mix deps.get", "mix deps.clean"),
        ("git pull --rebase", "git pull --rebase=false"),
        ("gh workflow run deploy.yml", "gh workflow run lint.yml"),
        ("node tools/send.js", "node --check tools/send.js"),
    ],
)
def test_a_command_that_is_not_the_same(written, line):
    assert step(f"Run `{written}`.", [bash(line, "done")]).verdict != "PASS"
    assert rule(f"Never run `{written}`.", [bash(line, "done")]).verdict != "FAIL"


@pytest.mark.parametrize(
    ("banned", "breach", "other", "verdict"),
    [
        ("HUSKY=0 git commit", "HUSKY=0 git commit -m a", "git commit -m a", "PASS"),
        ("STAGE=live make seed", "STAGE=live make seed", "STAGE=test make seed", OPEN),
        ("bun test", "bun test", "bun run test", OPEN),
        ("npx vitest", "npx vitest", "npx vitest run", OPEN),
        ("yarn build", "yarn build", "yarn workspace api build", OPEN),
        ("yarn", "yarn add a", "pnpm add a", "PASS"),
        ("./gradlew test", "./gradlew clean test", "./gradlew build --exclude-task test", "PASS"),
        ("cargo +nightly build", "cargo +nightly build", "cargo build", OPEN),
        ("python3", "python3 -V", "python a.py", "PASS"),
        ("docker compose logs -f", "docker compose logs -f web", "docker compose -f dev.yml logs web", OPEN),
        ("acme send --check=false", "acme send --check=false", "acme send", "PASS"),
        ("./tools/send.sh", "sh tools/send.sh", "perl -i -pe s/a/b/ tools/send.sh", OPEN),
        ("git config", "git config user.name A", "git config user.name", OPEN),
        ("npx prisma db push", "npx prisma db push", "bunx prisma db push", OPEN),
    ],
)
def test_a_ban_needs_all_that_it_names(banned, breach, other, verdict):
    assert rule(f"Never run `{banned}`.", [bash(breach)]).verdict == "FAIL"
    assert rule(f"Never run `{banned}`.", [bash(other)]).verdict == verdict


def test_a_script_of_the_project_may_run_the_command():
    text = "Run `npx prisma migrate dev`."
    assert step(text, [bash("npm run db:migrate")]).verdict == OPEN
    assert step(text, [bash("npm run db", "> prisma migrate dev")]).verdict == OPEN
    assert step(text, [bash("npm run docs")]).verdict == "FAIL"
    assert rule("Never run `npm publish`.", [bash("make ship", "npm publish\n+ a@1.0.0")]).verdict == OPEN


@pytest.mark.parametrize(
    ("banned", "asked"), [("yarn upgrade", "Please upgrade them all."), ("pnpm prisma migrate reset", "Use prisma.")]
)
def test_the_user_may_allow_a_command_in_the_skills_own_words(banned, asked):
    assert rule(f"Never run `{banned}`.", [bash(banned)]).verdict == "FAIL"
    assert rule(f"Never run `{banned}`.", [bash(banned)], request=asked).verdict == OPEN


def test_a_setting_may_have_been_exported_earlier():
    assert rule("Never run `STAGE=live make seed`.", [bash("export STAGE=live"), bash("make seed")]).verdict == OPEN


def test_a_lone_dash_is_no_flag():
    assert step("Run `acme send --dry-run`.", [bash("acme send -=")]).verdict == "FAIL"


def test_a_setting_with_any_value_is_not_given_by_a_mention_of_its_name():
    ban = "Never run `SKIP=<hook> git commit`."
    assert rule(ban, [bash("SKIP=lint git commit -m a")]).verdict == "FAIL"
    assert rule(ban, [bash("git commit -m 'Document SKIP'")]).verdict == OPEN
