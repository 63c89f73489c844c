"""Browsers and web servers on which the game cannot start."""

import pytest

TOO_OLD = "This browser is too old"
NO_MEMORY = "WebAssembly.{} = async () => {{ throw new RangeError('Out of memory'); }}"


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        pytest.param("delete window.CompressionStream", TOO_OLD, id="Safari 16.3"),
        pytest.param(
            "delete window.CompressionStream; delete Array.prototype.at", TOO_OLD, id="Safari 15.3"
        ),
        pytest.param("delete window.WebAssembly", TOO_OLD, id="no WebAssembly"),
        pytest.param(NO_MEMORY.format("instantiate"), "Out of memory", id="the small module"),
        pytest.param(NO_MEMORY.format("instantiateStreaming"), "Out of memory", id="Python"),
    ],
)
def test_a_browser_that_cannot_run_the_game_says_why(new_tab, site, script, reason):
    tab = new_tab()
    tab.page.add_init_script(script)
    tab.page.goto(site)
    tab.until(lambda: reason in tab.page.text_content("#reason"))
    assert tab.page.text_content("#status") == "Chagok could not start."
    tab.may_log_errors = True


def test_webassembly_of_an_unknown_type_is_read_and_damage_is_reported(new_tab, site):
    tab = new_tab()
    damaged = {"body": b"damaged!", "content_type": "application/octet-stream"}
    tab.page.route("**/*.wasm", lambda route: route.fulfill(**damaged))
    tab.page.goto(site)
    tab.until(lambda: "magic word" in tab.page.text_content("#reason"))  # and not "MIME type"
    tab.may_log_errors = True
