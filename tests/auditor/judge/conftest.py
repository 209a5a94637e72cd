import functools

import pytest

from judges.llm import caller
from tests.support.judge_cases import judged
from tests.support.judge_server import JudgeServer


@pytest.fixture(autouse=True)
def no_backoff(monkeypatch):
    monkeypatch.setattr(caller, "BACKOFF", lambda _: 0)


@pytest.fixture
def server():
    server = JudgeServer()
    yield server
    server.close()


@pytest.fixture
def ask(server):
    """Judge through the scripted server."""
    return functools.partial(judged, judge="openai:scripted", base_url=server.url)


@pytest.fixture(params=["anthropic", "openai"])
def ask_each(request, server):
    return functools.partial(judged, judge=f"{request.param}:scripted", base_url=server.url)
