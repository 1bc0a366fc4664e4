"""The owner's side of a line, through the real API."""

import secrets
from types import SimpleNamespace

from fastapi.testclient import TestClient

from offhook_server.web.app import WebSettings, make_app
from tests.support.acted_line import switchboard

TOKEN = "only for these tests"


def key():
    return secrets.token_hex(16)


class Owner:
    def __init__(self, api, line):
        self.api, self.line = api, line

    def send(self, method, path, body=None):
        return self.api.request(method, f"/v1/lines/{self.line}/{path}", json=body)

    def book(self, values, **more):
        return self.send(
            "POST", "bookings", {"key": key(), "task": "book", "values": values} | more
        )

    def booked(self, values):
        answer = self.book(values)
        assert answer.status_code == 200, answer.text
        return answer.json()["reference"]

    def version(self, reference):
        return self.send("GET", f"bookings/{reference}").json()["version"]

    def change(self, reference, values, version=None, **more):
        body = {"key": key(), "version": version or self.version(reference), "values": values}
        return self.send("POST", f"bookings/{reference}/change", body | more)

    def cancel(self, reference, version=None, **more):
        body = {"key": key(), "version": version or self.version(reference)}
        return self.send("POST", f"bookings/{reference}/cancel", body | more)

    def times(self, values, **more):
        answer = self.send("POST", "free-times", {"task": "book", "values": values} | more)
        if answer.status_code == 409:
            return {}
        assert answer.status_code == 200, answer.text
        return {each["time"]: each["whose"] for each in answer.json()}

    def block(self, starts, ends, whose=None, note=""):
        body = {"starts": starts, "ends": ends, "whose": whose, "note": note}
        answer = self.send("PUT", f"blocks/{(name := key())}", body)
        assert answer.status_code == 204, answer.text
        return name

    def mark(self, slot, value, sold_out=True):
        answer = self.send("PUT", "menu", {"slot": slot, "value": value, "sold_out": sold_out})
        assert answer.status_code == 204, answer.text

    def days(self, first, **more):
        answer = self.api.get("/v1/day", params={"domain": self.line, "first": str(first)} | more)
        assert answer.status_code == 200, answer.text
        return answer.json()


def owner_of(domain, records, board=None):
    """On a server of its own, unless it is given a switchboard."""
    board = board or switchboard(domain, records)
    app = make_app(board, SimpleNamespace(), WebSettings(token=TOKEN))
    headers = {"Authorization": f"Bearer {TOKEN}"}
    return Owner(TestClient(app, base_url="http://localhost", headers=headers), domain.name)


def declined(answer):
    assert answer.status_code == 409, answer.text
    return answer.json()["detail"]
