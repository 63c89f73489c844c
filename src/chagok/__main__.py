"""The entry point. It imports late so that a Ctrl-C while loading is as quiet as any other."""

import gc


def main() -> int:
    # Loading makes many objects and no garbage, so the collector would only slow the launch.
    # `cli/main.py` turns it on again.
    gc.disable()
    try:
        from chagok.cli.main import main as run

        return run()
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    raise SystemExit(main())
