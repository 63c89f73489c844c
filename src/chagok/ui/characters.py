"""The bot of each level, as somebody with a name and a face."""

from typing import NamedTuple

from chagok.core.problem import N_
from chagok.ui.scene.pictures import Face, Hue


class Character(NamedTuple):
    name: str  # a Korean word: acorn, bean, and so on up to tiger and dragon
    face: Face
    pace: str
    styles: dict[str, str]  # a sentence for each game, which says what its `Level` makes it do


def _character(name: str, face: Face, pace: str, blocks: str, chains: str) -> Character:
    return Character(name, face, pace, {"blocks": blocks, "chains": chains})


_CHARACTERS = (
    _character(
        N_("Dotori"),
        Face(Hue.GREEN, "o", ".", "sprout"),
        N_("Very slow"),
        N_("Clears lines as they come, and often misplaces a piece."),
        N_("Pops whatever it can, and never looks at your well."),
    ),
    _character(
        N_("Kong"),
        Face(Hue.TEAL, "-", "o", "sprout"),
        N_("Slow"),
        N_("Keeps a low stack, but never plans an attack."),
        N_("Tries for a 2-chain, and often gets it wrong."),
    ),
    _character(
        N_("Nabi"),
        Face(Hue.PINK, "^", "w", "ears"),
        N_("Easy-going"),
        N_("Uses hold and saves up for quads, one piece at a time."),
        N_("Builds short chains, and answers yours."),
    ),
    _character(
        N_("Mandu"),
        Face(Hue.YELLOW, "o", "v"),
        N_("Steady"),
        N_("Looks one piece ahead, and takes a T-spin when it sees one."),
        N_("Builds chains of about four, with a slip now and then."),
    ),
    _character(
        N_("Bada"),
        Face(Hue.BLUE, "-", "_", "antenna"),
        N_("Brisk"),
        N_("Stacks cleanly, and seldom slips."),
        N_("Waits until it has a 5-chain."),
    ),
    _character(
        N_("Yeou"),
        Face(Hue.ORANGE, "^", "v", "ears"),
        N_("Quick"),
        N_("Plans three pieces at a time, and sets up T-spins."),
        N_("Builds 6-chains, and fires early if that would finish you."),
    ),
    _character(
        N_("Byeol"),
        Face(Hue.PURPLE, "*", "v", "antenna"),
        N_("Fast"),
        N_("Keeps its back to back going, and hardly ever slips."),
        N_("Uses both previews to build long chains."),
    ),
    _character(
        N_("Beongae"),
        Face(Hue.TEAL, ">", "_", "antenna"),
        N_("Faster"),
        N_("Plans four pieces at a time, and never slips."),
        N_("Never slips, and is quick to answer your chains."),
    ),
    _character(
        N_("Dokkaebi"),
        Face(Hue.RED, ">", "v", "horns"),
        N_("Very fast"),
        N_("Plans five pieces at a time, and attacks without a pause."),
        N_("Searches widely, and builds some of the longest chains."),
    ),
    _character(
        N_("Horangi"),
        Face(Hue.ORANGE, ">", "w", "crown"),
        N_("Fastest"),
        N_("Uses every preview, and turns most of its T pieces into spins."),
        N_("Builds the longest chain that the match leaves time for."),
    ),
    _character(
        N_("Yong"),
        Face(Hue.PURPLE, "*", "w", "horns"),
        N_("The engine"),
        N_("Looks past the previews, watches your well, and takes perfect clears."),
        N_("Harasses, counters, and builds chains of 100,000 points."),
    ),
)


def character_of(level: int) -> Character:
    return _CHARACTERS[level - 1]
