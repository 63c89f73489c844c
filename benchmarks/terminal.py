"""Launch, key latency, output, idle CPU and memory, measured from outside beside other games.

python benchmarks/terminal.py --tetris-tui PEER_ENV/bin/terminal-tetris

`termprobe.py` takes the figures, and says what each one means.
"""

import argparse
import statistics
import sys
from functools import partial
from pathlib import Path

from termprobe import measure

FIGURES = (
    *("first_screen_ms", "key_ms_median", "key_ms_p95"),
    *("bytes_a_move", "idle_cpu_percent", "peak_mb"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vitetris", default="/usr/games/vitetris")
    parser.add_argument("--tetris-tui", help="its terminal-tetris command")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()

    play = [str(Path(sys.executable).with_name("chagok")), "play", "--no-countdown"]
    probes = {
        "blocks": partial(measure, [*play, "blocks"]),
        "blocks sprint": partial(measure, [*play, "blocks", "--mode", "sprint"]),
        "chains": partial(measure, [*play, "chains"]),
    }
    if Path(options.vitetris).exists():
        vitetris = [options.vitetris, "-nomenu", "-level", "0"]
        probes["vitetris"] = partial(measure, vitetris, enter=[b" "])
    if options.tetris_tui:
        probes["tetris-tui"] = partial(measure, [options.tetris_tui])

    runs: dict[str, list[dict[str, float]]] = {name: [] for name in probes}
    for _ in range(options.rounds):  # in turn, so that a noisy minute is shared
        for name, probe in probes.items():
            runs[name].append(probe())
    print("| game |", " | ".join(FIGURES), "|")
    for name, results in runs.items():
        medians = (statistics.median(result[figure] for result in results) for figure in FIGURES)
        print(f"| {name} |", " | ".join(f"{median:g}" for median in medians), "|")


if __name__ == "__main__":
    main()
