"""A shop's own site, on a second origin, whose styles and policy are as unkind as can be."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

STYLE = """
html { font-size: 62.5%; }
body { margin: 2em; background: white; font: 2rem Georgia; }
* { color: rgb(120, 0, 120) !important; letter-spacing: 3px !important; }
button, div, p, svg { border: 5px dashed red !important; text-transform: uppercase !important; }
"""


class ShopSite:
    def __init__(self):
        self.url = self.tag = self.policy = ""

    def embed(self, server, frames=True, **data):
        """Returns the page's address."""
        attributes = "".join(f' data-{name}="{value}"' for name, value in data.items())
        self.tag = f'<script src="{server.url}/button.js"{attributes} async></script>'
        self.policy = f"default-src 'self'; script-src {server.url}"
        self.policy += f"; frame-src {server.url}" if frames else ""
        return self.url

    @property
    def page(self):
        return (
            '<!doctype html><meta name="viewport" content="width=device-width">'
            f'<title>Shop</title><link rel="stylesheet" href="/shop.css">{self.tag}'
            "<h1>Our shop</h1><button>Menu</button>"
        )


@contextmanager
def shop_site(host="127.0.0.1"):
    """As `localhost` it is another site too, whose frames Playwright's Chromium denies storage."""
    site = ShopSite()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            is_style = self.path == "/shop.css"
            self.send_response(200)
            self.send_header("Content-Type", "text/css" if is_style else "text/html")
            self.send_header("Content-Security-Policy", site.policy)
            self.end_headers()
            self.wfile.write((STYLE if is_style else site.page).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site.url = f"http://{host}:{server.server_port}"
        try:
            yield site
        finally:
            server.shutdown()
