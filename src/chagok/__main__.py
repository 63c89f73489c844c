"""The entry point. It imports late so that a Ctrl-C while loading is as quiet as any other."""


def main() -> int:
    try:
        from chagok.cli.main import main as run

        return run()
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    raise SystemExit(main())
