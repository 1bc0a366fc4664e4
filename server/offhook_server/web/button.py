"""The call button that a shop puts on its own site, and the panel that it opens in a frame."""

from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse

from offhook_server.web.guard import Sites, content_policy


def button_routes(static: Path, sites: Sites) -> APIRouter:
    routes = APIRouter(include_in_schema=False)

    @routes.get("/button.js")
    async def button() -> FileResponse:
        return FileResponse(static / "js" / "button.js")

    @routes.get("/panel")
    async def panel(request: Request, site: str = "") -> FileResponse:
        """`site` only picks the page. The browser holds a site that lies to `frame-ancestors`."""
        host = request.headers["host"]
        if not site or sites.allow(site, host):
            page, status, ancestors = "panel.html", 200, sites.ancestors
        else:
            # It can place no call, so anybody may show it.
            page, status, ancestors = "panel-refused.html", 403, "*"
        policy = {"Content-Security-Policy": content_policy(host, ancestors)}
        return FileResponse(static / page, status, policy)

    return routes
