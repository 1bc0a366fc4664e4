"""offhook learn: retrain a line from its own calls, and adopt the result if it is no worse."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from offhook.authoring import scripts
from offhook.conversation.conversation import Conversation
from offhook.dialogue.policy.learned import Learned
from offhook.domain.loading import load_domain
from offhook.errors import OffhookError
from offhook.learning import retraining
from offhook.learning.retraining import Score
from offhook.records.corpus import CorpusCall, read_corpus
from offhook.trained import Trained, is_trained
from offhook_server.cli.options.common import database_option
from offhook_server.cli.options.training import corpus_option, without_option
from offhook_server.cli.policy_option import policy_option
from offhook_server.hooks.domain_hooks import Hooks
from offhook_server.lines.adoption import packed, serving_model, source_digest, unpacked
from offhook_server.lines.cache import find_domain, train_with_progress
from offhook_server.lines.experience import experience, with_certainty
from offhook_server.lines.policies import as_served, teach
from offhook_server.lines.replaying import Replayer
from offhook_server.speech.settings import SpeechSettings
from offhook_server.store.adoptions import LESSONS
from offhook_server.store.archive import Which
from offhook_server.store.records import Records

# The latest that nobody corrected. More would add little but time.
MOST_UNCORRECTED_CALLS = 2000


@dataclass
class _Material:
    calls: list[CorpusCall] = field(default_factory=list)
    # The same calls, labelled by what their callers confirmed.
    confirmed: list[CorpusCall] = field(default_factory=list)


@click.command("learn")
@click.argument("domain")
@click.option("--restore", is_flag=True, help="Go back to the model that served before this one.")
@click.option(
    "--afresh", is_flag=True, help="Forget corrections of calls that are no longer stored."
)
@corpus_option
@without_option
@policy_option
# A server passes this once a domain is edited: only what was learned before is learned again.
@click.option("--carry-over", is_flag=True, hidden=True)
@database_option
def command(
    domain: str,
    restore: bool,
    afresh: bool,
    corpora: Sequence[Path],
    without: Sequence[str],
    policy: str,
    carry_over: bool,
    database_url: str | None,
) -> None:
    """Retrain DOMAIN from its stored calls and their corrections.

    Servers give the new model to new calls, if it is no worse and the domain's scripts pass.
    """
    given = find_domain(domain)
    source = Trained.load(given).domain if is_trained(given) else load_domain(given)
    digest = source_digest(source)
    # Read first, so that a mistake in them costs no training.
    path = source.sources[0].with_name(scripts.FILE)
    rehearsals = scripts.read_scripts(path, source)[1] if path.exists() else []
    with closing(Records(database_url)) as records, TemporaryDirectory() as scratch:
        if restore:
            return _restore(source.name, records)
        serving = serving_model(domain, records.adoptions)
        carried: list[CorpusCall] = []
        if serving.adoption and not afresh:
            with unpacked(serving.adoption, records.adoptions) as earlier:
                carried = list(read_corpus(earlier / LESSONS))
        material = _Material() if carry_over else _stored(records, source.name)
        seen = {call.id for call in carried}
        by_id = {call.id: call for call in (*carried, *material.calls)}
        calls = [retraining.without_stale_labels(source, call) for call in by_id.values()]
        if not (calls or carry_over):
            raise OffhookError(f"no stored call to {source.name} has words to learn from")
        lessons = list(filter(None, map(retraining.corrections_of, calls)))
        others = [call for path in corpora for call in read_corpus(path)]
        corrected = sum(len(call.turns) for call in lessons)
        click.echo(f"{len(calls)} calls, with {corrected} corrected turns.")

        def trained_on(own: Sequence[CorpusCall]) -> Trained:
            return train_with_progress(source, [*others, *own], frozenset(without))

        # What the serving model was taught would flatter it.
        held = {call.id for call in calls if retraining.is_held_out(call)} - seen
        tests = {
            "corrected": [call for call in calls if call.id in held],
            "confirmed": [call for call in material.confirmed if call.id in held],
        }
        before = {name: _score(serving.trained, some) for name, some in tests.items()}
        if any(score.turns for score in before.values()):
            candidate = trained_on([call for call in calls if call.id not in held])
            after = {name: _score(candidate, some) for name, some in tests.items()}
            _compare(f"On {len(held)} held-out calls", before, after)
        else:
            click.echo("No held-out call has a corrected or confirmed turn yet.")

        trained = with_certainty(trained_on(calls), [*others, *calls])
        if corrected:
            scores = ({"corrected": _score(each, calls)} for each in (serving.trained, trained))
            _compare("On the calls that it was trained on", *scores)
        folder = Path(scratch)
        trained.save(folder)
        learns = policy == "learned"
        if learns and "policy" not in without:
            teach(trained, folder, *experience(trained, material.calls))
        served = as_served(domain, Trained.load(folder), bool(Learned.load(folder)), learns)
        _rehearse(served, rehearsals, serving.trained)
        lines = (call.model_dump_json(exclude_defaults=True) + "\n" for call in lessons)
        (folder / LESSONS).write_text("".join(lines), "utf-8")
        records.adoptions.adopt(source.name, digest, packed(folder), serving.adoption)
    click.echo(f"Adopted. To go back, run: offhook learn {domain} --restore")
    return None


def _stored(records: Records, name: str) -> _Material:
    material = _Material()
    spoken = (
        (call, [turn.record.acts for turn in turns])
        for summary, call, turns in records.archive.corpus(Which(name))
        if summary.outcome != "live" and any(turn.heard.nbest for turn in call.turns)
    )
    latest = list(islice(spoken, MOST_UNCORRECTED_CALLS))
    for call, heard in (*latest, *(each for each in spoken if retraining.corrections_of(each[0]))):
        material.calls.append(call)
        material.confirmed.append(retraining.labelled_by_read_back(call, heard))
    return material


def _score(trained: Trained, calls: Sequence[CorpusCall]) -> Score:
    replayer = Replayer(trained, SpeechSettings())
    return retraining.score(lambda some: list(replayer.replay(some)), calls)


def _compare(title: str, before: dict[str, Score], after: dict[str, Score]) -> None:
    click.echo(f"\n{title:<44}before   after")
    for name, old in before.items():
        click.echo(
            f"  {f'Right, of {old.turns} {name} turns':<42}{old.right:>6}{after[name].right:>8}"
        )
    old_yeses, new_yeses = (sum(s.false_yeses for s in side.values()) for side in (before, after))
    click.echo(f"  {'False yeses':<42}{old_yeses:>6}{new_yeses:>8}\n")
    if not retraining.is_no_worse(before.values(), after.values()):
        _keep("the new one is worse")


def _rehearse(
    served: Iterable[tuple[str, Conversation]],
    all_scripts: Sequence[scripts.Script],
    serving: Trained,
) -> None:
    if not all_scripts:
        click.echo(f"There is no {scripts.FILE}, so no conversation was rehearsed.")
        return
    hooks = Hooks(serving.domain, ("lookup", "check"))
    for policy, conversation in served:
        for script in all_scripts:
            if failure := scripts.Rehearsal(conversation, script, hooks.answer).first_failure():
                where = f"{script.name!r} at turn {failure[0] + 1}, under {policy}"
                _keep(f"the new one fails {where}: {failure[1]}")
        click.echo(f"All {len(all_scripts)} scripted conversations pass under {policy}.")


def _keep(why: str) -> None:
    sys.exit(f"Kept the serving model: {why}.")


def _restore(name: str, records: Records) -> None:
    if not (latest := records.adoptions.latest(name)):
        raise OffhookError(f"{name} has no learned model; it is served as its files describe it")
    records.adoptions.withdraw(latest)
    earlier = "model that was learned before" if records.adoptions.latest(name) else "domain's own"
    click.echo(f"New calls to {name} get the {earlier}.")
