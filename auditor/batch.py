"""An ordered map over transcripts: in this process, on every core, or on a cluster."""

from __future__ import annotations

import gc
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct

from auditor.tuning import tune_process
from extractors.errors import AdhereError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from extractors.transcripts import Transcript

Result = TypeVar("Result")

# Below this, starting processes costs more than they save.
SMALL_JOB_BYTES = 12_000_000
CHUNK_BYTES = 8_000_000
CHUNK_TRANSCRIPTS = 64
CHUNKS_AHEAD = 8
WAKE_SECONDS = 0.2

# A cluster's worker may run tasks in several threads, which would share one shell parser.
_one_at_a_time = threading.Lock()


class Failure(Struct, frozen=True):
    """A transcript that could not be handled, and why."""

    path: str
    cause: str

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}"


def map_transcripts(
    work: Callable[[Transcript], Result],
    transcripts: Sequence[Transcript],
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: str | None = None,
) -> Iterator[tuple[Transcript, Result | Failure]]:
    """Yield each transcript with what `work` made of it, in the order given.

    `work` and its results must pickle: use a module-level function, or a `functools.partial` of one.
    An exception in `work` becomes that transcript's `Failure`. `progress` labels a bar on a terminal's stderr.
    """
    sizes = [transcript.size for transcript in transcripts]
    if workers is None:
        workers = _cores() if sum(sizes) > SMALL_JOB_BYTES else 1
    chunks = _chunks(transcripts, sizes, min(CHUNK_BYTES, sum(sizes) // (4 * workers)))
    if scheduler and chunks:
        results = _on_cluster(work, chunks, scheduler)
    elif min(workers, len(chunks)) > 1:
        results = _on_cores(work, chunks, min(workers, len(chunks)))
    else:
        results = (_attempt(work, transcript) for transcript in transcripts)
    shown = progress if sum(sizes) > SMALL_JOB_BYTES and sys.stderr.isatty() else None
    try:
        with _progress_bar(shown, len(transcripts)) as advance:
            for transcript, result in zip(transcripts, results, strict=True):
                advance()
                yield transcript, result
    finally:
        results.close()


def _attempt(work: Callable[[Transcript], Result], transcript: Transcript) -> Result | Failure:
    path = transcript.path
    try:
        return work(transcript)
    except AdhereError as error:
        cause = str(error).removeprefix(f"{path}: ")
    except OSError as error:
        cause = error.strerror or str(error)
    except MemoryError:
        cause = "too large for this machine's memory"
    except Exception as error:
        if os.environ.get("ADHERE_DEBUG"):
            raise
        cause = f"a fault in adhere, which ADHERE_DEBUG=1 shows in full ({type(error).__name__}: {error})"
    from extractors.redaction import redact

    return Failure(path, " ".join(redact(cause).split())[:400])


def _run_chunk(work: Callable[[Transcript], Result], chunk: Sequence[Transcript]) -> list[Result | Failure]:
    results = []
    with _one_at_a_time:
        for transcript in chunk:
            results.append(_attempt(work, transcript))
            # A parsed command line is a cycle. Now is when least else is alive, and the processor's cache holds it.
            gc.collect(0)
    return results


def _result_of(future: Future[Result]) -> Result:
    """An endless wait would sleep through a Ctrl-C that lands just before it begins, and through any on Windows."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(WAKE_SECONDS)
    return future.result()


def _in_order(
    executor: Executor, work: Callable[[Transcript], Result], chunks: deque[list[Transcript]], ahead: int
) -> Generator[Result | Failure]:
    """Takes each chunk off `chunks` once its results are in, so that a caller can resume after a crash."""
    running: deque[Future[list[Result | Failure]]] = deque()
    while chunks:
        while len(running) < min(ahead, len(chunks)):
            running.append(executor.submit(_run_chunk, work, chunks[len(running)]))
        results = _result_of(running.popleft())
        chunks.popleft()
        yield from results


def _on_cores(
    work: Callable[[Transcript], Result], chunks: deque[list[Transcript]], workers: int
) -> Generator[Result | Failure]:
    from concurrent.futures import BrokenExecutor

    while chunks:
        with suppress(BrokenExecutor), _process_pool(workers) as pool:
            yield from _in_order(pool, work, chunks, workers * CHUNKS_AHEAD)
        # A worker died. The first unfinished chunk runs again, a transcript at a time, to find the one to blame.
        for transcript in chunks.popleft() if chunks else ():
            try:
                with _process_pool(1) as pool:
                    result = _result_of(pool.submit(_attempt, work, transcript))
            except BrokenExecutor:
                result = Failure(transcript.path, "the process that read it died, perhaps out of memory")
            yield result


def _on_cluster(
    work: Callable[[Transcript], Result], chunks: deque[list[Transcript]], address: str
) -> Generator[Result | Failure]:
    from auditor.cluster import cluster_executor

    with cluster_executor(address) as (executor, threads):
        yield from _in_order(executor, work, chunks, threads * CHUNKS_AHEAD)


@contextmanager
def _process_pool(workers: int) -> Iterator[Executor]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # Forked workers start with our imports done, but forking is safe only on Linux, and only with one thread.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, mp_context=context, initializer=_start_worker)
    try:
        yield pool
    except BaseException:
        for process in set(multiprocessing.active_children()) - others:
            process.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    import multiprocessing
    import signal

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    # Ctrl-C reaches every process of the group; the parent alone answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    # Nothing inherited from the parent is garbage.
    gc.freeze()
    tune_process()
    gc.set_threshold(100_000, 20, 100)


@contextmanager
def _progress_bar(label: str | None, total: int) -> Iterator[Callable[[], None]]:
    if label is None:
        yield lambda: None
        return
    import time

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    # Redrawn by hand, because a refresh thread would rule out forking.
    columns = (label, BarColumn(), MofNCompleteColumn(), "sessions", TimeRemainingColumn())
    bar = Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = bar.add_task(label, total=total)
    drawn = 0.0

    def advance() -> None:
        nonlocal drawn
        bar.advance(task)
        if time.monotonic() - drawn > 0.1:
            bar.refresh()
            drawn = time.monotonic()

    with bar:
        yield advance


def _chunks(transcripts: Sequence[Transcript], sizes: list[int], limit: int) -> deque[list[Transcript]]:
    chunks: deque[list[Transcript]] = deque()
    held = 0
    for transcript, size in zip(transcripts, sizes, strict=True):
        if not chunks or held + size > limit or len(chunks[-1]) == CHUNK_TRANSCRIPTS:
            chunks.append([])
            held = 0
        chunks[-1].append(transcript)
        held += size
    return chunks


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    # Windows cannot wait on more processes than this.
    return min(os.cpu_count() or 1, 61)
