import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from extractors.errors import BadInputError
from judges.findings import Review
from reports.reviews import FILE_NAME, apply_marks, load_marks, marks_in
from tests.support.rendering import one_session

STORED = Path(__file__).parent / "stored" / FILE_NAME


def push_finding(report):
    return report.sessions[0].activations[0].findings[1]


def test_a_stored_file_of_version_1_still_applies():
    report = one_session()

    marked = apply_marks(report, load_marks(STORED))

    assert push_finding(marked).review == Review(status="dismissed", note="The user asked for it")
    assert push_finding(report).review is None


@pytest.mark.parametrize(
    "change",
    [{"session": "s2"}, {"agent": "a"}, {"load_step": 9}, {"skill": "x"}, {"directive": "x"}, {"verdict": "PASS"}],
)
def test_a_mark_applies_only_to_the_finding_that_was_seen(change):
    marks = [replace(load_marks(STORED)[0], **change)]

    assert apply_marks(one_session(), marks) == one_session()


def test_a_waiver_outranks_a_mark():
    report = one_session()
    push_finding(report).review = Review(status="waived")

    assert push_finding(apply_marks(report, load_marks(STORED))).review.status == "waived"


@pytest.mark.parametrize(
    ("time", "dismissed"), [("2026-01-01T00:00:00.000Z", True), ("2026-02-01T00:00:00.000Z", False)]
)
def test_the_later_mark_counts_across_files(tmp_path, time, dismissed):
    data = json.loads(STORED.read_text())
    (tmp_path / FILE_NAME).write_text(json.dumps(data))
    data["marks"][0].update(status="cleared", time=time)
    (tmp_path / "adhere-reviews (1).json").write_text(json.dumps(data))

    assert push_finding(apply_marks(one_session(), marks_in(tmp_path))).set_aside is dismissed


def test_no_file_means_no_marks(tmp_path):
    assert marks_in(tmp_path) == load_marks(tmp_path / FILE_NAME) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"\xff\xfe\xfd", "not valid JSON"),
        (b"[]", "not a file of review marks"),
        (b'{"version": 2}', "of version 2"),
        (b'{"version": 1, "marks": [{}]}', "marks.0.session: Field required"),
    ],
)
def test_an_unusable_file_is_named_with_its_cause(tmp_path, content, cause):
    (tmp_path / FILE_NAME).write_bytes(content)

    with pytest.raises(BadInputError, match=f"{FILE_NAME}: .*{cause}"):
        marks_in(tmp_path)
