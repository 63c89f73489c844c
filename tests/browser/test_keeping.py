"""What outlives a tab: IndexedDB, and the copy of the site for playing offline."""

import base64
import json

from chagok.site.export import export_site

from helpers import SAMPLES
from helpers.browser import LAN, nginx_serving, serving
from helpers.tetrio import small_match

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
# Chromium remembers for a while how much room it last found. This uses that up, and stores nothing.
USE_UP_ROOM = """() => new Promise((done) => {
    indexedDB.open("chagok").onsuccess = async ({ target: { result } }) => {
        const fits = (size) => new Promise((answer) => {
            const store = result.transaction("records", "readwrite").objectStore("records");
            store.put(new Uint8Array(size), "x");
            store.delete("x");
            store.transaction.oncomplete = () => answer(true);
            store.transaction.onabort = () => answer(false);
        });
        while (await fits(10_000));
        result.close();
        done();
    };
})"""
# A second store in the page hears all that another tab's would, and takes no time to start.
OTHER_TAB = "async () => { window.otherTab = await chagok.records.constructor.open(); }"
# `drop()` closes the page's connections. The next `failures` writes are lost after they have begun.
UNRELIABLE = """
    const connections = new Set();
    const { transaction } = IDBDatabase.prototype;
    const { commit } = IDBTransaction.prototype;
    window.failures = 0;
    window.drop = () => connections.forEach((connection) => connection.close());
    IDBDatabase.prototype.transaction = function (...options) {
        connections.add(this);
        return transaction.apply(this, options);
    };
    IDBTransaction.prototype.commit = function () {
        failures-- > 0 ? this.abort() : commit.call(this);
    };
"""
# From now on a write is neither kept nor heard of, as when the page is gone before it is made.
NEVER_COMMIT = """() => {
    IDBTransaction.prototype.commit = function () {
        this.onabort = null;
        this.abort();
    };
}"""
# Nobody presses a key in this game, so it ends by itself, and the test need not wait for that.
FINISH_THE_CHALLENGE = """
from chagok.progress.daily import daily_setup
from chagok.replay.recording import Recording
from chagok.ui import routes
recording = Recording.begin(daily_setup("chains", app.host.today()))
recording.advance(10_000)
host.advance()
app.open(routes.Play(recording))
"""


def open_scores(tab):
    """The profile's buttons move once it has loaded."""
    tab.pick("Profile").until(lambda: "Profile" in tab.text and "Loading" not in tab.text)
    return tab.pick("Scores")


def database(tab, records=(), version=1):
    """Add these, and give all that it holds."""
    given = {key: list(value) for key, value in dict(records).items()}
    return {key: bytes(value) for key, value in tab.page.evaluate(DATABASE, [version, given])}


def kinds(keys):
    """Of these records, leaving out the history's."""
    found = sorted(key.partition("/")[0] for key in keys)
    return [kind for kind in found if kind not in ("attempt", "unstudied", "days")]


def finish(tab):
    return tab.pick("End game").until("Play again")


def test_a_reload_loses_not_a_key_with_a_snapshot_or_a_damaged_one(new_tab, site):
    tab = new_tab(own_snapshot=True).open(site)
    tab.until(lambda: tab.page.evaluate(SNAPSHOT, False))
    tab.pick("Blocks").keys("Enter").playing().keys("Space KeyX Space KeyC")
    before, first_start = tab.game("position()"), tab.ask(START)
    tab.reload().pick("Continue").until("PAUSED")
    assert (tab.game("position()"), tab.game("pieces"), tab.ask(START)) == (before, 2, first_start)
    score = finish(tab).ask("top._match.games[0].score")
    tab.page.evaluate(SNAPSHOT, True)
    assert "Continue" not in tab.reload().text and f"1, {score}, " in open_scores(tab).text
    assert tab.ask(START) != first_start


def test_a_write_that_a_closing_page_loses_is_made_at_the_next_visit(new_tab, site):
    tab = new_tab().open(site + "#position=queue:TIO").playing()
    tab.page.evaluate(NEVER_COMMIT)
    tab.page.keyboard.press("Space")
    tab.until(lambda: tab.page.url == site).blank(site)
    assert database(tab) == {}
    assert tab.open(site).pick("Continue").until("PAUSED").game("pieces") == 1
    assert kinds(database(tab)) == ["pages", "replay", "unfinished"]
    assert tab.page.evaluate("localStorage.getItem('chagok-unwritten-1')") is None


def test_what_a_closed_page_left_never_undoes_a_later_change(new_tab, site):
    def leave(*changes):
        tab.page.evaluate(
            "(text) => localStorage['chagok-unwritten-1'] = text", json.dumps(changes)
        )

    tab = new_tab().blank(site)
    database(tab, {"rules/old": b"[well]"})
    tab.open(site).pick("Settings").choose("DAS")
    leave(["settings", '{"version": 1}'], ["rules/old", None], ["rules/new", "\x00\xff"])
    stored = database(tab.keys("ArrowRight"))
    assert json.loads(stored.pop("settings"))["handling"] and stored == {"rules/new": b"\x00\xff"}
    leave(["settings", 7, "is not text"], "nor a pair", None)
    assert tab.reload().ask("app.settings.handling[0]") == 101


def test_the_history_and_the_streak_outlive_a_reload(new_tab, site):
    tab = new_tab().open(site)
    tab.ask("None", FINISH_THE_CHALLENGE)
    tab.keys("Shift").until("Streak: 1 day").reload().until("1-day streak")
    tab.page.mouse.click(**tab.where("Profile"))
    assert "Games finished: 1\n" in tab.until("Time played").text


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
    assert one.reload().ask("app.settings.handling[:2]") == [101, 21]
    assert "Continue" not in one.text and "(1/2)" in one.pick("Replays").text
    two.pick("Play again").playing().hide()
    assert two.ask("app.scene().still.dialog.title") == "PAUSED"


def test_the_first_version_is_read_and_what_is_damaged_is_left_alone(new_tab, site):
    records = {key: base64.b64decode(value) for key, value in SAMPLE.items()}
    tab = new_tab().blank(site)
    database(tab, records)
    assert tab.open(site).ask("app.settings.name") == "차곡"
    assert "Blocks Marathon, level 1" in open_scores(tab).text
    assert "Endless" in tab.keys("Escape Escape").pick("Continue").until("PAUSED").text

    damaged = {
        "settings": b'{"version": 99}',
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
    assert "not being kept: a newer Chagok has used" in tab.open(site).text
    finish(tab.pick("Blocks").keys("Enter").playing().keys("Space Escape"))
    assert "not being kept: a newer Chagok has used" in tab.text and "personal best" not in tab.text
    assert database(tab, version=2) == records


def test_full_storage_shows_nothing_as_saved_and_harms_no_saved_game(new_tab, site):
    records = {key: base64.b64decode(value) for key, value in SAMPLE.items()}
    site = site.replace("127.0.0.1", LAN)  # so that its storage is apart from the other tests'
    tab = new_tab(own_snapshot=True).blank(site).limit_storage(site, 100_000)
    database(tab, records)
    tab.limit_storage(site, 1).page.evaluate(USE_UP_ROOM)
    tab.open(site).page.evaluate(OTHER_TAB)
    lists = "[len(host._store.unfinished()), host._store.replays(0, 0), host._store.tables(9)]"
    at_first = tab.ask(lists)
    tab.pick("Continue").until("PAUSED").keys("Escape").playing().keys("Space Escape")
    assert "not being kept: this site's storage is full" in finish(tab).text
    assert "personal best" not in tab.text.lower() and "Watch the replay" not in tab.text
    # The main menu asks for the saved games while this one's doomed save is being written.
    tab.pick("Main menu").pick("Blocks").keys("Enter").playing().keys("Space Escape KeyQ")
    assert tab.until("Settings").ask("len(top._unfinished)") == 1
    assert tab.ask(lists) == at_first and database(tab) == records
    tab.until(lambda: set(tab.page.evaluate("otherTab.keys('')")) == set(records))

    # With room again, a game that was continued takes the place of its old save.
    tab.pick("Continue").until("PAUSED").keys("Escape").playing().keys("Space Escape")
    assert "Watch the replay" in finish(tab.limit_storage(site, None)).text
    stored = database(tab)
    assert kinds(stored.keys() - records) == ["replay", "score"]
    assert sorted(key.partition("/")[0] for key in records.keys() - stored) == [
        "replay",
        "unfinished",
    ]


def test_a_dropped_connection_is_reopened_and_a_lost_write_is_made_again(new_tab, site):
    tab = new_tab()
    tab.page.add_init_script(UNRELIABLE)
    tab.open(site).page.evaluate("failures = Infinity")
    tab.pick("Chains").keys("Enter").until("not being kept").playing().keys("Space Escape")
    assert database(tab) == {}
    tab.page.evaluate("failures = 0; drop()")
    assert "Watch the replay" in finish(tab).text
    tab.pick("Main menu").pick("Settings").choose("DAS").page.evaluate("failures = 1")
    assert "not being kept" not in tab.keys("ArrowRight").text
    stored = database(tab)
    assert kinds(stored) == ["replay", "score", "settings"]
    assert json.loads(stored["settings"])["game"] == "chains"  # from the very first write

    # Clearing a site's data drops the connection too. What was cleared must not be listed.
    tab.page.evaluate("void indexedDB.deleteDatabase('chagok')")
    tab.until(lambda: not database(tab)).keys("ArrowRight Escape")
    assert list(database(tab)) == ["settings"] and "Endless" not in open_scores(tab).text


def test_an_export_starts_on_nginx_and_plays_offline_after_one_visit(new_tab, package, tmp_path):
    export_site(str(tmp_path / "www"), package)
    with nginx_serving(tmp_path / "www", tmp_path) as address:
        tab = new_tab(own_snapshot=True, service_workers="allow").open(address)
        tab.until(lambda: tab.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    again = new_tab(own_snapshot=True, service_workers="allow").open(address + "#room=ABCD")
    assert "no online play" in again.text and "Online" not in again.text
    again.pick("Bots").keys("Enter").until(lambda: again.ask("top.match.games[1].pieces"))


def test_a_file_that_is_missing_is_named(new_tab, package, tmp_path):
    export_site(str(tmp_path), package)
    next(tmp_path.glob("*/*.wasm")).unlink()
    with serving(tmp_path) as address:
        (tab := new_tab()).page.goto(address)
        assert tab.page.wait_for_selector("button").text_content() == "Try again"
    assert "HTTP 404" in (reason := tab.page.text_content("#reason")) and ".wasm" in reason
    tab.may_log_errors = True


def test_an_export_that_is_opened_as_a_file_says_what_it_needs(new_tab, package, tmp_path, site):
    export_site(str(tmp_path / "www"), package)
    (tab := new_tab()).page.goto((tmp_path / "www" / "index.html").as_uri())
    assert "needs a web server" in tab.page.wait_for_selector("#stalled").text_content()
    tab.page.goto(site)
    assert not tab.page.query_selector("#stalled")
    tab.may_log_errors = True


def test_a_replay_and_a_score_are_deleted_apart_and_a_failure_deletes_nothing(new_tab, site):
    records = {key: base64.b64decode(value) for key, value in SAMPLE.items()}
    tab = new_tab().blank(site)
    database(tab, records)
    tab.page.add_init_script(UNRELIABLE)
    tab.open(site).pick("Replays").page.evaluate("failures = Infinity")
    assert "(1/2)" in tab.keys("Delete").pick("Delete it").until("Not deleted.").text
    assert database(tab) == records
    tab.page.evaluate("failures = 0")
    tab.keys("Delete").pick("Delete it").until("(1/1)")
    tab.keys("Delete").pick("Delete it").until("There are no replays")
    assert sorted(key.partition("/")[0] for key in database(tab)) == ["score", "settings"]
    open_scores(tab.keys("Escape")).keys("Enter").until("replay has been deleted")
    tab.keys("Delete").pick("Delete it").until("No scores yet")
    assert kinds(database(tab)) == ["settings"]


def test_a_fumens_pages_outlast_a_reload_and_an_untouched_link_is_not_saved(new_tab, site):
    pages = "[top._page, len(top._pages)]"
    tab = new_tab().open(site + "#position=v115@vhCRQJUmBKpB").playing()
    tab.keys("ArrowLeft BracketRight Escape").reload().playing()
    assert tab.ask(pages) == [0, 3] and database(tab) == {}
    tab.keys("BracketRight Space")
    for _ in range(2):  # continuing a game gives it a new name, which its pages must follow
        tab.reload().pick("Continue").until("PAUSED")
        assert tab.ask(pages) == [1, 3]
    tab.keys("Escape Escape")
    assert [key.partition("/")[0] for key in database(tab)] == ["pages", "replay", "unfinished"]
    finish(tab.pick("End game"))
    assert kinds(database(tab)) == ["replay"]


def test_a_tetrio_config_is_imported_from_a_file(new_tab, site, tmp_path):
    (config := tmp_path / "config.ttc").write_text('{"handling": {"das": "7.3"}}')
    tab = new_tab().open(site).pick("Settings").choose("Import from TETR.IO")
    with tab.page.expect_file_chooser() as chooser:
        tab.keys("Enter")
    chooser.value.set_files(config)
    tab.until("Make these changes").keys("Enter").until("Imported.")
    tab.reload().pick("Settings").until("122 ms")


def test_a_rule_file_is_opened_kept_and_played(new_tab, site):
    tab = new_tab().open(site)
    tab.drop_file("bad.toml", "[well]\nwidth = 1").until("bad.toml: well.width")
    tab.drop_file("dots.toml", '[pieces.own]\nD = "#"\n[mode]\nseconds = 60').until("dots")
    tab.keys("Enter").until("Own mode")
    tab.rest().reload().pick("Blocks").until("Own mode").keys("Enter").playing()
    assert tab.game("rules.pieces.letters") == "D"


def test_a_dropped_tetrio_match_is_kept_once(new_tab, site):
    tab = new_tab().open(site)
    for _ in range(2):
        tab.drop_file("match.ttrm", small_match().decode()).until("Kept among").keys("Escape")
    assert kinds(database(tab)).count("replay") == 2
    tab.pick("Replays").until("TETR.IO round 2 (differs)").keys("Enter").until("(differs) jo")
