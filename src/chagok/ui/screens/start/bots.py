"""The ladder of bots, and the options of a match against them."""

from functools import partial
from typing import Any

from chagok.match.games import DEFAULT_RULES, GAMES, Rules, game_of
from chagok.match.setup import ENGINE_LEVEL, MOST_BOTS, VERSUS_COUNTDOWN, Setup, versus_setup
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.catch_up import CatchUp
from chagok.ui.characters import character_of
from chagok.ui.engine_offer import why_no_engine
from chagok.ui.menus.cards import OPTIONS_KEYS, CardScreen, Choice, ChoiceRow, in_rows_of
from chagok.ui.menus.confirm import ConfirmScreen
from chagok.ui.menus.entries import (
    BOT_LEVELS,
    bot_title,
    first_to_entry,
    game_and_rules,
    rules_entry,
)
from chagok.ui.menus.menu import Entry, OptionsScreen, chooser
from chagok.ui.rule_choices import read_rule_files, rule_choices
from chagok.ui.scene.page import Card, CardRow, Cards, CardShape, Hint, Part, Text, Tone


def _keys(app: App) -> tuple[str, str]:
    """The keys of the player's rules, and of the bots'."""
    last, known = app.settings.bots, rule_choices(app)
    own = last.rules if last.rules in known else DEFAULT_RULES
    return own, last.their_rules if last.their_rules in known else own


def _own_rules(app: App) -> Rules:
    return rule_choices(app)[_keys(app)[0]]


def _their_rules(app: App) -> Rules:
    return rule_choices(app)[_keys(app)[1]]


def _remember(app: App, **values: Any) -> None:
    app.change(app.settings.changed(bots=app.settings.bots._replace(**values)))


class BotsScreen(CardScreen):
    keys = OPTIONS_KEYS.plus({"game": "g pageup pagedown"})
    needs_start = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.at = app.settings.bots.level - 1
        self._beaten: dict[str, frozenset[int]] = {}  # levels, by game
        # The level of a bot that plays for the player. It is not kept for their next visit.
        self.stand_in = 0
        self._catch_up = CatchUp(app, self.show)  # for wins from before there was a ladder

    def work(self) -> None:
        self._catch_up.work()

    def deadline(self) -> float | None:
        return self._catch_up.deadline()

    def show(self) -> None:
        read_rule_files(self.app)
        today = self.app.host.today()
        self.app.ask(lambda store: store.summary(today).beaten, self._beaten.update)

    @property
    def _levels_beaten(self) -> frozenset[int]:
        return self._beaten.get(_own_rules(self.app).game, frozenset())

    def title(self) -> str:
        return self.app.say(
            "{game} ladder: {beaten} of {count} beaten",
            game=self.app.say(game_of(_own_rules(self.app)).title),
            beaten=len(self._levels_beaten),
            count=ENGINE_LEVEL if self.app.host.engine else len(BOT_LEVELS),
        )

    def rows(self) -> list[ChoiceRow]:
        say, choices = self.app.say, []
        for level in (*BOT_LEVELS, ENGINE_LEVEL):
            bot, note = character_of(level), say("Level {level}", level=level)
            card = Card(
                say(bot.name), bot.face, "", note, bot.face.hue, level in self._levels_beaten
            )
            choices.append(Choice(card, partial(self._start, level)))
        return in_rows_of(6, CardShape.TALL, choices)

    def footing(self) -> tuple[Part, ...]:
        app, bot = self.app, character_of(self.at + 1)
        style = app.say(bot.styles[_their_rules(app).game])
        card = Card(app.say(bot.name), bot.face, style, app.say(bot.pace), bot.face.hue)
        return Cards((CardRow(CardShape.WIDE, (card,)),)), Text(self._unusual_options(), Tone.DIM)

    def _unusual_options(self) -> str:
        app, say, last = self.app, self.app.say, self.app.settings.bots
        own, theirs, words = _own_rules(app), _their_rules(app), []
        if own != theirs or own != game_of(own).default_rules:
            games = dict.fromkeys(game_and_rules(app, key) for key in _keys(app))
            words.append(" / ".join(games))
        if last.opponents > 1:
            words.append(say("{count} bots", count=last.opponents))
        if last.first_to > 1:
            words.append(say("first to {count}", count=last.first_to))
        if self.stand_in:
            words.append(say("watch {name}", name=bot_title(app, self.stand_in)))
        return ", ".join(words)

    def _other_game(self) -> str:
        names = list(GAMES)
        return names[(names.index(_own_rules(self.app).game) + 1) % len(names)]

    def buttons(self) -> tuple[Hint, ...]:
        say = self.app.say
        return (
            self.hint(say(GAMES[self._other_game()].title), "game"),
            self.hint(say("options"), "options"),
            self.hint(say("start"), "select"),
        )

    def act(self, action: str) -> None:
        if action == "game":
            _remember(self.app, rules=GAMES[self._other_game()].default_rules.name, their_rules="")
        elif action == "options":
            self.app.push(BotOptionsScreen(self.app, self))
        else:
            super().act(action)

    def _start(self, level: int) -> None:
        app, say = self.app, self.app.say
        if level == ENGINE_LEVEL and (reason := why_no_engine(app, [_their_rules(app)])):
            instead = Entry(say("Play level 10"), partial(self._start, BOT_LEVELS[-1]))
            app.push(ConfirmScreen(app, bot_title(app, level), [], say("Back"), instead, reason))
            return
        _remember(app, level=level)
        app.open(routes.Play(self._setup(level)))

    def _setup(self, level: int) -> Setup:
        app, last = self.app, self.app.settings.bots
        rules = [_own_rules(app)] + [_their_rules(app)] * last.opponents
        setup = versus_setup(rules, app.random(), [100] * len(rules))
        setup = setup._replace(first_to=last.first_to, countdown=VERSUS_COUNTDOWN)
        return setup.with_bots([self.stand_in, *[level] * last.opponents])


class BotOptionsScreen(OptionsScreen):
    def __init__(self, app: App, ladder: BotsScreen) -> None:
        super().__init__(app)
        self._ladder = ladder

    def title(self) -> str:
        return self.app.say("Options: {name}", name=self.app.say("Bots"))

    def options(self) -> list[Entry]:
        app, say, last = self.app, self.app.say, self.app.settings.bots
        own, theirs = _keys(app)

        def choose_theirs(name: str) -> None:
            """While it is the same as the player's, it follows the player's."""
            _remember(app, their_rules="" if name == own else name)

        stand_ins = [0, *BOT_LEVELS]
        if self._ladder.stand_in == ENGINE_LEVEL or not why_no_engine(app, [_own_rules(app)]):
            stand_ins.append(ENGINE_LEVEL)

        def show_stand_in(level: int) -> str:
            return say("watch {name}", name=bot_title(app, level)) if level else say("play myself")

        return [
            rules_entry(app, say("Your game"), own, lambda name: _remember(app, rules=name)),
            rules_entry(app, say("Their game"), theirs, choose_theirs),
            chooser(
                say("Bots"),
                range(1, MOST_BOTS + 1),
                last.opponents,
                lambda count: _remember(app, opponents=count),
                say("With more than one, it is everyone for themselves."),
            ),
            first_to_entry(app, last.first_to, lambda count: _remember(app, first_to=count)),
            chooser(
                say("You"),
                stand_ins,
                self._ladder.stand_in,
                partial(setattr, self._ladder, "stand_in"),
                say("Play, or watch a bot play in your place."),
                show_stand_in,
            ),
        ]
