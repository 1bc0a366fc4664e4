"""What the commands that take calls share."""

import click

database_option = click.option(
    "--database-url",
    metavar="URL",
    envvar="OFFHOOK_DATABASE_URL",
    help="Where calls and results are kept, as a URL.  [default: SQLite in the data folder]",
)
