"""The entry point. It imports late so that a Ctrl-C while loading is as quiet as any other."""

import gc
import io
import sys


def main() -> int:
    # Loading makes many objects and no garbage, so the collector would only slow the launch.
    # `cli/main.py` turns it on again.
    gc.disable()
    if sys.platform == "win32" and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe's encoding there may have no Korean
    try:
        from chagok.cli.main import main as run

        return run()
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    raise SystemExit(main())
