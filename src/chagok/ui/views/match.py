"""A whole match as a scene, and its games' events as cues."""

from chagok.core.events import ChainStep, Event, EventReader
from chagok.core.game import Game
from chagok.core.ticks import SECOND
from chagok.match.games import game_of
from chagok.match.match import Match
from chagok.match.places import places
from chagok.ui.app import App
from chagok.ui.characters import character_of
from chagok.ui.scene.game import (
    Animation,
    Cue,
    GameScene,
    MovingPiece,
    PlayerArea,
    Rounds,
    StillParts,
)
from chagok.ui.scene.page import Banner, Fact, Text, Tone
from chagok.ui.views.flights import FRAME_TICKS, Flights
from chagok.ui.views.games import GAME_UIS
from chagok.ui.views.view import View
from chagok.ui.views.words import TEAMS, player_name, unusual_rules

LONGEST_STEP = SECOND  # a longer one is a seek, whose events are not worth seeing or hearing


class MatchView:
    """Most frames differ only in where the pieces are. So a screen keeps the areas that `players`
    gave it until `stale` says otherwise, and `scene` adds the pieces to them for each frame.
    """

    def __init__(self, app: App, match: Match) -> None:
        self.app = app
        self.match = match
        self.names: dict[int, str] = {}  # by seat, in place of the set-up's
        self.order = list(range(len(match.games)))  # of the seats on screen
        setup = match.setup
        played_elsewhere = setup.online or (setup.mode.imported and len(setup.people) > 1)
        self._own = [0] if played_elsewhere else setup.people or [0]  # played here
        self._shows_target = not played_elsewhere
        self._someone_plays = bool(setup.people) and not played_elsewhere
        self._rules_label = match.setup.rules_label
        # Each round has new games, and so new views.
        self._games: list[Game] = []
        self._views: list[View] = []
        self._readers: list[EventReader] = []
        self._flights = Flights(match)
        self._cued_at = match.tick
        # How things stood when `players` was last called.
        self._changes = -1
        self._winners = match.winners
        self._fresh_until = 0

    @property
    def first(self) -> int:
        """The seat that is shown first, and largest."""
        return self.order[0]

    def put_first(self, seat: int, own: bool) -> None:
        """Only the player's own well shows its target."""
        self._own, self._shows_target, self._someone_plays = [seat], own, own
        self.order = [seat, *(other for other in sorted(self.order) if other != seat)]
        self.refresh()

    @property
    def views(self) -> list[View]:
        """By seat."""
        match = self.match
        if self._games is not match.games:
            self._games = match.games
            self._views = [
                GAME_UIS[seat.rules.game].view(self.app, game, match.setup.mode)
                for seat, game in zip(match.setup.seats, match.games, strict=True)
            ]
            self._readers = [EventReader(game.events) for game in match.games]
            self._flights = Flights(match)
        return self._views

    @property
    def aims(self) -> bool:
        """Whether the first player has a choice of target."""
        seats = self.match.setup.seats
        has_choice = len(seats) > 2 and not game_of(seats[self.first].rules).attacks_everyone
        has_choice = has_choice and self.match.setup.mode.has_opponents
        return has_choice and self._shows_target and not self.match.games[self.first].end

    def name(self, seat: int) -> str:
        return self.names.get(seat) or player_name(self.match.setup, seat, self.app.say)

    # The still parts

    def refresh(self) -> None:
        """Something has changed that no game knows of."""
        self._fresh_until = 0

    def stale(self) -> bool:
        """Whether `players` would now give something else."""
        match = self.match
        if match.tick >= self._fresh_until or match.winners is not self._winners:
            return True
        changes = 0
        for game in match.games:  # a plain loop is quicker than `sum`, and this runs for each key
            changes += game.changes
        return changes != self._changes

    def next_frame(self) -> int:
        """Ticks until the scene may change by itself."""
        return max(1, min(self._fresh_until - self.match.tick, self.match.next_change() or 1))

    def players(self, hidden: bool = False) -> tuple[PlayerArea, ...]:
        """Each player's area, in the order in which they are shown."""
        match, views = self.match, self.views
        self._changes, self._winners = sum([game.changes for game in match.games]), match.winners
        running = [v for v, game in zip(views, match.games, strict=True) if not game.end]
        frames = [view.next_frame() for view in running if match.winners is None]
        self._fresh_until = match.tick + min(frames, default=match.next_change() or 1)
        if match.versus:
            self._flights.update(LONGEST_STEP)
            if self._flights.any and not self.app.host.graphics:
                self._fresh_until = min(self._fresh_until, match.tick + FRAME_TICKS)
            players = [self._in_a_match(seat, hidden) for seat in self.order]
            return tuple(self._racing(players) if match.setup.mode.first_to_goal_wins else players)
        title = match.setup.mode.label(unusual_rules(self._rules_label, self.app.translate))
        caption = self.name(0) if match.setup.seats[0].bot else title.render(self.app.translate)
        return (self._with_face(views[0].player_area(caption, hidden), 0),)

    def _racing(self, players: list[PlayerArea]) -> list[PlayerArea]:
        """Add each one's place and progress. A well that is drawn small shows both as well."""
        match, place_of, racers = self.match, places(self.match), []
        has_begun = len(set(place_of)) > 1
        for seat, player in zip(self.order, players, strict=True):
            place = f"{place_of[seat]}/{len(players)}"
            tone = Tone.GOOD if has_begun and place_of[seat] == 1 else Tone.STRONG
            racers.append(
                player._replace(
                    caption=f"{place_of[seat]}.{player.caption}" if has_begun else player.caption,
                    facts=(Fact(self.app.say("Place"), place, tone), *player.facts),
                    progress=int(100 * match.setup.mode.part_done(match.games[seat])),
                )
            )
        return racers

    def _with_face(self, player: PlayerArea, seat: int) -> PlayerArea:
        """A bot with a name of its own is an outside one, which has no face."""
        place = self.match.setup.seats[seat]
        if not place.bot or place.name or self.names.get(seat):
            return player
        return player._replace(face=character_of(place.bot).face)

    def _in_a_match(self, seat: int, hidden: bool) -> PlayerArea:
        match, say = self.match, self.app.say
        caption = self.name(seat)
        if team := match.setup.seats[seat].team:
            caption = f"{TEAMS[team]}:{caption}"
        if match.setup.first_to > 1 and len(match.games) > 2 and match.wins[seat]:
            # A crowd may leave no room for a scoreboard. After a name, this could be a part of it.
            caption = f"[{match.wins[seat]}]{caption}"
        player = self._with_face(self.views[seat].player_area(caption, hidden), seat)
        needed = match.setup.first_to
        goal = say("First to {count}", count=needed) if needed > 1 else ""
        player = player._replace(rounds=Rounds(self.name(seat), match.wins[seat], goal))
        if not (hidden or self.app.settings.window.reduced_motion):
            flights = self._flights.sent_by(seat, self.order, in_steps=not self.app.host.graphics)
            player = player._replace(flights=flights)
        if self.aims and match.router.targets(self.first) == [seat]:
            callouts = Text(say("TARGET"), Tone.BAD), *player.callouts
            player = player._replace(callouts=callouts, targeted=True)
        if match.winners is None or hidden:
            return player
        player = player._replace(feat=None)  # the banner takes its place
        if seat in match.winners:
            # Green would tell the player at this screen that their rival's win is good news.
            by_a_rival = self._someone_plays and not set(self._own) & set(match.winners)
            tone = Tone.ACCENT if by_a_rival else Tone.GOOD
            return player._replace(banner=Banner(say("WIN!"), tone))
        if match.winners:
            return player._replace(banner=Banner(say("LOSE"), Tone.BAD))
        return player._replace(banner=Banner(say("DRAW"), Tone.ACCENT))

    # Each frame

    def scene(self, still: StillParts, running: bool = True) -> GameScene:
        pieces: tuple[MovingPiece | None, ...] = ()
        for seat in self.order:
            pieces += (self._views[seat].moving_piece(),)
        if not self.app.host.graphics:
            return GameScene(still, pieces)
        animations = [
            Animation(
                self._views[seat].between_rows(piece.cells if piece else ()), seat in self._own
            )
            for seat, piece in zip(self.order, pieces, strict=True)
        ]
        return GameScene(still, pieces, tuple(animations), running and not self.match.end)

    def take_cues(self) -> list[Cue]:
        """What has happened since the last call, for sounds and effects."""
        passed, self._cued_at = self.match.tick - self._cued_at, self.match.tick
        cues = [
            Cue(self.order.index(seat), seat in self._own, event, self._words_for(event))
            for seat, reader in enumerate(self._readers)
            for event in reader.take()
        ]
        return cues if 0 <= passed <= LONGEST_STEP else []

    def _words_for(self, event: Event) -> str:
        if isinstance(event, ChainStep):
            return self.app.say("{count}-CHAIN", count=event.number)
        return ""
