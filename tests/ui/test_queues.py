"""The screens of ranked play and of club nights. The queues themselves are in tests/results."""

import pytest

from chagok.core.inputs import Button, ButtonInput
from chagok.net.messages import Hello
from chagok.net.queue_messages import EventList, EventOpened, OpenEvent, Paired, Waiting
from chagok.net.reasons import Refusal
from chagok.ui import online_routes

from helpers.accounts import with_answers
from helpers.online_desk import OnlineDesk
from helpers.queues import EVENT, RANKED, at_event, event_view, in_ranked, paired_with_jo
from helpers.simulated import SITE


@pytest.fixture
def desk(home):
    return OnlineDesk(home)


def is_in_queue(desk):
    return desk.world.queued.is_open and not desk.world.queue_hello.watching


def test_a_rating_is_shown_and_a_double_press_does_not_leave_the_queue(desk):
    assert "Gold  1640" in in_ranked(desk, Waiting(1640, 12)).text and not is_in_queue(desk)
    assert is_in_queue(desk.press("enter").wait(0.2).press("enter").wait(1))
    assert not is_in_queue(desk.press("enter").wait(1))


def test_a_bot_is_offered_after_a_while_and_gives_way_to_an_opponent(desk):
    assert "Play " not in in_ranked(desk, Waiting(1740, 12)).press("enter").wait(5).text
    assert desk.wait(11).pick("Play ").top.match.setup.seats[1].bot == 6
    assert is_in_queue(desk.wait(1))
    assert paired_with_jo(desk, RANKED).top.live.start.setup.first_to == 3


def test_the_result_has_the_new_rating_and_leads_back_to_the_queue(desk):
    paired_with_jo(in_ranked(desk).press("enter").wait(0.5), RANKED).others[0].client.close()
    assert "Rating: 1605? (+105)" in desk.wait(3).text and "Rematch" not in desk.text
    assert is_in_queue(desk.pick("Next opponent").wait(1))


def test_leaving_a_ranked_match_does_not_join_the_queue_again(desk):
    paired_with_jo(in_ranked(desk).press("enter").wait(0.5), RANKED)
    assert "Find an opponent" in desk.press("escape").pick("Leave the room").wait(1).text
    assert not is_in_queue(desk)


def test_somebody_who_saw_no_results_is_told_the_change_but_not_that_of_another_game(desk):
    in_ranked(desk).world.tell_queued(Waiting(1395, 1))
    assert "Rating: 1395? (-105)" in desk.wait(0.5).text
    desk.wait(10).world.queue_greeting = [Waiting(1700, 2)]
    text = desk.press("down right").wait(0.5).text
    assert "1700?" in text and "Rating:" not in text


def test_an_older_server_has_no_records_to_offer(desk):
    with_answers(desk, {"show": Refusal("bad_message", "want: no")}).open_lobby()
    text = desk.pick("Standings and history").text
    assert "older Chagok" in text and "On the web" not in text


def test_only_somebody_who_is_waiting_is_offered_practice(desk):
    assert "Practise" not in at_event(desk).text
    assert "Practise" in desk.press("enter").wait(0.5).text


def test_an_opponent_who_does_not_come_leads_back_to_the_queue(desk):
    in_ranked(desk).press("enter").wait(0.5).world.arrange("Mina", "Jo", RANKED)
    desk.world.tell_queued(Paired("ROOM"))
    assert "The other player did not come." in desk.wait(11).text and is_in_queue(desk)


def test_a_spectator_who_is_disconnected_is_not_offered_a_match_of_their_own(desk):
    desk.world.arrange("Al", "Jo", RANKED)
    desk.others = [desk.world.join("", secret=name) for name in ("Al", "Jo")]
    hello = Hello("join", "ROOM", watching=True)
    desk.open().open(online_routes.Room(SITE, hello)).wait(3).world.room.close(Refusal("stopping"))
    assert "Disconnected" in desk.wait(1).text and "Connect again" not in desk.text


def test_opening_a_club_night(desk):
    desk.world.queue_greeting = [EventList()]
    desk.open_lobby().pick("Club nights").wait(0.5).pick("Open a club night").pick("Title")
    desk.press("delete").top.type("금요일", composing=False)
    desk.press("enter").choose("Length").press("left").pick("Open it").wait(0.5)
    assert desk.world.queue_requests[-1] == OpenEvent("금요일", "league", 45, 0)
    desk.world.tell_queued(EventOpened("FRIDAY"))
    desk.world.queue_greeting = event_view()
    assert "Friday night" in desk.wait(1).text and desk.world.queue_hello.room == "FRIDAY"


def test_at_a_club_night_the_next_match_comes_by_itself(desk):
    paired_with_jo(at_event(desk).pick("Play on").wait(0.5), EVENT).press("space")
    desk.others[0].press(ButtonInput(Button.RETIRE))
    assert "comes in a moment" in desk.wait(2.5).text
    assert "Take a break" in desk.wait(4).text and is_in_queue(desk)


def test_but_not_to_somebody_who_has_walked_away(desk):
    paired_with_jo(at_event(desk).pick("Play on").wait(0.5), EVENT).wait(31)
    desk.others[0].press(ButtonInput(Button.RETIRE))
    assert "You win!" in desk.wait(10).text


def test_a_club_night_is_found_again_after_a_restart_even_from_a_match(desk):
    paired_with_jo(at_event(desk).pick("Play on").wait(0.5), EVENT)
    desk.world.queue_greeting, greeting = Refusal("stopping"), desk.world.queue_greeting
    desk.world.room.close(Refusal("gone"))
    assert "Trying again" in desk.wait(60).text
    desk.world.queue_greeting = greeting
    assert "Looking for an opponent" in desk.wait(3).text and is_in_queue(desk)


def test_the_standings_show_ones_own_place_and_end_in_a_podium(desk):
    text = at_event(desk).text
    assert "> 20" in text and "1. Alexandria" not in text and "Watch Alexandria No 1" in text
    assert "Alexandria No 9" in desk.pick("More places").text
    desk.world.tell_queued(*event_view(ends_in=0, playing=1))
    assert "The last matches" in desk.wait(0.5).text
    desk.world.tell_queued(*event_view(ends_in=0, playing=0))
    assert "1. Alexandria No 1" in desk.wait(0.5).text and "Play on" not in desk.text
