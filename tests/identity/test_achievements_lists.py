import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.achievements_server import md5, row

from bootproof.identity.achievements import lists, matching
from bootproof.model.achievements import AcceptedDump, AchievementSet

A, B = md5("a"), md5("b")
ROWS = [row(1, "Café Quest", A), row(2, "Moth", B)]
TEXT = json.dumps(ROWS, indent=1, ensure_ascii=False)
EXPECTED = (
    AchievementSet(1, 4, "Café Quest", (A,), "2024-01-01 10:00:00"),
    AchievementSet(2, 4, "Moth", (B,), "2024-01-01 10:00:00"),
)


def read(tmp_path, content):
    file = tmp_path / "list.json"
    content = content if isinstance(content, str | bytes) else json.dumps(content)
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return lists.read_saved(file)


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace(A, A.upper()),
        pytest.param(TEXT.replace('"ConsoleID"', '"consoleId"').replace('"Hashes"', '"hashes"'), id="api-js"),
        pytest.param([one | {"ID": str(one["ID"]), "ConsoleID": "4"} for one in ROWS], id="ids as text"),
        pytest.param(json.dumps(ROWS[:1]) + json.dumps(ROWS[1:]) + "[]", id="appended pages"),
        pytest.param("\n".join(map(json.dumps, ROWS)), id="json lines"),
        pytest.param([one | {"ID": float(one["ID"])} for one in ROWS], id="ids with a point"),
        pytest.param({"4": ROWS}, id="by console"),
        pytest.param({"value": [r | {"Hashes": r["Hashes"][0]} for r in ROWS], "Count": 2}, id="powershell"),
        pytest.param([*ROWS, row(3, "No set", md5("c"), achievements=0)], id="without f=1"),
    ],
    ids=lambda _: "saved",
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, content):
    assert read(tmp_path, content).sets == EXPECTED


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("[]", "lists no games"),
        (TEXT[:-30], "cut short"),
        ("<!DOCTYPE html><title>Just a moment</title>", "web page"),
        ({"success": False}, "error message"),
        ([{"ID": 1, "Title": "Moth", "ConsoleID": 4}], "h=1"),
        ([{"ID": 4, "Name": "Game Boy"}], "not a list of games"),
        ([row(1, "Moth", "abc")], "not an MD5"),
        ([row(10**30, "Moth", A)], "no usable `ID`"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=range(10),
)
def test_an_unusable_list_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(lists.UnusableListError, match=cause):
        read(tmp_path, content)


def test_an_oversized_file_is_refused(tmp_path):
    with pytest.raises(lists.UnusableListError, match="larger than 32 MB"):
        read(tmp_path, bytes(lists.LARGEST_LIST + 1))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just(A),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(list(ROWS[0])), inner),
    max_leaves=10,
)


@given(st.sampled_from(list(ROWS[0])), JSON)
def test_any_value_in_a_row_gives_clean_sets_or_a_refusal(key, value):
    try:
        page = lists.parse_page([ROWS[0] | {key: value}])
    except lists.UnusableListError:
        return
    assert all(0 < one.id < 2**31 and all(len(h) == 32 for h in one.hashes) for one in page.sets)


def test_pages_are_joined_and_editions_follow_each_other():
    first, second, other = [row(1, "A", A)], [row(2, "B", B)], [row(9, "Z", md5("z"), console=6)]
    pages = [lists.parse_page(rows) for rows in (first, other, second, [row(1, "A", B)])]
    found = [(console, [one.id for one in sets]) for console, sets in lists.editions(pages)]
    assert found == [(4, [1, 2]), (4, [1]), (6, [9])]


@pytest.mark.parametrize(
    ("held", "listed"),
    [
        ("Legend of Moth, The - Lamp's End (USA) (Rev 1)", "The Legend of Moth: Lamp's End"),
        ("Boy and His Moth, A - Trouble (USA)", "A Boy and His Moth: Trouble"),
        ("Pokemoth - Red Version (USA)", "Pokémoth Red Version"),
        ("Moth & Lamp II (1994)(Acme)[!]", "Moth and Lamp 2"),
        ("moth_quest", "~Homebrew~ ~Demo~ Moth Quest"),
        ("Ga no Bouken (Japan)", "Moth Quest | Ga no Bouken"),
    ],
)
def test_a_release_name_finds_its_title(held, listed):
    assert matching.title_key(held) in matching.keys_of_set(listed)


@pytest.mark.parametrize(
    ("held", "listed"),
    [("Moth 2", "Moth"), ("Moth X", "Moth 10"), ("Moth", "Moth [Subset - Bonus]"), ("(USA)", "~Hack~")],
)
def test_another_game_is_not_taken_for_it(held, listed):
    assert matching.title_key(held) not in matching.keys_of_set(listed)


@pytest.mark.parametrize(
    ("held", "best"),
    [
        ("Moth (Europe) (Beta)", "Moth (Europe)"),
        ("Moth (USA) (Disc 2)", "Moth (Japan) (Disc 2)"),
        ("Moth (Japan) (Disc 2) (Beta)", "Moth (Japan) (Disc 2)"),
        ("Moth (USA)", "Moth (USA) (Rev 1)"),
    ],
)
def test_the_closest_accepted_dump_is_chosen(held, best):
    names = ["Moth (USA) (Rev 1)", "Moth (Europe)", "Moth (Japan) (Disc 2)", None]
    dumps = [AcceptedDump(md5(str(name)), 1, name=name) for name in names]
    patched = AcceptedDump(A, 1, name="Moth (USA) (Rev 2)", patch_url="patches/moth.zip")
    assert matching.closest([*dumps, patched], held, ()).name == best


def test_a_preferred_language_outranks_the_held_region():
    dumps = [
        AcceptedDump(A, 1, name="Moth (Japan) (Rev 1)"),
        AcceptedDump(B, 1, name="Moth (Europe) (En,Fr)"),
    ]
    assert matching.closest(dumps, "Moth (Japan)", ()).md5 == A
    assert matching.closest(dumps, "Moth (Japan)", ("fr",)).md5 == B
