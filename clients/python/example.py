"""A Muster client on stock grpcio: plays a turn of Storm of Chaos, follows the log, and more.

It reads MUSTER_SERVER, MUSTER_TOKEN, MUSTER_CAMPAIGN and MUSTER_TLS_CA, as `muster` does.
"""

import argparse
import os
import shlex
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import grpc

from muster.v1 import (
    archive_service_pb2_grpc,
    ledger_service_pb2_grpc,
    member_service_pb2_grpc,
    play_service_pb2_grpc,
)
from muster.v1.archive_service_pb2 import ExportRequest
from muster.v1.error_pb2 import Refusal, StatusDetails
from muster.v1.form_pb2 import Choice, Order
from muster.v1.ledger_service_pb2 import (
    FindRequestRequest,
    FindRequestResponse,
    WatchRequest,
    WatchResponse,
    WithdrawAttachmentRequest,
)
from muster.v1.log_pb2 import ShownEntry
from muster.v1.member_service_pb2 import ConfirmMembersRequest
from muster.v1.play_pb2 import Argument
from muster.v1.play_service_pb2 import (
    FillFormRequest,
    FillFormResponse,
    GetViewRequest,
    GetViewResponse,
    Submission,
    SubmitRequest,
    SubmitResponse,
)
from muster.v1.view_pb2 import View

TIMEOUT_SECONDS = 30
TRIES = 5


class Campaign:
    """One campaign, as one token's holder sees it."""

    def __init__(self, channel: grpc.Channel, token: str, name: str) -> None:
        self._play = play_service_pb2_grpc.PlayServiceStub(channel)
        self._ledger = ledger_service_pb2_grpc.LedgerServiceStub(channel)
        self._members = member_service_pb2_grpc.MemberServiceStub(channel)
        self._archive = archive_service_pb2_grpc.ArchiveServiceStub(channel)
        self._metadata = [("authorization", f"Bearer {token}")]
        self._options = {"metadata": self._metadata, "timeout": TIMEOUT_SECONDS}
        self._name = name
        # Only `view` and `follow` show what others have done, so only they move it on.
        self._last_seen = 0

    def view(self) -> View:
        request = GetViewRequest(campaign=self._name)
        reply: GetViewResponse = self._play.GetView(request, **self._options)
        self._last_seen = reply.view.entry
        return reply.view

    def choices(self, order: Order, key: str) -> list[Choice]:
        """What the field `key` may be now, given the rest of the order."""
        request = FillFormRequest(campaign=self._name, order=order)
        reply: FillFormResponse = self._play.FillForm(request, **self._options)
        offered = next((field.choices for field in reply.form.fields if field.key == key), ())
        return [each for each in offered if not each.HasField("unavailable")]

    def submit(self, order: Order, for_member: str = "") -> list[ShownEntry]:
        """Gives a command, unless what it answers has been replaced since it was last seen.

        A bot names the member whose command it is.
        """
        submission = Submission(order=order, last_seen=self._last_seen)
        request = SubmitRequest(submissions=[submission], for_member=for_member)
        return self._write(self._play.Submit, request)

    def stream(self, orders: Iterable[Order]) -> Iterator[SubmitResponse]:
        """Gives each command without waiting for the one before, and yields the replies in order.

        A refused command has a `refusal` in its reply, and the rest are still given. If the stream
        breaks, those that have no reply are sent again with the same request ids.
        """
        requests = [
            SubmitRequest(
                campaign=self._name,
                request_id=uuid.uuid4().hex,
                submissions=[Submission(order=order, last_seen=self._last_seen)],
            )
            for order in orders
        ]
        answered = tries = 0
        while answered < len(requests):
            try:
                rest = iter(requests[answered:])
                for reply in self._play.SubmitStream(rest, metadata=self._metadata):
                    answered, tries = answered + 1, 0
                    yield reply
            except grpc.RpcError as error:
                tries += 1
                if tries == TRIES or not is_unanswered(error):
                    raise
                time.sleep(1)

    def withdraw_file(self, entry: int, sha256: bytes) -> list[ShownEntry]:
        """Erases a file that came with an entry, for good."""
        request = WithdrawAttachmentRequest(entry=entry, sha256=sha256)
        return self._write(self._ledger.WithdrawAttachment, request)

    def confirm_members(self, revoke: list[str]) -> list[ShownEntry]:
        """After a restore, lets every token work again but those of the members in `revoke`."""
        return self._write(self._members.ConfirmMembers, ConfirmMembersRequest(revoke=revoke))

    def find_request(self, request_id: str) -> list[ShownEntry] | None:
        """What one of this token's requests wrote, or None if it has not been carried out."""
        request = FindRequestRequest(campaign=self._name, id=request_id)
        reply: FindRequestResponse = self._ledger.FindRequest(request, **self._options)
        return list(reply.entries) if reply.found else None

    def export(self, kind: str, path: Path) -> None:
        """It may hold secrets, so it goes to a new file of mode 0600, which then takes the name."""
        request = ExportRequest(
            campaign=self._name, format=f"EXPORT_FORMAT_{kind.upper()}", request_id=uuid.uuid4().hex
        )
        path = path.resolve()
        if path.exists() and not path.is_file():
            raise OSError(f"{path} is not a regular file")
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            try:
                for reply in self._archive.Export(request, metadata=self._metadata):
                    file.write(reply.chunk)
                file.flush()
                os.fsync(file.fileno())
                os.replace(file.name, path)
            finally:
                Path(file.name).unlink(missing_ok=True)

    def _write(self, method: Callable[..., Any], request: Any) -> list[ShownEntry]:
        """Every try has the same request id, so it is written only once."""
        request.campaign = self._name
        request.request_id = uuid.uuid4().hex
        tries = 0
        while True:
            try:
                return list(method(request, **self._options).entries)
            except grpc.RpcError as error:
                tries += 1
                if tries == TRIES or not is_unanswered(error):
                    error.request_id = request.request_id  # To settle later with `find_request`.
                    raise
                time.sleep(1)

    def follow(self, after: int) -> Iterator[ShownEntry]:
        """Every entry after `after`, for ever. It waits for a server that is away."""
        while True:
            replies: Iterator[WatchResponse] = self._ledger.Watch(
                WatchRequest(campaign=self._name, after=after),
                metadata=self._metadata,
                wait_for_ready=True,
            )
            try:
                for reply in replies:
                    after = reply.entry.number
                    self._last_seen = max(self._last_seen, after)
                    yield reply.entry
            except grpc.RpcError as error:
                if not is_unanswered(error):
                    raise
                time.sleep(1)


def connect() -> Campaign:
    """As the environment says. A server given as musters://HOST:PORT is reached over TLS."""
    for name in ("MUSTER_SERVER", "MUSTER_TOKEN"):
        if not os.environ.get(name):
            raise ValueError(f"{name} is not set")
    scheme, _, address = os.environ["MUSTER_SERVER"].rpartition("://")
    authority = os.environ.get("MUSTER_TLS_CA")
    # Proxy variables would otherwise apply, even to this machine.
    options = [("grpc.enable_http_proxy", 0)]
    if authority or scheme in ("musters", "https"):
        roots = Path(authority).read_bytes() if authority else None
        credentials = grpc.ssl_channel_credentials(roots)
        channel = grpc.secure_channel(address.rstrip("/"), credentials, options)
    else:
        channel = grpc.insecure_channel(address.rstrip("/"), options)
    token = os.environ["MUSTER_TOKEN"].strip()
    return Campaign(channel, token, os.environ.get("MUSTER_CAMPAIGN", ""))


def is_unanswered(error: grpc.RpcError) -> bool:
    """A call that reaches a server as it stops is CANCELLED."""
    return error.code().name in ("UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED")


def refusal_of(error: grpc.RpcError) -> Refusal:
    """The server's account of a failure, or else gRPC's."""
    refusal = Refusal(reason=error.code().name, sentence=error.details())
    for key, value in error.trailing_metadata() or ():
        if key == "grpc-status-details-bin":
            StatusDetails.FromString(value).details[0].Unpack(refusal)
    return refusal


def move(seat: str, **fields: str) -> Order:
    arguments = [Argument(key=key, value=value) for key, value in fields.items()]
    return Order(verb="move", seat=seat, arguments=arguments)


def surest_move(campaign: Campaign, seat: str) -> Order | None:
    """The forms give the armies, their ways and the odds, so this knows no rule."""
    moves = [
        (Fraction(way.odds.successes, way.odds.outcomes or 1), army.value, way.value)
        for army in campaign.choices(move(seat), "army")
        for way in campaign.choices(move(seat, army=army.value), "to")
    ]
    if not moves:
        return None
    _, which, where = max(moves)
    return move(seat, army=which, to=where)


def play_turn(campaign: Campaign) -> None:
    """As a referee, begins a turn in which each side tries one move and then passes."""
    show(*campaign.submit(Order(verb="begin-turn")))
    moved: set[str] = set()
    while going := [each.seat for each in campaign.view().waiting if "pass" in each.verbs]:
        seat = going[0]
        order = None if seat in moved else surest_move(campaign, seat)
        moved.add(seat)
        show(*campaign.submit(order or Order(verb="pass", seat=seat)))
    for waiting in campaign.view().waiting:
        print(f"Waiting on {waiting.seat or 'the referee'}, to {printable(waiting.what)}")


def order_from(line: str, seat: str) -> Order:
    """From a line such as `move army=swords-of-chaos to=middenheim`."""
    verb, *pairs = shlex.split(line)
    fields = [pair.partition("=") for pair in pairs]
    arguments = [Argument(key=key, value=value) for key, _, value in fields]
    return Order(verb=verb, seat=seat, arguments=arguments)


def stream_lines(campaign: Campaign, lines: Iterable[str], seat: str) -> bool:
    """Whether every command was accepted."""
    accepted = True
    for reply in campaign.stream(order_from(line, seat) for line in lines if line.strip()):
        show(*reply.entries)
        if reply.HasField("refusal"):
            accepted = False
            print(f"{reply.refusal.reason}: {printable(reply.refusal.sentence)}", flush=True)
    return accepted


def printable(text: str) -> str:
    """Members write names, and must not be able to control the terminal with them."""
    return "".join(each if each.isprintable() else " " for each in text)


def show(*entries: ShownEntry) -> None:
    for entry in entries:
        lead = "Draft" if entry.draft else f"#{entry.number}"
        print(lead, "(secret)" if entry.hidden else printable(entry.summary), flush=True)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("play", help="play one turn, with a referee's token")
    follow = commands.add_parser("follow", help="print each entry, until Ctrl-C")
    follow.add_argument("--after", type=int, default=0, metavar="ENTRY")
    stream = commands.add_parser("stream", help="give the commands on standard input, one a line")
    stream.add_argument("--as", dest="seat", default="", help="the seat that a referee acts for")
    export = commands.add_parser("export", help="write the campaign to a private file")
    export.add_argument("format", choices=("archive", "jsonl", "csv", "hledger"))
    export.add_argument("file", type=Path)
    return parser


def main() -> None:
    arguments = make_parser().parse_args()
    try:
        campaign = connect()
        if arguments.command == "play":
            play_turn(campaign)
        elif arguments.command == "stream":
            sys.exit(0 if stream_lines(campaign, sys.stdin, arguments.seat) else 1)
        elif arguments.command == "export":
            campaign.export(arguments.format, arguments.file)
        else:
            for entry in campaign.follow(arguments.after):
                show(entry)
    except grpc.RpcError as error:
        refusal = refusal_of(error)
        sys.exit(f"{refusal.reason}: {printable(refusal.sentence)}")
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
