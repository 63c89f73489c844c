"""Showing and changing one game's handling. Players know their times in milliseconds."""

from typing import NamedTuple

from chagok.core import schema
from chagok.core.inputs import Handling
from chagok.core.problem import N_, Translate
from chagok.core.ticks import SECOND, TENTHS
from chagok.match.games import GAMES
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, nearest, switch


class Dial(NamedTuple):
    """One of the numbers in a `Handling`."""

    name: str
    label: str
    about: str
    per_second: int  # how many of its units make a second; 0 if it is not a time
    at_zero: str = N_("off")

    @property
    def values(self) -> list[int]:
        """From least to most. A soft drop of 0 is instant, so it comes after the fastest."""
        values = list(schema.span_of(Handling(), self.name))
        return values if self.per_second else [*values[1:], 0]

    def milliseconds(self, value: int) -> int:
        return round(value * 1000 / self.per_second)

    def brief(self, value: int, say: Translate) -> str:
        if not value:
            return say(self.at_zero)
        return f"{self.milliseconds(value)} ms" if self.per_second else f"x{value}"

    def in_full(self, value: int, say: Translate) -> str:
        """With its ticks too, which other games call frames."""
        if not value or not self.per_second:
            return self.brief(value, say)
        return f"{self.brief(value, say)} ({value * SECOND / self.per_second:g}F)"


_FINE = SECOND * TENTHS
DIALS = (
    Dial("das", N_("DAS"), N_("How long a direction is held before it repeats."), _FINE),
    Dial(
        "arr",
        N_("ARR"),
        N_("The time between repeats. Instant goes straight to the wall."),
        _FINE,
        at_zero=N_("instant"),
    ),
    Dial(
        "soft_drop",
        N_("Soft drop"),
        N_("How much faster than gravity a soft drop is."),
        per_second=0,
        at_zero=N_("instant"),
    ),
    Dial(
        "das_cut", N_("DAS cut"), N_("A pause in the repeats after a turn or a new piece."), _FINE
    ),
    Dial(
        "drop_guard",
        N_("Drop guard"),
        N_("How long a hard drop is ignored after a piece locks by itself."),
        SECOND,
    ),
)
NO_RELEASES = N_("No effect here: this terminal does not report key releases.")


def dials_of(game: str) -> list[Dial]:
    return [dial for dial in DIALS if dial.name not in GAMES[game].fixed_handling]


def value_of(app: App, game: str, dial: Dial) -> int:
    return int(getattr(app.settings.handling_for(game), dial.name))


def turn_dial(app: App, game: str, dial: Dial, step: int) -> None:
    """It stops at each end, or one step too many would go from the fastest to the slowest."""
    values = dial.values
    at = nearest(values.index(value_of(app, game, dial)) + step, len(values))
    app.change(app.settings.with_handling(game, **{dial.name: values[at]}))


def needs_releases(app: App, dial: Dial) -> bool:
    """Whether this keyboard leaves the dial with nothing to do."""
    return dial.per_second == _FINE and not app.releases


def handling_entries(app: App, game: str) -> list[Entry]:
    say = app.say
    buffer = switch(
        app,
        say("Early turn and hold"),
        app.settings.handling_for(game).buffer,
        lambda on: app.change(app.settings.with_handling(game, buffer=on)),
        say("A turn or a hold pressed before a piece appears applies to it."),
    )
    return [*(_entry(app, game, dial) for dial in dials_of(game)), buffer]


def _entry(app: App, game: str, dial: Dial) -> Entry:
    about = app.say(dial.about)
    if needs_releases(app, dial):
        about += " " + app.say(NO_RELEASES)
    return Entry(
        app.say(dial.label),
        (lambda: _ask(app, game, dial)) if dial.per_second else None,
        dial.in_full(value_of(app, game, dial), app.translate),
        lambda step: turn_dial(app, game, dial, step),
        about,
    )


def _ask(app: App, game: str, dial: Dial) -> None:
    """There are hundreds of steps, so a time can be typed too."""
    low, high = dial.milliseconds(dial.values[0]), dial.milliseconds(dial.values[-1])

    def save(typed: str) -> None:
        number = typed.lower().removesuffix("ms")
        milliseconds = int(schema.WholeNumber(low, high).read(number, "ms"))
        value = round(milliseconds * dial.per_second / 1000)
        app.change(app.settings.with_handling(game, **{dial.name: value}))

    about = app.say("Type the milliseconds, from {low} to {high}.", low=low, high=high)
    app.open(routes.Typing(app.say(dial.label), about, 8, save))
