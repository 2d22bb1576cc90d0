import threading
from importlib import import_module

import pytest
from support.cartridges import title_screen
from support.cli import put

from bootproof.plumbing.bounded_pool import BoundedPool
from bootproof.services.trials.boot import Booter
from bootproof.services.workspace import open_workspace


def test_every_item_is_done_once_and_only_a_few_ahead_of_the_reader():
    begun, cancelled, results = [], threading.Event(), []
    with BoundedPool(lambda item: begun.append(item) or -item, 2, cancelled) as pool:
        for item in range(50):
            pool.add(item)
        assert (len(pool), begun) == (50, [])
        for result in pool.to_the_end():
            assert len(begun) <= len(results) + 4
            results.append(-result)
    assert (sorted(results), cancelled.is_set()) == (list(range(50)), False)


def test_leaving_calls_off_what_is_under_way():
    cancelled, running, outcomes = threading.Event(), threading.Event(), []
    with BoundedPool(lambda _: running.set() or outcomes.append(cancelled.wait(60)), 1, cancelled) as pool:
        pool.add("long")
        assert list(pool.finished_by_now()) == []
        running.wait(60)
    assert outcomes == [True]


@pytest.mark.parametrize("repair", [False, True])
def test_cartridges_boot_during_the_scan_unless_files_may_be_repaired(tmp_path, monkeypatch, repair):
    module, booting, during = import_module("bootproof.services.check"), threading.Event(), []
    identify, boot = module.identify, Booter.boot

    def slow_scan(*arguments, **options):
        yield from identify(*arguments, **options)
        during.append(booting.wait(0.5 if repair else 60))

    monkeypatch.setattr(module, "identify", slow_scan)
    monkeypatch.setattr(Booter, "boot", lambda *given, **more: booting.set() or boot(*given, **more))
    with open_workspace() as workspace:
        (game,) = module.check(workspace, [put(tmp_path / "a.gb", title_screen())], repair=repair)
    assert (during, game.boot.ruling.verdict) == ([not repair], "booted")
