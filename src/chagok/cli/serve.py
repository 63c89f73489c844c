"""`chagok serve`"""

import argparse
import ipaddress
import os
import shlex

from chagok.cli.common import Context, print_text, refuse
from chagok.core import schema
from chagok.core.problem import N_, Problem, Translate
from chagok.core.schema import WholeNumber
from chagok.hosts.extras import require_server
from chagok.net.client_address import Network
from chagok.net.limits import Limits
from chagok.net.link import USUAL_PORT, read_address

EXAMPLE = "chagok serve --host 0.0.0.0 --ssh-port 2222"
PORT = WholeNumber(0, 65535)


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    add = parser.add_argument
    limits = ", ".join(f"{name}={value}" for name, value in Limits()._asdict().items())
    add("--host", default="127.0.0.1", help=say("where to listen; 0.0.0.0 lets other machines in"))
    add(
        "--port", metavar="N", default=USUAL_PORT, help=say("7460 unless given; 0 picks a free one")
    )
    add("--ssh-port", metavar="N", help=say("offer the game over SSH too"))
    add("--redis", metavar="URL", help=say("share rooms with the other servers that use it"))
    add(
        "--database",
        metavar="URL",
        help=say("keep accounts in PostgreSQL; CHAGOK_DATABASE can give the URL instead"),
    )
    add(
        "--trusted-proxy",
        metavar="ADDRESS",
        action="append",
        default=[],
        help=say("believe X-Forwarded-For from this address or network"),
    )
    add("--certificate", metavar="FILE", help=say("speak TLS, with this certificate chain"))
    add("--key", metavar="FILE", help=say("the certificate's key, if it is in another file"))
    add("--url", help=say("the address that players use, if there is a proxy in front"))
    add("--own-url", metavar="URL", help=say("an address for this process alone, with --redis"))
    add("--data", metavar="DIR", help=say("where accounts and SSH players' games are kept"))
    add(
        "--limit",
        metavar="NAME=N",
        action="append",
        default=[],
        help=say("change one of: {limits}").format(limits=limits),
    )
    add("--runtime", metavar="PATH", help=say("a copy of Pyodide: its npm package, or a folder"))
    add("--export", metavar="DIR", help=say("write a site for solo play there, and serve nothing"))
    add("--until-eof", action="store_true", help=argparse.SUPPRESS)  # for hosting from the menu


def run(context: Context, options: argparse.Namespace) -> int:
    if options.export is not None:
        return _export(options, context.say)
    if options.certificate is None:
        refuse(options, ("key",), N_("this needs --certificate"))
    if not options.host.strip():
        raise Problem("missing").at("--host")
    ssh_port = None if options.ssh_port is None else int(PORT.read(options.ssh_port, "--ssh-port"))
    port, limits = int(PORT.read(options.port, "--port")), _limits(options.limit)
    proxies = tuple(_network(text) for given in options.trusted_proxy for text in given.split(","))
    site, own_url = _site(options.url, "--url"), _site(options.own_url, "--own-url")
    if own_url and options.redis is None:
        raise Problem("this needs --redis").at("--own-url")
    require_server()
    from chagok.server.run import ServerOptions, serve

    return serve(
        ServerOptions(
            host=options.host.strip().strip("[]"),
            port=port,
            ssh_port=ssh_port,
            redis=options.redis,
            database=database_option(options),
            proxies=proxies,
            certificate=options.certificate,
            key=options.key,
            site=site,
            own_url=own_url,
            folder=server_folder(context, options),
            limits=limits,
            runtime=options.runtime,
            until_eof=options.until_eof,
        )
    )


def _site(url: str | None, option: str) -> str | None:
    try:
        return None if url is None else read_address(url).site
    except Problem as problem:
        raise problem.at(option) from None


def server_folder(context: Context, options: argparse.Namespace) -> str:
    given: str | None = options.data
    return os.path.abspath(given or os.path.join(context.folders.data, "server"))


def database_option(options: argparse.Namespace) -> str | None:
    """Anybody on the machine can see a command's arguments, so a password is safer elsewhere."""
    given: str | None = options.database
    return given if given is not None else os.environ.get("CHAGOK_DATABASE", "").strip() or None


def _export(options: argparse.Namespace, say: Translate) -> int:
    from chagok.site.export import export_site

    for_a_server = "ssh_port", "redis", "database", "certificate", "key", "url", "data"
    if options.own_url is not None:
        raise Problem("an export has no server").at("--own-url")
    refuse(options, for_a_server, N_("an export has no server"))
    if not options.export.strip():
        raise Problem("missing").at("--export")
    export_site(options.export, options.runtime)
    command = f"python3 -m http.server -b 127.0.0.1 -d {shlex.quote(options.export)}"
    print_text(say("Any web server can serve it. To try it: {command}").format(command=command))
    return 0


def _limits(given: list[str]) -> Limits:
    try:
        pairs = (text.partition("=") for text in given)
        return schema.read({name: value for name, _, value in pairs}, Limits())
    except Problem as problem:
        raise problem.at("--limit") from None


def _network(text: str) -> Network:
    try:
        return ipaddress.ip_network(text.strip(), strict=False)
    except ValueError:
        problem = Problem("{value} is not an address or a network, such as 10.0.0.0/8", value=text)
        raise problem.at("--trusted-proxy") from None
