import re

from chagok import api
from chagok.cli.main import COMMANDS

from helpers import ROOT
from helpers.examples import examples_pass

PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]


def test_the_api_page_lists_the_public_names_and_its_examples_run(monkeypatch):
    text = (ROOT / "docs/api.md").read_text("utf-8")
    assert sorted(re.findall(r"^### `(\w+)\(", text, re.MULTILINE)) == sorted(api.__all__)
    assert all(f"chagok {command}" in text for command in COMMANDS)
    monkeypatch.chdir(ROOT)
    assert examples_pass(text)


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
