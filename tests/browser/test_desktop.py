"""The page, with a keyboard, a mouse and a gamepad."""

import json

from PIL import ImageChops

from chagok.replay.format import read_replay
from chagok.replay.playback import rerun

from helpers import SAMPLES
from helpers.browser import DESKTOP, LAN

REPLAYS = SAMPLES / "replays"
STAIRS = "#rules=tsu&position=queue:RRPP/-GBY--/-RGBY-/-RGBY-/-RGBY-"
COUNT_SOUNDS = """
    window.sounds = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...when) {
        sounds.push(this.loop ? "music" : this.buffer.getChannelData(0).some(Boolean));
        start.apply(this, when);
    };
"""
PAD = """
    const buttons = () => Array.from(Array(17), () => ({}));
    window.pad = null;
    window.standardPad = { index: 1, mapping: "standard", axes: [0, 0], buttons: buttons() };
    window.pedals = { index: 0, mapping: "", axes: [-1, -1], buttons: buttons() };
    navigator.getGamepads = () => [window.pedals, window.pad, null];
"""
FORGET_PIXELS = "document.querySelector('canvas').dispatchEvent(new Event('contextrestored'))"


def play(first, last):
    """Python that paints these ticks of a replay, and lets their effects end, on a past clock."""
    return f"""
host.resize(*host._size)
app.now -= 60
for tick in range({first}, {last} + 1, 4):
    top.timeline.seek(tick)
    app.now += 0.02
    host.draw()
while host.draw():
    app.now += 0.2
"""


def test_blocks_by_keys_with_true_releases_and_sound(new_tab, site):
    tab = new_tab(sound=True)
    tab.page.add_init_script(COUNT_SOUNDS)
    tab.open(site).pick("Blocks").keys("Enter").playing()
    tab.page.keyboard.down("ArrowLeft")
    tab.until(lambda: tab.ask("min(x for x, _, _ in app.scene().moving_pieces[0].cells)") == 0)
    tab.page.keyboard.up("ArrowLeft")
    tab.keys("Space").playing().page.wait_for_timeout(400)
    assert tab.game("pieces") == 1
    assert tab.ask("min(x for x, _, _ in app.scene().moving_pieces[0].cells)") >= 3
    # Under a Korean layout the key that holds says something else.
    tab.page.evaluate("dispatchEvent(new KeyboardEvent('keydown', {code: 'KeyC', key: 'ㅊ'}))")
    assert tab.game("held")
    tab.until(lambda: {True, "music"} == set(tab.page.evaluate("sounds")))
    assert "New personal best" in tab.keys("Escape").pick("End game").until("Play again").text
    assert all(url.startswith(site) for url in tab.requests)


def test_a_screen_reader_follows_a_running_game_and_hears_of_a_pause_at_once(new_tab, site):
    tab = new_tab().open(site).pick("Blocks").keys("Enter").playing().until("Score: 0")
    score = tab.keys("Space").game("score")
    assert score > 0
    tab.until(f"Score: {score}")
    assert "End game" in tab.keys("Escape").text


def test_a_chain_from_a_link_and_a_link_from_a_position(new_tab, site):
    tab = new_tab().open(site.replace("127.0.0.1", LAN) + STAIRS).playing()
    assert not tab.page.evaluate("isSecureContext")
    before = tab.game("position().rows")
    tab.keys("Escape").pick("Export").pick("Copy the Chagok link").keys("Escape")
    tab.pick("Import").keys("ControlOrMeta+v")
    link = tab.page.input_value("#field")
    tab.keys("Escape Escape KeyD Space").until(lambda: tab.game("score") > 2000)
    tab.page.goto(link)
    assert tab.until(lambda: not tab.game("score")).game("position().rows") == before
    tab.page.goto(link + "/Q")
    assert "This link: field: row 5 has the letter Q" in tab.until("This link").text
    assert "#" not in tab.page.url


def test_every_sample_replay_plays_as_in_cpython(new_tab, site):
    tab, paths = new_tab().open(site), sorted(REPLAYS.glob("*.chagok"))
    imports = "from chagok.replay import format, playback"
    for path in paths:
        data = path.read_bytes()
        there = tab.ask(f"playback.rerun(format.read_replay({data!r})).checksum()", imports)
        assert there == rerun(read_replay(data)).checksum(), path.name
    assert len(paths) >= len(json.loads((REPLAYS / "expected.json").read_text()))


def test_a_replay_is_downloaded_and_opened(new_tab, site, cli, tmp_path):
    tab = new_tab().open(site).pick("Chains").keys("Enter").playing().keys("Space Escape")
    tab.pick("End game").until("Main menu").pick("Main menu").pick("Replays")
    with tab.page.expect_download() as download:
        tab.keys("KeyF")
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    status, out, _ = cli("replay", saved, "--check", "--json")
    assert (status, json.loads(out)["game"], saved.suffix) == (0, "chains", ".chagok")

    (damaged := tmp_path / "<b>.chagok").write_bytes(b"not a replay at all")
    tab.open_file(damaged).until("<b>.chagok: ").open_file(saved).until("Time:")
    assert tab.ask("type(top).__name__") == "WatchScreen"


def test_korean_follows_the_browser_and_is_typed_through_an_input_method(new_tab, site):
    tab = new_tab(locale="ko-KR").open(site).pick("설정").pick("이름")
    tab.compose("ㅊ", "차", "착").compose("ㄱ", "고", "곡")
    assert "이름, 착곡" in tab.keys("Enter").text and tab.page.is_hidden("#field")
    assert "이름, 착곡" in tab.reload().pick("설정").text
    tab.pick("이름").page.keyboard.type("x" * 20)
    assert tab.page.input_value("#field") == "착곡" + "x" * 14


def test_the_mouse_and_a_gamepad_on_a_fine_screen(new_tab, site):
    tab = new_tab(DESKTOP, device_scale_factor=2)
    tab.page.add_init_script(PAD)
    tab.open(site).until("does not know that gamepad").page.evaluate(
        "pedals.buttons[0].pressed = true"
    )
    assert "> Blocks" in tab.drawn().text
    tab.page.evaluate("pad = standardPad")
    tab.until("Gamepad 1 is ready").page.mouse.click(**tab.where("Blocks"))
    assert tab.page.evaluate("document.querySelector('canvas').width") == 2560

    def press(button):
        for pressed in "true", "false":
            tab.page.evaluate(f"pad.buttons[{button}].pressed = {pressed}")
            tab.drawn()

    press(0)
    tab.playing()
    press(12)
    assert tab.game("pieces") == 1
    tab.page.evaluate("pad = null")
    assert "PAUSED" in tab.until("Gamepad 1 is unplugged").text


def test_repainting_what_changed_gives_what_a_fresh_canvas_would(new_tab, site):
    tab = new_tab().open(site).pick("Replays").open_file(REPLAYS / "v1-versus-modern-tsu.chagok")
    tab.until("Time:").keys("Space").until(lambda: not tab.ask("host.draw() or bool(app.notice)"))
    for first, last in (900, 1044), (1044, 1188):
        assert tab.ask("any(each.flights for each in app.scene().still.players)", play(first, last))
        patched = tab.drawn().picture()
        tab.page.evaluate(FORGET_PIXELS)
        assert len(patched.getcolors(1 << 20)) > 1000
        # A rounded edge is smoothed a little differently when only a part of it is painted.
        difference = ImageChops.difference(patched, tab.picture())
        assert max(high for _, high in difference.getextrema()) < 48


def test_back_closes_a_screen_and_leaves_only_from_the_main_menu(new_tab, site):
    tab = new_tab().blank(site).open(site + "#position=queue:TIO").playing()
    for _ in range(2):
        tab.page.go_back()
        tab.until("PAUSED").pick("Help").page.go_back()
        tab.until("PAUSED").keys("Escape")
    assert tab.keys("Space").page.url == site  # so a reload offers the game as it now is
    assert tab.reload().pick("Continue").game("pieces") == 1
    tab.keys("KeyQ").until("Settings").page.go_back()
    tab.page.wait_for_url("**/blank")


def test_a_modifier_makes_a_shortcut_unless_it_is_bound(new_tab, site):
    tab = new_tab().open(site + "#position=queue:TIO").playing()
    assert not tab.keys("Control+c Alt+Tab Alt+Shift+Tab Meta+c").game("held")
    alt_gr_c = "new KeyboardEvent('keydown', {code: 'KeyC', key: 'ć', modifierAltGraph: true})"
    tab.page.evaluate(f"dispatchEvent({alt_gr_c})")
    assert not tab.game("held")
    keys = "app.settings.keys._replace(changes=(('half_turn', ('ctrl',)),))"
    tab.ask(f"app.change(app.settings.changed(keys={keys}))")
    assert tab.keys("Escape").pick("Help").keys("Escape Escape Control+c").game("held")


def test_keys_are_shown_as_the_browser_says_or_else_as_they_were_last_pressed(new_tab, site):
    def caps():
        hints = tab.ask("{hint.label: hint.keys for hint in app.scene().still.hints}")
        return hints["half turn"], hints["turn back"]

    def press(code, key, **more):
        for kind in "keydown", "keyup":
            event = json.dumps({"code": code, "key": key} | more)
            tab.page.evaluate(f"dispatchEvent(new KeyboardEvent('{kind}', {event}))")

    tab = new_tab()
    tab.page.add_init_script("navigator.keyboard.getLayoutMap = async () => window.layout ?? []")
    tab.open(site + "#position=queue:TIO").playing()
    press("KeyZ", "y", shiftKey=True)
    press("KeyA", "q")
    tab.until(lambda: caps() == ("Q", "Z")).reload().playing()
    assert caps() == ("Q", "Z")
    tab.page.evaluate("window.layout = [['KeyZ', 'w']]; dispatchEvent(new Event('focus'))")
    tab.until(lambda: caps() == ("Q", "W"))
    press("KeyA", "a")
    tab.until(lambda: caps() == ("A", "W"))
