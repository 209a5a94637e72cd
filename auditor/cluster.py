"""A dask.distributed cluster, as a `concurrent.futures` executor."""

from __future__ import annotations

import importlib
import os
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from auditor import __version__
from extractors.errors import AdhereError, BadInputError

CONNECT_SECONDS = 10
WORKER_SECONDS = 60


@contextmanager
def cluster_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """The cluster's executor, and how many tasks it can run at once."""
    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        raise AdhereError("--scheduler needs dask.distributed: install adhere with its `cluster` extra") from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInputError(f"{address}: cannot reach a dask scheduler there: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise AdhereError(f"{address}: the cluster has no workers") from None
        for worker, version in client.run(_installed_version, on_error="return").items():
            if version != __version__:
                raise AdhereError(f"{address}: the worker {worker} needs adhere {__version__} installed")
        try:
            yield client.get_executor(pure=False), max(sum(client.nthreads().values()), os.cpu_count() or 1)
        except (distributed.KilledWorker, CancelledError, ConnectionError) as error:
            raise AdhereError(f"{address}: the cluster lost the work ({type(error).__name__})") from error


def _installed_version() -> str:
    return __version__
