"""From the game to the server's pages, and back into a replay. `serve` must outlast the tabs."""

from helpers.browser import PHONE
from helpers.club import fill_club


def test_a_phone_goes_from_the_game_to_a_match_and_reviews_it(serve, new_tab, package, home):
    fill_club(f"sqlite:///{home}/server/server.sqlite3")
    tab = new_tab(PHONE).open(serve("--runtime", package).url)
    tab.tap("Online").until("guest").rest().tap("Standings and history").rest()
    page = tab.page
    page.touchscreen.tap(**tab.where("On the web"))

    for link in "한국어", "Mina", "삭제된 계정":
        page.get_by_role("link", name=link).first.click()
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert "UTC" not in page.inner_text("time")  # so the policy has let the script run
    page.get_by_role("link", name="복기").click()
    page.wait_for_url("**/#review=FORFEIT")
    tab.ready().until(lambda: tab.ask("type(top).__name__") == "ReviewScreen")
    page.evaluate("location.hash = 'match=RACE'")
    tab.until(lambda: tab.ask("type(top).__name__") == "WatchScreen")
    assert tab.ask("top.match.setup.mode.name") == "race"
