import importlib
import random
import sys

import pytest

from helpers import ROOT


@pytest.fixture
def example(monkeypatch):
    """Imports one of the course's programs, and forgets them all afterwards."""
    names = [path.stem for path in (ROOT / "examples").glob("*.py")]
    monkeypatch.syspath_prepend(ROOT / "examples")
    monkeypatch.delitem(sys.modules, "terminal", raising=False)  # tests/terminal has that name too
    state = random.getstate()
    yield importlib.import_module
    random.setstate(state)
    for name in names:
        sys.modules.pop(name, None)
