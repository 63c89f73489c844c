import pytest

from chagok.core.inputs import Button, ButtonInput
from chagok.gfx.text import Font
from chagok.match.match import Match
from chagok.match.setup import MAX_SEATS
from chagok.net.messages import RoomOptions
from chagok.ui.scene.page import Tone
from chagok.ui.views.match import MatchView
from chagok.vt.colour import Depth, Look
from chagok.vt.seating import largest_seating
from chagok.vt.text import clip, width

from helpers.desk import duel
from helpers.every_screen import watching_at
from helpers.online_desk import OnlineDesk

ALIKE = [
    ["Alexandria the Great", "Alexandria the Great (2)", "Alexandria the Great (3)"],
    ["Alexandria No 1", "Alexandria No 2", "Alexandria No 12"],
    ["Alexandria (guest)", "Alexandria 2 (guest)", "Alexandria 3 (guest)", "Alexandria"],
    ["알렉산드리아의 왕", "알렉산드리아의 왕 (2)", "알렉산드리아의 왕 (12)"],
    [">Alexandria (2)<", ">Alexandria (3)<"],
]


@pytest.mark.parametrize("names", ALIKE)
@pytest.mark.parametrize("room", [7, 8, 10, 12, 16, 20])
def test_names_that_look_alike_stay_distinct_when_cut(names, room):
    font = Font(lambda text, size: width(text))
    in_a_terminal = {clip(name, room) for name in names}
    in_a_window = {font.words(name, 8, Tone.PLAIN, room).text for name in names}
    for cut in in_a_terminal, in_a_window:
        assert len(cut) == len(names) and max(map(width, cut)) <= room


def test_a_sentence_loses_its_end():
    assert clip("The stack reached the top of the well (again)", 14) == "The stack re.."


@pytest.mark.parametrize("others", [("modern",), ("tsu",), ("tsu", "league", "stages", "pocket")])
@pytest.mark.parametrize("own", ["modern", "tsu", "desktop"])
@pytest.mark.slow
def test_any_number_of_wells_fit_in_80_by_24(tmp_path, own, others):
    app = OnlineDesk(tmp_path).app
    for count in range(3, MAX_SEATS + 1):
        players = MatchView(app, Match(duel(own, *(others * count)[: count - 1]))).players()
        seating = largest_seating(players, Look(Depth.TRUE, unicode=True), 80, 23, squeezed=False)
        assert sum(map(len, seating.piles)) == count


def test_a_race_shows_places_and_progress_and_nothing_of_attacks(tmp_path):
    desk = OnlineDesk(tmp_path).enter(())
    desk.app.client.ask(RoomOptions(mode="race"))
    desk.others = [desk.world.join(name) for name in ("Mina", "Jo")]
    desk.wait(0.3).start()
    mina, jo = desk.others
    mina.play(8)
    desk.wait(4)
    still = desk.app.scene().still
    assert [player.caption for player in still.players] == ["2.Player 1", "1.Mina", "2.Jo"]
    assert [player.progress for player in still.players] == [0, mina.game.tally.lines * 5 // 2, 0]
    assert "2/3" in desk.text and "TARGET" not in desk.text and "APM" not in desk.text
    assert not any("target" in hint.actions for hint in still.hints)
    jo.press(ButtonInput(Button.RETIRE))
    desk.app.client.press(ButtonInput(Button.RETIRE))
    text = " ".join(desk.wait(4).text.split())
    assert "Mina wins!" in text and "Blocks race" in text and "Attack" not in text
    assert f"1. Mina {desk.app.client.live.replay.match.games[1].tally.lines}" in text


def test_any_of_sixteen_can_be_watched_and_reviewed(tmp_path):
    desk = watching_at("v2-sixteen.chagok", "n n n n")(OnlineDesk(tmp_path))
    assert desk.app.scene().still.players[0].caption == "하늘"
    assert "Review: 하늘" in desk.press("r").app.scene().title
