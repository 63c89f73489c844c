"""`chagok admin`"""

import argparse

from chagok.cli.common import Context
from chagok.cli.serve import database_option, server_folder
from chagok.core.problem import N_, Problem, Translate
from chagok.core.schema import OneOf
from chagok.hosts.extras import require_server

EXAMPLE = (
    "chagok admin backup club.backup\n"
    "  chagok admin --data /srv/chagok ban Mina\n"
    "  chagok admin invite --uses 30 --note 'Friday club'"
)
# Each action's words, the options that only it takes, and what it does.
ACTIONS = {
    "status": ("", "", N_("count what is kept, and list bans and invitations")),
    "backup": ("FILE", "", N_("write the whole database to a file")),
    "restore": ("FILE", "replace", N_("make the database the same as a backup")),
    "ban": ("NAME", "", N_("keep an account from playing, and out of the standings")),
    "unban": ("NAME", "", N_("let it back")),
    "rename": ("OLD NEW", "", N_("change an account's name")),
    "remove-score": ("NAME BOARD", "", N_("take an account off one leaderboard")),
    "delete": ("NAME", "", N_("delete an account for good")),
    "invite-only": ("on|off", "", N_("let only accounts play, and only the invited claim a name")),
    "invite": ("", "uses days note", N_("make an invitation, and print its code")),
    "uninvite": ("NUMBER", "", N_("cancel the invitation that has this number")),
}


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    listing = [
        f"  {f'{name} {words}':25}{say(about)}" for name, (words, _, about) in ACTIONS.items()
    ]
    parser.description = "\n".join([f"{parser.description}\n", say("actions:"), *listing])
    add = parser.add_argument
    add("action", metavar="ACTION", help=say("one of those above"))
    add("words", metavar="WORD", nargs="*", help=say("what it needs, such as a name"))
    add("--data", metavar="DIR", help=say("as for chagok serve"))
    add("--database", metavar="URL", help=say("as for chagok serve"))
    add("--replace", action="store_true", help=say("restore even over a database that has data"))
    add("--uses", metavar="N", help=say("how many names an invitation can claim; 1 unless given"))
    add("--days", metavar="N", help=say("for how long it is good; 14 unless given"))
    add("--note", metavar="TEXT", help=say("whom it is for, to be shown by status"))
    add("--json", action="store_true", help=say("print the result as JSON"))


def run(context: Context, options: argparse.Namespace) -> int:
    action = OneOf(*ACTIONS).read(options.action, "ACTION")
    words, own_options, _ = ACTIONS[action]
    if len(options.words) != len(words.split()) or not all(map(str.strip, options.words)):
        raise Problem("write it as {usage}", usage=f"chagok admin {action} {words}".strip())
    for name in "replace", "uses", "days", "note":
        if getattr(options, name) not in (None, False) and name not in own_options.split():
            raise Problem("cannot be used with {option}", option=action).at(f"--{name}")
    require_server("chagok admin")
    from chagok.cli.admin_actions import carry_out

    folder = server_folder(context, options)
    carry_out(action, options, database_option(options), folder, context.say)
    return 0
