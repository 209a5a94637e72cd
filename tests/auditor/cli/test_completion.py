import os
import shutil
import subprocess
import sysconfig

import pytest

from auditor.cli.main import COMMANDS, run

# Each loads the script as the docs say, and prints what Tab would offer for the line in $LINE.
# zsh's own functions work only inside its line editor, so a printing one stands in for `_describe`.
DRIVERS = {
    "bash": 'eval "$(adhere completion bash)"; COMP_WORDS=($LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));'
    ' _adhere_completion adhere; printf "%s\\n" "${COMPREPLY[@]}"',
    "zsh": 'autoload -U compinit; compinit -u -D; eval "$(adhere completion zsh)";'
    " _describe() { print -l ${${(P)3}%%:*} }; words=(${=LINE}); CURRENT=$#words; $_comps[adhere]",
    "fish": "adhere completion fish | source; complete -C $LINE | cut -f1",
}


@pytest.fixture
def offers(monkeypatch, capsys):
    def complete(line):
        monkeypatch.setenv("_ADHERE_COMPLETE", "bash_complete")
        monkeypatch.setenv("COMP_WORDS", line)
        monkeypatch.setenv("COMP_CWORD", str(line.count(" ")))
        with pytest.raises(SystemExit, match="0"):
            run([])
        return capsys.readouterr().out.split()

    return complete


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("adhere do", ["plain,doctor"]),
        ("adhere --v", ["plain,--version"]),
        ("adhere hook stop --n", ["plain,--nudge"]),
        ("adhere audit --format j", ["plain,json", "plain,junit"]),
        ("adhere audit run", ["file,run"]),
        ("adhere audit --repo", []),
    ],
)
def test_completes_commands_flags_choices_and_paths(offers, line, expected):
    assert offers(line) == expected


def test_lists_the_commands_without_importing_them(offers, monkeypatch):
    monkeypatch.setattr("auditor.cli.main.LazyGroup.get_command", None)
    assert offers("adhere ") == [f"plain,{name}" for name in COMMANDS]


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.parametrize("shell", DRIVERS)
def test_the_script_works_in_its_shell(shell, tmp_path):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    environment = os.environ | {"PATH": path, "LINE": "adhere hook un"}
    done = subprocess.run([shell, "-c", DRIVERS[shell]], env=environment, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.split() == ["uninstall"], done.stderr
