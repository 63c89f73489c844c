"""What outlives a tab: IndexedDB, and the copy of the site for playing offline."""

import base64
import json

from chagok.site.export import export_site

from helpers import SAMPLES
from helpers.browser import serving

SAMPLE = json.loads((SAMPLES / "browser-v1.json").read_text())
DATABASE = """([version, records]) => new Promise((done) => {
    const opening = indexedDB.open("chagok", version);
    opening.onupgradeneeded = () => opening.result.createObjectStore("records");
    opening.onsuccess = () => {
        const store = opening.result.transaction("records", "readwrite").objectStore("records");
        for (const [key, bytes] of Object.entries(records)) store.put(Uint8Array.from(bytes), key);
        const [keys, values] = [store.getAllKeys(), store.getAll()];
        store.transaction.oncomplete = () => {
            opening.result.close();
            done(keys.result.map((key, at) => [key, [...values.result[at]]]));
        };
    };
})"""
SNAPSHOT = """(damage) => new Promise((done) => {
    indexedDB.open("chagok-snapshot").onsuccess = ({ target: { result } }) => {
        const store = result.transaction("records", "readwrite").objectStore("records");
        store.openCursor().onsuccess = ({ target: { result: found } }) => {
            if (damage) found.update(new Uint8Array(found.value).fill(7, 9000, 9009).buffer);
            store.transaction.oncomplete = () => done(Boolean(found));
        };
    };
})"""
START = "hash('a seed')"  # differs with each true start of Python
FULL = """
    const commit = IDBTransaction.prototype.commit;
    IDBTransaction.prototype.commit = function () {
        window.full ? this.abort() : commit.call(this);
    };
"""


def database(tab, records=(), version=1):
    """Add these, and give all that it holds."""
    given = {key: list(value) for key, value in dict(records).items()}
    return {key: bytes(value) for key, value in tab.page.evaluate(DATABASE, [version, given])}


def finish(tab):
    return tab.pick("End game").until("Play again")


def test_a_reload_loses_not_a_key_with_a_snapshot_or_a_damaged_one(new_tab, site):
    tab = new_tab().open(site).pick("Blocks").keys("Enter").playing().keys("Space KeyX Space KeyC")
    before, first_start = tab.game("position()"), tab.ask(START)
    tab.until(lambda: tab.page.evaluate(SNAPSHOT, False))
    tab.reload().pick("Continue").until("PAUSED")
    assert (tab.game("position()"), tab.game("pieces"), tab.ask(START)) == (before, 2, first_start)
    score = finish(tab).ask("top._score.score")
    tab.page.evaluate(SNAPSHOT, True)
    assert "Continue" not in tab.reload().text and f"1, {score}, " in tab.pick("Scores").text
    assert tab.ask(START) != first_start


def test_a_hidden_tab_pauses_and_two_tabs_lose_nothing(new_tab, site):
    one = new_tab().open(site).pick("Blocks").keys("Enter").playing().keys("Space")
    two = new_tab().open(site)
    one.page.evaluate("dispatchEvent(new Event('blur'))")
    one.until("PAUSED")
    two.keys("Escape").pick("Continue").until("PAUSED").keys("Escape Space Escape")
    one.pick("Settings").choose("DAS").keys("ArrowRight Escape")
    two.pick("Settings").choose("ARR").keys("ArrowRight Escape")
    finish(one)
    assert "New personal best" in finish(two).text and "(was " in two.text
    assert one.reload().ask("app.settings.handling[:2]") == [11, 3]
    assert "Continue" not in one.text and "(1/2)" in one.pick("Replays").text
    two.pick("Play again").playing().hide()
    assert two.ask("app.scene().still.dialog.title") == "PAUSED"


def test_the_first_version_is_read_and_what_is_damaged_is_left_alone(new_tab, site):
    records = {key: base64.b64decode(value) for key, value in SAMPLE.items()}
    tab = new_tab().blank(site)
    database(tab, records)
    assert tab.open(site).ask("app.settings.name") == "차곡"
    assert "Blocks, Marathon, modern, level 1" in tab.pick("Scores").text
    assert "Endless, tsu" in tab.keys("Escape").pick("Continue").until("PAUSED").text

    damaged = {
        "settings": b'{"version": 2}',
        "score/x": b"[",
        "replay/x": b"?",
        "unfinished/x": b"",
    }
    database(tab, damaged)
    assert "settings: made by a newer Chagok" in tab.reload().text
    finish(tab.pick("Blocks").keys("Enter").playing().keys("Space Escape")).pick("Main menu")
    assert "(cannot be read)" in tab.pick("Continue").text
    assert database(tab).items() >= damaged.items()


def test_a_newer_database_is_left_alone_and_the_game_goes_on(new_tab, site):
    tab = new_tab().blank(site)
    records = database(tab, {"settings": b"of the future"}, version=2)
    assert "not being kept: VersionError" in tab.open(site).text
    finish(tab.pick("Blocks").keys("Enter").playing().keys("Space Escape"))
    assert "Marathon" in tab.pick("Watch the replay").text and database(tab, version=2) == records


def test_a_write_that_fails_is_told_and_made_again(new_tab, site):
    tab = new_tab()
    tab.page.add_init_script(FULL)
    tab.open(site).page.evaluate("full = true")
    tab.pick("Chains").keys("Enter").until("not being kept").playing().page.evaluate("full = false")
    tab.keys("Space Escape").until(lambda: len(database(tab)) == 3)
    assert json.loads(database(tab)["settings"])["chains"]["rules"] == "tsu"


def test_an_export_plays_offline_after_one_visit(new_tab, package, tmp_path):
    export_site(str(tmp_path / "www"), package)
    with serving(tmp_path / "www") as address:
        tab = new_tab(service_workers="allow").open(address)
        tab.until(lambda: tab.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    again = new_tab(service_workers="allow").open(address + "#room=ABCD")
    assert "no online play" in again.text and "Online" not in again.text
    again.pick("Bots").keys("Enter").until(lambda: again.ask("top.match.games[1].pieces"))


def test_a_file_that_is_missing_is_named(new_tab, package, tmp_path):
    export_site(str(tmp_path), package)
    next(tmp_path.glob("*/*.wasm")).unlink()
    with serving(tmp_path) as address:
        (tab := new_tab()).page.goto(address)
        assert tab.page.wait_for_selector("button").text_content() == "Try again"
    assert "HTTP 404" in (reason := tab.page.text_content("#reason")) and ".wasm" in reason
    tab.errors.clear()


def test_an_export_that_is_opened_as_a_file_says_what_it_needs(new_tab, package, tmp_path, site):
    export_site(str(tmp_path / "www"), package)
    (tab := new_tab()).page.goto((tmp_path / "www" / "index.html").as_uri())
    assert "needs a web server" in tab.page.wait_for_selector("#stalled").text_content()
    tab.page.goto(site)
    assert not tab.page.query_selector("#stalled")
    tab.errors.clear()
