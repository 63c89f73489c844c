"""What a clear is called, and how much is made of it."""

from chagok.blocks.game import BlocksGame, LastClear
from chagok.blocks.rotation import Spin
from chagok.core.problem import N_
from chagok.ui.app import App
from chagok.ui.scene.game import Feat, Merit

CLEARANCE = 3  # rows between the stack and the words, where the next piece will land
LONG_COMBO = 4
_LINE_CALLS = ("", N_("SINGLE"), N_("DOUBLE"), N_("TRIPLE"), N_("QUAD"))


def feat_of(app: App, game: BlocksGame, last: LastClear) -> Feat:
    say, clear, scoring = app.say, last.clear, game.rules.scoring
    if clear.lines >= len(_LINE_CALLS):
        words = [say("{count} LINES", count=clear.lines)]
    else:
        words = [say(_LINE_CALLS[clear.lines])] if clear.lines else []
    if clear.spin:
        spin = say("{letter}-SPIN", letter=last.piece.shape.letter)
        words.insert(0, say("MINI {spin}", spin=spin) if clear.spin is Spin.MINI else spin)
    title = " ".join(words)
    notes = []
    if clear.perfect:
        title, notes = say("PERFECT CLEAR"), [title]
    if clear.back_to_back and scoring.back_to_back > 100:
        notes.append(say("BACK TO BACK x{count}", count=clear.back_to_back))
    if clear.combo and scoring.combo:
        notes.append(say("{count} COMBO", count=clear.combo))
    height = game.rules.well.height
    row = max(height * 3 // 5, len(game.board.rows) + CLEARANCE + len(notes))
    return Feat(title, tuple(notes), _merit_of(last), min(row, height - 3), last.tick)


def _merit_of(last: LastClear) -> Merit:
    clear = last.clear
    if clear.perfect:
        return Merit.PERFECT
    if clear.difficult and clear.spin is not Spin.MINI:
        return Merit.GREAT
    if clear.spin or clear.lines == 3 or clear.combo >= LONG_COMBO:
        return Merit.GOOD
    return Merit.SMALL
