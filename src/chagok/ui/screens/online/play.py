"""An online match, played or watched. Nothing here stops its clock."""

from chagok.core.inputs import HOLDABLE, Button, ButtonInput, Stroke
from chagok.core.ticks import SECOND
from chagok.net.client import Client
from chagok.net.live_match import LiveMatch
from chagok.ui.app import App, Screen
from chagok.ui.input.keys import Key
from chagok.ui.input.pads import PADS, TOUCH, for_menus, is_escape, touch_hints
from chagok.ui.menus.menu import Entry, meaning
from chagok.ui.menus.pause import Pause
from chagok.ui.scene.game import GameScene, PlayerArea, StillParts
from chagok.ui.scene.page import Banner, Hint, Text, Tone
from chagok.ui.screens.online.results import OnlineResults, keep
from chagok.ui.screens.play.controls import Controls, hints_for
from chagok.ui.screens.play.play import LINGER_SECONDS
from chagok.ui.views.match import MatchView
from chagok.ui.views.words import forfeit_of


class OnlinePlayScreen(Screen):
    def __init__(self, app: App, client: Client, live: LiveMatch) -> None:
        super().__init__(app)
        self.client, self.live, self.match = client, live, live.match
        self.view = MatchView(app, live.match)
        self.view.feature(live.seat or 0, own=live.seat is not None)
        self._controls = Controls(app.settings, [] if live.seat is None else [live.seat])
        self._menu: Pause | None = None
        self._starts = 0
        self._watching = live.seat is None  # or out of a round that goes on
        self._forfeits = len(live.forfeits)
        self._ended_at: float | None = None
        self._still: StillParts | None = None
        self._still_for: object = None

    @property
    def _steering(self) -> bool:
        return self.live.seat is not None and not self.match.games[self.live.seat].end

    def advance(self) -> None:
        app, live, client = self.app, self.live, self.client
        if live.starts != self._starts:
            self._starts = live.starts
            self._take_the_controls()
        if live.seat is not None and self._watching and self._steering:
            self._watching = False
            self.view.feature(live.seat, own=True)
        elif not self._steering and len(self.match.router.standing()) > 1:
            self._watching = True
        for seat, cause in list(live.forfeits.items())[self._forfeits :]:
            app.notify(app.explain(forfeit_of(self.view.name(seat), cause)), Tone.BAD)
        self._forfeits = len(live.forfeits)
        if self.match.end and self._ended_at is None:
            self._ended_at, self._menu = app.now, None
        if self._ended_at is not None and live.finished:
            if app.now >= self._ended_at + LINGER_SECONDS:
                app.replace(OnlineResults(app, client, live))
        elif client.live is not live or (client.fault and not self.match.end):
            app.pop()

    def _take_the_controls(self) -> None:
        """Keys may have gone down or come up while the well was not running."""
        self.client.press(self.app.settings.handling)
        held = {button for _, button in self._controls.down.values()}
        for button in HOLDABLE:
            self.client.press(
                ButtonInput(button, Stroke.PRESS if button in held else Stroke.RELEASE)
            )

    def deadline(self) -> float | None:
        if self._ended_at is not None:
            return self._ended_at + LINGER_SECONDS
        if not self.live.running:
            return None
        return self.live.time_of(self.match.tick + min(self.view.next_frame(), SECOND))

    def close(self) -> None:
        """A player who does not stay for the result keeps the match as far as it went."""
        live = self.live
        cut_short = live.seat is not None and live.replay.match.moves
        if live.finished or (cut_short and not self.client.stepped_out):
            keep(self.app, live)

    # Keys

    def key(self, key: Key) -> None:
        if self.match.end:
            return
        if self._menu:
            key = key._replace(name="escape") if is_escape(key) else for_menus(key)
            if self._menu.key(key, {}):
                self._close_menu()
        elif self._controls.command_for(key) in ("pause", "quit"):
            self.let_go()
            say = self.app.say
            warning = say("The match goes on.") * (self.client.away_since is None)
            self._menu = Pause(self.app, self._entries, warning, say("MENU"))
        else:
            if found := self._controls.input_for(key, self.app.now):
                self.client.press(found[1])
            if self._watching and key.struck and meaning(for_menus(key)) in ("left", "right"):
                step = 1 if meaning(for_menus(key)) == "right" else -1
                self.view.feature((self.view.first + step) % len(self.match.games), own=False)

    def takes_pads(self) -> bool:
        return True

    def point(self, row: int) -> bool:
        if self._menu:
            self._menu.point(row)
        return bool(self._menu)

    def let_go(self) -> None:
        for _, release in self._controls.let_go():
            self.client.press(release)

    def interrupt(self) -> None:
        self.let_go()

    def _entries(self) -> list[Entry]:
        say = self.app.say
        entries = [Entry(say("Back to the match"), self._close_menu)]
        if self.live.seat is None:
            entries.append(Entry(say("Back to the room"), self.app.pop))
        elif not self._watching:
            entries.append(Entry(say("Give up this round"), self._give_up))
        return [*entries, Entry(say("Leave the room"), self._leave)]

    def _close_menu(self) -> None:
        self._menu = None

    def _give_up(self) -> None:
        self._menu = None
        self.client.press(ButtonInput(Button.RETIRE))

    def _leave(self) -> None:
        self.app.pop()
        self.app.pop()

    # The scene

    def scene(self) -> GameScene:
        client, app = self.client, self.app
        news = client.room, client.delays, client.seconds_left, client.away_since
        state = news, app.notice, app.pad, self.live.starts, self._watching
        if self._still is None or state != self._still_for or self.view.stale():
            self._still_for, self._still = state, self._still_parts()
        still = self._still._replace(dialog=self._menu.page()) if self._menu else self._still
        return self.view.scene(still, self.live.running)

    def _still_parts(self) -> StillParts:
        room, members = self.client.room, self.live.start.members
        away = {face.member for face in room.faces if face.away} if room else set()
        players = [
            self._connected(player, members[seat], members[seat] in away)
            for seat, player in zip(self.view.order, self.view.players(), strict=True)
        ]
        return StillParts(tuple(players), self._hints(), self._news() or self.app.notice)

    def _connected(self, player: PlayerArea, member: int, away: bool) -> PlayerArea:
        say, client = self.app.say, self.client
        away |= member == client.member and client.away_since is not None
        if away and not (player.well.faded or self.match.winners is not None):
            return player._replace(banner=Banner(say("AWAY"), Tone.ACCENT))
        if player.callouts or away or member not in client.delays:
            return player
        ping = f"{say('Ping')} {client.ping_of(member)}"
        return player._replace(callouts=(Text(ping, Tone.DIM),))

    def _hints(self) -> tuple[Hint, ...]:
        app, seat = self.app, self.live.seat
        menu = Hint("Start" if app.pad in PADS and seat is not None else "Esc", app.say("menu"))
        if seat is None or self._watching:
            return Hint("← →", app.say("other players")), menu
        actions = self.view.views[seat].actions() - {"pause", "restart", "quit"}
        if len(self.match.games) == 2:
            actions -= {"target"}
        if app.pad == TOUCH:
            return touch_hints(actions | {"pause"}, app.translate)
        layout = getattr(app.settings, app.pad or "keys").layout()
        keys = hints_for(layout, actions, app.translate)
        return *keys[:3], menu, *keys[3:]

    def _news(self) -> Text | None:
        say, client, match = self.app.say, self.client, self.match
        if client.away_since is not None:
            lost = say("Connection lost. Trying again: {seconds}", seconds=client.seconds_left)
            return Text(lost, Tone.BAD)
        if match.winners is not None or self.app.notice:
            return None
        if len(match.router.standing()) <= 1:
            away = client.room and any(face.away for face in client.room.faces)
            return Text(say("Waiting for a player to come back..."), Tone.ACCENT) if away else None
        if self.live.seat == self.view.first and not self._steering:
            # In a terminal this line takes the place of the keys' hints.
            way = "" if self.app.host.graphics else f"  ← → {say('other players')}"
            return Text(say("You are out of this round.") + way, Tone.ACCENT)
        return None
