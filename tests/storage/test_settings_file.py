import json
import os
import sys
import threading

import pytest
from hypothesis import given, settings

from chagok.core.inputs import Handling
from chagok.core.problem import Problem
from chagok.storage.settings_file import load_settings, save_settings
from chagok.ui.input.bindings import Bindings
from chagok.ui.stored.settings import Settings, read_settings, write_settings

from helpers import SAMPLES
from helpers.fuzz import is_harmless, mutated

PLAIN = Settings()


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "config.toml"


def test_the_first_version_still_reads():
    found = load_settings(str(SAMPLES / "config-v1.toml"))
    assert (found.language, found.theme, found.colours) == ("ko", "letters", "256")
    assert found.handling == found.chains_handling == Handling(70, 0, 0, 10, 5, False)
    assert found.keys == Bindings("vi", (("hold", ("shift", "s")),))
    assert found.blocks[:3] == ("sprint", "league", 2)
    assert (found.chains[:3], found.player2.layout()["hold"]) == (
        ("attack", "simple", 1),
        ("shift",),
    )


def test_the_first_version_with_names_pads_and_a_window_still_reads():
    found = load_settings(str(SAMPLES / "config-v1-window.toml"))
    assert (found.name, found.name2, found.window) == ("차곡", "Guest", (55, 0, True, True, True))
    assert (found.pad2.layout()["hard_drop"], found.pad2.layout()["half_turn"]) == (("y", "rt"), ())


def test_the_second_version_still_reads():
    found = load_settings(str(SAMPLES / "config-v2.toml"))
    assert (found.handling[:4], found.chains_handling[:2]) == ((69, 3, 0, 15), (100, 20))


@pytest.mark.parametrize(("das", "in_chains"), [(10, 80), (6, 60)])
def test_chains_keeps_the_handling_that_it_had_in_the_first_version(file, das, in_chains):
    file.write_text(f"version = 1\n[handling]\ndas = {das}  # mine\narr = 1\n")
    before = load_settings(str(file))
    assert before.chains_handling[:2] == (in_chains, 10)
    after = before.with_handling("blocks", das=75, arr=0)
    save_settings(str(file), before, after)
    assert load_settings(str(file)) == after
    assert "version = 2" in file.read_text() and "das = 7.5  # mine" in file.read_text()


def test_case_hyphens_quotes_and_spaces_do_not_matter(file):
    text = (
        'Theme = " Retro "\r\ncolours = 16\r\n[HANDLING]\r\nDAS-Cut = "3"\r\n[keys]\r\nhold = "Esc"'
    )
    file.write_bytes(text.encode("utf-16"))
    found = load_settings(str(file))
    assert (found.theme, found.colours, found.handling.das_cut) == ("retro", "16", 30)
    assert (found.keys.layout()["hold"], found.keys.layout()["pause"]) == (("escape",), ("p",))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "[handling]\ndas = 99",
            "handling.das: 99 is not allowed; use a number from 1 to 30, in steps of 0.1",
        ),
        ("[handling]\ndas = 7.25", "handling.das: 7.25 is not allowed"),
        ("[handling]\ndas = nan", "handling.das: nan is not allowed"),
        ("[handling]\narr = true", "handling.arr: true is not allowed"),
        ("[handling]\ndaz = 1", "handling.daz: unknown key; use one of das, arr,"),
        ('theme = "neon"', 'theme: "neon" is not allowed; use one of auto, modern,'),
        ("handling = 3", "handling: 3 is not allowed; use a table"),
        ('[keys]\nleft = ["foo"]', 'keys.left[0]: "foo" is not allowed; use one character or'),
        ('[keys]\nleft = "a"\nright = "A"', "keys.right: a is bound to left too"),
        ('[player2]\nhold = "a"', "player2.hold: a is bound to player1 too"),
        ('theme = "retro"\nTHEME = "retro"', "theme: given twice"),
        ("theme = retro", "not valid TOML: Invalid value (at line 1, column 9)"),
        ("version = 3\nnovelty = 1", "made by a newer Chagok"),
    ],
)
def test_a_bad_file_is_explained_and_never_overwritten(file, cli, text, message):
    file.write_text(text)
    status, _, error = cli("config", "check")
    assert status == 2
    assert error.startswith(f"chagok: {file}: {message}")
    with pytest.raises(Problem):
        save_settings(str(file), PLAIN, PLAIN._replace(language="ko"))
    assert file.read_text() == text


@pytest.mark.skipif(sys.platform == "win32", reason="only an administrator can make a link there")
def test_saving_keeps_comments_spelling_and_links(file, tmp_path):
    real = tmp_path / "dotfile.toml"
    real.write_text("# mine\n[Handling]\nDAS = 8  # quick\n")
    real.chmod(0o600)
    file.symlink_to(real)
    before = load_settings(str(file))
    after = before._replace(theme="retro", handling=Handling(das=60), keys=Bindings("vi"))
    save_settings(str(file), before, after)
    assert load_settings(str(file)) == after
    assert "# mine" in real.read_text()
    assert "DAS = 6  # quick" in real.read_text()
    assert (file.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)


def test_games_saving_at_once_keep_each_others_changes(file):
    changes = [
        {"theme": "retro"},
        {"language": "ko"},
        {"handling": Handling(arr=0)},
        {"colours": "16"},
    ]
    threads = [
        threading.Thread(target=save_settings, args=(str(file), PLAIN, PLAIN._replace(**change)))
        for change in changes
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert load_settings(str(file)) == Settings("ko", "retro", "16", handling=Handling(arr=0))


def test_a_failed_write_leaves_the_old_file(file, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    file.write_text('theme = "retro"')
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Problem, match="not being kept: No space left"):
        save_settings(str(file), PLAIN, PLAIN._replace(language="ko"))
    assert (file.read_text(), list(file.parent.glob("*.tmp"))) == ('theme = "retro"', [])


def test_show_gives_what_is_in_effect_and_path_where(file, cli):
    file.write_text('[keys]\npreset = "wasd"')
    shown = json.loads(cli("config", "show")[1])
    assert (shown["handling"]["das"], shown["keys"]["left"]) == (10, ["a", "left"])
    assert cli("config", "path")[1] == f"{file}\n"


@settings(max_examples=300)
@given(mutated(write_settings(Settings(keys=Bindings("vi", (("hold", ("s",)),))))))
def test_fuzz(table):
    try:
        found = read_settings(table)
    except Problem as problem:
        assert is_harmless(str(problem))
    else:
        assert read_settings(write_settings(found)) == found


def test_the_kept_settings_of_an_online_player_open():
    found = load_settings(str(SAMPLES / "config-v1-online.toml"))
    assert found.online == ("http://localhost:7470/", "")
