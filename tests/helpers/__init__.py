import gzip
import json
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "tests" / "samples"


def vector_bytes(name):
    """The JSON lines of `tests/vectors/NAME.jsonl.gz`."""
    return gzip.decompress((ROOT / "tests" / "vectors" / f"{name}.jsonl.gz").read_bytes())


def vectors(name):
    """The cases in that file. Each has a question and its right answer."""
    return [json.loads(line) for line in vector_bytes(name).splitlines()]
