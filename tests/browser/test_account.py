"""A browser as a device. `serve` comes first, so that it outlasts the tabs."""

import json
import re

from helpers.browser import LAN, PHONE


def type_in(tab, text):
    tab.until(lambda: tab.ask("app.typing")).page.keyboard.insert_text(text)
    return tab.keys("Enter")


def test_a_phone_joins_by_code_once_it_can_keep_its_key(serve, new_tab, package, cli):
    address = serve("--runtime", package).url
    code = json.loads(cli("account", address, "--claim", "Mina", "--link", "--json")[1])["code"]
    site = address.replace("127.0.0.1", LAN)
    tab = new_tab(PHONE, own_snapshot=True).blank(site).limit_storage(site, 1).open(site)
    tab.tap("Online").until("guest").rest().tap("Account").until("not encrypted")
    type_in(tab.rest().tap("Enter a device code..."), code.lower()).until("cannot keep its key")

    tab.limit_storage(site, None).rest().tap("Try again").until("Enter a device code")
    type_in(tab.rest().tap("Enter a device code..."), "").until("You are Mina.")
    tab.reload().tap("Online").until("claimed").rest().tap("Account").until("Take your data")
    with tab.page.expect_download() as download:
        tab.rest().tap("Take your data")
    assert re.fullmatch(r"[\d-]+account\.json", download.value.suggested_filename)
    devices = json.loads(download.value.path().read_text())["devices"]
    assert [(each["kind"], each["this"]) for each in devices] == [
        ("computer", False),
        ("browser", True),
    ]
