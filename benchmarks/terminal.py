"""Launch, key latency, output, idle CPU and memory, measured from outside beside other games.

python benchmarks/terminal.py --tetris-tui PEER_ENV/bin/terminal-tetris

`termprobe.py` takes the figures, and says what each one means.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from termprobe import first_screen_ms, measure_play

FIGURES = "key_ms_median", "key_ms_p95", "bytes_a_move", "idle_cpu_percent", "peak_mb"
LAUNCHES = 51
CHAINS_BYTES_TARGET = 250
KEYS_TO_START = {"vitetris": [b" "]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vitetris", default="/usr/games/vitetris")
    parser.add_argument("--tetris-tui", help="its terminal-tetris command")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()

    play = [str(Path(sys.executable).with_name("chagok")), "play", "--no-countdown"]
    commands = {
        "blocks": [*play, "blocks"],
        "blocks sprint": [*play, "blocks", "--mode", "sprint"],
        "chains": [*play, "chains"],
    }
    if Path(options.vitetris).exists():
        commands["vitetris"] = [options.vitetris, "-nomenu", "-level", "0"]
    if options.tetris_tui:
        commands["tetris-tui"] = [options.tetris_tui]

    # The games take turns, so that a slow moment on the machine is shared among them.
    launches: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(LAUNCHES):
        for name, command in commands.items():
            with tempfile.TemporaryDirectory() as home:
                launches[name].append(first_screen_ms(command, home))
    plays: dict[str, list[dict[str, float]]] = {name: [] for name in commands}
    for _ in range(options.rounds):
        for name, command in commands.items():
            plays[name].append(measure_play(command, KEYS_TO_START.get(name, ())))

    print("| game | first_screen_ms |", " | ".join(FIGURES), "|")
    for name in commands:
        columns = [launches[name], *([play[figure] for play in plays[name]] for figure in FIGURES)]
        print(f"| {name} |", " | ".join(f"{statistics.median(each):g}" for each in columns), "|")

    def median(name: str, figure: str) -> float:
        return statistics.median(play[figure] for play in plays[name])

    # A ratio holds from one machine to another better than a time does.
    for game in "blocks", "chains":
        if "tetris-tui" in commands:
            ratio = statistics.median(launches[game]) / statistics.median(launches["tetris-tui"])
            print(f"{game}: a launch takes {ratio:.2f} times as long as tetris-tui's")
        if "vitetris" in commands:
            ratio = median(game, "key_ms_median") / median("vitetris", "key_ms_median")
            print(f"{game}: a key takes {ratio:.2f} times as long as vitetris's")
    cost = median("chains", "bytes_a_move")
    verdict = "under" if cost < CHAINS_BYTES_TARGET else "MISSES"
    print(f"chains: a move sends {cost:g} bytes; {verdict} {CHAINS_BYTES_TARGET}")


if __name__ == "__main__":
    main()
