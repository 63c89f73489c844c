"""Chains, as the rest of the program sees it."""

from bisect import bisect_right

from chagok.chains.rules import (
    COLOURS,
    NUISANCE,
    RULE_NOTES,
    RULE_SETS,
    RULE_TITLES,
    USUAL_GROUP,
    ChainsRules,
)
from chagok.core.exchange import Exchange, nuisance_for
from chagok.core.game import Game, GameSetup
from chagok.core.game_type import GameType, RuleOption
from chagok.core.position import MAX_QUEUE, Position, PositionPage
from chagok.core.problem import N_, Problem


class Chains(GameType[ChainsRules]):
    name = "chains"
    title = N_("Chains")
    about = N_("Pop four of a colour, and set off chains.")

    rule_sets = RULE_SETS
    rule_titles = RULE_TITLES
    rule_notes = RULE_NOTES
    main_rule_sets = ("tsu", "simple")
    options = (
        RuleOption(
            table="pairs",
            name="colours",
            flags=("--colours", "--colors"),
            title=N_("Colours"),
            about=N_("More colours make chains harder. Each number is ranked apart."),
            help=N_("3 to 5 colours, in Chains"),
            suffix="c",
        ),
    )

    fixed_handling = ("soft_drop",)

    goals = ("none", "chain", "score", "pieces", "garbage")

    letters_a_piece = 2
    filler = NUISANCE
    hidden_rows = 1
    well_word = "field"
    link_word = N_("this link")
    link_forms = ("ishikawapuyo", "puyonexus")

    attacks_everyone = True

    def piece_letters(self, rules: ChainsRules) -> str:
        return COLOURS

    def without_hard_drop(self, rules: ChainsRules) -> ChainsRules:
        return rules.with_pairs(hard_drop=False)

    def has_hold(self, rules: ChainsRules) -> bool:
        return False

    def start(self, rules: ChainsRules, setup: GameSetup) -> Game:
        from chagok.chains.game import ChainsGame

        return ChainsGame(rules, setup)

    def attack_to_rows(self, amount: int, exchange: Exchange) -> int:
        table = exchange.to_rows
        whole_tables, rest = divmod(amount, table[-1])
        return whole_tables * len(table) + bisect_right(table, rest)

    def attack_from_rows(self, rows: int, exchange: Exchange) -> int:
        return nuisance_for(rows, exchange.to_nuisance)

    def check_position(self, position: Position) -> None:
        if len(position.queue) % 2:
            raise Problem("ends with half a pair").at("queue")
        if position.hold:
            raise Problem("this is for Blocks").at("hold")

    def as_diagram(self, text: str, width: int) -> str:
        from chagok.chains import puyoai

        return puyoai.as_rows(text, width)

    def why_no_links(self, rules: ChainsRules) -> str:
        if rules.well.group == USUAL_GROUP:
            return ""
        return N_("other simulators' links are for groups of four")

    def has_link(self, text: str) -> bool:
        from chagok.chains import links

        return links.has_link(text)

    def read_link(self, text: str) -> tuple[int, list[PositionPage]]:
        from chagok.chains import links

        width, position = links.read_link(text)
        return width, [PositionPage(position._replace(queue=position.queue[:MAX_QUEUE]))]

    def write_links(self, position: Position, rules: ChainsRules) -> dict[str, str | None]:
        from chagok.chains import links

        if self.why_no_links(rules):
            return dict.fromkeys(self.link_forms)
        width, height = rules.size
        return {
            "ishikawapuyo": links.write_ishikawa(position, width),
            "puyonexus": links.write_nexus(position, width, height),
        }


CHAINS = Chains()
