"""What only a page does for the screens: links, and replays that come and go as files."""

from chagok.core.problem import Problem
from chagok.hosts.browser.store import BrowserStore
from chagok.hosts.browser.web_page import WebPage
from chagok.match.position_link import read_position_link
from chagok.match.positions import link_fields
from chagok.match.practice import with_room
from chagok.net.encoding import TO_SERVER, decode
from chagok.net.link import Address, read_address
from chagok.net.messages import Hello
from chagok.net.replay_link import ReplayLink, read_replay_link
from chagok.ui import online_routes, record_routes, routes
from chagok.ui.app import App
from chagok.ui.linked_puzzle import puzzle_in
from chagok.ui.screens.online.connected import enter_room, usual_hello


class PageFeatures:
    """See `chagok.ui.browser.Browser`."""

    def __init__(self, page: WebPage, store: BrowserStore) -> None:
        self.address, self.has_full_screen = page.address, page.hasFullScreen
        self.download_replay = store.download
        self.choose_file = page.chooseFile
        self.toggle_full_screen = page.toggleFullScreen
        self.go_to = page.goTo


def follow_link(app: App, site: str, fragment: str, saved_seat: str) -> None:
    """Open the room, the replay or the position that follows the `#`.

    `saved_seat` is the message that reclaims a seat, if this tab has just been reloaded in a room.
    """
    try:
        if fragment.startswith(("room=", "event=")):
            _enter_room(app, read_address(f"{site}#{fragment}"), saved_seat)
        elif link := read_replay_link(f"{site}#{fragment}"):
            _fetch_replay(app, link)
        else:
            _practise(app, fragment)
    except Problem as problem:
        app.complain(problem.at(app.say("This link")))


def _enter_room(app: App, address: Address, saved_seat: str) -> None:
    if not app.host.connect:
        raise Problem("this site has no online play")
    if not (address.room or address.event):
        raise Problem("missing").at("room")
    hello = decode(saved_seat.encode(), TO_SERVER) if saved_seat else None
    if isinstance(hello, Hello) and hello.room == address.room:
        resume = usual_hello(app)._replace(
            want="resume", room=hello.room, token=hello.token, attempt=hello.attempt, undecided=True
        )
        app.open(online_routes.Room(address, resume))
    else:
        enter_room(app, address)


def _fetch_replay(app: App, link: ReplayLink) -> None:
    if not app.host.connect:
        raise Problem("this site has no online play")
    app.open(record_routes.ServerReplay(link.address, link.request, link.review))


def _practise(app: App, fragment: str) -> None:
    rules, pages = read_position_link(fragment)
    seed = app.random()
    route = routes.practice_from(rules, seed, with_room(pages[0].position, rules, seed))
    pasted = link_fields(fragment)["position"]
    app.open(puzzle_in(app, pasted) or route._replace(pages=pages, pasted=pasted))
