import pytest


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty repository, as the current folder."""
    folder = tmp_path / "shop"
    (folder / ".git").mkdir(parents=True)
    monkeypatch.chdir(folder)
    return folder
