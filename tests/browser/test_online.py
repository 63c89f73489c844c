"""The page as `chagok serve` gives it. `serve` comes first, so that it outlasts the tabs."""

from helpers.browser import LAN, PHONE

MARKUP = "<img src=x>&amp;"


def test_a_phone_follows_a_link_and_beats_a_terminal(serve, new_tab, package, terminal):
    address = serve("--runtime", package).url
    rival = terminal("join", address, "--room", "FRIDAY", "--name", MARKUP).until("Room FRIDAY")
    site = address.replace("127.0.0.1", LAN)
    tab = new_tab(PHONE).open(site + "#room=friday").until(MARKUP)
    assert tab.where(MARKUP) and tab.page.locator("main img").count() == 0
    tab.tap("not yet")
    rival.send("\r").until(rival.screen.ghost)
    tab.playing().tap("right", "hard_drop")
    rival.drop_until("wins!")
    assert "You win!" in tab.until("Watch the replay").text
    assert tab.ask("top._live.replay.match.all_totals()[top._live.seat]['pieces']") >= 1
    assert MARKUP in tab.rest().tap("Watch the replay").until("LOSE").text
    assert all(url.startswith(site) for url in tab.requests)


def test_a_hidden_tab_stays_in_its_match(serve, new_tab, package, terminal):
    tab = new_tab(sound=True).open(serve("--runtime", package).url).pick("Online")
    tab.until("Listed rooms").pick("Open a private room").until("Waiting for players")
    rival = terminal("join", tab.page.url).until("It starts when").send("\r")
    tab.keys("Enter").playing().hide()
    rival.until(rival.screen.ghost).listen(4)
    assert b"AWAY" not in rival.output
    assert tab.ask("[top.live.starts, top.match.tick > 240, app.client.away_since]") == [1, 1, None]


def test_without_a_runtime_the_page_says_so_and_the_server_serves_on(
    serve, new_tab, terminal, home
):
    started = serve("--runtime", home / "nothing.tgz")
    (tab := new_tab(locale="ko")).page.goto(started.url)
    tab.page.wait_for_selector("button")
    assert "Python 런타임" in tab.page.text_content("#reason")
    terminal("join", started.url, "--room", "A1B2").until("Waiting for players")
    assert "nothing.tgz: no such file" in started.log
    tab.may_log_errors = True


def test_a_reload_keeps_a_match_against_an_ssh_player(serve, new_tab, package, ssh):
    server = serve("--runtime", package, "--ssh-port", 0)
    rival = ssh(server).pick("Online").pick("Quick match").until("Looking for")
    tab = new_tab().open(server.url).pick("Online").until("Listed rooms").pick("Quick match")
    rival.until(rival.screen.ghost)
    tab.playing().keys("Space ArrowLeft Space")
    well = tab.ask("list(top.match.games[1].board.rows)")
    tab.reload()
    rival.until(lambda: b"AWAY" in rival.output)
    assert well and tab.playing().ask("list(top.match.games[1].board.rows)") == well
    rival.drop_until("wins!")
    assert "You win!" in tab.until("Watch the replay").text
    assert "forfeits" not in rival.screen.text
