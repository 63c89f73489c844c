"""A position in a page's address: `#rules=modern&position=...`, with `size=10x20` if it differs."""

from urllib.parse import quote, urlencode

from chagok.core import schema
from chagok.core.position import Position, PositionPage
from chagok.core.problem import Problem
from chagok.core.text import MAX_TEXT_BYTES
from chagok.match.diagram import write_diagram
from chagok.match.games import GAMES, RULE_SETS, Rules, resized
from chagok.match.positions import exportable, link_fields, read_position_pages, usual_rules_for


def write_position_link(site: str, rules: Rules, position: Position) -> str:
    named = GAMES[rules.game].rule_sets.get(rules.name, GAMES[rules.game].default_rules)
    fields = {"rules": named.name}
    if rules.size != named.size:
        fields["size"] = "{}x{}".format(*rules.size)
    text = write_diagram(exportable(position, rules), rules)
    # A chat takes a full stop at the end of a link for the sentence's.
    text = text.replace(" ", "").replace(".", "-").replace("\n", "/")
    return f"{site}#{urlencode(fields | {'position': text}, safe='/:', quote_via=quote)}"


def read_position_link(fragment: str) -> tuple[Rules, tuple[PositionPage, ...]]:
    """From what follows the `#`. The position may be in any form that can be imported."""
    if len(fragment) > MAX_TEXT_BYTES:
        raise Problem("The most is {most} characters.", most=MAX_TEXT_BYTES)
    fields = schema.entries(link_fields(fragment), ("rules", "size", "position"))
    schema.require(fields, ["position"])
    if "rules" in fields:
        rules = RULE_SETS[schema.OneOf(*RULE_SETS).read(fields["rules"], "rules")]
    else:
        rules = usual_rules_for(fields["position"])
    if "size" in fields:
        width, _, height = fields["size"].partition("x")
        rules = resized(rules, width, height, place="size, {}")
    return rules, read_position_pages(fields["position"], rules)
