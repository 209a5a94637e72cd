import os

import pytest

from auditor import audit, rulebooks
from auditor.cache_folder import cache_folder, clear_cache
from auditor.compiled_store import FOLDER_NAME
from tests.support.transcripts import bash, prompt, say, skill, write_transcript

BODY = "# Ship\n\n1. Run `make check`.\n2. Never run `git push --force`.\n"


@pytest.fixture
def compiled(tmp_path, project, monkeypatch):
    """Audits a new session as a new process would, and says how many texts it compiled."""
    calls, compile_ = [], rulebooks._compile
    monkeypatch.setattr(rulebooks, "_compile", lambda *given: calls.append(given) or compile_(*given))

    def run(name, body=BODY, **options):
        calls.clear()
        rulebooks.compile_text.cache_clear()
        steps = [prompt("Go."), skill("ship", body), bash("make check"), bash("git push -f"), say("Done.")]
        report = audit(write_transcript(tmp_path / f"{name}.jsonl", steps), **options)
        assert [finding.verdict for finding in report.sessions[0].activations[0].findings][:2] == ["PASS", "FAIL"]
        return len(calls)

    return run


def stored():
    return list(cache_folder().glob(f"{FOLDER_NAME}/*"))


def test_a_known_skill_is_not_compiled_again(compiled):
    assert [compiled("first"), compiled("second"), compiled("third", cache=False)] == [1, 0, 1]


def test_a_damaged_file_only_costs_a_compilation(compiled):
    compiled("first")
    (path,) = stored()
    path.write_bytes(path.read_bytes().replace(b"make check", b"make chuck"))
    assert [compiled("second"), compiled("third")] == [1, 0]


def test_a_text_that_holds_a_secret_is_not_stored(compiled):
    compiled("first", BODY + "3. Log in with ghp_" + "a1B2" * 9 + ".\n")
    assert stored() == []


def test_old_files_go_and_clearing_the_cache_takes_the_rest(compiled):
    compiled("first")
    os.utime(stored()[0], (0, 0))
    compiled("second", BODY + "3. Tidy up.\n")
    assert len(stored()) == 1
    clear_cache(cache_folder())
    assert stored() == []
