import re

import pytest

from chagok.core.inputs import Button, ButtonInput
from chagok.hosts import extras
from chagok.net.messages import Hello, RoomOptions
from chagok.storage.settings_file import load_settings

from helpers.online_desk import OnlineDesk
from helpers.simulated import SITE, Person


@pytest.fixture
def desk(home):
    return OnlineDesk(home)


def type_in(desk, text):
    desk.top.type(text, composing=False)
    return desk.press("enter").wait(0.5)


def test_from_the_menu_to_a_match_with_a_bot_and_its_replay(desk):
    desk.open().pick("Online").pick("Join a server")
    assert "not a server's address" in type_in(desk, "no where").text
    type_in(desk.press("delete"), "game.test")
    desk.choose("Your game").press("right right").pick("Open a private room").wait(0.5)
    desk.pick("Add a bot").press("enter").wait(1)
    assert "Nabi" in desk.text and "private" in desk.text
    desk.pick("Ready").wait(4.5)
    assert "Ping" in desk.text
    desk.press("escape").pick("Give up this round").wait(2)
    assert "Nabi wins!" in desk.text
    assert "cannot be taken over" in desk.pick("Watch the replay").press("t").text
    desk.wait(15).press("q").pick("Rematch").wait(5)
    assert desk.game.rules.name == "tsu" and desk.game.in_hand
    assert load_settings(desk.folders.settings_file).online == ("http://game.test:7460/", "tsu")
    assert desk.store.replays(0, 9)[0] == 1 and not desk.store.unfinished()


def test_a_wrong_code_leads_back_to_the_lobby(desk):
    desk.app.host = desk.app.host._replace(server=SITE.site)
    Person(desk.world, Hello("create", listed=True, name="Mina"))
    desk.open().pick("Online").wait(0.5).pick("Enter a code")
    text = type_in(desk, "nope").wait(0.5).text
    assert "There is no room with that code." in text and "Mina" in text


@pytest.mark.slow(keep_every=6)
@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("count", [1, 3, 4, 7])
@pytest.mark.parametrize("rules", ["modern", "tsu"])
def test_every_size_of_room_fits_the_smallest_terminal(desk, language, count, rules):
    desk.app.override("language", language)
    desk.app.settings = desk.app.settings.changed(
        online=desk.app.settings.online._replace(rules=rules)
    )
    desk.enter((["modern", "tsu", "league"] * 3)[:count])
    assert f"Rival {count - 1}" in desk.text
    desk.start().press("space")
    for other in desk.others:
        other.press(ButtonInput(Button.HARD_DROP))
    # A target's name has less room, and is cut to "Ri..0".
    assert len(set(re.findall(r"Ri[a-z. ]+\d", desk.wait(1).text))) == count
    for other in desk.others:
        other.press(ButtonInput(Button.RETIRE))
    assert desk.wait(2).text.count("Rival") == count
    assert desk.app.say("Rematch") in desk.text


def test_the_menu_does_not_stop_the_well_and_leaving_keeps_the_replay(desk):
    game = desk.enter().start().press("space").game
    assert "The match goes on." in desk.press("q").text
    tick = game.tick
    assert desk.wait(2) and game.tick >= tick + 119
    desk.pick("Leave the room").wait(0.5)
    assert desk.others[0].live.forfeits[1].reason == "left"
    assert desk.app.client is None and desk.store.replays(0, 9)[0] == 1
    assert "Continue" not in desk.text


def test_a_drop_shows_and_a_key_let_go_meanwhile_does_not_stick(desk):
    desk.enter().start().press("+left")
    desk.path.drop(3)
    assert "Trying again: 29" in desk.wait(1.5).press("-left").text
    column = desk.game.falling.piece.x
    assert "Trying again" not in desk.wait(3).text
    assert desk.game.falling.piece.x == column > 0
    desk.others[0].path.drop(5)
    assert "AWAY" in desk.wait(1).text


def test_a_connection_that_does_not_come_back(desk):
    desk.enter().start().path.drop(999)
    assert "so you are out of the match" in desk.wait(36).text
    assert "Blocks" in desk.pick("Back").text


def test_a_player_who_goes_on_dropping_still_sees_that_the_server_has_gone(desk):
    desk.enter().start().path.drop(999)
    for _ in range(120):
        desk.press("space").wait(0.3)
    assert "Disconnected" in desk.text
    assert "Connecting to" in desk.wait(0.5).press("space").text


def test_a_spectator_chooses_whose_well_is_first(desk):
    desk.enter(["modern", "tsu"], level=3).choose("Role").press("right").wait(5)
    assert desk.app.scene().still.players[0].caption == "Rival 0"
    assert desk.press("right").app.scene().still.players[0].caption == "Rival 1"
    assert "A match is on." in desk.press("escape").pick("Back to the room").text
    assert "other players" in desk.pick("Watch the match").text


def test_one_escape_too_many_does_not_leave_the_room(desk):
    assert "Esc again" in desk.enter().press("escape").text
    assert "Quit" in desk.press("escape").text


def test_the_question_before_leaving_names_the_room_and_the_pads_button(home):
    desk = OnlineDesk(home, graphics=True).enter().press("pad1:b")
    assert f"Press B again to leave room {desk.app.client.room.code}." in desk.text


def test_hosting_names_the_extra(desk, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert "chagok[server]" in desk.open().pick("Online").pick("Host for friends").text


def test_a_spectator_who_went_back_to_the_room_keeps_the_replay_once(desk):
    desk.enter(["modern", "tsu"], level=3).choose("Role").press("right").wait(5)
    desk.press("escape").pick("Back to the room").others[0].client.close()
    assert desk.wait(2).store.replays(0, 9)[0] == 1


def test_leaving_after_a_knock_out_is_not_what_decided_the_match(desk):
    desk.enter(["modern"] * 2).start()
    out, loser = desk.others
    while out.live.playing:
        out.press(ButtonInput(Button.HARD_DROP))
    out.client.close()
    loser.press(ButtonInput(Button.RETIRE))
    assert "You win!" in desk.wait(2).text and "forfeits" not in desk.text


def test_a_name_can_be_changed_in_the_room(desk):
    type_in(desk.enter().pick("Name").press("delete"), "Rival 0")
    assert [face.name for face in desk.others[0].client.room.faces] == ["Rival 0", "Rival 0 (2)"]
    type_in(desk.pick("Name").press("delete"), "민아")
    assert desk.choose("Ready").start().top.match.setup.seats[1].name == "민아"


def test_a_player_who_is_out_watches_the_others_until_the_next_round(desk):
    desk.enter(["modern", "tsu"]).others[0].client.ask(RoomOptions(first_to=2))
    desk.start().press("escape").pick("Give up this round").wait(1)
    assert "other players" in desk.text and "other players" in desk.press("right").text
    assert desk.app.scene().still.players[0].caption.startswith("Rival 0")
    desk.others[0].client.press(ButtonInput(Button.RETIRE))
    assert desk.wait(8).game.in_hand and "other players" not in desk.text
    assert desk.app.scene().still.players[0].caption.startswith("Player 3")


def test_tenths_of_a_tick_reach_the_other_players(desk):
    desk.app.settings = desk.app.settings.with_handling("blocks", das=55, arr=3)
    desk.enter().start()
    desk.app.advance(desk.app.now + 0.005)
    desk.press("+left").wait(0.2).press("-left space").wait(2)
    seen = desk.others[0].live.match.games[desk.top.live.seat]
    assert (seen.handling[:2], seen.board.rows) == ((55, 3), desk.game.board.rows)
    assert any(row[0] != "." for row in seen.board.rows) and not desk.top.live.forfeits


def test_a_direction_rests_while_the_menu_is_open_and_goes_on_after(desk):
    start = desk.enter().start().game.falling.piece.x
    assert desk.press("+left +escape -escape").wait(0.6).game.falling.piece.x == start - 1
    assert desk.press("+escape").wait(0.6).game.falling.piece.x == 0
