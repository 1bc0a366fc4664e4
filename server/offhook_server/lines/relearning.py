"""Retrains a domain from its stored calls, and adopts the result if it is no worse."""

from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from offhook.authoring import scripts
from offhook.dialogue.policy.learned import Learned
from offhook.domain.loading import load_domain
from offhook.errors import OffhookError
from offhook.learning import retraining
from offhook.learning.retraining import Score
from offhook.records.corpus import CorpusCall, read_corpus
from offhook.trained import Trained, is_trained
from offhook_server.hooks.domain_hooks import Hooks
from offhook_server.lines.adoption import packed, serving_model, source_digest, unpacked
from offhook_server.lines.cache import find_domain, train_with_progress
from offhook_server.lines.policies import add_policy, served_policies
from offhook_server.lines.readers import reader_for
from offhook_server.lines.replaying import Replayer
from offhook_server.lines.training import reward_and_step, with_certainty
from offhook_server.speech.settings import SpeechSettings
from offhook_server.store.adoptions import LESSONS, Adoptions
from offhook_server.store.archive import Which
from offhook_server.store.records import Records
from offhook_server.store.teaching.runs import Comparison, Progress

# The latest that nobody corrected. More would add little but time.
MOST_UNCORRECTED_CALLS = 2000


class NotAdoptedError(OffhookError):
    """The new model did not pass, so the serving one stays."""


class Relearner:
    """`report` is given each line of the account that the user is shown, and `follow` its facts."""

    def __init__(
        self,
        given: str,
        report: Callable[[str], None],
        follow: Callable[[Progress], None] = lambda progress: None,
    ) -> None:
        self._given, self._report, self._follow = given, report, follow
        self._progress = Progress()
        folder = find_domain(given)
        self._source = (
            Trained.load(folder, reader_for).domain if is_trained(folder) else load_domain(folder)
        )
        self._digest = source_digest(self._source)
        # Read first, so that a mistake in them costs no training.
        path = self._source.sources[0].with_name(scripts.FILE)
        self._scripts = scripts.read_scripts(path, self._source)[1] if path.exists() else []

    def learn(
        self,
        records: Records,
        corpora: Sequence[Path],
        without: frozenset[str],
        learns_policy: bool,
        afresh: bool,
        carry_over: bool,
    ) -> None:
        source, serving = self._source, serving_model(self._given, records.adoptions)
        carried: list[CorpusCall] = []
        if serving.adoption and not afresh:
            with unpacked(serving.adoption, records.adoptions) as earlier:
                carried = list(read_corpus(earlier / LESSONS))
        stored, confirmed = ([], []) if carry_over else _stored_calls(records, source.name)
        by_id = {call.id: call for call in (*carried, *stored)}
        calls = [retraining.without_stale_labels(source, call) for call in by_id.values()]
        if not (calls or carry_over):
            raise OffhookError(f"no stored call to {source.name} has words to learn from")
        lessons = list(filter(None, map(retraining.corrections_of, calls)))
        others = [call for path in corpora for call in read_corpus(path)]
        corrected = sum(len(call.turns) for call in lessons)
        self._report(f"{len(calls)} calls, with {corrected} corrected turns.")
        self._advance(step="trial", calls=len(calls), corrected=corrected)

        def trained_on(own: Sequence[CorpusCall]) -> Trained:
            return train_with_progress(source, [*others, *own], without)

        # What the serving model was taught would flatter it.
        held = {c.id for c in calls if retraining.is_held_out(c)} - {c.id for c in carried}
        tests = {
            "corrected": [call for call in calls if call.id in held],
            "confirmed": [call for call in confirmed if call.id in held],
        }
        before = {name: _score(serving.trained, some) for name, some in tests.items()}
        if any(score.turns for score in before.values()):
            candidate = trained_on([call for call in calls if call.id not in held])
            after = {name: _score(candidate, some) for name, some in tests.items()}
            self._compare(f"On {len(held)} held-out calls", before, after, held_out=True)
        else:
            self._report("No held-out call has a corrected or confirmed turn yet.")

        self._advance(step="training")
        trained = with_certainty(trained_on(calls), [*others, *calls])
        if corrected:
            old, new = ({"corrected": _score(each, calls)} for each in (serving.trained, trained))
            self._compare("On the calls that it was trained on", old, new, held_out=False)
        with TemporaryDirectory() as scratch:
            trained.save(folder := Path(scratch))
            if learns_policy and "policy" not in without:
                self._advance(step="policy")
                add_policy(trained, folder, *reward_and_step(trained, stored))
            self._advance(step="rehearsing")
            self._rehearse(folder, serving.trained, learns_policy)
            self._advance(scripts_passed=len(self._scripts))
            lines = (call.model_dump_json(exclude_defaults=True) + "\n" for call in lessons)
            (folder / LESSONS).write_text("".join(lines), "utf-8")
            records.adoptions.adopt(source.name, self._digest, packed(folder), serving.adoption)
        self._report(f"Adopted. To go back, run: offhook learn {self._given} --restore")

    def restore(self, adoptions: Adoptions) -> None:
        name = self._source.name
        if not (latest := adoptions.latest(name)):
            raise OffhookError(
                f"{name} has no learned model; it is served as its files describe it"
            )
        adoptions.withdraw(latest)
        earlier = "model that was learned before" if adoptions.latest(name) else "domain's own"
        self._report(f"New calls to {name} get the {earlier}.")

    def _advance(self, **news: object) -> None:
        self._progress = self._progress.model_copy(update=news)
        self._follow(self._progress)

    def _compare(
        self, title: str, before: dict[str, Score], after: dict[str, Score], held_out: bool
    ) -> None:
        self._report(f"\n{title:<44}before   after")
        for name, old in before.items():
            row = f"Right, of {old.turns} {name} turns"
            self._report(f"  {row:<42}{old.right:>6}{after[name].right:>8}")
        yeses = [sum(score.false_yeses for score in side.values()) for side in (before, after)]
        self._report(f"  {'False yeses':<42}{yeses[0]:>6}{yeses[1]:>8}\n")
        right = [sum(score.right for score in side.values()) for side in (before, after)]
        compared = Comparison(
            held_out=held_out,
            turns=sum(score.turns for score in before.values()),
            right=(right[0], right[1]),
            false_yeses=(yeses[0], yeses[1]),
        )
        self._advance(comparisons=[*self._progress.comparisons, compared])
        if not retraining.is_no_worse(before.values(), after.values()):
            raise NotAdoptedError("the new one is worse")

    def _rehearse(self, folder: Path, serving: Trained, learns_policy: bool) -> None:
        model, brings_policy = Trained.load(folder, reader_for), bool(Learned.load(folder))
        if not self._scripts:
            self._report(f"There is no {scripts.FILE}, so no conversation was rehearsed.")
            return
        hooks = Hooks(serving.domain, ("lookup", "check"))
        for policy, conversation in served_policies(
            self._given, model, brings_policy, learns_policy
        ):
            for script in self._scripts:
                if failure := scripts.Rehearsal(conversation, script, hooks.answer).first_failure():
                    where = f"{script.name!r} at turn {failure[0] + 1}, under {policy}"
                    raise NotAdoptedError(f"the new one fails {where}: {failure[1]}")
            self._report(f"All {len(self._scripts)} scripted conversations pass under {policy}.")


def _stored_calls(records: Records, name: str) -> tuple[list[CorpusCall], list[CorpusCall]]:
    """The calls, and the same calls labelled by what their callers confirmed."""
    spoken = (
        (call, [turn.record.acts for turn in turns])
        for summary, call, turns in records.archive.corpus(Which(name))
        if summary.outcome != "live" and any(turn.heard.nbest for turn in call.turns)
    )
    chosen = list(islice(spoken, MOST_UNCORRECTED_CALLS))
    chosen += (each for each in spoken if retraining.corrections_of(each[0]))
    return [call for call, _ in chosen], [
        retraining.labelled_by_read_back(*each) for each in chosen
    ]


def _score(trained: Trained, calls: Sequence[CorpusCall]) -> Score:
    replayer = Replayer(trained, SpeechSettings())
    return retraining.score(lambda some: list(replayer.replay(some)), calls)
