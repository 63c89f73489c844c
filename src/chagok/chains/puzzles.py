"""The puzzles, lesson by lesson. Progress is kept by number, so new ones go at the end."""

from typing import NamedTuple

from chagok.core.position import Position
from chagok.core.problem import N_


class Lesson(NamedTuple):
    title: str
    advice: str


class Puzzle(NamedTuple):
    lesson: str
    goal: int  # the chain to make
    pairs: str
    field: str  # rows from the top

    @property
    def start(self) -> Position:
        rows = tuple(reversed(self.field.split("/")))
        return Position(rows, self.pairs.replace(" ", ""), self.goal)


LESSONS = {
    "basics": Lesson(
        N_("Basics"),
        N_(
            "Four of a colour pop, and clear grey nuisance beside them. What is above falls, and "
            "if that makes four again, it is a chain."
        ),
    ),
    "stairs": Lesson(
        N_("Stairs"),
        N_(
            "Stack three of a colour, and put its fourth on top of the column that pops before it. "
            "Each step then drops the next into place."
        ),
    ),
    "sandwich": Lesson(
        N_("Sandwich"),
        N_(
            "Put one colour both under and over the group that pops before it. When the filling "
            "goes, the two slices meet."
        ),
    ),
    "gtr": Lesson(
        "GTR",
        N_(
            "Make an L of three against the wall, with the next colour under it, beside it and in "
            "its crook. It fires from above, so a chain can turn the corner."
        ),
    ),
    "mixed": Lesson(
        N_("Long chains"),
        N_("Follow the chain from its trigger, and find where it breaks."),
    ),
}
PUZZLES = (
    Puzzle("basics", 1, "RR", "R..R.."),
    Puzzle("basics", 1, "GG", "..GB../.GBB.."),
    Puzzle("basics", 1, "BR", ".R..../.RGR../.GBBB."),
    Puzzle("basics", 2, "GG", "..Y.../..G.../..G.Y./..OYY."),
    Puzzle("basics", 2, "BR RB", ".BBRR."),
    Puzzle("basics", 2, "YY GY", "...G../.Y.G../.OOGO."),
    Puzzle("stairs", 2, "RG", ".RG.../.RG.../.RG..."),
    Puzzle("stairs", 2, "YB YB", "...YB./...YB."),
    Puzzle("stairs", 3, "GR", "..B.../..GB../.RGB../RRGB.."),
    Puzzle("stairs", 3, "RG GY", "..R.../..RGY./..RGYY"),
    Puzzle("stairs", 3, "GB RG", "..B.../.RGB../RRGB.."),
    Puzzle("stairs", 4, "BY GR", "..GBY./.RGBY./RRGBY."),
    Puzzle("stairs", 4, "RB BG GY", "..R.../.RBGY./.RBGYY"),
    Puzzle("stairs", 5, "BR YB RG", "..B.../.RG.YR/.RG.YR/.RGBYR"),
    Puzzle("sandwich", 2, "GR", ".R..../RR..../YGGG.."),
    Puzzle("sandwich", 2, "BB YB", "..Y.../..Y.../..Y.../..B.O."),
    Puzzle("sandwich", 3, "RR", ".GB.../.RG.../.RGB../OGOB../OYYB.."),
    Puzzle("sandwich", 3, "GR RY", "..B.../.RG.../.RGB../.GBB.."),
    Puzzle("sandwich", 3, "YB BG", "...R../...YB./..RYB./..RRY."),
    Puzzle("sandwich", 4, "RB GR", "...Y../..GB../RRGBY./OGBYY."),
    Puzzle("sandwich", 4, "RB GY BY", "..G.../.RGBYY/.RRGBO"),
    Puzzle("sandwich", 5, "BR BY GR", ".RG.Y./RRGBYR/OGBYRR"),
    Puzzle("gtr", 2, "YR", "RG..../RRG.../GGB..."),
    Puzzle("gtr", 2, "GR", "R...../R...../R.G.../GGB..."),
    Puzzle("gtr", 2, "YB BB", "B.Y.../YYR..."),
    Puzzle("gtr", 3, "BR", "BYR.../BBYR../YYRR.."),
    Puzzle("gtr", 3, "GR", "R...../R.B.../R.GB../GGBB.."),
    Puzzle("gtr", 3, "RY RG", "G...../G...../G.RY../R.YY.."),
    Puzzle("gtr", 4, "YB GR", "R...../R.B.../R.G.Y./GGBBYY"),
    Puzzle("gtr", 4, "BG RY", "YY..../YO..../RG..../RR.B../GGBB.."),
    Puzzle("gtr", 4, "GR YB BB", "..R.../B.Y.G./YYRRGG"),
    Puzzle("gtr", 4, "BY YG RB", "B...../BO..../RG..../RR.Y../GG.Y.."),
    Puzzle("mixed", 5, "BY RB", "B...../B...../BO..../RGY.../RRG.B./GGYYBB"),
    Puzzle("mixed", 6, "YB BG", ".RB.R./BBG.YR/BRGBYR/RRGBYR"),
    Puzzle("mixed", 6, "YR BR RY", "RR...B/BR.GBB/BB.RGG/YY.RGB"),
    Puzzle("mixed", 7, "BY RG", ".Y..B./.Y..B./.R..RB/ORGBYR/YRGBYR/YGBYRB"),
    Puzzle("mixed", 8, "RR RB BG", "R...../B...GG/B...GB/B..GRB/R..YRB/R.GBYY/GGBBYB"),
)
