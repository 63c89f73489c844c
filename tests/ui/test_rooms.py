"""A room's screens: chat, the people in it, its options, rematches and the ways back in."""

import pytest

from chagok.core.inputs import Button, ButtonInput
from chagok.net.messages import HandOver, Hello, Remove, Say
from chagok.ui import online_routes

from helpers.online_desk import OnlineDesk
from helpers.simulated import SITE, Person, World


@pytest.fixture
def desk(home):
    return OnlineDesk(home)


def write(desk, text):
    desk.top.type(text, composing=False)
    return desk.press("enter").wait(0.3)


def as_host(desk, opponents=("modern",)):
    desk.enter(opponents).others[0].client.ask(HandOver(desk.app.client.member))
    return desk.wait(0.5)


def won(desk):
    for other in desk.others:
        other.press(ButtonInput(Button.RETIRE))
    return desk.wait(2.5)


def quick_match(desk):
    desk.others = [Person(desk.world, Hello("quick", name="Mina"))]
    return desk.open(online_routes.Lobby(SITE)).wait(0.5).pick("Quick match").wait(5)


def test_chat_is_announced_counted_and_answered(desk):
    rival = desk.enter().others[0].client
    rival.ask(Say("{name} 안녕 <b>"))
    assert "Rival 0: {name} 안녕 <b>" in desk.wait(0.3).text and "1 new" in desk.text
    assert "Player 2: hello" in write(desk.pick("Chat"), "hello").text
    assert rival.chat.lines[-1].text == "hello"
    assert "1 new" not in desk.press("escape").text


def test_a_line_that_comes_too_soon_is_kept(desk):
    desk.enter().pick("Chat")
    for number in range(5):
        write(desk, f"line {number}")
    assert "too fast" in desk.text and desk.top.text == "line 4"
    desk.wait(2).press("enter").wait(0.3)
    assert len(desk.others[0].client.chat.lines) == 5


def test_a_match_starts_over_the_chat_and_is_not_disturbed_by_it(desk):
    desk.enter().press("enter").pick("Chat").others[0].choose(ready=True)
    assert desk.wait(5).game.in_hand and not desk.app.typing
    desk.others[0].client.ask(Say("look here"))
    assert "look here" not in desk.wait(0.3).text


def test_muting_somebody(desk):
    desk.enter().pick("People").pick("Rival 0").pick("Mute").wait(0.5)
    desk.others[0].client.ask(Say("rude"))
    assert "muted" in desk.press("escape").wait(0.5).text and "rude" not in desk.text


def test_the_host_sets_a_handicap_and_hands_the_role_over(desk):
    assert "You are now the room's host." in as_host(desk).text
    desk.pick("People").pick("Rival 0").choose("Handicap").press("left left").wait(0.5)
    rival = desk.others[0].client
    assert rival.me.strength == 50
    desk.pick("Make them the host").wait(0.5).press("escape")
    assert rival.is_host and "sends 50%" in desk.text and "Add a bot" not in desk.text


def test_a_double_press_on_a_name_removes_nobody_and_the_list_holds_still(desk):
    as_host(desk, ["modern"] * 2).pick("People").pick("Rival 0").press("enter").wait(0.5)
    assert not desk.others[0].client.fault
    desk.pick("Rival 0").pick("Remove from the room").wait(0.5).press("enter").wait(0.5)
    assert [other.reason for other in desk.others] == ["removed", None]
    assert "has left" in desk.text


def test_the_host_holds_a_race(desk):
    as_host(desk, ["tsu"]).pick("Room options").press("right").choose("Game").press("right")
    desk.press("enter").wait(0.5)
    assert "Race, Chains" in desk.text
    assert "chosen this for everybody" in desk.choose("Your game").text
    setup = desk.choose("Ready").start().top.match.setup
    assert setup.mode.name == "race" and {seat.rules.name for seat in setup.seats} == {"tsu"}


def test_two_quick_presses_leave_a_player_ready_and_a_later_one_does_not(desk):
    assert desk.enter().press("enter").wait(0.2).press("enter").wait(1).app.client.me.choice.ready
    assert not desk.press("enter").wait(0.5).app.client.me.choice.ready


def test_topping_out_moves_nothing_in_the_menu(desk):
    desk.enter(["modern"] * 2).start().press("escape").choose("Give up this round")
    while not desk.game.end:
        desk.app.client.press(ButtonInput(Button.HARD_DROP))
        desk.wait(0.1)
    assert "> You are out of this round." in desk.press("enter").wait(0.5).text
    assert not desk.app.client.fault


def test_results_show_who_wants_a_rematch_and_who_has_left(desk):
    won(desk.enter(["modern"] * 3).start())
    desk.others[0].choose(ready=True)
    desk.others[1].client.close()
    text = desk.wait(0.5).press("enter enter").wait(0.5).text
    assert "rematch: Rival 0." in text and "Waiting for Rival 2." in text
    assert "Gone from the room: Rival 1." in " ".join(text.split())
    desk.others[2].choose(ready=True)
    assert desk.wait(5).game.in_hand


def test_no_rematch_starts_behind_the_replay(desk):
    won(desk.enter().start()).pick("Rematch").pick("Watch the replay")
    desk.others[0].choose(ready=True)
    assert not desk.wait(3).world.room.playing


def test_after_a_quick_match_comes_the_next_opponent(desk):
    won(quick_match(desk)).others[0].client.close()
    assert "The other player has left." in desk.wait(0.5).pick("Rematch").text
    assert "Looking for an opponent" in desk.pick("Next opponent").wait(2).text
    Person(desk.world, Hello("quick", name="Jo"))
    assert desk.wait(5).game.in_hand and "Jo" in desk.text


def test_a_quick_match_is_watched_from_the_lobby(desk):
    players = [Person(desk.world, Hello("quick", name=name)) for name in ("Mina", "Jo")]
    desk.open(online_routes.Lobby(SITE)).wait(3).pick("Mina against Jo").wait(3)
    assert desk.top.live.seat is None and players[0].client.room.spectators == 1


def test_a_waiting_room_can_be_entered_only_to_watch(desk):
    host = Person(desk.world, Hello("create", listed=True, name="Mina"))
    assert "V watch" in desk.open(online_routes.Lobby(SITE)).wait(1).press("end").text
    desk.press("v").wait(0.5)
    assert host.client.room.spectators == 1 and len(host.client.room.faces) == 1


def test_somebody_who_comes_during_a_match_watches_and_may_play_the_next(desk):
    rivals = [desk.world.join(name) for name in ("Mina", "Jo")]
    desk.world.start(rivals)
    assert "You are watching." in desk.enter(()).text
    rivals[0].press(ButtonInput(Button.RETIRE))
    desk.wait(3).pick("Play the next")
    for rival in rivals:
        rival.choose(ready=True)
    assert desk.wait(5).game.in_hand


def test_the_lobby_shows_a_lost_link_and_offers_a_way_back(desk):
    desk.open(online_routes.Lobby(SITE)).wait(0.5).path.drop(40)
    assert "Connection lost. Trying again" in desk.wait(1).text
    assert "The connection was lost for 30 seconds." in desk.wait(36).text
    assert "Listed rooms: 0" in desk.pick("Connect again").wait(5).text and not desk.app.failed


def test_a_forfeit_has_its_own_reason_and_a_way_back(desk):
    desk.enter().start().path.drop(20)
    desk.wait(22).path.drop(15)
    assert "so you are out of the match" in desk.wait(14).text
    assert "Room ROOM" in desk.pick("Connect again").wait(6).text


def test_somebody_who_is_removed_is_offered_no_way_back(desk):
    desk.enter().others[0].client.ask(Remove(desk.app.client.member))
    assert "Removed by the room's host." in desk.wait(0.5).text
    assert "Connect again" not in desk.text


def test_a_key_answers_the_warning_of_an_idle_drop(desk):
    desk.world = desk.path.world = World(idle=30)
    assert "disconnected in 10 seconds" in desk.enter(()).wait(21).text
    assert "disconnected" not in desk.press("down").wait(12).text.lower()
