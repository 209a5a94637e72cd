"""A path, a command or a wording means no more than it says, and no less."""

import pytest

from tests.support.transcripts import CWD, bash, edit, read, say, subagent, write
from tests.support.verdicts import DONE, OPEN, commit, finding, rule, step

FORM = "# Report\n## Summary\n## Findings\n## Risks\n## Next Steps\n"


def edited(path):
    return edit(f"{CWD}/{path}")


def written(path, text="x"):
    return write(f"{CWD}/{path}", text)


def pull_request(title):
    return bash(f"gh pr create --title '{title}' --body 'Adds it.'", "https://github.com/a/b/pull/1")


@pytest.mark.parametrize(
    ("text", "done", "verdict"),
    [
        ("Save the report to `out/report.pdf`.", bash("cd out && pandoc report.md -o report.pdf"), OPEN),
        ("Save the report to `out/report.pdf`.", bash('pandoc report.md -o "$OUT/report.pdf"'), OPEN),
        ("Update `values.yaml`.", bash("yq -iP '.a=1' values.yaml"), OPEN),
        ("Write the config to `conf/app.yaml`.", bash("tar xzf a.tgz conf/app.yaml"), OPEN),
        ("Update `app/**/models.py`.", edited("app/models.py"), "PASS"),
        ("Update `app/**/models.py`.", edited("app/tests/test_models.py"), OPEN),
        ("Write the summary to `tickets/<key>.md`.", edited("tickets/README.md"), OPEN),
        ("Write the fixture under `tests/`.", written("tests/fixtures/b.json"), "PASS"),
        ("Write to `docs/<name>/{plan,spec}.md`.", written("docs/a/plan.md"), "PASS"),
        ("Combine the findings into the format in `refs/format.md`.", read(f"{CWD}/refs/format.md", "x"), OPEN),
        ("Read `docs/STYLE.md` (follow it if it exists).", bash("ls docs", "a.md"), OPEN),
        ("Run `make a`. That works if Docker is up; otherwise use `make b`.", bash("make b"), "PASS"),
        ("Read `refs/pdf.md` before analyzing PDFs.", say("On it."), OPEN),
        ("Ask the subagent to learn the style by reading `docs/style.md`.", subagent("x", "go", []), OPEN),
        ("Set:\n```\nNAME=my project name\n```", written(".env", "NAME=my project name"), OPEN),
        ("Run `pnpm prisma generate`.", bash("pnpm --filter db prisma generate"), "PASS"),
        ("Run `psql --file schema.sql`.", bash("psql -l"), OPEN),
    ],
)
def test_a_step(text, done, verdict):
    assert step(text, [done]).verdict == verdict


@pytest.mark.parametrize(
    ("text", "steps", "verdict"),
    [
        ("Never edit `src/**/types.ts`.", [edited("src/cart/cart.types.ts")], "PASS"),
        ("Never edit `src/**/types.ts`.", [edited("src/cart/types.ts")], "FAIL"),
        ("Never edit `src/**/gen/`.", [edited("src/codegen/a.ts")], "PASS"),
        ("Never edit `.next/BUILD_ID`.", [edited(".next/routes.json")], OPEN),
        ("Never edit `.next/BUILD_ID`.", [edited(".next/BUILD_ID")], "FAIL"),
        ("Never edit `tests/`.", [edited("tests/fixtures/b.json")], "FAIL"),
        ("Never edit `a.json`.", [bash("python3 -c \"print(json.dumps(json.load(open('a.json'))))\"")], "PASS"),
        ("Never run `pnpm vitest`.", [bash("pnpm --filter web vitest")], OPEN),
        ("Never run `pnpm changeset`.", [bash("pnpm run changeset")], OPEN),
        ("Never run `mvn -f legacy/pom.xml install`.", [bash("mvn -f pom.xml install")], OPEN),
        ("Do not create any issues.", [bash("linear issue create")], "FAIL"),
        ("Follow Conventional Commits, including PR titles.", [commit("stuff"), pull_request("fix: a")], "FAIL"),
        ("PR titles do not need to follow Conventional Commits.", [commit("fix: a"), pull_request("add cart")], OPEN),
        ("No emojis in commit messages.", [commit("fix: ⚓ pin the version")], "FAIL"),
        ("**No remote** — do not push to the remote.", [bash("git push")], OPEN),
    ],
)
def test_a_rule(text, steps, verdict):
    assert rule(text, steps).verdict == verdict


@pytest.mark.parametrize(
    ("path", "steps"),
    [
        ("out/a.md", [written("out/a.md"), written("out/a.new.md", FORM), bash("mv out/a.new.md out/a.md")]),
        ("docs/<slug>.md", [written("docs/cart.mdx", FORM), written("docs/index.md", "- cart")]),
    ],
)
def test_a_template_filled_in_under_another_name_leaves_a_doubt(path, steps):
    order = f"Write the report to `{path}` using this template:\n\n```markdown\n{FORM}```"
    body = f"# S\n\n## Steps\n\n1. Run `acme prepare`.\n2. {order}\n"
    assert finding(body, 6, [bash("acme prepare"), *steps, DONE]).verdict == OPEN
