import pytest

from chagok.storage.settings_file import load_settings

from helpers.terminal import KITTY_ANSWERS, UP


@pytest.mark.parametrize("answers", [None, KITTY_ANSWERS])
def test_a_name_is_typed_and_pasted_as_text(terminal, home, answers):
    game = terminal(answers=answers).until("Settings")
    game.pick("Settings").until("Language").send(UP + b"\r").until("cancel")
    game.send("Q 차x\x7f\x1b[200~곡\r\x1b[2J\x01!\x1b[201~").until("Q 차곡  !_")
    game.send("\r").until("> Name").send("qq")
    assert (game.exit_status(), game.left_behind()) == (0, [])
    assert load_settings(str(home / "config.toml")).name == "Q 차곡  !"
    assert game.output.count(b"\x1b[=0u") == game.output.count(b"\x1b[=15u") == bool(answers)
    terminal("play", "blocks", "--vs", "bot").until("Q 차곡")
