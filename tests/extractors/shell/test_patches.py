import pytest

from tests.support.calls import ROOT, shell

PATCH = "*** Begin Patch\n*** Add File: a.md\n+one\n*** End Patch\n"
DIFF = (
    "--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-old\n+new\n"
    "diff --git a/b.py b/b.py\n--- a/b.py\n+++ /dev/null\n@@ -1 +0,0 @@\n-gone\n"
    "--- /dev/null\n+++ b/c.py\n@@ -0,0 +1 @@\n+fresh\n"
)


def effects(*given):
    return [(each.action, each.path.removeprefix(f"{ROOT}/"), each.text) for each in shell(*given).effects]


@pytest.mark.parametrize(
    "line",
    [
        f"cd d && apply_patch <<'E'\n{PATCH}E\ngit diff",
        f"cd d; cat <<'E' | apply_patch\n{PATCH}E",
        f"cd d; apply_patch '{PATCH}'",
    ],
)
def test_apply_patch_anywhere_in_a_line(line):
    assert effects(line) == [("write", "d/a.md", "one\n")]


def test_a_patch_that_may_have_failed_is_a_possible_write():
    line = f"apply_patch '{PATCH}'; make"
    assert effects(line, 1)[0][0] == effects(line, 0, "Failed to find expected lines")[0][0] == "possible-write"
    assert effects(line, 1, "Success. Updated the following files:\nA a.md")[0][0] == "write"


def test_git_apply_of_a_heredoc():
    assert effects(f"git apply <<'E'\n{DIFF}E") == [
        ("write", "a.py", "new\n"),
        ("delete", "b.py", None),
        ("write", "c.py", "fresh\n"),
    ]
    assert {action for action, _, _ in effects(f"git apply -R <<'E'\n{DIFF}E")} == {"possible-write"}
    assert effects(f"git apply --check <<'E'\n{DIFF}E") == []
    assert effects("git apply fix.diff") == [("possible-write", "", None)]
