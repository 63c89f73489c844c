"""Blocks, as the rest of the program sees it."""

from chagok.blocks.pieces import piece_set
from chagok.blocks.rules import GARBAGE, HIDDEN_ROWS, BlocksRules
from chagok.blocks.rulesets import EARLIER_RULE_SETS, RULE_NOTES, RULE_SETS, RULE_TITLES
from chagok.core.exchange import Exchange
from chagok.core.game import Game, GameSetup
from chagok.core.game_type import GameType
from chagok.core.position import Position, PositionPage
from chagok.core.problem import N_, Problem
from chagok.core.schema import WholeNumber
from chagok.core.text import stack_of


class Blocks(GameType[BlocksRules]):
    name = "blocks"
    title = N_("Blocks")
    about = N_("Fit the falling pieces together and clear lines.")

    rule_sets = RULE_SETS
    rule_titles = RULE_TITLES
    rule_notes = RULE_NOTES
    earlier_rule_sets = EARLIER_RULE_SETS
    main_rule_sets = ("modern", "league")

    goals = ("none", "lines", "score", "pieces", "garbage")

    letters_a_piece = 1
    filler = GARBAGE
    filler_aliases = "#G"
    hidden_rows = HIDDEN_ROWS
    well_word = "board"
    link_word = N_("a fumen")
    link_forms = ("fumen",)

    attacks_everyone = False

    def check_rules(self, rules: BlocksRules) -> None:
        piece_set(rules)  # which refuses pieces that would appear outside the well

    def narrowest_well(self, rules: BlocksRules) -> int:
        return max([piece.size[0] for piece in rules.pieces.own], default=1)

    def without_looks(self, rules: BlocksRules) -> BlocksRules:
        own = tuple(piece._replace(colour="") for piece in rules.pieces.own)
        return rules._replace(pieces=rules.pieces._replace(own=own))

    def piece_letters(self, rules: BlocksRules) -> str:
        return rules.pieces.letters

    def without_hard_drop(self, rules: BlocksRules) -> BlocksRules:
        return rules._replace(pace=rules.pace._replace(hard_drop="off"))

    def has_hold(self, rules: BlocksRules) -> bool:
        return rules.pieces.hold

    def start(self, rules: BlocksRules, setup: GameSetup) -> Game:
        from chagok.blocks.game import BlocksGame

        if setup.mode.imported:
            from chagok.blocks.imported import ImportedGame

            return ImportedGame(rules, setup)
        return BlocksGame(rules, setup)

    def attack_to_rows(self, amount: int, exchange: Exchange) -> int:
        return amount

    def attack_from_rows(self, rows: int, exchange: Exchange) -> int:
        return rows

    def check_position(self, position: Position) -> None:
        if any("." not in row for row in position.rows):
            raise Problem("has a full row, which would have cleared")
        WholeNumber(0, 0).read(position.goal, "goal")

    def without_full_rows(self, position: Position) -> Position:
        return position._replace(rows=stack_of(row for row in position.rows if "." in row))

    def as_diagram(self, text: str, width: int) -> str:
        """A field file of solution-finder's has a height, then its rows. `#` starts a comment."""
        lines = [cells for line in text.splitlines() if (cells := line.partition("#")[0].strip())]
        return "\n".join(lines[1:]) if len(lines) > 1 and lines[0].isdecimal() else text

    def why_no_links(self, rules: BlocksRules) -> str:
        return N_("a fumen can hold only the usual seven pieces") if rules.pieces.own else ""

    def has_link(self, text: str) -> bool:
        from chagok.blocks import fumen

        return fumen.has_fumen(text)

    def read_link(self, text: str) -> tuple[int, list[PositionPage]]:
        from chagok.blocks import fumen

        return fumen.WIDTH, fumen.read_positions(text)

    def write_links(self, position: Position, rules: BlocksRules) -> dict[str, str | None]:
        from chagok.blocks import fumen

        fits = rules.well.width == fumen.WIDTH and not self.why_no_links(rules)
        return {"fumen": fumen.write_fumen(position) if fits else None}


BLOCKS = Blocks()
