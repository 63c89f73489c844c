"""What Help says about the rules: a few boards for each topic, and a sentence under them."""

from typing import NamedTuple

from chagok.core.problem import N_
from chagok.ui.scene.pictures import Board


class Topic(NamedTuple):
    title: str
    boards: tuple[Board, ...]
    more: str


def _blocks(drawing: str, caption: str) -> Board:
    return Board.drawn(drawing, caption=caption)


def _chains(drawing: str, caption: str) -> Board:
    return Board.drawn(drawing, round=True, caption=caption)


BLOCKS = Topic(
    N_("Blocks"),
    (
        _blocks(
            "....L..... ..LLL..... .......... J.......OO JJ..l..SOO IZlllTTTSS",
            N_("Fill a whole row, and it clears."),
        ),
        _blocks(
            ".......... .......... LLLSSJJOOi LZSSTJIOOi ZZJTTJILLi ZJJJTIILLi",
            N_("Four rows at once are a quad: 800 points, against 100 for one."),
        ),
        _blocks(
            "...SSL.... ...ZLL.... ..ZZL..... ..ZOO...J. .T.OO.I.J. TTT.S.IJJ.",
            N_("Holes make the stack grow. At the top, the game ends."),
        ),
    ),
    N_("The ghost shows where the piece will land, and Hold keeps a piece for later."),
)
SPINS = Topic(
    N_("Spins and combos"),
    (
        _blocks(
            ".......... .......... .......... LLZZ....OO LJJtttSSOO LJIItSSJJJ",
            N_("Turn a T into a tight slot: a T-spin. Two rows score 1,200."),
        ),
        _blocks(
            ".......... JJJ....LLL JOO....SLI ZOO....SSI ZZT....OSI IZTiiiiOOI",
            N_("Clear with piece after piece for a combo."),
        ),
        _blocks(
            ".......... .......... .......... .......... LLLIIIIJoo LZZSSJJJoo",
            N_("Empty the well for a perfect clear."),
        ),
    ),
    N_("Quads and spins in a row are back to back, and score half as much again."),
)
CHAINS = Topic(
    N_("Chains"),
    (
        _chains(
            "...... ...... ...... r..... R....B RRYYBB",
            N_("Four of a colour that touch will pop."),
        ),
        _chains(
            "...... ...... .G.... .RG... bRG... rRG...",
            N_("The reds pop, the green falls, and the greens pop: a chain."),
        ),
        _chains(
            "...... ...... .GBYP. .RGBYP bRGBYP rRGBYP",
            N_("These five steps score 4,840. Five single pops score 200."),
        ),
    ),
    N_("The game ends when the cell with a cross is filled. In a narrow gap, turn twice to flip."),
)
VERSUS = Topic(
    N_("Versus"),
    (
        _blocks(
            ".......... ..ZZ...OO. JJJZZ.LOO. XXXXXX.XXX XXXXXX.XXX XX.XXXXXXX",
            N_("In Blocks, an attack pushes grey rows up from below."),
        ),
        _chains(
            "...... ...... ...... OO.OOO RO.OOB RRrGBB",
            N_("In Chains, grey nuisance falls. A pop beside it clears it."),
        ),
    ),
    N_(
        "What is coming shows beside or above your well. Attack before it lands to cancel it. The "
        "last well standing wins."
    ),
)
PRACTICE = Topic(
    N_("Practice"),
    (
        _blocks(
            ".......... .oo....... .oo..LLLJJ",
            N_("Too many keys are a finesse fault."),
        ),
        _blocks(
            ".......... LLLIIIIJoo LZZSSJJJoo",
            N_("The solver outlines a perfect clear."),
        ),
        _chains(
            ".G.... rRG... RRGG..",
            N_("The coach marks where a chain starts. The editor runs it."),
        ),
    ),
    N_("Pause for more tools. After any game, Review shows your mistakes and lets you retry them."),
)
TOPICS = BLOCKS, SPINS, CHAINS, VERSUS, PRACTICE
