"""A real SMTP server and a stand-in for a service of texts, both on loopback, and their line."""

import email
import email.policy
import json
import socket
from concurrent.futures import wait
from contextlib import contextmanager
from types import SimpleNamespace

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from offhook_server.messages.courier import Courier
from tests.support.acted_line import call, switchboard
from tests.support.barbers import asking, barbers

PROOF = "(name=Ann Lee) (phone=4125550147)"


@contextmanager
def mail_server():
    """It takes mail only from `shop`, and notes each with its envelope's recipients."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    box = SimpleNamespace(mails=[], host=f"127.0.0.1:{port}")

    async def take(_server, _session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        box.mails.append((envelope.rcpt_tos, mail))
        return "250 OK"

    def log_in(_server, _session, _envelope, _mechanism, given):
        return AuthResult(success=tuple(given) == (b"shop", b"hidden"), handled=False)

    server = Controller(
        SimpleNamespace(handle_DATA=take),
        "127.0.0.1",
        port,
        server_hostname="localhost",
        ready_timeout=60,
        authenticator=log_in,
        auth_require_tls=False,
    )
    server.start()
    try:
        yield box
    finally:
        server.stop()


def posted(site, path):
    return [json.loads(body) for at, body in site.requests if at == path]


class Shop:
    """The barbers' line with these settings. Nothing goes out until `deliver`."""

    def __init__(self, folder, records, site, settings, domain=None):
        self.domain, self.records, self.site = domain or barbers(folder), records, site
        self.file = self.domain.sources[0].parent / "messages.yaml"
        self.file.write_text(settings)
        self.board = switchboard(self.domain, records)

    def courier(self):
        """A new one, as after a restart."""
        return Courier(self.records, lambda: {self.domain.name: self.domain})

    def book(self, caller=None, **changes):
        (result,) = call(self.board, asking(**changes), "affirm", caller=caller)[1]
        return result["reference"]

    def deliver(self):
        """The texts that went out now, each with its number."""
        before, courier = len(posted(self.site, "/hidden")), self.courier()
        while sending := courier.look():
            assert not [each.exception() for each in wait(sending).done if each.exception()]
        return [(text["to"], text["message"]) for text in posted(self.site, "/hidden")[before:]]

    def alerts(self):
        self.deliver()
        return [alert["message"] for alert in posted(self.site, "/owner")]

    def listed(self):
        rows = self.records.messages.latest(self.domain.name, 100)
        return [f"{row['kind']} {row['status']}" for row in rows]
