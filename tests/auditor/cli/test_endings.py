import contextlib
import os
import signal
import subprocess
import sys

import pytest

from auditor import __version__
from auditor.cli import audit as audit_command
from auditor.cli.main import COMMANDS, run
from auditor.files import write_atomically
from extractors.errors import BadInputError
from tests.support.shipping import ROOT, broken, history, idle, kept, run_json, start
from tests.support.transcripts import write_transcript

pytestmark = pytest.mark.usefixtures("project")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux devices, limits and signals")


@pytest.fixture
def transcript(tmp_path):
    return write_transcript(tmp_path / "s.jsonl", broken())


@pytest.mark.parametrize(("steps", "code"), [(kept(), 0), (broken(), 1), (idle(), 2)])
def test_every_result_prints_its_json(tmp_path, capsys, steps, code):
    got, report = run_json(capsys, "audit", write_transcript(tmp_path / "s.jsonl", steps))
    assert (got, report["schema"], report["sessions"][0]["id"]) == (code, 1, "s")


def test_a_gate_alone_chooses_between_0_and_1(transcript, capsys):
    assert [run_json(capsys, "audit", transcript, "--fail-under", bar)[0] for bar in (50, 51)] == [0, 1]


def test_the_older_tools_spellings_work(transcript, capsys):
    assert run(["audit", "--trace", str(transcript), "--all-repos", "--days", "9999", "--output", "json"]) == 1
    assert capsys.readouterr().out.startswith("{")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["audt"], "No such command 'audt'. Did you mean `adhere audit`?"),
        (["audit", "--nope"], "See `adhere audit --help`."),
        (["audit", "--since", "soon"], "'soon' is not a time"),
        (["audit", "--since", "1d", "--until", "2d"], "--since must come before --until"),
        (["audit", "--workers", "0"], "--workers"),
        (["audit", "--config", "none.toml"], "none.toml: cannot be read"),
        (["audit", "missing\x1b[2J.jsonl"], "no such file or folder"),
        (["directives"], "Missing argument"),
    ],
)
def test_bad_usage_exits_3_with_one_line(capsys, arguments, message):
    assert run(arguments) == 3
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert message in err
    assert "\x1b" not in err


def test_help_and_version(capsys):
    assert (run([]), run(["--version"])) == (0, 0)
    out = capsys.readouterr().out
    assert all(f"\n  {name} " in out for name in COMMANDS)
    assert out.endswith(f"adhere {__version__}\n")
    assert f'\nversion = "{__version__}"\n' in (ROOT / "pyproject.toml").read_text()


def test_completes_the_names_of_commands():
    process = start(env={"_ADHERE_COMPLETE": "bash_complete", "COMP_WORDS": "adhere d", "COMP_CWORD": "1"})
    assert process.communicate()[0].split() == ["plain,directives", "plain,doctor", "plain,demo"]


def test_a_fault_of_ours_does_not_read_as_a_fail(transcript, capsys, monkeypatch):
    monkeypatch.setattr(audit_command, "run_audit", lambda request: 1 / 0)
    assert run(["audit", str(transcript)]) == 3
    assert "a fault in adhere" in capsys.readouterr().err


@pytest.mark.parametrize("flag", ["--out", "--html"])
def test_a_transcript_is_never_overwritten(transcript, flag):
    before = transcript.read_bytes()
    for path in (transcript, transcript.parent):
        assert run(["audit", str(path), flag, str(transcript)]) == 3
    assert transcript.read_bytes() == before


def test_works_beside_a_projects_own_packages(transcript, project):
    for name in ("prompts", "reports", "judges", "extractors"):
        (project / name).mkdir()
        (project / name / "__init__.py").write_text("raise RuntimeError('not ours')")
    process = start("audit", transcript, env={"PYTHONPATH": f".{os.pathsep}{ROOT}"})
    out, err = process.communicate()
    assert (process.returncode, err) == (1, "")
    assert "git push" in out


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_closed_pipe_ends_quietly(transcript, form):
    reading, writing = os.pipe()
    os.close(reading)
    process = start("audit", transcript, "--format", form, stdout=writing)
    os.close(writing)
    assert (process.communicate()[1], process.returncode) == ("", 141)


@linux_only
def test_a_full_stdout_is_one_line(transcript):
    with open("/dev/full", "wb") as full:
        process = start("audit", transcript, stdout=full)
    assert (process.communicate()[1], process.returncode) == ("adhere: No space left on device\n", 3)


@linux_only
def test_a_full_disk_leaves_the_old_report(transcript, project):
    import resource

    (project / "report.json").write_text("old")
    process = start(
        *("audit", transcript, "--format", "json", "--out", "report.json"),
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
    )
    warning, error = process.communicate()[1].splitlines()
    assert warning.startswith("warning: going on without the cache")
    assert (error, process.returncode) == ("adhere: report.json: cannot write it: File too large", 3)
    assert {path.name: path.read_text() for path in project.glob("*.json*")} == {"report.json": "old"}


@linux_only
@pytest.mark.parametrize(("ending", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_no_worker_outlives_an_interrupted_run(tmp_path, ending, code):
    # Each worker says that it has begun, then hangs.
    (tmp_path / "sitecustomize.py").write_text(
        "import os, time, auditor.worker\n"
        "auditor.worker.read_session = lambda _: (os.write(1, b'reading\\n'), time.sleep(600))\n"
    )
    arguments = ("audit", history(tmp_path / "history"), "--workers", 2, "--out", "report.txt")
    process = start(
        *arguments,
        env={"PYTHONPATH": f"{ROOT}{os.pathsep}{tmp_path}"},
        start_new_session=True,
        # A shell's background job, as in some CI runners, would pass on an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        assert [process.stdout.readline() for _ in range(2)] == ["reading\n"] * 2
        (os.killpg if ending == signal.SIGINT else os.kill)(process.pid, ending)
        # The pipes close only when the workers have ended too.
        err = process.communicate(timeout=60)[1]
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    assert (process.returncode, err) == (code, "adhere: interrupted\n" if code == 130 else "")
    assert not os.path.exists("report.txt")


def test_a_write_follows_a_link_and_keeps_the_mode(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(mode=0o600)
    link.symlink_to(target)
    write_atomically(link, "new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_a_folder_is_not_a_file_to_write(tmp_path):
    with pytest.raises(BadInputError, match="cannot write it"):
        write_atomically(tmp_path, "new")


def test_an_interrupt_during_start_up_ends_in_one_line(tmp_path):
    (tmp_path / "click.py").write_text("raise KeyboardInterrupt\n")
    environment = {**os.environ, "HOME": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    done = subprocess.run([sys.executable, "-m", "auditor", "--help"], env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "adhere: interrupted\n")
