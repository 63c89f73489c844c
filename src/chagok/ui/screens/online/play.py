"""An online match, played or watched. Nothing here stops its clock."""

from chagok.core.inputs import HOLDABLE, Button, ButtonInput, Stroke
from chagok.core.problem import N_
from chagok.core.ticks import SECOND
from chagok.net.client import Client
from chagok.net.live_match import LiveMatch
from chagok.ui import online_routes
from chagok.ui.app import App
from chagok.ui.input.keymap import MENU_KEYS
from chagok.ui.input.keys import Key
from chagok.ui.input.pads import PADS, for_menus
from chagok.ui.menus.menu import SIDEWAYS, Entry
from chagok.ui.menus.pause import PauseMenu
from chagok.ui.scene.game import GameScene, PlayerArea, StillParts
from chagok.ui.scene.page import Banner, Hint, Shortcut, Text, Tone
from chagok.ui.screens.online.chat import chat_entry
from chagok.ui.screens.online.connected import lost_line
from chagok.ui.screens.online.results import keep
from chagok.ui.screens.play.controls import SeatInput
from chagok.ui.screens.play.hints import game_hints
from chagok.ui.screens.play.match_screen import MatchScreen
from chagok.ui.views.words import forfeit_of


class OnlinePlayScreen(MatchScreen):
    def __init__(self, app: App, client: Client, live: LiveMatch) -> None:
        super().__init__(app, live.match, [] if live.seat is None else [live.seat])
        self.client, self.live = client, live
        self.view.put_first(live.seat or 0, own=live.seat is not None)
        self._starts = 0  # of the player's well, as far as this screen has seen
        self._watching = live.seat is None  # or out of a round that goes on
        self._forfeits_shown = len(live.forfeits)

    @property
    def _steering(self) -> bool:
        return self.live.seat is not None and not self.match.games[self.live.seat].end

    @property
    def _own_game(self) -> str:
        return self.match.setup.seats[self.live.seat or 0].rules.game

    def advance(self) -> None:
        app, live, client = self.app, self.live, self.client
        if live.starts != self._starts:
            self._starts = live.starts
            self._take_the_controls()
        if live.seat is not None and self._watching and self._steering:  # a new round
            self._watching = False
            self.view.put_first(live.seat, own=True)
        elif not self._steering and not self.match.round_is_over:
            self._watching = True
        for seat, cause in list(live.forfeits.items())[self._forfeits_shown :]:
            app.notify(app.explain(forfeit_of(self.view.name(seat), cause)), Tone.BAD)
        self._forfeits_shown = len(live.forfeits)
        self.notice_the_end()
        if self.results_at is not None and live.finished:
            if app.now >= self.results_at:
                app.replace(online_routes.OnlineResults(client, live))
        elif client.live is not live or (client.fault and not self.match.end):
            app.pop()

    def _take_the_controls(self) -> None:
        """Keys may have gone down or come up while the well was not running."""
        self.client.press(self.app.settings.handling_for(self._own_game))
        held = {tap.given.button for tap in self.controls.down.values()}
        for button in HOLDABLE:
            stroke = Stroke.PRESS if button in held else Stroke.RELEASE
            self.client.press(ButtonInput(button, stroke))

    def deadline(self) -> float | None:
        if self.match.end or not self.live.running:
            return self.results_at
        return self.live.time_of(self.match.tick + min(self.view.next_frame(), SECOND))

    def close(self) -> None:
        """A player who does not stay for the result keeps the match as far as it went."""
        live = self.live
        cut_short = live.seat is not None and live.replay.match.moves
        if live.finished or (cut_short and not self.client.stepped_out):
            keep(self.app, live)

    # Keys

    def key(self, key: Key) -> None:
        """Whoever is watching changes wells with the keys of a menu, whatever else those do."""
        if self._watching and key.struck and not self.menu:
            action = MENU_KEYS.action_for(for_menus(key))
            if action in SIDEWAYS:
                self.act(action)
        super().key(key)

    def in_play(self) -> bool:
        return not (self.menu or self._watching)

    def give(self, pressed: SeatInput) -> None:
        part_of_tick = self.live.ticks_at(self.app.now) - self.match.tick
        self.client.press(self.controls.timed(pressed, part_of_tick).given)

    def command(self, action: str) -> None:
        say = self.app.say
        if action in ("pause", "quit"):
            warning = say("The match goes on.") if self.client.away_since is None else ""
            self.open_menu(PauseMenu(self.app, N_("MENU"), self._entries, warning))
        elif action in SIDEWAYS and self._watching:
            seat = (self.view.first + SIDEWAYS[action]) % len(self.match.games)
            self.view.put_first(seat, own=False)

    def open_menu(self, menu: PauseMenu) -> None:
        super().open_menu(menu)
        for release in self.controls.let_go_for_now():
            self.give(release)

    def interrupt(self) -> None:
        self.let_go()

    def _entries(self) -> list[Entry]:
        say = self.app.say
        entries = [Entry(say("Back to the match"), self.close_menu)]
        if self.live.seat is None:
            entries.append(Entry(say("Back to the room"), self.app.pop))
            if not self.client.has_old_server:
                entries.append(chat_entry(self.app, self.client))
        elif self._steering:
            entries.append(Entry(say("Give up this round"), self._give_up))
        else:  # its line stays, or "Leave the room" would move up under the cursor
            entries.append(Entry(say("You are out of this round.")))
        return [*entries, Entry(say("Leave the room"), self._leave)]

    def _give_up(self) -> None:
        self.close_menu()
        self.client.press(ButtonInput(Button.RETIRE))

    def _leave(self) -> None:
        self.app.pop()  # this screen
        self.app.pop()  # and the room

    # The scene

    def scene(self) -> GameScene:
        client = self.client
        connection = client.room, client.delays, client.seconds_left, client.away_since
        still = self.still_parts(connection, self.live.starts, self._watching)
        return self.view.scene(still, self.live.running)

    def make_still_parts(self) -> StillParts:
        members = self.live.start.members
        players = [
            self._with_connection(player, members[seat])
            for seat, player in zip(self.view.order, self.view.players(), strict=True)
        ]
        return StillParts(tuple(players), self._hints(), self._news() or self.app.notice)

    def _members_away(self) -> set[int]:
        room = self.client.room
        return {each.member for each in room.faces if each.away} if room else set()

    def _with_connection(self, player: PlayerArea, member: int) -> PlayerArea:
        """Show that a player is away, or else their ping."""
        say, client = self.app.say, self.client
        we_are_away = member == client.member and client.away_since is not None
        away = we_are_away or member in self._members_away()
        if away and not (player.well.faded or self.match.winners is not None):
            return player._replace(banner=Banner(say("AWAY"), Tone.ACCENT))
        if player.callouts or away or member not in client.delays:
            return player
        ping = f"{say('Ping')} {client.ping_of(member)}"
        return player._replace(callouts=(Text(ping, Tone.DIM),))

    def _hints(self) -> tuple[Hint, ...]:
        app, seat = self.app, self.live.seat
        menu = Hint(app.say("menu"), (Shortcut("back", "Start" if app.pad in PADS else "Esc"),))
        if seat is None or self._watching:
            return app.hint(MENU_KEYS, app.say("other players"), "left", "right"), menu
        actions = self.view.views[seat].actions() - {"restart", "quit"}
        if len(self.match.games) == 2:
            actions -= {"target"}
        if app.by_touch:
            return game_hints(app, actions)
        keys = game_hints(app, actions - {"pause"})
        return *keys[:3], menu, *keys[3:]  # early enough to fit on a narrow screen

    def _news(self) -> Text | None:
        say, client, match = self.app.say, self.client, self.match
        if lost := lost_line(self.app, client):
            return lost
        if match.winners is not None or self.app.notice:
            return None
        if match.round_is_over:
            waiting = Text(say("Waiting for a player to come back..."), Tone.ACCENT)
            return waiting if self._members_away() else None
        if self.live.seat == self.view.first and not self._steering:
            # In a terminal this line takes the place of the keys' hints.
            way = "" if self.app.host.graphics else f"  ← → {say('other players')}"
            return Text(say("You are out of this round.") + way, Tone.ACCENT)
        return None
