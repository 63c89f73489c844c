"""The account screens, when things go wrong. `test_serving.py` plays them for real."""

import json

import pytest

from chagok.net.account_messages import AccountView
from chagok.net.reasons import Refusal
from chagok.ui import online_routes

from helpers.accounts import DEVICE_CODE, GUEST, MINA, OWNER, RECOVERY_CODE, with_answers
from helpers.online_desk import OnlineDesk
from helpers.simulated import SITE


@pytest.fixture
def desk(home):
    return OnlineDesk(home)


def in_account(desk, answers):
    with_answers(desk, answers).open().open(online_routes.Lobby(SITE))
    return desk.wait(0.3).pick("Account").wait(0.1)


def claim(desk):
    desk.pick("Claim a name").top.type("Mina", composing=False)
    return desk.press("enter")


def words(desk):
    return " ".join(desk.text.split())


def test_no_hurried_key_dismisses_the_recovery_code(desk):
    claim(in_account(desk, GUEST)).press("enter enter").wait(0.1)
    assert desk.asked.count("claim") == 1
    assert RECOVERY_CODE in desk.press("enter down enter escape escape escape enter").text
    assert desk.wait(0.5).pick("Copy the code").app.clipboard == RECOVERY_CODE
    assert "> Add a device" in desk.pick("I have kept it").wait(0.1).text


def test_a_lost_answer_leads_to_a_new_recovery_code(desk):
    answers = GUEST | {"claim": None, "recovery": GUEST["claim"]}
    assert "closed the connection" in claim(in_account(desk, answers)).wait(0.1).text
    answers["show"] = MINA
    assert "If you saw no recovery code" in desk.pick("Try again").wait(0.1).text
    assert RECOVERY_CODE in desk.pick("New recovery code/Make a new one").wait(0.1).text


def test_a_refused_name_can_be_mended(desk):
    claim(in_account(desk, GUEST | {"claim": Refusal("name_taken", "Mina")})).wait(0.1)
    assert "is already claimed" in desk.text
    assert desk.pick("Claim a name").top.text == "Mina"


def test_nothing_is_claimed_with_a_key_that_is_not_kept(desk, home):
    home.mkdir(exist_ok=True)
    (home / "device-key.json").write_text("damaged")
    assert "cannot keep its key" in claim(in_account(desk, GUEST)).wait(0.1).text
    assert "claim" not in desk.asked
    assert "Waiting for players" in desk.press("escape").pick("Open a private").wait(0.5).text


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ({"show": Refusal("bad_message", 'want: "account" is not allowed')}, "has no accounts"),
        ({"show": Refusal("no_database")}, "cannot reach its accounts"),
        ({}, "does not answer"),
    ],
)
def test_a_server_with_no_answer_says_why(desk, answers, said):
    assert said in words(in_account(desk, answers).wait(10)) and "Try again" in desk.text
    assert "Claim" not in desk.text


def test_a_device_code_counts_down_and_goes_when_it_expires(desk):
    answers = OWNER | {"link": OWNER["link"]._replace(code_seconds=8)}
    in_account(desk, answers | {"wait": MINA._replace(code_seconds=1)}).pick("Add a device")
    assert DEVICE_CODE in desk.wait(2.5).text and "another 0:06" in desk.text
    assert DEVICE_CODE not in desk.wait(6).text and "no longer works" in desk.text
    assert desk.asked.count("wait") == 3
    assert DEVICE_CODE in desk.pick("Get a new code").wait(0.1).text


@pytest.mark.parametrize(
    ("way", "yes", "action"),
    [("Delete the account", "Delete it", "delete"), ("Devices/Computer", "Remove it", "remove")],
)
def test_one_enter_too_many_loses_nothing(desk, way, yes, action):
    in_account(desk, OWNER | {action: AccountView()}).pick(way).press("enter").wait(0.1)
    assert action not in desk.asked
    assert "You are a guest" in desk.press("enter").pick(yes).wait(0.2).text


def test_data_is_saved_or_else_copied(desk, home):
    data = {"name": "미나\x1b[2J"}
    in_account(desk, OWNER | {"export": MINA._replace(data=data)}).pick("Take your data").wait(0.1)
    (saved,) = (home / "exports").iterdir()
    assert json.loads(saved.read_text()) == data
    desk.app.host = desk.app.host._replace(files=False)
    copied = desk.press("enter").wait(0.1).app.clipboard
    assert json.loads(copied) == data and "\x1b" not in copied
