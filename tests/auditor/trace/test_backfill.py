import json
import shutil

from reports.attribution.validation import faults_in
from tests.support.traces import CART, EXAMPLES, TAX, git, own, spans
from tests.support.transcripts import bash, edit, skill, subagent, write


def test_the_record_is_the_stored_example(folder):
    folder.backfill(skill("taxes", "Add the tax function."), folder.add_tax())
    assert folder.records() == [json.loads((EXAMPLES / "adhere.json").read_text())]
    (record,) = folder.records()
    assert (spans(record), own(record)["step"], own(record)["skill"]) == ({"cart.py": [(4, 8)]}, 4, "taxes")
    assert not faults_in(record) and "vcs" not in record and "lookup_rate" not in json.dumps(record)
    assert (folder.root / f".agent-trace/traces/2026-01-05_{record['id'][:8]}.json").is_file()


def test_a_second_run_adds_nothing_even_after_archiving(shop):
    assert shop.backfill(shop.add_tax())["added"] == 1
    shop.text("archive", 0)
    again = shop.json("backfill", shop.logs)
    assert (again["added"], again["already_recorded"], shop.records()) == (0, 1, [])


def test_a_fork_that_outlives_its_parent_adds_nothing(shop):
    shop.backfill(shop.add_tax())
    shutil.rmtree(shop.logs)
    assert shop.backfill(shop.add_tax(), name="fork")["added"] == 0


def test_a_dry_run_writes_nothing(shop):
    assert shop.json("backfill", shop.session(shop.add_tax()), "--dry-run")["lines"] == 5
    assert not (shop.root / ".agent-trace").exists()


def test_without_a_path_the_harness_store_is_read(shop, home):
    shop.logs = home / ".claude" / "projects" / "shop"
    shop.session(shop.add_tax())
    assert shop.json("backfill")["added"] == 1


def test_the_revision_is_the_one_checked_out_at_the_time(shop, monkeypatch):
    step = shop.add_tax()
    shop.commit(when="2026-02-01T00:00:00Z")
    git(shop.root, "pack-refs", "--all")
    (shop.root / "deep").mkdir()
    monkeypatch.chdir(shop.root / "deep")
    shop.backfill(step)
    (record,) = shop.records()
    assert (record["vcs"], own(record)["revision_source"]) == ({"type": "git", "revision": shop.first}, "reflog")


def test_without_a_reflog_the_revision_goes_by_date(shop):
    shutil.rmtree(shop.root / ".git" / "logs")
    shop.session(write(shop.put("old.py", "x = 1\n"), "x = 1\n"), name="old", start="2025-01-01T00:00:00")
    shop.backfill(shop.add_tax())
    found = [(record["vcs"]["revision"], own(record)["revision_source"]) for record in shop.records()]
    assert found == [(shop.first, "later"), (shop.first, "date")]


def test_a_worktree_has_its_own_revision_and_the_same_paths(shop):
    tree = shop.root / "trees" / "tax"
    git(shop.root, "worktree", "add", "-q", "-b", "tax", str(tree))
    git(tree, "commit", "-q", "--allow-empty", "-m", "Start", when="2026-01-02T00:00:00Z")
    shop.backfill(write(f"{tree}/tax.py", TAX), cwd=tree)
    (record,) = shop.records()
    assert (spans(record), record["vcs"]["revision"]) == ({"tax.py": [(1, 5)]}, git(tree, "rev-parse", "HEAD"))


def test_a_removed_worktree_is_known_by_its_place(shop):
    tree = f"{shop.root}/.worktrees/dev/tax"
    steps = [write(f"{tree}/a.py", "a\n"), write(f"{shop.root}/.claude/worktrees/x/b.py", "b\n")]
    log = shop.session(*steps)
    log.write_text(log.read_text().replace('"cwd":', '"gitBranch":"dev/tax","cwd":'))
    shop.text("backfill", log)
    assert [list(spans(record)) for record in shop.records()] == [["a.py"], ["b.py"]]


def test_a_subagent_edit_is_placed_by_the_committed_file(shop):
    shop.backfill(subagent("coder", "Fix it.", [edit(f"{shop.root}/cart.py", "sum(prices)", "fsum(prices)")]))
    (record,) = shop.records()
    assert (spans(record), own(record)["agent"]) == ({"cart.py": [(3, 3)]}, "a1")
    assert own(record)["files"]["cart.py"]["inferred"]


def test_excluded_and_outside_files_are_counted_and_never_named(shop):
    shop.put("adhere.toml", '[trace]\nexclude = ["*.lock"]\n')
    names = [".envrc", "secrets/a.txt", "uv.lock", "../elsewhere.py", "src/credentials_form.py"]
    result = shop.backfill(*(write(f"{shop.root}/{name}", "x\n") for name in names), bash("mv .env settings.txt"))
    assert (result["added"], result["excluded"], result["outside"]) == (2, 3, 1)
    assert ".env" not in json.dumps(shop.records())


def test_sessions_from_another_folder_need_their_root_named(shop):
    log = shop.session(write("C:\\work\\shop\\src\\cart.py", CART), cwd="C:\\work\\shop")
    assert "--recorded-root C:/work/shop" in shop.text("backfill", log, code=2)
    shop.text("backfill", log, "--recorded-root", "C:\\work\\shop")
    assert spans(shop.records()[0]) == {"src/cart.py": [(1, 3)]}


def test_two_ids_that_begin_alike_do_not_share_a_file(folder):
    folder.backfill(folder.add_tax())
    (file,) = folder.root.glob(".agent-trace/traces/*")
    other = json.loads((EXAMPLES / "skill.json").read_text())
    file.write_text(json.dumps(other))
    assert folder.json("backfill", folder.logs)["added"] == 1
    assert json.loads(file.read_text()) == other and len(folder.records()) == 2


def test_a_link_cannot_lead_records_out_of_the_store(folder, tmp_path):
    (tmp_path / "away").mkdir()
    (folder.root / ".agent-trace").mkdir()
    (folder.root / ".agent-trace" / "traces").symlink_to(tmp_path / "away")
    folder.text("backfill", folder.session(folder.add_tax()), code=3)
    assert not list((tmp_path / "away").iterdir())


def test_two_files_of_one_session_give_one_record(shop):
    shop.session(shop.add_tax(), name="stream", session_id="one", start="2026-01-06T10:00:00")
    assert shop.backfill(shop.add_tax())["added"] == 1
