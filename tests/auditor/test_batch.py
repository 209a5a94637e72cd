import _thread
import io
import os
import signal
import sys
import threading
from concurrent.futures import Future

import pytest

from auditor import AdhereError, audit, batch
from auditor.batch import Failure, map_transcripts
from extractors.transcripts import Transcript
from tests.support.jobs import process_id, shout
from tests.support.shipping import history


def results(work, *names, size=1000, **options):
    transcripts = [Transcript("test", f"{name}.jsonl", name, size=size) for name in names]
    return [result for _, result in map_transcripts(work, transcripts, **options)]


@pytest.fixture
def folder(tmp_path, project, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1767225600")
    return history(tmp_path / "history")


@pytest.mark.parametrize("workers", [1, 2])
def test_keeps_the_order_and_contains_failures(workers):
    first, bad, bug, last = results(shout, "a", "bad", "bug", "z", workers=workers)
    assert (first, bad, last) == ("A", Failure("bad.jsonl", "no good"), "Z")
    assert bug.cause.endswith("(KeyError: 'oops')")


def test_a_worker_that_dies_costs_only_its_transcript():
    names = [*"abcdefghijk", "crash", *"lmnopqrstuv"]
    got = results(shout, *names, workers=2)
    assert got.pop(11) == Failure("crash.jsonl", "the process that read it died, perhaps out of memory")
    assert got == list("ABCDEFGHIJKLMNOPQRSTUV")


def test_only_a_large_job_leaves_this_process(monkeypatch):
    monkeypatch.setattr(batch, "_cores", lambda: 2)
    assert set(results(process_id, *"abcd")) == {os.getpid()}
    assert os.getpid() not in results(process_id, *"abcd", size=batch.SMALL_JOB_BYTES)


def test_shows_progress_only_on_a_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    for is_terminal in (True, False):
        stderr = io.StringIO()
        stderr.isatty = lambda answer=is_terminal: answer
        monkeypatch.setattr(sys, "stderr", stderr)
        results(shout, "a", "b", size=batch.SMALL_JOB_BYTES, workers=1, progress="Auditing")
        assert ("Auditing" in stderr.getvalue()) is is_terminal


def test_the_report_is_the_same_for_any_number_of_workers(folder):
    alone, shared = (audit(folder, cache=False, workers=workers).model_dump_json() for workers in (1, 3))
    assert alone == shared


def test_a_cluster_gives_the_same_report(folder, monkeypatch):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options) as cluster:
        monkeypatch.chdir(folder.parent)
        report = audit(folder.name, cache=False, scheduler=cluster.scheduler_address)
        assert cluster.scheduler.n_tasks > 1
    assert report == audit(folder.name, cache=False)


def test_a_ctrl_c_that_wakes_nobody_is_still_answered():
    future = Future()
    # `interrupt_main` only sets Python's flag, as does a signal that lands just before a wait.
    timers = [threading.Timer(0.05, _thread.interrupt_main), threading.Timer(30, future.set_result, [None])]
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            for timer in timers:
                timer.start()
            batch._result_of(future)
    finally:
        for timer in timers:
            timer.cancel()
            timer.join()
        signal.signal(signal.SIGINT, before)
    assert not future.done()


def test_a_scheduler_needs_the_extra(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(AdhereError, match="`cluster` extra"):
        audit(folder, scheduler="tcp://127.0.0.1:1")
