"""The main menu."""

from functools import partial

from chagok.core.problem import N_
from chagok.learn.saved import LESSONS
from chagok.match.games import DEFAULT_GAME, GAMES
from chagok.modes.catalogue import PRACTICE
from chagok.progress.summary import Summary
from chagok.ui import routes
from chagok.ui.app import App, Route
from chagok.ui.characters import character_of
from chagok.ui.input.keymap import MENU_KEYS
from chagok.ui.menus.cards import CardScreen, Choice, ChoiceRow
from chagok.ui.rule_choices import read_rule_files
from chagok.ui.scene.page import Card, CardShape, Logo, Page, Part, Text, Tone
from chagok.ui.scene.pictures import Hue, Icon
from chagok.ui.screens.demo_games import DemoGames
from chagok.ui.screens.history.saved import summary
from chagok.ui.screens.start.game_choice import GameChoice
from chagok.ui.screens.start.pictures import GAME_HUES, game_picture
from chagok.ui.stored.store import Saved, Store
from chagok.ui.views.figures import headline_of


class HomeScreen(CardScreen):
    keys = MENU_KEYS.plus({"skip_lesson": "x"})

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._unfinished: list[Saved] = []
        self._progress: Summary | None = None
        self._demo = DemoGames(app)
        self._is_new = False  # so the first lessons are offered
        self._may_be_new = True

    def show(self) -> None:
        today = self.app.host.today()
        self.app.ask(lambda store: store.unfinished(), self._offer)
        self.app.ask(lambda store: store.summary(today), partial(setattr, self, "_progress"))
        if self._may_be_new:
            self.app.ask(_is_new, self._offer_lessons)
        if self._last_game().uses_a_file:  # Practice starts with no other screen between
            read_rule_files(self.app)
        self._demo.begin()

    def _offer(self, unfinished: list[Saved]) -> None:
        # Continue comes and goes at the top. A cursor that is lower down stays on its card.
        before = len(self.choices())
        at_the_top = 0 if self._unfinished else len(self._first_lessons())  # not counting lessons
        self._unfinished = unfinished
        if unfinished and self.at <= at_the_top:
            self.point(0)
        elif self.at:
            self.at += len(self.choices()) - before

    def _offer_lessons(self, is_new: bool) -> None:
        """They go above the cursor, so that Enter twice still starts a game."""
        before = len(self.choices())
        self._is_new = self._may_be_new = is_new
        self.point(self.at + len(self.choices()) - before)

    def act(self, action: str) -> None:
        self._demo.keep_going()
        if action != "skip_lesson":
            super().act(action)
        elif self._is_new:
            self._offer_lessons(False)
            self.app.ask(_note_the_offer)

    def work(self) -> None:
        self._demo.work()

    def deadline(self) -> float | None:
        return self._demo.deadline()

    def scene(self) -> Page:
        page = super().scene()._replace(backdrop=self._demo.boards)
        if self._is_new:
            skip = self.hint(self.app.say("skip the lessons"), "skip_lesson")
            return page._replace(hints=(*page.hints, skip))
        return page

    def heading(self) -> tuple[Part, ...]:
        say, progress, news = self.app.say, self._progress, []
        if progress and progress.streak:
            news.append(say("{count}-day streak", count=progress.streak))
        if progress and (best := progress.latest_best):
            mode = best.mode.caption().render(self.app.translate)
            news.append(say("Latest best: {mode}, {best}", mode=mode, best=headline_of(best)))
        if not news:
            return Logo("CHAGOK"), Text(say("Two falling-piece puzzle games"), Tone.DIM)
        return Logo("CHAGOK"), Text("  |  ".join(news), Tone.ACCENT)

    def rows(self) -> list[ChoiceRow]:
        rows = [
            ChoiceRow(CardShape.WIDE, self._continue() or self._first_lessons()),
            ChoiceRow(CardShape.LARGE, self._games()),
            ChoiceRow(CardShape.WIDE, self._opponents()),
            ChoiceRow(CardShape.BUTTON, self._training()),
            ChoiceRow(CardShape.BUTTON, self._others()),
        ]
        return [row for row in rows if row.choices]

    def _link(self, card: Card, route: Route) -> Choice:
        return Choice(card, partial(self.app.open, route))

    def _button(self, title: str, icon: str, route: Route, hue: Hue = Hue.GREY) -> Choice:
        return self._link(Card(self.app.say(title), Icon(icon), hue=hue), route)

    def _continue(self) -> list[Choice]:
        say, games = self.app.say, self._unfinished
        if not games:
            return []
        about = say("{count} unfinished games.", count=len(games))
        if len(games) == 1:
            about = summary(self.app, games[0])
        card = Card(say("Continue"), Icon("play"), about, hue=Hue.GREEN)
        return [self._link(card, routes.Unfinished(games))]

    def _first_lessons(self) -> list[Choice]:
        say, choices = self.app.say, []
        for name, game in GAMES.items() if self._is_new else ():
            title = say("New to {game}?", game=say(game.title))
            card = Card(title, Icon("book"), say("Learn it in five minutes"), hue=Hue.GREEN)
            choices.append(self._link(card, routes.FirstLesson(name)))
        return choices

    def _games(self) -> list[Choice]:
        say = self.app.say
        return [
            self._link(
                Card(say(game.title), game_picture(name), say(game.about), hue=GAME_HUES[name]),
                routes.NewGame(name),
            )
            for name, game in GAMES.items()
        ]

    def _opponents(self) -> list[Choice]:
        app, say = self.app, self.app.say
        face = character_of(app.settings.bots.level).face
        bots = Card(say("Bots"), face, say("Ten rivals to beat"), hue=Hue.ORANGE)
        choices = [self._link(bots, routes.Bots())]
        if app.host.connect:
            online = Card(say("Online"), Icon("online"), say("Rooms of up to 16"), hue=Hue.TEAL)
            choices.append(self._link(online, routes.Servers()))
        if not app.by_touch:
            about = say("Two on one keyboard")
            versus = Card(say("Versus"), Icon("keyboard"), about, hue=Hue.PURPLE)
            choices.append(self._link(versus, routes.Versus()))
        return choices

    def _training(self) -> list[Choice]:
        say = self.app.say
        done = bool(self._progress and self._progress.dailies_done)
        daily = Card(say("Daily"), Icon("calendar"), hue=Hue.YELLOW, ticked=done)
        return [
            self._button(N_("Learn"), "book", routes.Learn(), Hue.BLUE),
            self._link(daily, routes.Daily()),
            Choice(Card(say("Practice"), Icon("target"), hue=Hue.RED), self._practise),
            self._button(N_("Puzzles"), "puzzle", routes.Puzzles(), Hue.GREEN),
        ]

    def _practise(self) -> None:
        """In the game that the player last started, with their options."""
        self.app.open(routes.Play(self._last_game().setup(PRACTICE, self.app.random())))

    def _last_game(self) -> GameChoice:
        last = self.app.settings.game
        return GameChoice(self.app, last if last in GAMES else DEFAULT_GAME)

    def _others(self) -> list[Choice]:
        choices = [
            self._button(N_("Profile"), "chart", routes.Profile()),
            self._button(N_("Replays"), "film", routes.Replays()),
            self._button(N_("Settings"), "gear", routes.Settings()),
            self._button(N_("Help"), "question", routes.Help()),
        ]
        if not self.app.host.browser:
            choices.append(Choice(Card(self.app.say("Quit"), Icon("power")), self.app.quit))
        return choices


def _is_new(store: Store) -> bool:
    """Whether the player has yet to play a game, take a lesson or turn the lessons down."""
    games, _ = store.replays(0, 0)
    return not games and not store.learning(LESSONS).offered


def _note_the_offer(store: Store) -> None:
    store.change_learning(LESSONS, lambda progress: progress._replace(offered=True))
