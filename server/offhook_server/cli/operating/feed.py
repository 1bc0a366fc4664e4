"""offhook feed"""

import click

from offhook.domain.loading import load_domain
from offhook.errors import OffhookError
from offhook_server.calendars.addresses import HasAddressError, feeds_of, new_path
from offhook_server.cli.options.common import database_option, setting
from offhook_server.lines.cache import find_domain, line_name
from offhook_server.store.records import Records


@click.command("feed")
@click.argument("domain")
@click.argument("person", required=False)
@click.option("--replace", is_flag=True, help="End the address that was given out before.")
@click.option("--withdraw", is_flag=True, help="End it, and make no new one.")
@click.option("--list", "only_list", is_flag=True, help="Say who has an address, and since when.")
@setting(
    "--site",
    default="http://127.0.0.1:8000",
    show_default=True,
    metavar="URL",
    help="Where calendar apps reach the server.",
)
@database_option
def command(
    domain: str,
    person: str | None,
    replace: bool,
    withdraw: bool,
    only_list: bool,
    site: str,
    database_url: str | None,
) -> None:
    """Print a secret address at which a calendar app can follow PERSON's bookings.

    Without PERSON, it has all of DOMAIN's. The address is shown only once.
    """
    if replace + withdraw + only_list > 1:
        raise click.UsageError("Give only one of --replace, --withdraw and --list.")
    folder = find_domain(domain)
    loaded, line = load_domain(folder), line_name(folder)
    with Records(database_url) as records:
        feeds = records.feeds
        if only_list:
            for each in feeds.listed(line):
                click.echo(f"{each.time.astimezone():%Y-%m-%d %H:%M}  {each.person or 'everyone'}")
        elif withdraw:
            if not [feeds.withdraw(each.id) for each in feeds_of(feeds, line, loaded, person)]:
                raise OffhookError(f"{person or line} has no address")
        else:
            try:
                click.echo(site.rstrip("/") + new_path(feeds, line, loaded, person, replace))
            except HasAddressError as error:
                raise OffhookError(f"{error}. To do so, pass --replace") from None
