"""Seeded matches over a simulated network that delays, jitters and drops connections.

The one argument is how many matches to play: 1,000 unless given.
"""

import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from helpers.simulated import rough_match

TICKS_AN_HOUR = 60 * 60 * 60

if __name__ == "__main__":
    wanted = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    faults, totals = Counter(), Counter()
    # A match in which only one side got an attack through is checked too, but does not count.
    while totals["exchanged"] < wanted:
        seed = totals["matches"]
        found, counts = rough_match(seed)
        faults.update(found)
        totals += counts + Counter(matches=1)
        if found:
            print(f"seed {seed}: {', '.join(found)}", flush=True)
    print(f"{totals.pop('ticks') / TICKS_AN_HOUR:.1f} hours: {dict(totals)}")
    print(f"faults: {dict(faults) or 'none'}")
    sys.exit(1 if faults else 0)
