"""Fetching the runtime, exporting, and the server's answers. None of this needs a browser."""

import gzip
import http.client
import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from chagok.core.problem import MachineProblem
from chagok.site.runtime import FILES, PACKAGE, TARBALL, VERSION, find_runtime

from helpers import ROOT
from helpers.browser import serving


@pytest.fixture
def registry(tmp_path, monkeypatch, package):
    """The path of the package in a registry of our own."""
    (folder := tmp_path / "npm" / "pyodide" / "-").mkdir(parents=True)
    with serving(tmp_path / "npm") as address:
        monkeypatch.setenv("npm_config_registry", address)
        yield Path(shutil.copy(package, folder))


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_runtime_is_fetched_once_and_again_if_the_cache_is_damaged(registry, home):
    runtime = find_runtime()
    assert all(
        expected.matches(runtime[name]) and len(runtime[name]) == expected.size
        for name, expected in FILES.items()
    )
    (home / "cache" / TARBALL).write_bytes(b"damaged")
    assert find_runtime() == runtime
    registry.unlink()
    assert find_runtime() == runtime


@pytest.mark.parametrize(
    "size, cause",
    [(None, "404"), (100, "checksum"), (PACKAGE.size, "checksum"), (10**8, "checksum")],
)
def test_a_wrong_download_is_refused_and_not_kept(registry, home, size, cause):
    registry.unlink()
    if size:
        with registry.open("wb") as file:
            file.truncate(size)
    with pytest.raises(MachineProblem, match=f"{TARBALL}: .*{cause}"):
        find_runtime()
    assert not home.exists()


def test_the_types_are_checked_against_the_runtime_that_is_served():
    assert json.loads((ROOT / "package.json").read_text())["devDependencies"]["pyodide"] == VERSION
    assert "resolved" not in (ROOT / "package-lock.json").read_text()


def test_an_export_replaces_an_earlier_one_and_nothing_else(cli, package, tmp_path):
    out, listing = tmp_path / "www", tmp_path / "www" / "chagok-files.txt"
    status, said, err = cli("serve", "--export", out, "--runtime", package)
    assert (status, err) == (0, "") and said.endswith(f" -d {out}\n")
    first, runtime = files_in(out), out / f"pyodide-{VERSION}"
    (out / "game-old").mkdir()
    (out / "game-old" / "main.js").write_text("")
    (kept := tmp_path / "kept").write_text("")
    listing.write_text(listing.read_text() + "game-old/main.js\n../kept\n")
    assert cli("serve", "--export", out, "--runtime", runtime)[0] == 0
    assert files_in(out) == first and kept.exists() and not (out / "game-old").exists()

    (runtime / "pyodide.mjs").write_text("changed")
    status, _, err = cli("serve", "--export", tmp_path / "new", "--runtime", runtime)
    assert status == 2 and "pyodide.mjs: its checksum" in err and not (tmp_path / "new").exists()
    (out / "notes.txt").write_text("mine")
    before = files_in(out)
    for folder, cause in (out, "holds notes.txt"), (kept, "is a file"), ("", "missing"):
        status, _, err = cli("serve", "--export", folder, "--runtime", package)
        assert status == 2 and cause in err and files_in(out) == before


def test_the_bundle_has_all_that_it_imports(cli, package, tmp_path):
    cli("serve", "--export", tmp_path / "www", "--runtime", package)
    with zipfile.ZipFile(bundle := next(tmp_path.glob("www/*/chagok.zip"))) as archive:
        sources = {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}
    modules = {*re.findall(r"from (chagok\S*) import", b"".join(sources.values()).decode())}
    script = f"import sys; sys.path.insert(0, {str(bundle)!r}); import {', '.join(modules)}"
    subprocess.run([sys.executable, "-I", "-S", "-c", script], check=True)


def test_the_server_compresses_lets_browsers_keep_and_serves_nothing_else(serve, package):
    connection = http.client.HTTPConnection("127.0.0.1", serve("--runtime", package).port)

    def get(path, **headers):
        connection.request(
            "GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()}
        )
        response = connection.getresponse()
        return response.status, response.headers, response.read()

    _, headers, page = get("/")
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert get("/index.html", If_None_Match=headers["ETag"])[::2] == (304, b"")
    sizes = json.loads(re.search(rb'id="site">(.*?)</script>', page)[1])["sizes"]
    for name, size in sizes.items():
        _, headers, body = get("/" + name, Accept_Encoding="gzip, br")
        assert len(gzip.decompress(body)) == size and "immutable" in headers["Cache-Control"]
    for name, expected in FILES.items():  # as the first release's page asks for them
        assert expected.matches(get(f"/pyodide-{VERSION}/{name}")[2])
    for path in "/game-0/main.js", "/game-0/../../pyproject.toml", f"/pyodide-{VERSION}/x", "/x":
        assert get(path)[0] == 404
    connection.close()
