import pytest
from support.lists import Collector


@pytest.fixture
def collector(tmp_path, monkeypatch, capsys):
    return Collector(tmp_path, monkeypatch, capsys)
