"""A Muster bot to copy from: it tells the news, and gives commands for members who allow it.

Standard input and output stand in for a chat. Each line is a message, such as
`Ada: move army=swords-of-chaos to=praag`, or `Ada: status`. A real bot must take the sender from
its chat service, and never from the message's text.
"""

import sys
import threading

import grpc

from example import Campaign, connect, order_from, printable, refusal_of


def say(text: str) -> None:
    """In one write, so that news and answers do not run together."""
    print(printable(text) + "\n", end="", flush=True)


def tell_news(campaign: Campaign, after: int) -> None:
    """A bot sees what a spectator sees, so it may repeat any of it in public."""
    for entry in campaign.follow(after):
        if not entry.hidden:
            say(f"#{entry.number} {entry.summary}")


def answer(campaign: Campaign, sender: str, text: str) -> str:
    if text == "status":
        waiting = campaign.view().waiting
        awaited = [f"{each.seat or 'a referee'}, to {each.what}" for each in waiting]
        return "waiting on " + ("; ".join(awaited) or "nobody")
    try:
        campaign.submit(order_from(text, seat=""), for_member=sender)
    except grpc.RpcError as error:
        return f"refused: {refusal_of(error).sentence}"
    except ValueError:
        return "say `status`, or a command such as `move army=reikland to=praag`"
    return "done"


def main() -> None:
    try:
        campaign = connect()
        after = campaign.view().entry
        threading.Thread(target=tell_news, args=(campaign, after), daemon=True).start()
        for line in sys.stdin:
            sender, _, text = (part.strip() for part in line.partition(":"))
            if sender:
                say(f"@{sender} {answer(campaign, sender, text)}")
    except grpc.RpcError as error:
        sys.exit(printable(refusal_of(error).sentence))
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
