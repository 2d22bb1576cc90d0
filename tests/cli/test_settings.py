import json
import os

import pytest
from support.cli import bootproof, put
from support.in_process import command

from bootproof.judge.phrases import load_phrase_rows
from bootproof.model.errors import BootproofError
from bootproof.model.settings import Settings
from bootproof.services.admin.configure import apply_settings, change_setting
from bootproof.services.workspace import open_workspace


def test_a_setting_is_changed_without_losing_the_users_comments(home):
    file = put(home / "settings.toml", "# for the old laptop\njobs = 1\n")
    assert json.loads(command("settings", "time-limit", "90", "--json").stdout) == {"time_limit": 90}
    command("settings", "languages", "de, English")
    assert file.read_text() == '# for the old laptop\njobs = 1\ntime_limit = 90\nlanguages = ["de", "en"]\n'
    command("settings", "jobs", "--reset")
    assert Settings.load(home).jobs == 0


def test_a_linked_file_stays_a_link_and_one_with_a_secret_becomes_private(home, tmp_path):
    own = put(tmp_path / "dotfiles/bootproof.toml", "jobs = 1\n")
    own.chmod(0o644)
    home.mkdir()
    (home / "settings.toml").symlink_to(own)
    change_setting(home, "jobs", 2)
    assert (own.read_text(), own.stat().st_mode & 0o777) == ("jobs = 2\n", 0o644)
    change_setting(home, "wanted_webhook", "http://127.0.0.1/secret")
    assert own.stat().st_mode & 0o777 == 0o600


def test_a_wrong_value_is_refused_and_a_broken_file_can_be_mended(home):
    refused = command("settings", "time_limit", "0")
    assert (refused.status, (home / "settings.toml").exists()) == (2, False)
    put(home / "settings.toml", "jobs = -3")
    assert "the name of one setting" in command("settings", "--reset").stderr
    assert "settings.toml: `jobs` cannot be -3" in command("list").stderr
    assert command("settings", "jobs", "2").status == 0


def test_a_slip_is_answered_in_plain_words():
    assert "Did you mean `languages`?" in command("settings", "langauges", "en").stderr
    assert "cannot be 'soon': it must be a whole number" in command("settings", "rescan", "soon").stderr


def test_a_database_that_a_variable_names_is_shown_without_its_password(home, monkeypatch):
    put(home / "settings.toml", 'database_url = "postgresql://127.0.0.1/other"')
    monkeypatch.setenv("BOOTPROOF_DATABASE_URL", "postgresql://bob:secret@127.0.0.1/games")
    shown = command("settings", "database_url").stdout
    assert "BOOTPROOF_DATABASE_URL is set" in shown and "/games" in shown and "secret" not in shown


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_saved_by_notepad_are_read(home, encoding):
    put(home / "settings.toml", 'firmware_folder = "/données"\r\njobs = 3\r\n'.encode(encoding))
    assert (Settings.load(home).firmware_folder, Settings.load(home).jobs) == ("/données", 3)


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ('[mine]\nmeans = "crash"\nphrase = ["oops"]', r"phrases.toml, \[mine\].*phrase"),
        ('[mine]\nmeans = "bang"\nphrases = ["oops"]', r"phrases.toml, \[mine\].*means"),
        ("[mine", "phrases.toml is not valid TOML.*line 1|end of document"),
    ],
)
def test_a_mistake_in_a_users_table_is_named(home, table, complaint):
    put(home / "phrases.toml", table)
    with pytest.raises(BootproofError, match=complaint):
        load_phrase_rows(home)


def test_a_users_table_adds_rows_and_changes_keys(home):
    put(home / "phrases.toml", '[mine]\nmeans = "crash"\nphrases = "oops"\n[rpcs3-log]\nconfirmed = true')
    rows = {row.id: row for row in load_phrase_rows(home)}
    assert rows["mine"].phrases == ("oops",)
    assert rows["rpcs3-log"].confirmed and rows["rpcs3-log"].phrases


@pytest.mark.parametrize("other", ["shelves", "sources", "import_to", "home"])
@pytest.mark.parametrize(("inbox", "relation"), [("", "is"), ("in", "lies within"), ("..", "holds")])
def test_the_inbox_is_kept_apart_from_every_other_folder(home, tmp_path, other, inbox, relation):
    folder = home if other == "home" else tmp_path / "nas/roms"
    folder.mkdir(parents=True)
    (tmp_path / "link").symlink_to(os.path.normpath(folder / inbox))
    values = {"inbox": str(tmp_path / "link")} | ({} if other == "home" else {other: str(folder)})
    for *first, last in (values, reversed(values)):
        put(home / "settings.toml", "")
        for name in first:
            change_setting(home, name, values[name])
        before = (home / "settings.toml").read_text()
        with pytest.raises(BootproofError, match=f"the inbox .* {relation} .*{folder}"):
            change_setting(home, last, values[last])
        assert (home / "settings.toml").read_text() == before


def test_a_server_refuses_an_inbox_on_its_shelves(home, tmp_path):
    roms = put(tmp_path / "roms/gb/notes.txt", "").parents[1]
    put(home / "settings.toml", f"inbox = '{roms}/gb'")
    refused = bootproof("serve", roms, "--port", "0")
    assert (refused.returncode, "lies within the shelf" in " ".join(refused.stderr.split())) == (2, True)
    with open_workspace() as workspace:
        workspace.served = (roms,)
        with pytest.raises(BootproofError, match="Nothing was changed: the inbox"):
            apply_settings(workspace, {"inbox": str(roms), "jobs": 3})
        (tmp_path / "inbox").mkdir()
        # Only the end counts: the old inbox becomes a shelf in the same step.
        apply_settings(workspace, {"shelves": [f"{roms}/gb"], "inbox": str(tmp_path / "inbox")})
        assert (workspace.settings.shelves, workspace.settings.jobs) == ((f"{roms}/gb",), 0)
