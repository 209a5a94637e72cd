import pytest

from tests.support.traces import Shop, git


@pytest.fixture
def folder(tmp_path, capsys, monkeypatch):
    """Outside git."""
    shop = Shop(tmp_path.resolve() / "shop", capsys)
    monkeypatch.chdir(shop.root)
    return shop


@pytest.fixture
def shop(folder):
    git(folder.root, "init", "-q", "-b", "main")
    folder.first = folder.commit()
    return folder
