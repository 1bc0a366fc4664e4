"""offhook serve"""

import asyncio
import gc
import logging
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, closing, nullcontext
from functools import partial

import click

from offhook_server.cli.options.common import database_option
from offhook_server.cli.options.sip import sip_options
from offhook_server.cli.options.speech import speech_options
from offhook_server.cli.options.web import web_options
from offhook_server.cli.policy_option import policy_option
from offhook_server.lines.cache import bundled_names
from offhook_server.lines.served import ServedDomains
from offhook_server.logs import log_to_stderr
from offhook_server.machine import cores
from offhook_server.sip.agent import Agent, listen_for_sip
from offhook_server.sip.settings import SipSettings
from offhook_server.speech.service import Speech
from offhook_server.speech.settings import SpeechSettings
from offhook_server.store.housekeeping import kept_tidy
from offhook_server.store.records import Records
from offhook_server.switchboard import Limits, Switchboard
from offhook_server.web.app import WebSettings, make_app
from offhook_server.web.server import WebServer, address, listen

log = logging.getLogger(__name__)

# docs/benchmarks.md shows what more would do to the reply delay.
CALLS_A_CORE = 6


@click.command("serve", context_settings={"show_default": True})
@click.argument("domains", nargs=-1, metavar="[DOMAIN]...", envvar="OFFHOOK_DOMAINS")
@click.option("--host", default="127.0.0.1", envvar="OFFHOOK_HOST", help="The address to bind.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    envvar="OFFHOOK_PORT",
    help="0 takes a free one.",
)
@web_options
@click.option(
    "--max-calls",
    type=click.IntRange(1),
    default=lambda: CALLS_A_CORE * cores(),
    show_default=f"{CALLS_A_CORE} a core",
    envvar="OFFHOOK_MAX_CALLS",
    help="Calls beyond this many at once are refused.",
)
@click.option(
    "--max-calls-per-address",
    type=click.IntRange(1),
    default=5,
    envvar="OFFHOOK_MAX_CALLS_PER_ADDRESS",
    help="At once from one web address or calling number. Loopback is not limited.",
)
@click.option(
    "--max-call-seconds",
    type=click.IntRange(1),
    default=1800,
    envvar="OFFHOOK_MAX_CALL_SECONDS",
    help="A call is ended after this long.",
)
@click.option(
    "--drain-seconds",
    type=click.IntRange(0),
    default=60,
    envvar="OFFHOOK_DRAIN_SECONDS",
    help="How long calls may go on after SIGTERM.",
)
@click.option(
    "--record",
    is_flag=True,
    envvar="OFFHOOK_RECORD",
    help="Keep callers' audio, and tell them so.",
)
@click.option(
    "--keep-days",
    type=click.IntRange(0, 36_500),
    default=30,
    envvar="OFFHOOK_KEEP_DAYS",
    help="Call records are deleted after this long. Bookings never are.",
)
@click.option(
    "--log-format",
    type=click.Choice(["plain", "json"]),
    default="plain",
    envvar="OFFHOOK_LOG_FORMAT",
)
@click.option(
    "--reload",
    is_flag=True,
    envvar="OFFHOOK_RELOAD",
    help="Give new calls each edit of a domain. A broken edit changes nothing.",
)
@policy_option
@sip_options
@database_option
@speech_options
def command(
    domains: Sequence[str],
    host: str,
    port: int,
    web: WebSettings,
    max_calls: int,
    max_calls_per_address: int,
    max_call_seconds: int,
    drain_seconds: int,
    record: bool,
    keep_days: int,
    log_format: str,
    policy: str,
    reload: bool,
    sip: SipSettings | None,
    database_url: str | None,
    speech: SpeechSettings,
) -> None:
    """Take calls from the page, over the WebSocket and by SIP.

    DOMAIN is a folder or a bundled name. With none, all bundled domains are served.
    """
    log_to_stderr(logging.INFO, as_json=log_format == "json")
    limits = Limits(max_calls, max_call_seconds, max_calls_per_address)
    with (
        listen(host, port) as listener,
        listen_for_sip(sip, host) if sip else nullcontext() as sip_sockets,
        closing(Records(database_url)) as records,
    ):
        served = ServedDomains(
            domains or bundled_names(), database_url, records, policy == "learned", reload
        )

        async def serve() -> None:
            async with AsyncExitStack() as stack:
                # The domains load while the workers load their own models.
                opening = asyncio.create_task(asyncio.to_thread(served.open))
                engines = await stack.enter_async_context(Speech(speech))
                await opening
                await stack.enter_async_context(served.kept_current())
                await stack.enter_async_context(kept_tidy(records, keep_days))
                switchboard = Switchboard(served.conversations, records, engines, limits, record)
                for name, worker in (("recognition", engines.recogniser), ("voice", engines.voice)):
                    switchboard.metrics.queued.labels(name).set_function(
                        partial(getattr, worker, "waiting")
                    )
                agent = Agent(sip_sockets, sip, switchboard) if sip and sip_sockets else None
                if agent:
                    await stack.enter_async_context(agent.answering())
                stack.enter_context(switchboard.retrying())
                token = None if web.token else records.tokens.make(replace=False)

                def announce() -> None:
                    for line in _welcome(address(listener), token, agent, switchboard, engines):
                        if log_format == "json":
                            log.info(line)
                        else:
                            click.echo(line, err=True)

                app = make_app(switchboard, engines, web)
                server = WebServer(app, announce, switchboard, drain_seconds, web.proxies)
                # Searching the models for garbage takes 100 ms, in which no call gets its audio.
                gc.freeze()
                await server.serve([listener])

        asyncio.run(serve())


def _welcome(
    url: str, new_token: str | None, agent: Agent | None, switchboard: Switchboard, speech: Speech
) -> Iterator[str]:
    names = ", ".join(switchboard.conversations)
    yield f"Serving {names} with {speech.asr_name} and {speech.tts_name}."
    if agent:
        yield f"Dial {' or '.join(map(agent.address, switchboard.conversations))} from a softphone."
    if new_token:
        yield f"The console is at {url}/console#token={new_token} (the token is shown only once)."
    else:
        yield f"The console is at {url}/console. Its token is OFFHOOK_TOKEN, or from: offhook token"
    yield f"Open {url} to call. Ctrl-C stops."
