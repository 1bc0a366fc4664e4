"""A hook that is a URL, signed as the Standard Webhooks specification describes."""

import base64
import hmac
import json
import os
import secrets
import time
from urllib.parse import urlsplit

import requests

from offhook_server.hooks.contract import HookError, Request
from offhook_server.machine import is_loopback

SECRET_VARIABLE = "OFFHOOK_WEBHOOK_SECRET"
MAX_ANSWER_BYTES = 1 << 20

_LEAST_SECRET_BYTES = 24


class Webhook:
    """No error repeats the URL, which may hold a token."""

    def __init__(self, url: str, timeout_s: float) -> None:
        try:
            # The host is read as the client will read it.
            parts = urlsplit(requests.Request("POST", url).prepare().url or "")
        except (requests.RequestException, ValueError):
            raise HookError("its URL cannot be read") from None
        self._local = is_loopback(parts.hostname or "")
        if parts.scheme != "https" and not (parts.scheme == "http" and self._local):
            raise HookError("its URL must start with https://, or with http:// on this machine")
        self._url, self._timeout_s, self._secret = url, timeout_s, _secret()

    def __call__(self, request: Request) -> object:
        body = json.dumps(request).encode()
        headers = self._headers(request.get("idempotency_key") or secrets.token_hex(16), body)
        with requests.Session() as client:
            # A proxy must not get what is sent in the clear.
            client.trust_env = not self._local
            with client.post(
                self._url,
                body,
                headers=headers,
                timeout=self._timeout_s,
                stream=True,
                allow_redirects=False,
                # Checked any later, a redirect's whole body would already have been read.
                hooks={"response": _check_status},
            ) as response:
                return _answer(response)

    def _headers(self, message_id: str, body: bytes) -> dict[str, str]:
        timestamp = str(int(time.time()))
        signed = f"{message_id}.{timestamp}.".encode() + body
        signature = base64.b64encode(hmac.digest(self._secret, signed, "sha256")).decode()
        return {
            "Content-Type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": timestamp,
            "webhook-signature": f"v1,{signature}",
        }


def _secret() -> bytes:
    try:
        secret = base64.b64decode(os.environ[SECRET_VARIABLE].removeprefix("whsec_"), validate=True)
    except (KeyError, ValueError):
        secret = b""
    if len(secret) < _LEAST_SECRET_BYTES:
        raise HookError(
            f"a URL needs {SECRET_VARIABLE}: at least {_LEAST_SECRET_BYTES} random bytes in"
            " base64, such as `openssl rand -base64 32` prints"
        )
    return secret


def _check_status(response: requests.Response, **_: object) -> None:
    if response.status_code // 100 != 2:
        response.close()
        raise HookError(f"it answered with HTTP status {response.status_code}")


def _answer(response: requests.Response) -> object:
    body = b""
    for piece in response.iter_content(1 << 16):
        body += piece
        if len(body) > MAX_ANSWER_BYTES:
            raise HookError("its answer is longer than 1 MiB")
    try:
        return json.loads(body) if body.strip() else None
    except (ValueError, RecursionError):
        raise HookError("its answer is not JSON") from None
