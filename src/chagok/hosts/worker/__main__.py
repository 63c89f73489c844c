"""Where a child process begins. Only a server runs this, in one of three ways.

python -m chagok.hosts.worker bot LEVEL
python -m chagok.hosts.worker check
python -m chagok.hosts.worker visitor COLUMNS ROWS QUOTA guest|known
"""

import os
import sys


def main() -> None:
    """Import only the job that is wanted. The server has given us a low priority."""
    if sys.platform != "win32":
        # Leave the server's process group, so that a Ctrl-C reaches only the server. `setsid`
        # would do that too, but Linux would then ignore that priority.
        os.setpgid(0, 0)
    job, *arguments = sys.argv[1:]
    if job == "bot":
        from chagok.hosts.worker.bot import play_in_room

        (level,) = arguments
        play_in_room(int(level), os.environ["CHAGOK_ROOM"], os.environ["CHAGOK_TOKEN"])
    elif job == "check":
        from chagok.hosts.worker.checking import answer_jobs

        answer_jobs()
    else:
        from chagok.hosts.worker.visitor import run_game

        columns, rows, quota, who = arguments
        run_game((int(columns), int(rows)), int(quota), guest=who == "guest")


main()
