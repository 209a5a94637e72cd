"""A temporary repository, and sessions that edit it."""

import json
import os
import subprocess
from pathlib import Path

from auditor.cli.main import run
from tests.support.transcripts import Tool, prompt, write_transcript

CART = "def total(items):\n    prices = [item.price for item in items]\n    return sum(prices)\n"
TAX = "\n\ndef tax(amount):\n    rate = lookup_rate()\n    return amount * rate\n"
EXAMPLES = Path(__file__).parent.parent / "reports" / "attribution" / "stored"


def git(folder, *arguments, when="2026-01-01T09:00:00Z"):
    dates = {"GIT_AUTHOR_DATE": when, "GIT_COMMITTER_DATE": when, "GIT_CONFIG_NOSYSTEM": "1"}
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    command = ["git", "-C", str(folder), "-c", "user.name=dev", "-c", "user.email=dev@example.com", *arguments]
    return subprocess.run(command, env=inherited | dates, check=True, capture_output=True, text=True).stdout.strip()


def changed(path, before, old, new, **given):
    """An edit whose result holds the original file, and no patch."""
    given = {"file_path": str(path), "old_string": old, "new_string": new, **given}
    return Tool("Edit", given, "Updated.", fields={"toolUseResult": {"originalFile": before}})


class Shop:
    """A folder that holds cart.py, with the command line run inside it."""

    def __init__(self, root, capsys):
        self.root, self.capsys = root, capsys
        self.logs = root.parent / "logs"
        root.mkdir()
        self.put("cart.py", CART)

    def put(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return str(path)

    def commit(self, when="2026-01-01T09:00:00Z"):
        git(self.root, "add", "--all", "--", ".", ":!.agent-trace")
        git(self.root, "commit", "-qm", "Work", when=when)
        return git(self.root, "rev-parse", "HEAD")

    def add_tax(self):
        """Appends lines 4 to 8 to cart.py."""
        last = "    return sum(prices)\n"
        return changed(self.put("cart.py", CART + TAX), CART, last, last + TAX)

    def session(self, *steps, name="one", **options):
        return write_transcript(self.logs / f"{name}.jsonl", [prompt("Go."), *steps], **{"cwd": self.root, **options})

    def backfill(self, *steps, **options):
        self.session(*steps, **options)
        return self.json("backfill", self.logs)

    def text(self, *arguments, code=0):
        found = run(["trace", *map(str, arguments)])
        self.out, self.err = self.capsys.readouterr()
        assert found == code, self.err
        return self.out

    def json(self, *arguments, code=0):
        return json.loads(self.text(*arguments, "--format", "json", code=code))

    def records(self):
        found = [json.loads(path.read_text()) for path in self.root.glob(".agent-trace/traces/*.json")]
        return sorted(found, key=lambda record: record["timestamp"])

    def contributors(self, path, *flags):
        return [line["contributor"] for line in self.json("blame", path, *flags)["lines"]]


def spans(record):
    return {
        file["path"]: [(each["start_line"], each["end_line"]) for each in file["conversations"][0]["ranges"]]
        for file in record["files"]
    }


def own(record):
    return record["metadata"]["dev.adhere"]
