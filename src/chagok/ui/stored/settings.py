"""What a player has chosen, as `config.toml` holds it."""

from typing import Annotated, Any, NamedTuple

from chagok.chains.rules import USUAL_HANDLING
from chagok.core import schema
from chagok.core.inputs import Handling
from chagok.core.problem import Problem
from chagok.core.schema import Flag, OneOf, ShortText, WholeNumber
from chagok.match.setup import ANY_BOT_LEVEL, MOST_BOTS, NAME
from chagok.ui.input.bindings import Bindings, BindingsKind
from chagok.ui.scene.themes import THEMES

SETTINGS_VERSION = 2  # which added tenths of a tick, `chains_handling` and `play`
LANGUAGES = ("en", "ko")
COLOURS = ("auto", "true", "256", "16", "none")
COUNTDOWNS = {"none": 0, "short": 50, "usual": 100, "long": 200}  # per cent of the mode's own


class LastGame(NamedTuple):
    """The game that the menu last started. What no longer exists falls back to a default."""

    mode: Annotated[str, ShortText(80)] = ""  # as `Mode.as_word` gives it
    rules: Annotated[str, ShortText(24)] = ""
    level: Annotated[int, WholeNumber(0, 100)] = 0
    width: Annotated[int, WholeNumber(0, 100)] = 0  # 0 stands for the rule set's own
    height: Annotated[int, WholeNumber(0, 100)] = 0
    options: Annotated[str, ShortText(80)] = ""  # such as "colours=5"
    goals: Annotated[str, ShortText(200)] = ""  # the other modes that were changed, as words


class LastBots(NamedTuple):
    """The match against bots that was last set up."""

    level: Annotated[int, ANY_BOT_LEVEL] = 1
    rules: Annotated[str, ShortText(24)] = ""
    their_rules: Annotated[str, ShortText(24)] = ""  # if not the same as the player's
    opponents: Annotated[int, WholeNumber(1, MOST_BOTS)] = 1
    first_to: Annotated[int, WholeNumber(1, 10)] = 1


class Window(NamedTuple):
    effects: Annotated[int, WholeNumber(0, 100), "The volume of sounds."] = 70
    music: Annotated[int, WholeNumber(0, 100), "The volume of the music."] = 40
    mute: Annotated[bool, Flag()] = False
    full_screen: Annotated[bool, Flag()] = False
    reduced_motion: Annotated[bool, Flag(), "No sliding, sparks or flashes."] = False


class Figures(NamedTuple):
    time: Annotated[bool, Flag()] = True
    lines: Annotated[bool, Flag()] = True
    score: Annotated[bool, Flag()] = True
    level: Annotated[bool, Flag()] = True
    rates: Annotated[bool, Flag(), "Pieces a second and attack a minute."] = True
    pace: Annotated[bool, Flag(), "Seconds behind your best race."] = True
    streaks: Annotated[bool, Flag(), "Back to back, combo and the longest chain."] = True


class Play(NamedTuple):
    countdown: Annotated[str, OneOf(*COUNTDOWNS), "none, short, usual or long."] = "usual"
    ghost: Annotated[bool, Flag(), "Show where the piece will land, if the rules allow it."] = True
    grid: Annotated[bool, Flag(), "Mark the empty cells, if the theme does."] = True
    colour_blind: Annotated[bool, Flag(), "Colours that are easier to tell apart."] = False
    long_queue: Annotated[bool, Flag(), "In practice, show more of the next pieces."] = False
    figures: Annotated[Figures, "Which stand beside the well. The large one always does."] = (
        Figures()
    )


class Online(NamedTuple):
    server: Annotated[str, ShortText(250), "The last server that was joined."] = ""
    rules: Annotated[str, ShortText(24), "The rule set that was last played there."] = ""


_PAD = BindingsKind("gamepad")
_HANDLING_TABLES = {"blocks": "handling", "chains": "chains_handling"}


class Settings(NamedTuple):
    language: Annotated[str, OneOf("auto", *LANGUAGES), "auto (from the locale), en or ko."] = (
        "auto"
    )
    theme: Annotated[str, OneOf("auto", *THEMES), "auto (the rule set's own), or a name."] = "auto"
    colours: Annotated[str, OneOf(*COLOURS), "auto, true, 256, 16 or none."] = "auto"
    name: Annotated[str, NAME, "Shown under your well in a match."] = ""
    name2: Annotated[str, NAME, "The second player's."] = ""
    game: Annotated[str, ShortText(24), "The game that the menu last started."] = ""
    handling: Annotated[Handling, "For Blocks. A second is 60 ticks."] = Handling()
    chains_handling: Annotated[Handling, "For Chains, which ignores soft_drop."] = USUAL_HANDLING
    keys: Annotated[
        Bindings,
        BindingsKind("arrows", "wasd", "vi"),
        'A preset (arrows, wasd or vi), then any changes, such as hold = ["c", "shift"].',
    ] = Bindings()
    player1: Annotated[Bindings, BindingsKind("left_side"), "Keys in a match for two."] = Bindings(
        "left_side"
    )
    player2: Annotated[Bindings, BindingsKind("right_side")] = Bindings("right_side")
    pad1: Annotated[Bindings, _PAD, 'Gamepad buttons, such as hold = ["lb"].'] = Bindings("gamepad")
    pad2: Annotated[Bindings, _PAD] = Bindings("gamepad")
    window: Window = Window()
    play: Play = Play()
    blocks: Annotated[LastGame, "What the menu last started."] = LastGame()
    chains: LastGame = LastGame()
    bots: LastBots = LastBots()
    online: Online = Online()

    def changed(self, **values: Any) -> "Settings":
        """A copy with these values."""
        return self._replace(**values)

    def handling_for(self, game: str) -> Handling:
        handling: Handling = getattr(self, _HANDLING_TABLES[game])
        return handling

    def with_handling(self, game: str, **values: Any) -> "Settings":
        return self.changed(**{_HANDLING_TABLES[game]: self.handling_for(game)._replace(**values)})

    def with_window(self, **values: Any) -> "Settings":
        return self._replace(window=self.window._replace(**values))

    def with_play(self, **values: Any) -> "Settings":
        return self._replace(play=self.play._replace(**values))


KEY_TABLES = ("keys", "player1", "player2", "pad1", "pad2")


def read_settings(table: dict[str, Any]) -> Settings:
    table = dict(table)
    version = schema.take_version(table, SETTINGS_VERSION)
    settings = schema.read(table, Settings())
    if version == 1:
        handling = _as_chains_used_it(settings.handling)
        settings = schema.read(table, Settings(chains_handling=handling))
    taken = {key for keys in settings.player1.layout().values() for key in keys}
    for action, keys in settings.player2.layout().items():
        if shared := [key for key in keys if key in taken]:
            problem = Problem("{key} is bound to {other} too", key=shared[0], other="player1")
            raise problem.at(f"player2.{action}")
    return settings


def _as_chains_used_it(handling: Handling) -> Handling:
    """In version 1 both games had one handling, but Chains had its own default for the DAS."""
    return handling._replace(das=USUAL_HANDLING.das) if handling.das == Handling().das else handling


def write_settings(settings: Settings) -> dict[str, Any]:
    return {"version": SETTINGS_VERSION} | schema.write(settings)
