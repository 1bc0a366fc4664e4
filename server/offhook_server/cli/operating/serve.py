"""offhook serve"""

import asyncio
import logging
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, nullcontext

import click

from offhook_server.audiosocket.listener import Listener, listen_for_audiosocket
from offhook_server.audiosocket.settings import AudioSocketSettings
from offhook_server.background import in_background
from offhook_server.cli.options.audiosocket import audiosocket_options
from offhook_server.cli.options.carriers import carrier_options
from offhook_server.cli.options.common import database_option, policy_option, setting
from offhook_server.cli.options.sip import sip_options
from offhook_server.cli.options.speech import speech_options
from offhook_server.cli.options.tls import tls_options
from offhook_server.cli.options.web import web_options
from offhook_server.lines.cache import bundled_names
from offhook_server.lines.served import ServedDomains
from offhook_server.logs import log_to_stderr
from offhook_server.machine import cores, listen, settle_memory
from offhook_server.sip.agent import Agent, listen_for_sip
from offhook_server.sip.settings import SipSettings
from offhook_server.speech.service import Speech
from offhook_server.speech.settings import SpeechSettings
from offhook_server.store.housekeeping import keep_tidy
from offhook_server.store.records import Records
from offhook_server.switchboard import Limits, Switchboard
from offhook_server.tls.certificate import Certificate
from offhook_server.web.app import WebSettings, make_app
from offhook_server.web.console.warming import keep_warm
from offhook_server.web.server import WebServer, address

log = logging.getLogger(__name__)

# docs/benchmarks.md shows what more would do to the reply delay.
CALLS_A_CORE = 12


@click.command("serve", context_settings={"show_default": True})
@click.argument("domains", nargs=-1, metavar="[DOMAIN]...", envvar="OFFHOOK_DOMAINS")
@setting("--host", default="127.0.0.1", help="The address to bind.")
@setting("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes a free one.")
@web_options
@carrier_options
@setting(
    "--max-calls",
    type=click.IntRange(1),
    default=lambda: CALLS_A_CORE * cores(),
    show_default=f"{CALLS_A_CORE} a core",
    help="Calls beyond this many at once are refused.",
)
@setting(
    "--max-calls-per-address",
    type=click.IntRange(1),
    default=5,
    help="At once from one web address or calling number. Loopback is not limited.",
)
@setting(
    "--max-call-seconds",
    type=click.IntRange(1),
    default=1800,
    help="A call is ended after this long.",
)
@setting(
    "--drain-seconds",
    type=click.IntRange(0),
    default=60,
    help="How long calls may go on after SIGTERM.",
)
@setting("--record", is_flag=True, help="Keep callers' audio, and tell them so.")
@setting(
    "--keep-days",
    type=click.IntRange(0, 36_500),
    default=30,
    help="Call records are deleted after this long. Bookings never are.",
)
@setting("--log-format", type=click.Choice(["plain", "json"]), default="plain")
@setting(
    "--reload",
    is_flag=True,
    help="Give new calls each edit of a domain. A broken edit changes nothing.",
)
@policy_option
@sip_options
@tls_options
@audiosocket_options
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
    https: Certificate | None,
    audiosocket: AudioSocketSettings | None,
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
        listen_for_audiosocket(audiosocket, host) if audiosocket else nullcontext() as pbx_socket,
        Records(database_url) as records,
    ):
        served = ServedDomains(
            domains or bundled_names(), database_url, records, policy == "learned", reload, speech
        )

        async def serve() -> None:
            async with AsyncExitStack() as stack:
                # The domains load while the workers load their own models.
                opening = asyncio.create_task(served.open())
                engines = await stack.enter_async_context(Speech(speech))
                await opening
                for language in served.languages:
                    await engines.voices.voice_for(language)
                await stack.enter_async_context(served.kept_current())
                await stack.enter_async_context(in_background(keep_tidy(records, keep_days)))
                switchboard = Switchboard(
                    served.conversations, records, engines, limits, record, served.unready
                )
                queued = switchboard.metrics.queued
                queued.labels("recognition").set_function(lambda: engines.recogniser.waiting)
                queued.labels("voice").set_function(lambda: engines.voices.waiting)
                stack.enter_context(switchboard.attending())
                agent = Agent(sip_sockets, sip, switchboard) if sip and sip_sockets else None
                if agent:
                    await stack.enter_async_context(agent.answering())
                if audiosocket and pbx_socket:
                    asterisk = Listener(pbx_socket, audiosocket, switchboard)
                    await stack.enter_async_context(asterisk.answering())
                token = None if web.token else records.tokens.make(replace=False)

                def announce() -> None:
                    url = address(listener, secure=bool(https))
                    for line in _welcome(url, token, web, agent, switchboard, engines):
                        if log_format == "json":
                            log.info(line)
                        else:
                            click.echo(line, err=True)

                app = make_app(switchboard, engines, web)
                server = WebServer(app, announce, switchboard, drain_seconds, web.proxies, https)
                settle_memory()
                lines = served.conversations
                async with in_background(
                    keep_warm(records, lines), engines.voices.keep_stocked(lines)
                ):
                    await server.serve([listener])

        asyncio.run(serve())


def _welcome(
    url: str,
    new_token: str | None,
    web: WebSettings,
    agent: Agent | None,
    switchboard: Switchboard,
    speech: Speech,
) -> Iterator[str]:
    names = ", ".join(switchboard.conversations)
    yield f"Serving {names} with {speech.asr_name} and {speech.tts_name}."
    if switchboard.unready:
        yield f"Still training {', '.join(switchboard.unready)}. Each answers once it is done."
    if agent:
        yield f"Dial {' or '.join(map(agent.address, switchboard.conversations))} from a softphone."
    if web.carriers:
        for each in web.carriers.dialects:
            yield f"Have {each.name.title()} POST its calls to {web.carriers.webhook(each)}"
    if new_token:
        yield f"The console is at {url}/console#token={new_token} (the token is shown only once)."
    else:
        yield f"The console is at {url}/console. Its token is OFFHOOK_TOKEN, or from: offhook token"
    yield f"Open {url} to call. Ctrl-C stops."
