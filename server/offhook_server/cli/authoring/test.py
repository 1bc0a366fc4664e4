"""offhook test: play a domain's scripted conversations."""

import sys
from collections.abc import Sequence

import click

from offhook.authoring import scripts
from offhook.conversation.conversation import Conversation
from offhook.domain.loading import load_domain
from offhook.domain.yaml_file import YamlFile
from offhook.errors import OffhookError
from offhook_server.cli.options.common import database_option, policy_option
from offhook_server.hooks.domain_hooks import Hooks
from offhook_server.lines.adoption import serving_model
from offhook_server.lines.cache import find_domain
from offhook_server.lines.policies import served_policies
from offhook_server.store.records import Records


@click.command()
@click.argument("domain")
@click.option("--verbose", "-v", is_flag=True, help="Print the conversations that pass too.")
@policy_option
@database_option
def command(domain: str, verbose: bool, policy: str, database_url: str | None) -> None:
    """Play the conversations in DOMAIN's tests.yaml, as `serve` would answer. Nothing is stored."""
    folder = find_domain(domain)
    if not (folder / scripts.FILE).exists():
        raise OffhookError(f"{folder} has no {scripts.FILE}; `offhook init` writes an example")
    file, all_scripts = scripts.read_scripts(folder / scripts.FILE, load_domain(folder))
    with Records(database_url) as records:
        serving = serving_model(domain, records.adoptions)
    if serving.outdated:
        click.echo("The domain has been edited since `offhook learn`, so its own model is played.")
    elif serving.adoption:
        click.echo("The model that `offhook learn` adopted is played.")
    hooks = Hooks(serving.trained.domain, ("lookup", "check"))
    served = served_policies(domain, serving.trained, serving.brings_policy, policy == "learned")
    for name, conversation in served:
        passed = _play(conversation, hooks, file, all_scripts, verbose)
        click.echo(f"{passed} of {len(all_scripts)} conversations went as scripted, under {name}.")
        if passed < len(all_scripts):
            sys.exit(1)


def _play(
    conversation: Conversation,
    hooks: Hooks,
    file: YamlFile,
    all_scripts: Sequence[scripts.Script],
    verbose: bool,
) -> int:
    """How many went as scripted."""
    failed = 0
    for position, script in enumerate(all_scripts):
        rehearsal = scripts.Rehearsal(conversation, script, hooks.answer)
        if failure := rehearsal.first_failure():
            failed += 1
            line = file.line((position, "turns", failure[0]))
            click.echo(f"{file.path}:{line}: {script.name}: {failure[1]}")
        else:
            click.echo(f"ok: {script.name}")
        if failure or verbose:
            click.echo("".join(f"    {line}\n" for line in rehearsal.transcript))
    return len(all_scripts) - failed
