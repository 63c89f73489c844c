"""The standings and the history, in the game."""

import contextlib
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chagok.core.problem import Problem
from chagok.net.link import QueuedLink
from chagok.net.messages import Hello
from chagok.net.reasons import Refusal
from chagok.net.record_client import RecordsCall
from chagok.net.record_messages import PIECE_BYTES, RecordsRequest, encode_record, replay_pieces
from chagok.net.replay_link import read_replay_link
from chagok.ui import record_routes

from helpers.fuzz import mutated
from helpers.records import made_up, with_records
from helpers.simulated import SITE


def at(desk, route, **options):
    return with_records(desk, **options).open().open(route).wait(0.1)


def step(desk, keys):
    return desk.press(keys).wait(0.1).wait(0.1).text


def test_the_standings_turn_their_pages_and_find_your_place(desk):
    assert "You are #60 of 120" in at(desk, record_routes.Standings(SITE)).text
    assert re.search(r"> +60  Mina", step(desk, "m"))
    assert "page 3/3" in step(desk, "end") and desk.top.row == 19
    assert "page 2/3" in step(desk, "pageup") and "page 1/3" in step(desk, "up")
    assert desk.top.row == 49 and "page 2/3" in step(desk, "down")
    desk.asked.clear()
    assert "Chains bots" in step(desk, "right " * 7) and "Nobody has played" in desk.text
    assert len(desk.asked) == 2  # and not one for each press
    step(desk, "right")
    assert "Rating, by match" in step(desk, "down enter") and desk.asked[-1].what == "history"


def test_a_match_in_the_history_is_watched_or_reviewed_from_your_own_seat(desk):
    at(desk, record_routes.History(SITE))
    assert "seek" in step(desk, "enter") and desk.asked[-1].id == "MATCH0"
    step(desk, "escape down r")
    assert (type(desk.top).__name__, desk.top._seat) == ("ReviewScreen", 1)
    assert "no longer kept" in step(desk, "escape down enter")
    step(desk, "c")
    assert desk.app.copied == [SITE.site + "matches/MATCH2"]


def test_a_failure_is_explained_and_can_be_tried_again(desk):
    answers = [Refusal("no_database"), b"not a replay"]
    route = record_routes.ServerReplay(SITE, RecordsRequest("replay", id="M"))
    at(desk, route, answer=lambda request: answers.pop(0) if answers else made_up(request))
    assert "try again soon" in desk.text and "replay" in step(desk, "enter")
    assert "seek" in step(desk, "enter")
    at(desk, record_routes.History(SITE), answer=lambda _: Refusal("claim_first"))
    assert "Claim a name under Account" in desk.text
    at(desk, record_routes.Standings(SITE), answer=lambda _: Refusal("bad_message", "want: no"))
    assert "older Chagok" in desk.text


def answered(what, messages):
    link = QueuedLink(bool)
    link.send = link.close = lambda *_: None
    call = RecordsCall(link, Hello(), RecordsRequest(what), 0)
    for message in messages:
        link.put(message)
    call.advance(1)
    call.advance(100)
    return call


def test_a_long_replay_comes_in_pieces():
    data = bytes(range(256)) * (PIECE_BYTES // 100)
    assert answered("replay", replay_pieces(data)).answer == data
    assert "does not answer" in str(answered("replay", replay_pieces(data)[:-1]).fault)


@given(st.sampled_from(["standings", "history", "replay"]), st.data())
def test_a_spoilt_answer_is_a_fault_at_worst(what, data):
    good = made_up(RecordsRequest(what))
    message = replay_pieces(good)[0] if what == "replay" else encode_record(good)
    assert answered(what, [json.dumps(data.draw(mutated(json.loads(message)))).encode()]).done


@pytest.mark.parametrize(
    "end",
    ["matches/ab3", "api/matches/AB3/", "matches/AB3.chagok", "?a=b#match=AB3", "#review=AB3 "],
)
def test_each_link_to_a_match_is_understood(end):
    link = read_replay_link("https://example.org/game/" + end)
    assert (link.address.site, link.request.id, link.review) == (
        "https://example.org/game/",
        "AB3",
        "review" in end,
    )


@given(
    st.lists(st.sampled_from(["http://a", "/matches/", "#match=", *"#?/&"]) | st.text(max_size=3))
)
def test_any_link_is_read_or_refused(pieces):
    with contextlib.suppress(Problem):
        link = read_replay_link("".join(pieces))
        assert link is None or link.request.id
