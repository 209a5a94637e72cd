import json
from pathlib import Path

import jsonschema
import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from auditor import audit
from auditor.cli.demo import SAMPLES
from extractors.errors import BadInputError
from reports.rates import digest, summarize
from reports.storage import json_of, json_schema, load_report, to_json
from tests.support.audits import history

STORED = Path(__file__).parent / "stored/report-1.json"
PUBLISHED = Path(__file__).parents[2] / "docs/report.schema.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_report_is_read_back_in_any_encoding_that_a_shell_writes(tmp_path, encoding):
    report = history("PFU")
    report.notes = ["통과 \u2028 😀"]
    path = tmp_path / "report.json"
    path.write_bytes(to_json(report).decode().replace("\n", "\r\n").encode(encoding))
    assert load_report(path) == report


def test_a_lone_surrogate_is_replaced_on_the_way_out_and_in(tmp_path):
    report = history("P")
    report.notes = ["a\udc80b"]
    assert json.loads(to_json(report))["notes"] == ["a\ufffdb"]
    path = tmp_path / "report.json"
    path.write_text(json.dumps(to_builtins(report)))
    assert load_report(path).notes == ["a\ufffdb"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\xff", "not valid JSON"),
        (b'{"schema": 1, "sessions": [', "not valid JSON at line 1"),
        (b'{"type": "user"}\n{"type": "user"}\n', "give it to `adhere audit`"),
        (b"[" * 200_000, "nested too deeply"),
        (b"[]", "not an audit report"),
        (b'{"schema": 1, "skills": []}', "not an audit report"),
        (b'{"schema": 2, "sessions": []}', "schema 2.*upgrade"),
        (b'{"schema": 1, "sessions": [{"id": "a"}]}', "sessions.0.harness"),
        (to_json(replace(history("P"), skills=[])), "lacks the skill 'ship@v1'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_named_with_its_cause(tmp_path, content, cause):
    path = tmp_path / "bad.json"
    path.write_bytes(content)
    with pytest.raises(BadInputError, match=f"bad.json: .*{cause}"):
        load_report(path)


def test_fields_of_a_later_release_are_passed_over(tmp_path):
    path = tmp_path / "report.json"
    path.write_text('{"schema": 1, "sessions": [], "novelty": 1, "summary": {"new": "shape"}}')
    assert load_report(path).sessions == []


def test_a_stored_report_of_schema_1_still_opens_with_the_same_figures():
    stored = json.loads(STORED.read_text(encoding="utf-8"))
    counts = json.loads(json_of(digest(summarize(load_report(STORED))).counts, indented=False))
    assert counts.items() >= stored["summary"]["counts"].items()
    assert counts["failed"] == 1
    jsonschema.validate(stored, json_schema())


def test_the_published_schema_is_in_step_with_the_models():
    assert json.loads(PUBLISHED.read_text(encoding="utf-8")) == json_schema(), "renew it: python docs/schema.py"


def test_a_real_report_fits_the_published_schema():
    report = json.loads(audit(SAMPLES, cache=False, workers=1).model_dump_json())
    jsonschema.validate(report, json.loads(PUBLISHED.read_text(encoding="utf-8")))
    assert len(report["sessions"]) == 10
