import pytest

from extractors.shell import parse
from judges.habits.permissions import Permissions, Replay
from judges.habits.probe import probes

SHOP = "/home/dev/shop"
RULES = Permissions(
    allow=(
        "Bash(npm test:*)",
        "Bash(git * main)",
        "Bash(make)",
        "Bash(cat:*)",
        "Read(//opt/docs/**)",
        "Read(~/notes/*)",
    ),
    ask=("Bash(git push:*)",),
    deny=("Bash(curl *)", "WebFetch"),
    directories=("/tmp/scratch", "../lib"),
)


def stop(command, mode="acceptEdits", project=SHOP):
    return Replay(RULES, project, mode).stop_for(parse(command, project))


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("npm test", None),
        ("timeout -k 1 30 nice -n 5 npm test -- -u", None),
        ("npm testify", "unmatched:npm"),
        ("sudo npm test", "unmatched:sudo"),
        ("make", None),
        ("make all", "unmatched:make"),
        ("git checkout main", None),
        ("git checkout main2", "unmatched:git"),
        ("git push origin main", "ask:Bash(git push:*)"),
        ("git -C ../x push", "unmatched:git"),
        ("CI=1 npm test", "env-prefix"),
        ("CI=1; export A=1; true", None),
        ("cat /etc/hosts", "read-outscope"),
        ("cat /opt/docs/a.md ~/notes/b ../lib/c", None),
        ("ls /home/dev/shop-admin", "read-outscope"),
        ("ls /etc/*.conf", "read-outscope"),
        ("grep /etc/hosts src/*.py 2>/dev/null | wc -l", None),
        ("find / -name x", "read-outscope"),
        ("find . -path '/etc/*'", None),
        ("echo /etc/hosts > a.txt", None),
        ("echo a > /etc/a", "redirect"),
        ("{ echo a; } > $OUT", "redirect"),
        ("cd src && ls > a", "redirect"),
        ("cd src && ls 2>&1", None),
        ("cd src && git status", "cd+git"),
        ("git status; cd src", "cd+git"),
        ("git -C /srv/x status", None),
        ("mkdir -p a /tmp/scratch/b", None),
        ("sed -i '' /etc/d a", None),
        ("rm /tmp/a", "mode-outscope"),
        ("rm *.pyc", "mode-outscope"),
        ("D=a; rm $D", "mode-outscope"),
        ("cd src && touch a", "mode-outscope"),
        ("for f in a b; do if [ -f $f ]; then wc $f; fi; done", None),
        ("echo $(uname)", "unmatched:uname"),
        ("bash -c 'ls'", "unmatched:bash"),
        ("ls; go test; git push", "unmatched:go"),
        ("go test; curl x", "deny:Bash(curl *)"),
    ],
)
def test_first_reason(command, reason):
    found = stop(command)
    assert (found and found.reason) == reason


@pytest.mark.parametrize(
    ("mode", "command", "expected"),
    [
        ("default", "mkdir a", ("unmatched:mkdir", True)),
        ("bypassPermissions", "go test", None),
        ("bypassPermissions", "git push", ("ask:Bash(git push:*)", True)),
        ("bypassPermissions", "curl x", ("deny:Bash(curl *)", False)),
        ("dontAsk", "go test", ("unmatched:go", False)),
    ],
)
def test_mode(mode, command, expected):
    found = stop(command, mode)
    assert (found and found[:2]) == expected


def test_windows_spellings_share_a_scope():
    assert stop("rm /c/users/dev/shop/a", project=r"C:\Users\dev\shop") is None
    assert stop("rm D:/a", project=r"C:\Users\dev\shop").reason == "mode-outscope"


def test_the_replay_agrees_with_what_the_probe_expects():
    found = probes("/home/dev/My Shop", "/tmp/scratch", Permissions(directories=("/tmp/scratch",)))
    expected = [False, False, False, True, True, False]
    assert [probe.prompts for probe in found] == [probe.replayed is not None for probe in found] == expected
