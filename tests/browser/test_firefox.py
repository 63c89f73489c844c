"""The page's main path in Firefox. Every other test of the page uses Chromium."""

import pytest

from helpers.firefox import FIREFOX, firefox

WELL = "top.match.games[0].position().rows"
COLOURS_DRAWN = """(() => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
})()"""


@pytest.mark.skipif(not FIREFOX, reason="needs firefox-esr on PATH, or CHAGOK_FIREFOX")
def test_a_game_is_played_saved_and_continued_and_a_room_is_joined(serve, package, crowd, tmp_path):
    server = serve("--runtime", package)
    with firefox(tmp_path / "profile") as tab:
        # In the practice room no piece falls by itself. A very slow machine may pause the game,
        # which Enter then resumes.
        tab.open(server.url + "#position=queue:TIO").until("Practice")
        well = tab.until(lambda: tab.keys("Enter Space").ask(WELL)).ask(WELL)
        tab.keys("q").until("> Continue")
        assert tab.evaluate(COLOURS_DRAWN) > 100
        tab.until(lambda: not tab.evaluate("chagok.records.writing"))

        tab.reload().until("> Continue").keys("Enter").until("PAUSED")
        assert tab.ask(WELL) == well and well[0] == "...TTT...."

        tab.open(server.url + "#room=FRIDAY").until("Room FRIDAY")
        rival = crowd.join(server, room="FRIDAY", name="Mina")
        tab.until(lambda: crowd.step() or "Mina" in tab.text)
        assert len(rival.room.faces) == 2
        assert tab.errors == []
