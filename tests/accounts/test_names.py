import pytest
from hypothesis import given
from hypothesis import strategies as st

from chagok.match.setup import NAME
from chagok.net.reasons import Refusal
from chagok.server.accounts.identities import unchecked_name
from chagok.server.accounts.names import keys_of, keys_to_check, keys_to_claim, name_key


@pytest.mark.parametrize(
    "names",
    [
        "Mina/MINA/mina/Ｍｉｎａ/M1na/Mlna/rnina/Мinа/ΜΙΝΑ/𝐌𝐢𝐧𝐚/Ⓜⓘⓝⓐ/Mı\u0307na/Mína/MİNA",
        "Mina/Mi\u200bna/Mina\u3164/Mi\ufe0fna/M i n a/Mina./_Mina_/Mina ✓/Mina™/Mina\U0001e4d0",
        "Bill/BiII/Bi11/B|||/BILL",
        "Bob/B0B/Вob/BOΒ/bоb",
        "coco/ϲoϲo/сосо",
        "Straße/STRASSE",
        "미나/ㅁㅣㄴㅏ/\u1106\u1175\u1102\u1161/ﾱￜﾤￂ/미 나",
        "민준/미ㄴ주ㄴ",
        "カナ/ｶﾅ/力ナ",
        "Νίκος/ΝΙΚΟΣ/νικος",
        "Нина/НИНА/нина",
    ],
)
def test_these_are_one_name(names):
    first, *others = names.split("/")
    assert [name for name in others if not keys_of(name) & keys_to_claim(first)] == []
    assert [name for name in others if not keys_to_check(name) & keys_to_claim(first)] == []


def test_these_are_all_different():
    names = (
        "Mina Nina Mino Mina2 Minna Nan Van Yu Uu Jo Joe 미나 민아 미니 마나 하나 한나 カナ ガナ "
        "किरण करण علي عمر Both Bottle Player Robot5 7 42"
    )
    keys = [key for name in names.split() for key in keys_to_claim(name)]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize("guest", ["Mina (2)", "mina（３）", "Mina (2) (3).", "Mina (Guest)"])
def test_a_guest_cannot_hide_behind_a_rooms_marks(guest):
    assert keys_to_check(guest) & keys_of("Mina")


@pytest.mark.parametrize(
    ("reason", "names"),
    [
        ("name_reserved", "Player 3/PLAYER 10/P1ayer12/Bot 5/bot 3b/Jo (2)/Jo (guest)/Guest"),
        ("name_unfit", "/.../🙂/\u3164/|/\u0301"),
    ],
)
def test_these_cannot_be_claimed(reason, names):
    for name in names.split("/"):
        with pytest.raises(Refusal) as raised:
            keys_to_claim(name)
        assert raised.value.reason == reason, name


def test_only_a_name_that_could_be_claimed_is_marked_unchecked():
    names = ["", "Bot 5", "🙂", "Jo (guest)", "Jo", "Wolfgang Amadeus"]
    assert [unchecked_name(name) for name in names] == [
        *names[:4],
        "Jo (guest)",
        "Wolfgang Am (guest)",
    ]


def test_blanks_cannot_push_the_mark_out_of_sight():
    for name in "Mina" + "\u3164" * 12, "Mina\u3000\u2800\u3164 (guest)", "Mina (2)":
        assert unchecked_name(name) == "Mina (guest)"


@given(st.text(max_size=NAME.most))
def test_any_name_has_keys_that_can_be_stored_and_a_mark_that_fits(name):
    assert name_key(name) in keys_of(name) | {""}
    assert all(key.isprintable() for key in keys_of(name))
    assert len(unchecked_name(name) + " (32)") <= 24
