"""A small diary line that needs no training, and a stand-in for anything that speaks HTTP."""

import threading
from contextlib import contextmanager
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from offhook.domain.loading import load_domain
from tests.support.domains import written

DAY = date.today() + timedelta(10)

_DOMAIN = """
title: Top Cuts
timezone: America/New_York
emergency: {number: "911"}
slots:
  service: {table: services.csv, say: "for {value}"}
  barber: {table: staff.csv, say: "with {value}"}
  date: {type: date, when: future, say: "on {value}"}
  time: {type: time, say: "at {value}"}
  name: {type: name}
  phone: {type: phone}
  email: {type: email}
  member: {type: digits, length: 6, sensitive: true}
tasks:
  move: {changes: book, slots: [name, phone]}
  cancel: {cancels: book, slots: [name, phone]}
  book:
    slots: [service, barber, date, time, name, phone]
    optional: [email, member]
    diary: {services: services.csv, staff: staff.csv, who: barber}
"""


def barbers(folder, calendar="", more=""):
    """Jo's is the calendar, and `more` goes on with the task that books."""
    staff = f"barber,hours,calendar\nJo,00:00-18:00,{calendar}\nSam,09:00-18:00,\n"
    services = "service,duration,buffer\ntrim,30 mins,\ncolor,2 hrs,15 mins\n"
    return load_domain(written(folder / "barbers", _DOMAIN + more, staff=staff, services=services))


def visit(**changes):
    usual = {"service": "trim", "barber": "Jo", "date": str(DAY), "time": "10:00"}
    return usual | {"name": "Ann Lee", "phone": "4125550147"} | changes


def asking(**changes):
    return "book: " + " ".join(f"({name}={value})" for name, value in visit(**changes).items())


@contextmanager
def stand_in():
    """Set its `status`, `headers` and `body`; it notes each request's path and body."""
    site = SimpleNamespace(status=200, headers={}, body=b"", requests=[])

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            given = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status = site.status
            site.requests.append((self.path, given))
            self.send_response(status)
            for header in site.headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(site.body)

        do_GET = do_POST = answer

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        site.host = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()
