"""A model hub on loopback that can be told to misbehave."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.requests.append(self.path)
        body = hub.files.get(self.path)
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.takes_ranges else 0
        hub.starts.append(start)
        if hub.fault == "silent":
            hub.closing.wait()
        elif body is None:
            self.send_error(404)
        elif start >= len(body) > 0:
            self.send_error(416)
        else:
            rest = body[start:]
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", str(len(rest)))
            self.end_headers()
            self.wfile.write(rest[: len(rest) // 2] if hub.fault else rest)
            if hub.fault == "stalls":
                hub.closing.wait()

    def log_message(self, *_):
        pass


@contextmanager
def local_hub():
    """Set `.files` by URL path, and `.fault` to "silent", "stalls" or "cut"."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as hub:
        hub.files, hub.requests, hub.fault, hub.closing = {}, [], None, threading.Event()
        hub.takes_ranges, hub.starts = True, []
        hub.url = f"http://127.0.0.1:{hub.server_port}"
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.closing.set()
            hub.shutdown()
