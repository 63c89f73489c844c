"""A place in a room, through reloads and closed tabs, and the chat on a phone."""

from chagok.net.messages import Say

from helpers.browser import PHONE

MARKUP = "<img src=x> 안녕"


def test_a_place_follows_its_owner_and_chat_stays_text(serve, new_tab, package, crowd):
    server = serve("--runtime", package)
    link = server.url + "#room=FRIDAY"
    tab = new_tab(PHONE).open(link).until("Waiting for players")
    tab.choose("First to").keys("ArrowRight").until("first to 2")
    rival = crowd.join(server, room="FRIDAY", name="Mina")

    def seen(condition):
        return tab.until(lambda: crowd.step() or condition())

    tab.reload()
    seen(lambda: "Mina" in tab.text and "first to 2" in tab.text)
    assert tab.ask("app.client.is_host") and len(rival.room.faces) == 2

    rival.ask(Say(MARKUP))
    seen(lambda: "1 new" in tab.text).rest().tap("Chat...").until("Mina: " + MARKUP)
    tab.compose("ㄴ", "네").rest().tap("select")
    seen(lambda: len(rival.chat.lines) == 2)
    assert rival.chat.lines[-1].text == "네" and tab.page.input_value("#field") == ""
    assert tab.page.locator("main img").count() == 0

    tab.rest().tap("back").rest().tap("not yet")
    rival.ask(rival.me.choice._replace(ready=True))
    seen(lambda: tab.ask("any(getattr(app.scene(), 'moving_pieces', ()))")).tap("hard_drop")
    seen(lambda: rival.live.match.games[0].pieces == 1)
    tab.blank(link).page.evaluate("sessionStorage.clear()")  # all that a new tab would lack
    tab.page.goto(link)
    tab.until(lambda: crowd.step() or tab.page.is_hidden("#loading-screen"))
    seen(lambda: tab.ask("bool(app.client.live and app.client.live.playing)"))
    assert tab.game("pieces") >= 1 and not rival.live.forfeits
