"""One snapshot of Python's memory for all the tests, to spare each the seconds of a first visit.

A browser keeps one for each profile and each port, and nearly every test has a new one of those.
"""

import base64
from urllib.parse import urljoin

from helpers.browser import Tab

_READ = """async () => {
    const { resultOf, openDatabase } = await import(
        new URL("database.js", document.querySelector("script[type=module]").src)
    );
    const database = await openDatabase("chagok-snapshot");
    const store = database.transaction("records").objectStore("records");
    const cursor = await resultOf(store.openCursor());
    if (!cursor) return null;
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([cursor.value]));
    await new Promise((done) => (reader.onload = done));
    return [cursor.key, reader.result.split(",")[1]];
}"""
_WRITE = """async (build) => {
    const data = await (await fetch("/snapshot")).arrayBuffer();
    const opening = indexedDB.open("chagok-snapshot", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("records");
    await new Promise((done) => (opening.onsuccess = done));
    const transaction = opening.result.transaction("records", "readwrite");
    transaction.objectStore("records").put(data, build);
    await new Promise((done, fail) => {
        transaction.oncomplete = done;
        transaction.onabort = () => fail(transaction.error);
    });
}"""


class SharedSnapshot:
    def __init__(self, site):
        self._site = site
        self._build = self._data = None
        self._given_to = set()

    def give(self, context, address):
        """Make it as if this profile had been to this address before."""
        place = context, urljoin(address, "/")
        if place in self._given_to:
            return
        self._given_to.add(place)
        if not self._data:
            self._make(context.browser)
        tab = Tab(context).blank(address)
        tab.page.route("**/snapshot", lambda route: route.fulfill(body=self._data))
        tab.page.evaluate(_WRITE, self._build)
        tab.page.close()

    def _make(self, browser):
        with browser.new_context(service_workers="block") as context:
            tab = Tab(context, sound=False).open(self._site)
            tab.until(lambda: tab.page.evaluate(_READ))
            self._build, text = tab.page.evaluate(_READ)
        self._data = base64.b64decode(text)
