"""The cache, the shares and the names that a server may send."""

import hashlib
import threading

import pytest

from bootproof.agent.cache import Cache
from bootproof.agent.errors import CannotRunError
from bootproof.agent.local_game import Fetcher, check_names
from bootproof.agent.shares import Shares, is_plain
from bootproof.model.wire import Checksums, GameFacts, JobFile, JobOffer, Offer


def job(name="game.nes", files=(), root="/srv/roms", **facts):
    game = GameFacts(**{"title": "Game", "system": "dos", "kind": "folder"} | facts)
    return JobOffer(attempt="a1", game=game, root=root, name=name, files=files)


def lay_out(cache, to, contents, spoil=b""):
    """The names that were fetched, each with the place that its fetch began at."""
    names, fetched = list(contents), []

    def fetch(index, file):
        held = file.read_bytes()
        fetched.append((names[index], len(held)))
        file.write_bytes(held + contents[names[index]][len(held) :] + spoil)

    files = [JobFile(name=name, size=len(data)) for name, data in contents.items()]
    checksums = [hashlib.sha256(data).hexdigest() for data in contents.values()]
    cache.lay_out(files, checksums, to, fetch, threading.Event())
    assert {name: (to / name).read_bytes() for name in names} == contents
    return fetched


def test_a_repaired_game_is_not_fetched_again(tmp_path):
    cache, game = Cache(tmp_path / "cache", 100), {"g/96.ALG.bin": b"art", "g/empty": b""}
    assert lay_out(cache, tmp_path / "1", game) == [("g/96.ALG.bin", 0)]
    assert lay_out(cache, tmp_path / "2", game | {"g/96.ALG": b"art"}) == []


@pytest.mark.parametrize(("kept", "starts"), [(b"abc", [3]), (b"xyz", [3, 0]), (b"abcdeX", [0])])
def test_a_part_is_resumed_and_a_spoilt_one_replaced(tmp_path, kept, starts):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / hashlib.sha256(b"abcdef").hexdigest()).write_bytes(kept)
    fetched = lay_out(Cache(tmp_path / "cache", 100), tmp_path / "1", {"a": b"abcdef"})
    assert [start for _, start in fetched] == starts


def test_a_file_that_arrives_wrong_is_neither_run_nor_kept(tmp_path):
    with pytest.raises(CannotRunError, match="checksum"):
        lay_out(Cache(tmp_path / "cache", 100), tmp_path / "1", {"a": b"abc"}, spoil=b"!")
    assert not list((tmp_path / "cache").iterdir())


def test_the_cache_keeps_to_its_limit(tmp_path):
    cache = Cache(tmp_path / "cache", 25)
    for name in "abcd":
        lay_out(cache, tmp_path / name, {name: name.encode() * 10})
    assert sum(file.stat().st_size for file in (tmp_path / "cache").iterdir()) == 20
    with pytest.raises(CannotRunError, match="--cache-limit"):
        lay_out(cache, tmp_path / "big", {"big": bytes(26)})


class Server:
    def __init__(self, content):
        self._content = content

    def ask(self, *_):
        return Checksums(sha256=(hashlib.sha256(self._content).hexdigest(),))

    def download(self, _, to, *__):
        to.write_bytes(self._content)


def test_a_share_is_read_in_place_if_it_has_the_servers_bytes(tmp_path):
    (tmp_path / "game.nes").write_bytes(b"NES")
    shares = Shares([f"/srv/roms={tmp_path}"])
    offered = job(files=[JobFile(name="game.nes", size=3)])
    fetcher = Fetcher(Server(b"NES"), shares, Cache(tmp_path / "cache", 100), tmp_path)
    with fetcher.at_hand(offered, threading.Event()) as root:
        assert root == tmp_path
    (tmp_path / "game.nes").write_bytes(b"OLD")
    with fetcher.at_hand(offered, threading.Event()) as root:
        assert (root / "game.nes").read_bytes() == b"NES"
    assert shares.on_server(tmp_path / "nes/a.nes") == "/srv/roms/nes/a.nes"
    assert shares.local("/srv/roms/../secret") is shares.local("/srv/roms2/a") is None


@pytest.mark.parametrize(
    "facts",
    [
        *({"name": name} for name in ("../a", "/etc/a", "a//b", "a\0")),
        *({"target": "--savepath=x"}, {"model": "A500 --x"}, {"member": "../../a"}),
        *({"program": name} for name in ("a.exe|b.exe", "a\nb.exe", "..\\a.exe", "a.bat")),
    ],
)
def test_a_name_can_neither_leave_its_folder_nor_become_a_command(facts):
    with pytest.raises((ValueError, CannotRunError)):
        check_names(job(**facts))


@pytest.mark.parametrize("name", ["C:a", "a\\..\\b", "a/NUL.txt", "a/.. ", "a:stream"])
def test_names_that_are_special_on_windows(name):
    assert is_plain(name, windows=False) and not is_plain(name, windows=True)


def test_undecodable_names_cross_the_wire():
    offer = Offer(job=job(name="caf\udce9/-x.exe", program="GAME.EXE"))
    check_names(offer.job)
    assert Offer.decode(offer.encode()) == offer
