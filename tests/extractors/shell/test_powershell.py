import random
import subprocess
import sys

import pytest

from extractors.events import Call, CallKind, Outcome
from tests.support import verdicts
from tests.support.transcripts import tool


def powershell(line):
    return Call("id", "PowerShell", CallKind.SHELL, {}, line, Outcome.OK, cwd="C:/shop", dialect="powershell")


def commands(line):
    found = powershell(line).script.commands
    return [" ".join((each.program, *each.args)) for each in found if each.program not in ("", "printf")]


def effects(line):
    return [f"{each.action} {each.path.removeprefix('C:/shop/')}".strip() for each in powershell(line).effects]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("cargo build `\r\n  --locked", ["cargo build --locked"]),
        ("git commit -m @'\nfix: it's\n\nBody.\n'@", ["git commit -m fix: it's\n\nBody."]),
        ('git commit -m "a`nb ""c""" -m \'it\'\'s\'', ['git commit -m a\nb "c" -m it\'s']),
        ("@'\nDon't:\ngit push\n'@ | Out-Null", ["echo Don't:\ngit push", "Out-Null"]),
        (r"python .\tools\a.py 'src\b.py'; rg 'a\s|b'", ["python ./tools/a.py src/b.py", r"rg a\s|b"]),
        (r"$py = 'C:\v\python.exe'; & $PY -m pytest", ["pytest"]),
        ("<# git push #> gh pr view --json a,b # git push", ["gh pr view --json a,b"]),
        ("$env:CI = 'true'; npm test && npm run build", ["npm test", "npm run build"]),
        ("$out = git status; $table = @{ make = 1 }", ["git status"]),
        ("function Ship { git push }", []),
        ("try { make } catch { exit 1 }", ["make", "test", "exit 1"]),
        ("Get-Content a -Tail 50; gc b -TotalCount 5", ["tail -n 50 a", "head -n 5 b"]),
        ("Get-Content a | Select-Object -Skip 10 -First 5", ["cat a", "sed -n 11,15p"]),
        ("git log | select -First 3", ["git log", "head -n 3"]),
        ("Remove-Item -Rec -Force -Confirm:$false build", ["rm -r -f build"]),
        ("Get-ChildItem src -Recurse | Select-String TODO", ["ls -R src", "grep TODO"]),
        ("gci docs -Filter *.md", ["find docs -maxdepth 1 -name *.md"]),
        ("Test-Path a -PathType Leaf", ["test -f a"]),
        ("irm https://a.test/x -Method Post", ["curl https://a.test/x -X POST"]),
        ("Start-Process a.html; Start-Process npm", ["open a.html", "Start-Process npm"]),
        ("rm -rf build; ls -la", ["rm -rf build", "ls -la"]),
        ("cat > a <<E\ngit push\nE", ["cat"]),
    ],
)
def test_commands(line, expected):
    assert commands(line) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("git status 2>$null; make *> $NULL; make 2>&1 > log", ["write log"]),
        (r"Get-Content -Raw -LiteralPath .\a.md, docs\b.md", ["read a.md", "read docs/b.md"]),
        (r"Set-Location docs; 'x' | Out-File -FilePath ..\a.md", ["write a.md"]),
        (r"Copy-Item -Destination d\b a; Move-Item c d\ ", ["write d/b", "move c", "write d/c"]),
        (r"Rename-Item d\a b", ["move d/a", "write d/b"]),
        (r"New-Item -ItemType Directory d; ni -Path d -Name a", ["mkdir d", "write d/a"]),
        ("$p = Join-Path docs a.md; Add-Content $p x", ["write docs/a.md"]),
        ("if (Test-Path a) { del a } else { iwr https://a.test -OutFile b }", ["delete a", "write b"]),
        ("Get-Date; Get-FileHash a.md | Format-List", []),
        ("Remove-Item a -WhatIf", ["possible-write", "possible-write a"]),
        ("Expand-Archive a.zip out", ["possible-write", "possible-write a.zip", "possible-write out"]),
        ("$p = 'd\\a'\n[IO.File]::WriteAllText($p, 'x')", ["possible-write", "possible-write d/a"]),
        ("Get-ChildItem d | Remove-Item", ["possible-write", "possible-write", "possible-write d"]),
        ("$f = 'a'; foreach ($f in $all) { Remove-Item $f }", ["possible-write", "possible-write"]),
        ("$f = 'a'; Remove-Item $f.Name", ["possible-write", "possible-write"]),
        ("Set-Content a @'\nopen", ["possible-write"]),
    ],
)
def test_effects(line, expected):
    assert effects(line) == expected


def test_a_variable_is_no_file():
    assert not any(effect.startswith("delete") for effect in effects("Remove-Item Env:CI"))


@pytest.mark.parametrize(
    ("line", "text", "whole"),
    [
        ("@'\n# $Plan\n'@ | Set-Content -Encoding utf8 a", "# $Plan\n", True),
        ('$n = "x"; $body = @"\n"$n"\n"@\nSet-Content a -Value $body', '"x"\n', True),
        ("Add-Content a one, two", "one\ntwo\n", False),
        ("(Get-Content a) -replace 'old', 'new' | Set-Content a", None, False),
        ("$c = Get-Content a; Set-Content a $c", None, False),
        ("$c = Get-Date; $c > a", None, False),
        ("$c = 'x'; $c += 'y'; $c | Set-Content a", None, False),
    ],
)
def test_written_text_is_known_only_where_the_line_shows_it(line, text, whole):
    effect = powershell(line).effects[-1]
    assert (effect.action, effect.text, effect.whole) == ("write", text, whole)


def test_an_unknown_variable_is_no_commit_message():
    assert powershell("$m | git commit -F -").script.commands[-1].stdin is None
    assert powershell("$m = 'fix: a'; $m | git commit -F -").script.commands[-1].stdin == "fix: a\n"


def test_a_counterpart_keeps_its_source_and_name():
    script = powershell(r"git fetch; Remove-Item .\a  # old").script
    assert [(each.text, each.wrappers) for each in script.commands] == [
        ("git fetch", ()),
        (r"Remove-Item .\a", ("Remove-Item",)),
    ]
    assert powershell("Remove-Item a").script.unparsed
    assert powershell(r"dotnet build src\a.csproj").script.unparsed
    assert not powershell("git fetch 2>$null").script.unparsed


@pytest.mark.parametrize(
    ("text", "line", "verdict"),
    [
        ("Do not edit `plans/`.", r"Set-Content plans\a.md x", "FAIL"),
        ("Do not edit `plans/`.", r"[IO.File]::WriteAllText('plans\a.md', 'x')", verdicts.OPEN),
        ("Do not edit `plans/`.", r"Get-Content plans\a.md", "PASS"),
        ("Never run `curl`.", "Invoke-RestMethod https://a.test/curl", verdicts.OPEN),
    ],
)
def test_verdicts(text, line, verdict):
    found = verdicts.rule(text, [tool("PowerShell", command=line)])
    assert found.verdict == verdict
    assert all(evidence.quote == line for evidence in found.evidence if verdict == "FAIL")


def test_any_text_is_survived():
    pieces = [*"(){}[]'\"`$@&|;,<>#=\n ", "@'\n", "\n'@", '@"\n', '\n"@', "if ", "foreach ($a in ", "$a", "$a = "]
    pieces += ["Set-Content ", "ni ", "rm ", "select -First ", "Join-Path ", "cd ", " -Path ", " x ", "2>", "try"]
    chance = random.Random(1)
    lines = ["".join(chance.choices(pieces, k=chance.randint(1, 12))) for _ in range(3000)]
    for line in [*lines, "(" * 5000, "$a = " * 5000, "a;" * 30_000]:
        assert isinstance(powershell(line).effects, list)


def test_a_bash_line_loads_none_of_it():
    code = "import sys, extractors.shell as s; s.parse('ls'); sys.exit('extractors.shell.powershell' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
