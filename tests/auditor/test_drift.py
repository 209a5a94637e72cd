import pytest

from auditor.drift import could_render


@pytest.mark.parametrize(
    ("template", "loaded", "expected"),
    [
        ("Run it.\r\n", "Run  it.", True),
        ("Run it.", "Run it twice.", False),
        ("Fix issue $ARGUMENTS, then test.", "Fix issue 12 and 13, then test.", True),
        ("Fix issue $ARGUMENTS, then test.", "Fix issue 12, then push.", False),
        ("Status: !`git status`\nCommit $0 in ${CLAUDE_SKILL_DIR}.", "Status: M a\nM b\nCommit x in /s.", True),
        ("```!\nls\n```\nGo on.", "a.py\nGo on.", True),
        ("One $1 two $2 three", "One a three", False),
        ("ab $1 ba", "aba", False),
    ],
)
def test_only_placeholders_may_differ(template, loaded, expected):
    assert could_render(template, loaded) is expected
