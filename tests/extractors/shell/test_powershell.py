import random
import subprocess
import sys

import pytest

from extractors.events import Call, CallKind, Outcome
from judges.claims.outcomes import executed, outcome_of
from tests.support import verdicts
from tests.support.transcripts import tool


def powershell(line):
    return Call("id", "PowerShell", CallKind.SHELL, {}, line, Outcome.OK, cwd="C:/shop", dialect="powershell")


def commands(line):
    found = powershell(line).script.commands
    real = (each for each in found if each.program not in ("", "printf") and each.text != "{")
    return [" ".join((each.program, *each.args)) for each in real]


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
        ("try { make } catch { exit 1 }", ["make", "exit 1"]),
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
        ("git commit -m “a; git push” -m ‘it’’s’", ["git commit -m a; git push -m it’s"]),
        ("make 'a'b \"c`u{41}`e\"", ["make a b cA\x1b"]),
        ("pip install rich>=13 a<b", ["pip install rich>=13 a<b"]),
        (
            'icacls a --% /grant "A B":(R) ; git push | more\nmake',
            ["icacls a /grant A B:(R) ; git push", "more", "make"],
        ),
        ("git log\n  | select -First 3", ["git log", "head -n 3"]),
        (r"Git.EXE status; MSBuild.exe a; .\gradlew.bat check", ["git status", "MSBuild a", "gradlew check"]),
        ("[ordered]@{ make = 1; rm = (git describe); b = npm ls }", ["git describe", "npm ls"]),
        ("enum Tool { make; pytest }; using namespace A.B\n1kb; 0x10; 1..3; $$; 7z l a", ["7z l a"]),
        ("param(\n[Parameter(Mandatory)]\n[string]$a\n) make", ["make"]),
        ("$t.\n  Trim() +\n  $u[1]", []),
        ("$a, $b = git log; [string] $c = git show; $h['a b'] ??= make", ["git log", "git show", "make"]),
        ("return git status", ["git status", "return ?"]),
        (":top do { make } until ($?); trap { git gc }", ["make", "git gc"]),
        ("switch ($a) { make { git gc } default { npm ci } }", ["git gc", "npm ci"]),
        ("function Ship($a = @{}) { git push }; ship", ["ship", "git push"]),
        ("function-runner a", ["function-runner a"]),
        ("$job = { git push }", []),
        ("$job = { git push }; & $job", ["$job", "git push"]),
        ("$a = 'git push'; iex $a", ["iex git push", "git push"]),
        ("<#\ngit push\n#> make (", []),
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
        ("echo x>a; echo 'x'>b; echo (make)>c", ["write b", "write c"]),
        (r"Remove-Item –Force a; Microsoft.PowerShell.Management\Remove-Item b", ["delete a", "delete b"]),
        ("'x' | tee -Append a; cp b -Dest c -PassThru; curl u -OutFile d", ["write a", "write c", "write d"]),
        ("cd d; cd..; rm a; pushd -Path e; rm b", ["delete a", "delete e/b"]),
        ("$h = @{ a = Set-Content b x }", ["write b"]),
    ],
)
def test_effects(line, expected):
    assert effects(line) == expected


@pytest.mark.parametrize(
    "line",
    [
        "rm a -WhatIf",
        "rm a -wh",
        "rm *.md -Exclude a",
        "'x' | tee -Variable a",
        "Remove-Item @options",
        "$job = { Remove-Item a }",
        "$c = 'Remove-Item'; & $c a",
        "clc a",
        "gci | % Delete",
        "[IO.File]::Open('a', 'Create')",
        "$p = 'a', 'b'; rm $p",
        "$p = 'a'; $p, $q = 'b', 'c'; rm $p",
        "$p = 'a'; 1 | % { $p = 'b' }; rm $p",
        "$p = 'a'; Set-Variable p b; rm $p",
        "$p = '1'; $p++; rm $p",
        "$p = 'a'; function Drop($p) { rm $p }; Drop b",
    ],
)
def test_a_change_that_is_not_certain_is_only_possible(line):
    assert {effect.split()[0] for effect in effects(line)} == {"possible-write"}


@pytest.mark.parametrize("move", ["cd d | Out-Null", "$null = cd d", "& { cd d }", "Push-Location d -StackName s"])
def test_a_move_in_brackets_or_a_pipeline_outlasts_them(move):
    assert powershell(f"{move}; make").script.commands[-1].cwd == ""


@pytest.mark.parametrize(
    ("line", "code", "ran", "status"),
    [
        ("cd d; pytest", 1, "certain", "failed"),
        ("$out = pytest 2>&1", 0, "certain", "succeeded"),
        ("$ErrorActionPreference = 'Stop'; pytest", 1, "certain", "failed"),
        ("$ErrorActionPreference = 'Stop'; gc a; pytest", 0, "certain", "succeeded"),
        ("$ErrorActionPreference = 'Stop'; gc a; pytest", 1, "perhaps", "unknown"),
        ("gc a -ErrorAction Stop; pytest", 1, "perhaps", "unknown"),
        ("make; if ($LASTEXITCODE) { throw 'no' }; pytest", 0, "certain", "succeeded"),
        ("make; if ($LASTEXITCODE) { throw 'no' }; pytest", 1, "perhaps", "unknown"),
        ("make; if ($?) { pytest }", 1, "perhaps", "unknown"),
        ("make; EXIT 0; pytest", 0, "no", "unknown"),
        ("& { exit 0 }; pytest", 0, "perhaps", "unknown"),
        ("pytest; exit", 0, "certain", "unknown"),
        ("pytest; exit $?", 0, "certain", "unknown"),
        ("pytest; $ok = $?; exit $ok", 0, "certain", "unknown"),
        ("pytest || exit 0; make", 1, "certain", "unknown"),
        ('$out = "$(pytest)"', 0, "certain", "unknown"),
        ("iex 'pytest'", 0, "certain", "unknown"),
        ("(make) && pytest", 1, "perhaps", "unknown"),
        ("$a -and (pytest)", 0, "perhaps", "unknown"),
        ("if ($a) { } elseif (pytest) { }", 0, "perhaps", "unknown"),
        ("try { gc a; pytest } catch { }", 0, "perhaps", "unknown"),
        ("try { exit 1 } finally { pytest }", 1, "perhaps", "unknown"),
        ("foreach ($a in $b) { pytest; break }; make", 1, "perhaps", "unknown"),
    ],
)
def test_what_the_exit_status_shows(line, code, ran, status):
    call = powershell(line)
    call.exit_code, call.outcome = code, Outcome.ERROR if code else Outcome.OK
    (command,) = (each for each in call.script.commands if each.program == "pytest")
    assert (executed(call, command), outcome_of(call, command).status) == (ran, status)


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
        (r"echo one 'd\two' > a", "one\nd\\two\n", True),
        ("'one', 'two' | Set-Content a", None, False),
        ("Write-Host one > a", None, False),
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
    pieces += ["@{", "function f ", "f ", "param", "switch ", "exit ", "--% ", "“", "iex ", "cmd /c ", "pwsh ", "wsl "]
    chance = random.Random(1)
    lines = ["".join(chance.choices(pieces, k=chance.randint(1, 12))) for _ in range(3000)]
    for line in [*lines, "(" * 5000, "$a = " * 5000, "a;" * 30_000, "$a = 'iex $a; iex $a'; iex $a"]:
        assert isinstance(powershell(line).effects, list)


def test_a_bash_line_loads_none_of_it():
    code = "import sys, extractors.shell as s; s.parse('ls'); sys.exit('extractors.shell.powershell' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
