"""What each path answers, on SQLite and on PostgreSQL, with no server in between."""

import csv
import io
import json
import random
import time
from html.parser import HTMLParser
from urllib.parse import quote, urljoin, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import delete, insert, select, update

from chagok.core.spreadsheet import name_as_text
from chagok.server.accounts.queries import player_named
from chagok.server.admin import actions
from chagok.server.database import engine, tables
from chagok.server.pages import export, leaderboards
from chagok.server.pages.answers import SECTIONS, answer
from chagok.server.pages.graph import graph_of
from chagok.server.pages.paging import Paging
from chagok.server.pages.request import read_request
from chagok.server.pages.standings import standing_of, standings
from chagok.server.results.replays import drop_oldest_replays

from helpers.club import AWKWARD, MINA, NAMES, caller_for, fill_club, sample
from helpers.results import add_players, opened


@pytest.fixture(
    scope="module", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)]
)
def filled(request, tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('club') / 'club.sqlite3'}"
    if request.param == "postgresql":
        postgresql = request.getfixturevalue("postgresql")
        url = postgresql.url(postgresql.new_database())
    fill_club(url)
    with opened(url) as made:
        yield made


@pytest.fixture
def db(filled):
    """Whatever a test changes is undone."""
    with engine.writing(filled) as connection:
        yield connection
        connection.rollback()


def get(db, target, language=""):
    return answer(db, read_request(target, language, int(time.time())))


def api(db, target):
    return json.loads(get(db, "/api" + target).body)


class Page(HTMLParser):
    def __init__(self, answered):
        super().__init__()
        self.tags, self.links, self._texts = [], [], []
        self.feed(answered.body.decode())
        self.text = " ".join(" ".join(self._texts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag == "a" and "href" in dict(attributes):
            self.links.append(dict(attributes)["href"])

    def handle_data(self, text):
        if self.lasttag not in ("style", "script"):
            self._texts.append(text)


@pytest.mark.slow
def test_every_link_leads_somewhere_under_a_proxys_path_and_keeps_its_language(db):
    site, first = "https://example.org/game/", "https://example.org/game/standings?lang=ko"
    seen, waiting = {first}, [first]
    while waiting:
        url = waiting.pop()
        found = get(db, "/" + url.removeprefix(site), "en")
        assert found.status == 200, url
        if "html" not in found.headers["Content-Type"]:
            continue
        page = Page(found)
        assert page.tags[0] == ("html", {"lang": "ko"}), url
        assert [tag for tag, _ in page.tags].count("script") == 1
        assert "i" not in dict(page.tags)  # from a club night's title
        for link in {urljoin(url, link) for link in page.links} - seen:
            assert link.startswith(site) and "%2F" not in link.replace("%252F", "")
            seen.add(link)
            if urlsplit(link).path != "/game/" and "lang=en" not in link:
                waiting.append(link)
    assert {
        f"{site}#match=M0",
        f"{site}#review=RACE",
        f"{site}#event=LIVE",
        f"{site}#run=s1900",
    } < seen


@pytest.mark.parametrize("name", [*AWKWARD, "차곡차곡", "Newcomer"])
def test_a_name_stays_text_and_finds_its_page(db, name):
    for path in quote(name, safe=""), quote(name.upper()), f"?name={quote(name)}":
        assert api(db, f"/players/{path}")["name"] == name
    assert name in Page(get(db, f"/players/{quote(name, safe='')}")).text


def test_the_standings_are_the_same_as_a_page_as_json_and_in_a_spreadsheet(db):
    lines = api(db, "/standings/BLOCKS")["players"]
    stored = dict(
        db.execute(
            select(tables.ratings.c.ladder, tables.ratings.c.played).where(
                tables.ratings.c.player == MINA
            )
        ).all()
    )
    assert lines[0] | {"rating": 0, "won": 0} == {
        "place": 1,
        "name": "Mina",
        "rating": 0,
        "played": stored["blocks"],
        "won": 0,
        "provisional": False,
        "rank": "gold",
    }
    assert (lines[1]["provisional"], lines[1]["rank"]) == (True, None)
    text = Page(get(db, "/standings/blocks")).text
    assert f"1 Mina Gold {lines[0]['rating']} 61" in text and f"{lines[1]['rating']} ?" in text

    body = get(db, "/api/standings/blocks.csv").body
    assert body.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"))))
    assert [int(row["rating"]) for row in rows] == [line["rating"] for line in lines]
    assert {"'=1+1;'@x", "'007", "차곡차곡", AWKWARD[0]} < {row["name"] for row in rows}
    bots = api(db, "/standings/blocks?bots=1")["players"]
    assert [line["name"] for line in bots] == list(NAMES[3:5])


@pytest.mark.parametrize("name", ["1e5", "Mar 3", "true", "1/2", "(5)", "3월 4일", "5 pm", "-1"])
def test_a_spreadsheet_takes_no_name_for_a_number_or_a_date(name):
    assert name_as_text(name) == "'" + name
    assert [name_as_text(each) for each in ("Mario 1", "May", "e1")] == ["Mario 1", "May", "e1"]


def test_pages_and_places_agree_with_a_plain_sort_whatever_changes(db):
    chance, ratings = random.Random(1), tables.ratings
    add_players(db, *(f"P{number}" for number in range(60)))
    ids = db.scalars(select(tables.players.c.id).order_by(tables.players.c.id)).all()[-60:]
    blank = {"ladder": "chains bots", "mu": 0, "sigma": 0, "played": 1, "won": 0, "played_at": 0}
    db.execute(insert(ratings), [blank | {"player": n, "rating": chance.randrange(9)} for n in ids])
    db.execute(update(ratings).where(ratings.c.player.in_(ids[:9])).values(rating=-4))
    db.execute(delete(tables.players).where(tables.players.c.id.in_(ids[9:14])))
    db.execute(insert(tables.bans), [{"player": n, "banned_at": 0} for n in ids[-7:]])
    theirs = select(ratings.c.rating, ratings.c.player).where(ratings.c.player.in_(ids[:-7]))
    expected = [player for _, player in sorted(db.execute(theirs), reverse=True)]

    pages = [standings(db, "chains", True, Paging(page, 7)) for page in range(1, 9)]
    lines = [line for page in pages for line in page["players"]]
    assert [line["name"] for line in lines] == [f"P{ids.index(player)}" for player in expected]
    assert lines == [standing_of(db, player, "chains bots") for player in expected]
    assert (pages[-1]["players"], pages[-1]["pages"], pages[-1]["total"]) == ([], 7, 48)


def test_a_player_has_a_graph_and_every_match_once(db):
    pages = [api(db, f"/players/mina?size=30&page={page}") for page in (1, 2, 3)]
    ids = [match["id"] for page in pages for match in page["matches"]]
    assert ids[:3] == ["SIXTEEN", "RACE", "FORFEIT"] and len(set(ids)) == pages[0]["total"] == 73
    blocks, chains = pages[0]["ratings"]
    assert (blocks["history"][0]["before"], blocks["history"][-1]["after"]) == (
        1500,
        blocks["rating"],
    )
    assert (chains["game"], chains["rating"], chains["place"]) == ("chains", 1395, 2)
    lines = [
        found["points"] for tag, found in Page(get(db, "/players/Mina")).tags if tag == "polyline"
    ]
    assert [len(line.split()) for line in lines] == [62, 2]
    assert graph_of([1500, 1450, 1600]) == (
        [(0, 66.7), (50, 100), (100, 0)],
        [(1450, 100), (1500, 66.7), (1550, 33.3), (1600, 0)],
    )
    assert graph_of([1500, 1500]).points == [(0, 100), (100, 100)]


def test_a_match_is_whole_after_one_of_its_accounts_has_gone(db):
    mina, gone = api(db, "/matches/forfeit")["players"]
    replay, _ = sample("v1-versus-league-league")
    assert (gone["name"], gone["forfeit"], gone["figures"]) == (None, "left", replay.figures[1])
    text = Page(get(db, "/matches/FORFEIT")).text
    assert f"{mina['rating_before']} → {mina['rating_after']} +" in text
    assert "Deleted account\u2069 forfeits: they left the room" in text and "Leaver" not in text
    assert get(db, "/matches/FORFEIT.chagok").body == replay.data
    assert "Guest 3 1.23 40 103" in Page(get(db, "/matches/RACE")).text
    assert Page(get(db, "/matches/SIXTEEN")).text.count("Guest") == 15


def test_the_limit_drops_the_oldest_replays_and_their_pages_say_so(db):
    size, total = len(sample("v1-versus-league-league")[0].data), actions.status_of(db).replay_bytes
    assert drop_oldest_replays(db, total) == 0
    assert drop_oldest_replays(db, total - size - 1) == 2
    assert actions.status_of(db).replay_bytes == sum(db.scalars(select(tables.replays.c.size)))
    assert [get(db, f"/matches/M{n}.chagok").status for n in range(3)] == [410, 410, 200]
    page = Page(get(db, "/matches/M1"))
    assert "no longer kept" in page.text and not any("#match" in link for link in page.links)


def test_a_club_night_refreshes_while_it_is_on_and_then_has_a_podium(db):
    def refreshes(id):
        return any("http-equiv" in found for _, found in Page(get(db, f"/events/{id}")).tags)

    assert [
        (each["id"], each["state"], each["entrants"]) for each in api(db, "/events")["events"]
    ] == [
        ("LIVE", "on", 5),
        ("PAST", "over", 5),
    ]
    assert refreshes("LIVE") and not refreshes("PAST") and not api(db, "/events/live")["podium"]
    assert "../#event=LIVE" in Page(get(db, "/events/LIVE")).links
    podium = [(line["name"], line["points"]) for line in api(db, "/events/PAST")["podium"]]
    assert podium == [("Mina", 12), ("Jo", 8), ("차곡차곡", 4)]
    assert len(api(db, "/events/PAST/matches")["matches"]) == 12


def test_a_leaderboard_has_its_periods_and_a_player_their_bests(db, monkeypatch):
    def leaders(query):
        return [line["name"] for line in api(db, f"/leaderboards/sprint?size=2&{query}")["players"]]

    assert (leaders(""), leaders("period=month")) == (["Jo", "Mina"], ["Mina", "Jo"])
    assert leaders("page=6") == [NAMES[10]] and leaders("period=2001-01") == []
    assert "1 Jo" in Page(get(db, "/leaderboards")).text
    assert "Sprint #2 0:34.61 Ultra #1 87,000" in Page(get(db, "/players/mina")).text
    best = api(db, "/players/jo")["bests"][0]
    assert get(db, "/" + best["replay"]).body == sample("v1-modern")[0].data
    monkeypatch.setattr(leaderboards, "MOST_PLACED", 1)
    assert [best["place"] for best in api(db, "/players/mina")["bests"]] == [None, 1, 1, 1]

    drop_oldest_replays(db, 0)
    assert get(db, "/" + best["replay"]).status == 200
    actions.remove_score(db, player_named(db, "jo"), "sprint")
    assert get(db, "/" + best["replay"]).status == 404 and "Jo" not in leaders("period=month")
    assert len(db.execute(select(tables.replays)).all()) == 13  # and none of Leaver's


def test_a_banned_player_leaves_the_standings_until_they_are_let_back(db):
    def everywhere():
        paths = "/api/leaderboards", "/api/standings/blocks", "/api/standings/blocks.csv"
        at_event = [line["name"] for line in api(db, "/events/PAST")["players"]]
        return {*(b"Mina" in get(db, path).body for path in paths), "Mina" in at_event}

    actions.ban(db, player_named(db, "mina"), 0)
    assert everywhere() == {False} and "Mina Banned" in Page(get(db, "/players/mina")).text
    assert api(db, "/players/mina")["ratings"][0]["place"] is None
    actions.unban(db, player_named(db, "mina"))
    assert everywhere() == {True}


def test_a_player_can_take_their_data_and_is_told_what_did_not_fit(db, monkeypatch):
    data = export.all_data(db, caller_for("Mina"))
    assert (len(data["matches"]), data["matches_left_out"], len(data["ratings"])) == (73, 0, 2)
    assert [(each["id"], each["opened"], each["points"]) for each in data["events"]] == [
        ("LIVE", True, 6),
        ("PAST", True, 12),
    ]
    assert len(data["scores"]) == 9
    monkeypatch.setattr(export, "MOST_BYTES", 20_000)
    data = export.all_data(db, caller_for("Mina"))
    assert len(data["matches"]) + data["matches_left_out"] == 73 and data["matches_left_out"]
    assert 19_000 < len(json.dumps(data, separators=(",", ":"))) < 20_100


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/standings/chess", 404, "no such page"),
        ("/standings/blocks?page=0", 400, 'page: "0" is not allowed'),
        ("/standings/blocks?bots=perhaps", 400, "bots: "),
        ("/players/Leaver", 404, "has claimed the name Leaver"),
        ("/players/..", 404, "has claimed the name ."),
        ("/leaderboards/sprint?period=1", 400, "period: use all"),
        ("/players", 400, "name: missing"),
        ("/matches/%00", 404, "no match"),
        ("/events/NONE/matches", 404, "no club night"),
    ],
)
def test_what_is_wrong_is_said(db, path, status, words):
    page, data = get(db, path), get(db, "/api" + path)
    assert (page.status, data.status) == (status, status)
    assert words in Page(page).text and words in json.loads(data.body)["error"]


@pytest.mark.parametrize(
    ("header", "language"),
    [("ko-KR,ko;q=0.9,en;q=0.8", "ko"), ("fr, en;q=0.2, KO ; q=0.5", "ko"), ("ko;q=0, *", "en")],
)
def test_the_language_is_the_one_that_the_browser_likes_best(header, language):
    assert read_request("/events?lang=fr", header, 0).language == language


def test_no_request_is_an_internal_error(db):
    words = " ".join(SECTIONS) + " Mina M1 PAST .csv .chagok %00 %ff .. 0 1"
    pieces = st.sampled_from([*words.split(), *"////?&=%", "?page=", "&size=", "?name=", "9" * 30])

    @settings(max_examples=30)
    @given(st.lists(pieces | st.text(max_size=3), max_size=8), st.text(max_size=9))
    def check(target, language):
        for start in "/", "/players/", "/api/standings/blocks?", "/matches/":
            assert get(db, start + "".join(target), language).status in (200, 400, 404)

    check()
