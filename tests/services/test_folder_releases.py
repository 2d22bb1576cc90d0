import csv
import hashlib

from support.folders import DEBIAN_GAMES, copy_of_debian_game, debian_game, folder_of
from support.lists import clrmamepro, game, problems, rom

from bootproof.media import examine

LURE = "lure-of-the-temptress"


def test_five_releases_a_duplicate_and_a_variant(collector, tmp_path):
    records = collector.json("identify", debian_game(LURE))
    assert [(r["identity"]["name"], r["languages"]) for r in records] == [
        (f"Lure of the Temptress ({label})", [code])
        for code, label in zip(
            ("de", "en", "es", "fr", "it"),
            ("Deutsch", "English", "Español", "Français", "Italiano"),
            strict=True,
        )
    ]
    assert {(r["target"], r["identity"]["status"], *problems(r)) for r in records} == {("lure", "exact")}

    copy = collector.identifies(copy_of_debian_game(f"{LURE}/it", tmp_path / "copy"))
    assert list(problems(copy)) == ["duplicate"]
    assert len({record["id"] for record in (*records, copy)}) == 6

    with (tmp_path / "copy/DISK1.VGA").open("ab") as index:
        index.write(b"!")
    variant = collector.identifies("copy")
    digest = hashlib.sha256((tmp_path / "copy/DISK1.VGA").read_bytes()).hexdigest()
    assert variant["identity"]["name"] == f"Lure of the Temptress (variant {digest[:7]})"
    assert (variant["id"], variant["release"], variant["problems"]) == (copy["id"], digest, [])


def test_debians_games_are_what_scummvm_detects(collector, shared):
    def table(name):
        lines = (shared / "media/scummvm" / name).read_text(encoding="utf-8").splitlines()
        return list(csv.DictReader(lines, delimiter="\t"))

    digests = {(row["folder"], row["file"].lower()): row["sha256"] for row in table("files.tsv")}
    expected = {
        str(DEBIAN_GAMES / row["folder"]): (
            row["detect_2.7.0"].partition(":")[0],
            digests[row["folder"], row["key_files"].split(",")[0]],
            [],
        )
        for row in table("detect.tsv")
    }
    records = collector.json("identify", *(debian_game(row["folder"]) for row in table("detect.tsv")))
    assert {r["path"]: (r["target"], r["release"], r["problems"]) for r in records} == expected


def test_labels_come_from_a_list_and_then_from_the_user(collector, tmp_path, home):
    folder_of(tmp_path / "mi", {"MONKEY.000": b"index", "MONKEY.001": b"data"})
    assert "(variant " in collector.identifies("mi")["identity"]["name"]

    collector.adds(clrmamepro("ScummVM", game("Monkey {Affe}(CD/DOS/German)", rom("MONKEY.000", b"index"))))
    listed = collector.identifies("mi")
    assert listed["identity"]["name"] == "The Secret of Monkey Island (CD/DOS/German)"
    assert listed["languages"] == ["de"]

    (home / "releases.toml").write_text(f'[{listed["release"].upper()}]\nlabel = "Polski"')
    own = collector.identifies("mi")
    assert (own["identity"]["name"], own["languages"]) == ("The Secret of Monkey Island (Polski)", ["pl"])


def test_a_second_run_reads_nothing_and_a_move_keeps_the_id(collector, tmp_path, monkeypatch):
    folder = folder_of(tmp_path / "shelf/a", {"queen.1c": b"data"})
    first = collector.identifies("shelf")
    with monkeypatch.context() as patch:
        patch.delattr(examine, "examine_folder")
        assert collector.identifies("shelf") == first
    folder.rename(tmp_path / "shelf/b")
    moved = collector.identifies("shelf")
    assert (moved["id"], moved["problems"]) == (first["id"], [])
