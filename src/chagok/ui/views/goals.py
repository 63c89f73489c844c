"""A puzzle's goal, in plain words."""

from chagok.chains.field import LETTERS
from chagok.chains.nazo import Counted, Nazo
from chagok.chains.rules import COLOURS, NUISANCE
from chagok.core.problem import N_, Phrase
from chagok.modes.aims import Goal, write_goal

_CELLS = {
    LETTERS: N_("cells"),
    COLOURS: N_("coloured cells"),
    NUISANCE: N_("nuisance cells"),
    "R": N_("red cells"),
    "G": N_("green cells"),
    "B": N_("blue cells"),
    "Y": N_("yellow cells"),
    "P": N_("purple cells"),
}
_TASKS = {
    Counted.NOTHING: N_("Clear all the {cells}."),
    Counted.CHAIN: N_("Make a chain of {amount}."),
    Counted.COLOURS: N_("Pop {amount} colours in all."),
    Counted.CELLS: N_("Clear {amount} {cells} in all."),
    Counted.COLOURS_AT_ONCE: N_("Pop {amount} colours at once."),
    Counted.CELLS_AT_ONCE: N_("Clear {amount} {cells} at once."),
    Counted.GROUPS_AT_ONCE: N_("Pop {amount} groups of {cells} at once."),
    Counted.GROUP_SIZE: N_("Pop a group of {amount} {cells}."),
}


def goal_sentence(goal: Goal) -> Phrase:
    wanted = write_goal(goal)
    lines, spin_lines = wanted.get("lines"), wanted.get("spin_lines")
    if "perfect_clear" in wanted:
        return Phrase("Leave the well empty.")
    if "all_clear" in wanted:
        return Phrase("Make a {count}-chain that leaves nothing.", count=wanted.get("chain", 1))
    if "chain" in wanted:
        return Phrase("Make a {count}-chain.", count=wanted["chain"])
    if lines and spin_lines:
        return Phrase(
            "Clear {count} lines, {spun} of them by T-spin.", count=lines, spun=spin_lines
        )
    if spin_lines == 1:
        return Phrase("Clear a line by T-spin.")
    if spin_lines:
        return Phrase("Clear {count} lines by T-spin.", count=spin_lines)
    return Phrase("Clear {count} lines.", count=lines)


def goal_in_brief(goal: Goal) -> Phrase:
    """For a column of a table."""
    wanted = write_goal(goal)
    if "perfect_clear" in wanted:
        return Phrase("Perfect clear")
    if "chain" in wanted:
        return Phrase("{count}-chain", count=wanted["chain"])
    if wanted.keys() == {"spin_lines"}:
        return Phrase("{count} by T-spin", count=wanted["spin_lines"])
    return Phrase("{count} lines", count=wanted["lines"])


def nazo_sentence(nazo: Nazo) -> Phrase:
    amount = Phrase(
        N_("{count} or more") if nazo.or_more else N_("exactly {count}"), count=nazo.number
    )
    task = _TASKS[nazo.counted]
    if nazo.counted is Counted.CHAIN and nazo.clears:
        task = N_("Make a chain of {amount} that clears all the {cells}.")
    return Phrase(task, amount=amount, cells=Phrase(_CELLS[nazo.letters]))
