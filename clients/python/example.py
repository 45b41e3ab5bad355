"""A Muster client on stock grpcio: plays a turn of Storm of Chaos, or follows the log.

It reads MUSTER_SERVER, MUSTER_TOKEN and MUSTER_CAMPAIGN, as the `muster` command does.
"""

import argparse
import os
import sys
import time
import uuid
from collections.abc import Iterator
from fractions import Fraction

import grpc

from muster.v1 import ledger_service_pb2_grpc, play_service_pb2_grpc
from muster.v1.error_pb2 import Refusal, StatusDetails
from muster.v1.form_pb2 import Choice, Order
from muster.v1.ledger_service_pb2 import WatchRequest, WatchResponse
from muster.v1.log_pb2 import ShownEntry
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
        self._metadata = [("authorization", f"Bearer {token}")]
        self._options = {"metadata": self._metadata, "timeout": TIMEOUT_SECONDS}
        self._name = name

    def view(self) -> View:
        request = GetViewRequest(campaign=self._name)
        reply: GetViewResponse = self._play.GetView(request, **self._options)
        return reply.view

    def choices(self, order: Order, key: str) -> list[Choice]:
        """What the field `key` may be now, given the rest of the order."""
        request = FillFormRequest(campaign=self._name, order=order)
        reply: FillFormResponse = self._play.FillForm(request, **self._options)
        offered = next((field.choices for field in reply.form.fields if field.key == key), ())
        return [each for each in offered if not each.HasField("unavailable")]

    def submit(self, order: Order) -> ShownEntry:
        """Gives a command. Every try has the same request id, so it is written only once."""
        request = SubmitRequest(
            campaign=self._name, submissions=[Submission(order=order)], request_id=uuid.uuid4().hex
        )
        tries = 0
        while True:
            try:
                reply: SubmitResponse = self._play.Submit(request, **self._options)
                entry: ShownEntry = reply.entries[-1]
                return entry
            except grpc.RpcError as error:
                tries += 1
                if tries == TRIES or not is_unanswered(error):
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
                    yield reply.entry
            except grpc.RpcError as error:
                if not is_unanswered(error):
                    raise
                time.sleep(1)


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
    show(campaign.submit(Order(verb="begin-turn")))
    moved: set[str] = set()
    while going := [each.seat for each in campaign.view().waiting if "pass" in each.verbs]:
        seat = going[0]
        order = None if seat in moved else surest_move(campaign, seat)
        moved.add(seat)
        show(campaign.submit(order or Order(verb="pass", seat=seat)))
    for waiting in campaign.view().waiting:
        print(f"Waiting on {waiting.seat or 'the referee'}, to {printable(waiting.what)}")


def printable(text: str) -> str:
    """Members write names, and must not be able to control the terminal with them."""
    return "".join(each if each.isprintable() else " " for each in text)


def show(entry: ShownEntry) -> None:
    print(f"#{entry.number} {'(secret)' if entry.hidden else printable(entry.summary)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("play", help="play one turn, with a referee's token")
    follow = commands.add_parser("follow", help="print each entry, until Ctrl-C")
    follow.add_argument("--after", type=int, default=0, metavar="ENTRY")
    arguments = parser.parse_args()
    for name in ("MUSTER_SERVER", "MUSTER_TOKEN"):
        if not os.environ.get(name):
            parser.error(f"{name} is not set")

    # Proxy variables would otherwise apply, even to this machine.
    options = [("grpc.enable_http_proxy", 0)]
    with grpc.insecure_channel(os.environ["MUSTER_SERVER"], options) as channel:
        token = os.environ["MUSTER_TOKEN"].strip()
        campaign = Campaign(channel, token, os.environ.get("MUSTER_CAMPAIGN", ""))
        try:
            if arguments.command == "play":
                play_turn(campaign)
            else:
                for entry in campaign.follow(arguments.after):
                    show(entry)
        except grpc.RpcError as error:
            refusal = refusal_of(error)
            sys.exit(f"{refusal.reason}: {printable(refusal.sentence)}")
        except KeyboardInterrupt:
            pass


if __name__ == "__main__":
    main()
