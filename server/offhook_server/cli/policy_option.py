"""The option by which a command is told whether servers learn a policy."""

import click

policy_option = click.option(
    "--policy",
    type=click.Choice(["learned", "rules"]),
    default="learned",
    envvar="OFFHOOK_POLICY",
    show_default=True,
    help="learned: train a policy, and use it if it beats the rules. rules: do neither.",
)
