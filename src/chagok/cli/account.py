"""`chagok account`"""

import argparse
import contextlib
import sys
import threading
from time import perf_counter

from chagok.cli.common import Context, print_json, print_table, print_text
from chagok.core.problem import MachineProblem, Problem, Translate
from chagok.hosts.computer import ComputerDevice
from chagok.hosts.websocket import WebSocketLink
from chagok.match.setup import NAME
from chagok.net.account_client import AccountCall
from chagok.net.account_messages import DEVICE_ID, TYPED_CODE, AccountRequest, AccountView
from chagok.net.link import Address, read_address
from chagok.net.messages import Hello
from chagok.net.reasons import Refusal
from chagok.ui.views.account import BANNED, NOT_ENCRYPTED, device_title, moment, unkept_key

EXAMPLE = "chagok account https://example.org --claim Mina --link"
# These refusals are of what was typed, and so give exit status 2. Any other gives 1.
_BAD_INPUT = (
    *("name_taken", "name_reserved", "name_unfit", "other_name"),
    *("not_a_code", "wrong_code", "has_account", "no_account", "no_device"),
    *("invite_only", "wrong_invitation", "is_invitation"),
)


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    parser.add_argument("url", metavar="URL", help=say("the server's address"))
    add = parser.add_mutually_exclusive_group().add_argument
    add("--claim", metavar="NAME", help=say("make this name yours"))
    add("--code", help=say("join an account by its code or its recovery code; - reads it in"))
    add("--remove", metavar="N", help=say("remove the device that has this number"))
    add("--export", action="store_true", help=say("print your data, as JSON"))
    add("--delete", metavar="NAME", help=say("delete your account, which must have this name"))
    add = parser.add_argument
    add("--invitation", metavar="CODE", help=say("for --claim, if it needs one; - reads it in"))
    add("--link", action="store_true", help=say("get a code that adds another device"))
    add("--new-recovery", action="store_true", help=say("replace your recovery code"))
    add("--bot-name", metavar="NAME", help=say("act for the bot that joins with this name"))
    add("--json", action="store_true", help=say("print the result as JSON"))


def run(context: Context, options: argparse.Namespace) -> int:
    try:
        address = read_address(options.url)
    except Problem as problem:
        raise problem.at(options.url[:60] or "URL") from None
    requests = _requests(options)
    bot = None if options.bot_name is None else NAME.read(options.bot_name, "--bot-name")
    device = ComputerDevice(context.folders.device_key_file, bot)
    try:
        device.keep_key()
    except Problem as problem:
        raise unkept_key(problem) from None
    if not address.site.startswith("https:"):
        print(f"chagok: {context.say(NOT_ENCRYPTED)}", file=sys.stderr)

    view: AccountView | None = None
    try:
        for request in requests:
            answer = ask_server(address, device, request)
            view = answer._replace(recovery=answer.recovery or (view.recovery if view else ""))
    finally:
        if view:  # even if a later request has failed, since a recovery code is sent only once
            _print(context.say, view, options.json)
    return 0


def _requests(options: argparse.Namespace) -> list[AccountRequest]:
    """All that the options ask for, in the order in which it is to be done."""
    requests = []
    if options.invitation is not None and options.claim is None:
        raise Problem("this needs --claim").at("--invitation")
    if options.claim is not None:
        name = _name(options.claim, "--claim")
        code = _code(options.invitation or "", Refusal("wrong_invitation").at("--invitation"))
        requests.append(AccountRequest("claim", name=name, code=code))
    elif options.code is not None:
        code = _code(options.code, Refusal("not_a_code").at("--code"))
        requests.append(AccountRequest("enter", code=code))
    elif options.remove is not None:
        number = int(DEVICE_ID.read(options.remove, "--remove"))
        requests.append(AccountRequest("remove", device=number))
    elif options.export or options.delete is not None:
        if options.link or options.new_recovery:
            alone = "--export" if options.export else "--delete"
            problem = Problem("cannot be used with {option}", option=alone)
            raise problem.at("--link" if options.link else "--new-recovery")
        if options.export:
            return [AccountRequest("export")]
        return [AccountRequest("delete", name=_name(options.delete, "--delete"))]
    if options.new_recovery:
        requests.append(AccountRequest("recovery"))
    if options.link:
        requests.append(AccountRequest("link"))
    return requests or [AccountRequest("show")]


def _name(typed: str, option: str) -> str:
    name = NAME.read(typed, option)
    if not name:
        raise Problem("missing").at(option)
    return name


def _code(typed: str, if_unfit: Problem) -> str:
    """Others on this machine can see a command's arguments, but not its standard input."""
    if typed == "-":
        typed = sys.stdin.buffer.readline(1000).decode("utf-8-sig", "ignore")
    with contextlib.suppress(Problem):  # whose message would quote the code
        return TYPED_CODE.read(" ".join(typed.split()), "--code")
    raise if_unfit


def ask_server(address: Address, device: ComputerDevice, request: AccountRequest) -> AccountView:
    woken = threading.Event()
    link = WebSocketLink(address.socket, woken.set)
    hello = Hello(secret=device.secret_for(address.site), program=device.kind == "program")
    call = AccountCall(link, hello, request._replace(kind=device.kind), perf_counter())
    while not call.done:
        woken.wait(max(0.0, call.deadline - perf_counter()))
        woken.clear()
        call.advance(perf_counter())
    if call.answer is not None:
        return call.answer
    assert call.fault
    if isinstance(call.fault, Refusal) and call.fault.reason in _BAD_INPUT:
        raise call.fault
    raise MachineProblem("{reason}", reason=call.fault.phrase)


def _print(say: Translate, view: AccountView, as_json: bool) -> None:
    if view.data is not None:
        print_json(view.data)
    elif as_json:
        _print_json(view)
    elif view.name:
        _print_account(say, view)
    elif view.needs_invitation:
        print_text(say("This server is by invitation only. Use --claim NAME --invitation CODE."))
    else:
        print_text(say("You are a guest here. --claim NAME makes a name yours."))


def _print_json(view: AccountView) -> None:
    result: dict[str, object] = {"name": view.name or None}
    result["devices"] = [device._asdict() for device in view.devices]
    if view.banned:
        result["banned"] = True
    if view.needs_invitation:
        result["needs_invitation"] = True
    if view.code:
        result |= {"code": view.code, "code_seconds": view.code_seconds}
    if view.recovery:
        result["recovery"] = view.recovery
    print_json(result, None)


def _print_account(say: Translate, view: AccountView) -> None:
    print_text(say("You are {name}.").format(name=view.name) + "\n")
    if view.banned:
        print_text(say(BANNED) + "\n")
    rows = [
        (str(device.id), device_title(device, say), moment(device.added), moment(device.seen))
        for device in view.devices
    ]
    print_table([("#", say("Device"), say("Added"), say("Last seen")), *rows], "><<<")
    if view.recovery:
        print_text(f"\n{say('Recovery code')}: {view.recovery}")
        print_text(say("Keep it somewhere safe. It is shown only this once."))
    if view.code:
        print_text(f"\n{say('Code')}: {view.code}")
        print_text(say("Enter it on the other device. It works once, within ten minutes."))
