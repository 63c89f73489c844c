"""Each recipe in docs/architecture.md is applied to a copy of the source, and then played."""

import json
import re

import pytest

from helpers import SAMPLES
from helpers.releases import ARCHITECTURE, PACKAGE, after_recipe
from helpers.terminal import BLOCKS


@pytest.fixture
def following(terminal, tmp_path):
    """Gives a function that starts the changed program."""

    def follow(title):
        env = {"PYTHONPATH": after_recipe(title, tmp_path / "changed")}
        return lambda *arguments: terminal(*arguments, env=env)

    return follow


def printed(program):
    assert program.exit_status() == 0, program.output
    after_any_progress_bar = program.output.replace(b"\r\n", b"\n").rpartition(b"\r")[2]
    return json.loads(after_any_progress_bar)


def test_add_a_mode(following):
    chagok = following("Add a mode")
    game = chagok(*BLOCKS, "--mode", "five").playing().drop(5).until("Play again")
    assert "Five pieces" in game.screen.text
    game.send("q").exit_status()
    (score,) = printed(chagok("scores", "--json"))
    checked = printed(chagok("replay", score["replay"], "--json"))
    assert (checked["mode"], checked["end"], score["pieces"]) == ("five", "goal", 5)
    assert printed(chagok("bot", "blocks", "--mode", "five", "--json"))["pieces"] == 5


def test_add_a_setting(following):
    chagok = following("Add a setting")
    assert "pause" in chagok(*BLOCKS).playing().screen.text
    chagok().pick("Settings").pick("Key hints").until(
        lambda: not printed(chagok("config", "show"))["hints"]
    )
    assert "pause" not in chagok(*BLOCKS).playing().screen.text


def test_add_a_screen(following):
    following("Add a screen")().pick("About").until("neatly stacked").pick("Back").until("Replays")


def test_change_a_rule(following, cli):
    chagok = following("Change a rule")
    bot = "bot", "blocks", "--seed", "1", "--pieces", "3", "--json"
    assert printed(chagok(*bot))["score"] == json.loads(cli(*bot)[1])["score"] + 30
    old = SAMPLES / "replays" / "v1-modern.chagok"
    assert printed(chagok("replay", old, "--json")) == json.loads(cli("replay", old, "--json")[1])


def test_the_page_names_only_what_exists():
    text = ARCHITECTURE.read_text("utf-8")
    for path in re.findall(r"`(\w+/[\w/]+\.py)`", text):
        assert (PACKAGE / path).exists(), path
    for name, path in re.findall(r"`(\w+)`\s+\(`([\w/]+\.py)`\)", text):
        assert re.search(rf"^class {name}\b", (PACKAGE / path).read_text("utf-8"), re.MULTILINE)
