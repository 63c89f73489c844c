import pytest

from chagok.site.export import export_site
from chagok.site.runtime import TARBALL, cache_folder, find_runtime

from helpers.browser import CHROMIUM, DESKTOP, Tab, chromium, serving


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


@pytest.fixture(scope="module")  # Playwright keeps an event loop running, which other tests mind
def browser():
    if not CHROMIUM:
        pytest.skip("needs chromium on PATH, or CHAGOK_CHROMIUM")
    with chromium() as started:
        yield started


@pytest.fixture
def new_tab(browser):
    """Gives a blank tab of a new visitor's, or one `beside` another. None may log an error."""
    tabs = []

    def start(device=DESKTOP, beside=None, **options):
        options = {"locale": "en-GB"} | device | options
        tabs.append(Tab(beside.page.context if beside else browser.new_context(**options)))
        return tabs[-1]

    yield start
    errors = [error for tab in tabs for error in tab.errors]
    for context in browser.contexts:
        context.close()
    assert errors == []
