"""A phone plays for a leaderboard, and opens a club night and plays in it through a reload."""

from helpers.accounts import ask
from helpers.browser import PHONE


def test_a_run_and_a_club_night_by_touch(serve, new_tab, package, crowd):
    server = serve("--runtime", package)
    tab = new_tab(PHONE).open(server.url).tap("Online").until("Listed rooms")
    ask(server, tab.ask(f"app.host.device.secret_for({server.url!r})"), "claim", name="Mina")
    ask(server, "Jo", "claim", name="Jo")

    def seen(condition):
        return tab.until(lambda: crowd.step() or condition())

    tab.rest().tap("Leaderboards").until("Nobody yet").rest().tap("Sprint").until("Daily")
    tab.rest().tap("Play").playing()
    tab.until(lambda: tab.tap("hard_drop") and tab.ask("bool(top.match.end)"))
    tab.until("Your place: 1 this month").rest().tap("Leaderboard").until("Mina")

    tab.rest().tap("back").until("Listed rooms").rest().tap("Club nights").until("Open a club")
    tab.rest().tap("Open a club night...").until("Length").rest().tap("Open it").until("left")
    tab.rest().tap("Join").until("Looking for an opponent")
    _, _, event = tab.page.url.partition("#event=")
    rival = crowd.take_seat(crowd.join(server, "event", room=event, secret="Jo"))
    is_playing = "bool(app.client and app.client.live and app.client.live.playing)"
    seen(lambda: tab.ask(is_playing)).page.reload()
    seen(lambda: tab.page.is_hidden("#loading-screen"))
    seen(lambda: tab.ask(is_playing)).tap("left")
    seen(lambda: rival.live.playing)  # it may have been away, since nothing ran it meanwhile
    rival.close()
    tab.until("You win!").until("Take a break").until(lambda: tab.ask("top._own.points") == 2)
