import json

import pytest

from reports.attribution.dialects import read_entry
from reports.attribution.records import model_id
from reports.attribution.validation import faults_in
from tests.support.traces import EXAMPLES


def example(name):
    return json.loads((EXAMPLES / name).read_text())


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ("claude-x", "anthropic/claude-x"),
        ("o3-mini", "openai/o3-mini"),
        ("gemini-x", "google/gemini-x"),
        ("acme/gpt-x", "acme/gpt-x"),
        ("qwen", "qwen"),
        ("<synthetic>", None),
        ("m" * 300, None),
    ],
)
def test_model_ids(model, expected):
    assert model_id(model) == expected


def test_the_skill_s_dialect_is_mapped():
    record = example("skill.json")
    entry = read_entry(record)
    (each,) = entry.contributions
    assert (entry.dialect, entry.revision, entry.branch) == ("skill", "3f2a9c1", "main")
    assert (each.contributor, each.model_verified, each.file_level, each.lines_written) == ("ai", False, True, 0)
    assert each.description == "Edit operation"
    assert [field for field, _ in faults_in(record)] == ["files[0].conversations[0].ranges[0].end_line", "vcs.revision"]
    record["vcs"]["commit"] = "ref: refs/heads/main"
    assert read_entry(record).revision is None


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("version", "1.0"),
        ("id", "7"),
        ("timestamp", "2026-01-05T10:00:00"),
        ("timestamp", "2026-02-30T10:00:00Z"),
        ("tool", None),
        ("metadata", []),
        ("files[0].path", 3),
        ("files[0].conversations[0].url", "no scheme"),
        ("files[0].conversations[0].contributor.type", "robot"),
        ("files[0].conversations[0].contributor.model_id", "m" * 251),
        ("files[0].conversations[0].ranges[0].start_line", True),
        ("files[0].conversations[0].ranges[0].end_line", 3),
    ],
)
def test_validation_names_the_field_at_fault(field, value):
    owner = record = example("adhere.json")
    *path, last = field.replace("[0]", ".0").split(".")
    for key in path:
        owner = owner[0 if key == "0" else key]
    owner[last] = value
    assert [name for name, _ in faults_in(record)] == [field]
