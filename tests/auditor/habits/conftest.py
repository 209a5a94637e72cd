import json
from typing import NamedTuple

import pytest

from auditor.cli.main import run


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def data(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [" ".join(line.split()) for line in self.out.splitlines()]


@pytest.fixture
def adhere_bash(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.setenv("ADHERE_DEBUG", "1")
    return lambda *arguments: Ran(run(["bash", *map(str, arguments)]), *capsys.readouterr())
