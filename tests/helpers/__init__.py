import json
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "tests" / "samples"


def vectors(name):
    """A file of reference answers kept beside the checkout. Without it the test is skipped."""
    path = ROOT.parent / "shared" / "vectors" / name
    if not path.exists():
        pytest.skip(f"no {name}")
    return path, [json.loads(line) for line in path.read_text().splitlines()]
