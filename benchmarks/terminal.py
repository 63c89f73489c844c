"""Launch, key latency, output, idle CPU and memory, measured from outside beside other games.

python benchmarks/terminal.py --probe termprobe.py --tetris-tui PEER_ENV/bin/terminal-tetris
"""

import argparse
import json
import statistics
import subprocess
import sys
from pathlib import Path

FIGURES = (
    *("first_screen_ms", "key_ms_median", "key_ms_p95"),
    *("bytes_a_move", "idle_cpu_percent", "peak_mb"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--probe", required=True, help="termprobe.py")
    parser.add_argument("--vitetris", default="/usr/games/vitetris")
    parser.add_argument("--tetris-tui", help="its terminal-tetris command")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()

    play = ["--", str(Path(sys.executable).with_name("chagok")), "play", "--no-countdown"]
    games = {
        "blocks": [*play, "blocks"],
        "blocks sprint": [*play, "blocks", "--mode", "sprint"],
        "chains": [*play, "chains"],
    }
    if Path(options.vitetris).exists():
        games["vitetris"] = ["--enter", " ", "--", options.vitetris, "-nomenu", "-level", "0"]
    if options.tetris_tui:
        games["tetris-tui"] = ["--", options.tetris_tui]

    runs: dict[str, list[dict[str, float]]] = {name: [] for name in games}
    for _ in range(options.rounds):  # in turn, so that a noisy minute is shared
        for name, arguments in games.items():
            command = [sys.executable, options.probe, *arguments]
            runs[name].append(json.loads(subprocess.check_output(command, timeout=120)))
    print("| game |", " | ".join(FIGURES), "|")
    for name, results in runs.items():
        medians = (statistics.median(result[figure] for result in results) for figure in FIGURES)
        print(f"| {name} |", " | ".join(f"{median:g}" for median in medians), "|")


if __name__ == "__main__":
    main()
