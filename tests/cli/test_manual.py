"""The manual keeps up with the product."""

import re
from pathlib import Path

import typer

from bootproof.cli.app import app
from bootproof.model.games import Game
from bootproof.model.media import Kind, Medium
from bootproof.model.problems import Code
from bootproof.services.collection.records import record

PROJECT = Path(__file__).parents[2]
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
REFERENCE = (PROJECT / "docs/reference.md").read_text(encoding="utf-8")


def commands(group=None, prefix=""):
    for name, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix}{name} ")
        else:
            yield prefix + name, command


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_command_is_in_the_reference_and_has_an_example():
    found = dict(commands())
    assert "dats add" in found
    assert [name for name in found if not re.search(f"`{name}[ `]", REFERENCE)] == []
    assert [name for name, command in found.items() if f"bootproof {name}" not in command.help] == []


def test_every_field_and_problem_code_is_in_the_reference():
    fields = record(Game("id", Medium(Path("game.gb"), Kind.CARTRIDGE)))
    assert [name for name in (*fields, *fields["identity"], *Code) if f"`{name}`" not in REFERENCE] == []


def test_every_link_leads_somewhere_and_the_readme_leads_to_every_page():
    broken = []
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / file if file else page
            if not target.is_file() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
