import json
from functools import cache

import pytest

from chagok.site.export import export_site
from chagok.site.runtime import TARBALL, cache_folder, find_runtime

from helpers.browser import CHROMIUM, DESKTOP, Tab, chromium, serving
from helpers.snapshot import SharedSnapshot

FORGET = "new Promise((done) => (indexedDB.deleteDatabase('chagok').onsuccess = () => done()))"


@pytest.fixture(scope="session")
def package():
    """The runtime's npm package, from the developer's own cache."""
    find_runtime()
    return f"{cache_folder()}/{TARBALL}"


@pytest.fixture(scope="session")
def site(package, tmp_path_factory):
    """The address of an exported site, which is not at its server's root."""
    root = tmp_path_factory.mktemp("www")
    export_site(str(root / "games" / "chagok"), package)
    with serving(root) as address:
        yield f"{address}games/chagok/"


@pytest.fixture(scope="session")
def snapshot(site):
    return SharedSnapshot(site)


@pytest.fixture(scope="module")  # Playwright keeps an event loop running, which other tests mind
def browser():
    if not CHROMIUM:
        pytest.skip("needs chromium on PATH, or CHAGOK_CHROMIUM")
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def profile(browser):
    """Tests with the same options share one, and with it all that the browser has compiled."""

    @cache
    def with_options(text):
        return browser.new_context(**json.loads(text))

    return lambda options: with_options(json.dumps(options))


@pytest.fixture
def new_tab(profile, snapshot):
    """Gives a blank tab of a player who has nothing saved. None may log an error.

    With `own_snapshot` the page makes its own, as at a true first visit.
    """
    tabs = []

    def start(device=DESKTOP, own_snapshot=False, sound=False, **options):
        context = profile({"locale": "en-GB", "service_workers": "block"} | device | options)
        tabs.append(Tab(context, None if own_snapshot else snapshot, sound))
        return tabs[-1]

    yield start
    for tab in [tab.blank(tab.page.url) for tab in tabs]:
        tab.page.evaluate(FORGET)
        tab.page.evaluate("localStorage.clear()")
        tab.page.close()
    assert [error for tab in tabs if not tab.may_log_errors for error in tab.errors] == []
