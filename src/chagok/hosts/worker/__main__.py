"""`bot LEVEL`, or `visitor COLUMNS ROWS BYTES guest|known`. Only a server runs these."""

import os
import sys

NICENESS = 15


def main() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
        # A Ctrl-C is for the server to act on. Not `setsid`, after which Linux ignores niceness.
        os.setpgid(0, 0)
    job, *words = sys.argv[1:]
    if job == "bot":
        from chagok.hosts.worker.bot import play

        play(int(words[0]), os.environ["CHAGOK_ROOM"], os.environ["CHAGOK_TOKEN"])
    else:
        from chagok.hosts.worker.visitor import entertain

        entertain((int(words[0]), int(words[1])), int(words[2]), guest=words[3] == "guest")


main()
