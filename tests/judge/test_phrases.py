"""Matching phrases loosely."""

import random

from bootproof.judge import phrases


def misread(text, chance):
    letters = list(text)
    for _ in range(chance.randrange(5)):
        place = chance.randrange(len(letters) + 1)
        letters[place : place + chance.randrange(2)] = chance.choice(["", "x", "e"])
    cut = chance.choice([len(letters), chance.randrange(len(letters) + 1)])
    return [chance.choice(["", "the "]) + "".join(letters[:cut]), "".join(letters[cut:])]


def test_the_quick_search_for_pieces_hides_no_match(monkeypatch):
    rows = [row for row in phrases.load_phrase_rows(None) if row.where is phrases.Channel.SCREEN]
    known, chance = phrases.ScreenPhrases(rows), random.Random(1)
    screens = [misread(text, chance) for row in rows for text in row.phrases for _ in range(2)]
    quick = [list(known.matches(lines)) for lines in screens]
    monkeypatch.setattr(phrases, "_pieces", lambda *_: ("",))
    assert quick == [list(known.matches(lines)) for lines in screens]
    assert len(screens) / 3 < sum(map(bool, quick)) < len(screens)
