import pytest
from support.standalone import without_bubblewrap


@pytest.fixture(params=["confined", "unconfined"])
def any_machine(request, monkeypatch):
    """A machine that has bubblewrap, and then one that has not."""
    if request.param == "unconfined":
        without_bubblewrap(monkeypatch)
