"""Follows what a call gives out, and writes its record turn by turn."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from offhook.acts import Act, Acts, has, offered_questions
from offhook.call import outputs as out
from offhook.conversation.privacy import holds
from offhook.domain.verbatim.figures import MASK
from offhook.records.turn_record import Outcome, Trouble, TurnRecord
from offhook.sound.samples import Samples
from offhook.turn import CALLBACK_TASK, Part, Reply, Turn

# The first of these in a prompt names its question.
_QUESTIONS = ("read_back", "request", "select", "which_slot", "confirm", "reqmore", "bye", "hello")
_LEAST_BELIEF = 0.005


@dataclass(frozen=True, slots=True)
class JournalEntry:
    record: TurnRecord
    # The caller's speech, unless the turn is masked.
    audio: tuple[Samples, ...] = ()


class Journal:
    """Nothing sensitive leaves it: a turn is masked before it becomes a record."""

    def __init__(self, now_ms: float, spoken: bool, transcripts: bool) -> None:
        self._began_ms, self._spoken, self._transcripts = now_ms, spoken, transcripts
        self._count = 0
        # What the line has said since the caller's last turn.
        self._said: list[Reply] = []
        # The caller's turn whose reply has yet to begin, with the prompt that it answered.
        self._open: tuple[list[Reply], out.Adopted] | None = None
        self._times_ms: dict[str, float] = {}
        self._seen: set[Outcome] = set()
        self._unfinished = False
        # The last thing that the caller asked for was not understood, or got no answer.
        self._unmet = False
        # The last turn was a yes, and nothing has come of it yet.
        self._committing = False
        # What has happened since a turn that may yet be taken back, with the times.
        self._pending: list[tuple[out.Output, float]] = []

    @property
    def outcome(self) -> Outcome:
        """If the call were to end now."""
        ranked: tuple[Outcome, ...] = ("result", "failed", "hand_over", "emergency", "answered")
        seen = self._seen - {"answered"} if self._unfinished or self._unmet else self._seen
        return next((outcome for outcome in ranked if outcome in seen), "abandoned")

    def see(self, output: out.Output, now_ms: float) -> list[JournalEntry]:
        """The turns that this completes. One that is taken back leaves no trace."""
        if isinstance(output, out.Stands | out.Retracted):
            pending, self._pending = self._pending, []
            kept = pending if isinstance(output, out.Stands) else []
            return [entry for seen in kept for entry in self._follow(*seen)]
        if isinstance(output, out.Adopted) and not output.stands:
            self._pending = [(output, now_ms)]
        elif not self._pending:
            return self._follow(output, now_ms)
        elif isinstance(output, out.Play):
            self._pending.append((output, now_ms))
        return []

    def _follow(self, output: out.Output, now_ms: float) -> list[JournalEntry]:
        match output:
            case out.Adopted():
                return self._adopted(output, now_ms)
            case out.Play() if self._said:
                return self._close(now_ms)
            case out.Result(commit):
                self._committing = False
                if commit.task != CALLBACK_TASK:
                    self._seen.add("result")
            case out.Summarise():
                self._seen.add("hand_over")
            case out.Unstored():
                self._seen.add("failed")
            case out.Ended(reason):
                if self._committing:
                    self._seen.add("failed")
                entries = self._close(None)
                if self._said:
                    gave_up = reason == "hangup" and self.outcome == "abandoned"
                    is_over = has(_acts(self._said), "bye")
                    trouble = "hung_up" if gave_up and not is_over else None
                    entries.append(JournalEntry(self._record(self._said, now_ms, trouble=trouble)))
                return entries
        return []

    def _adopted(self, adopted: out.Adopted, now_ms: float) -> list[JournalEntry]:
        turn, entries = adopted.turn, []
        if adopted.medium:
            entries = self._close(None)
            self._open, self._said, self._times_ms = (self._said, adopted), [], {}
        self._times_ms = dict(Counter(self._times_ms) + Counter(adopted.times_ms))
        self._unfinished, self._committing = turn.unfinished, bool(turn.commit)
        if turn.hand_over:
            self._seen.add("hand_over")
        if turn.flag == "emergency":
            self._seen.add("emergency")
        if turn.reply:
            self._said.append(turn.reply)
            if has(turn.reply.acts, "commit_failed", "unknown", "refused", "refused_because"):
                self._seen.add("failed")
            if _leaves_unmet(turn.reply.acts):
                self._unmet = True
            elif has(turn.reply.acts, "answer", "offer", "select", "inform"):
                self._seen.add("answered")
                self._unmet = False
            if not self._spoken:
                entries += self._close(now_ms)
        return entries

    def _close(self, replied_ms: float | None) -> list[JournalEntry]:
        if self._open is None:
            return []
        (prompt, adopted), self._open = self._open, None
        turn, times_ms = adopted.turn, self._times_ms
        if replied_ms is not None:
            total_ms = replied_ms - adopted.began_ms
            # What no draft accounts for is the wait for a commit, or for a typed turn's audio.
            rest = "store" if turn.commit else "voice"
            times_ms[rest] = times_ms.get(rest, 0) + total_ms - sum(times_ms.values())
            times_ms["reply"] = total_ms
        chosen = [_name(act) for act in _acts(self._said)]
        heard = turn.heard
        record = self._record(
            prompt,
            adopted.began_ms,
            turn,
            medium=adopted.medium,
            confidence=heard and round(heard.confidence, 4),
            certainty=heard and heard.certainty,
            action=tuple(dict.fromkeys(["commit"] * bool(turn.commit) + chosen)),
            trouble=_trouble(turn, _acts(self._said)),
            times_ms={stage: round(ms) for stage, ms in times_ms.items()},
        )
        # The caller's audio may hold an echo of the prompt.
        is_private = record.masked or any(reply.sensitive for reply in prompt)
        return [JournalEntry(record, () if is_private else adopted.audio)]

    def _record(
        self, prompt: list[Reply], at_ms: float, turn: Turn[Any] | None = None, **fields: Any
    ) -> TurnRecord:
        heard = turn.heard if turn else None
        sensitive = any(r.sensitive and not (heard and r.only_reference) for r in prompt)
        sensitive = sensitive or bool(heard and heard.sensitive)
        masked = sensitive or not self._transcripts
        if masked:
            fields |= {
                "prompt_acts": _bare(_acts(prompt)),
                "acts": _bare(heard.acts if heard else ()),
            }
        else:
            shown = [_without_reference(reply) for reply in prompt]
            fields |= {"prompt_acts": _acts(shown), "prompt": " ".join(r.text for r in shown)}
            fields |= _hearing(turn) if turn else {}
        self._count += 1
        return TurnRecord(
            number=self._count,
            at_s=round((at_ms - self._began_ms) / 1000, 1),
            question=question_of(_acts(prompt)),
            masked=masked,
            **fields,
        )


def _hearing(turn: Turn[Any]) -> dict[str, object]:
    if not (heard := turn.heard):
        return {}
    belief = {
        slot: {
            value: round(p, 3)
            for value, p in values.items()
            if p >= _LEAST_BELIEF and not holds(value, turn.withheld)
        }
        for slot, values in heard.belief.items()
    }
    return {
        **{name: getattr(heard, name) for name in ("first_pass", "nbest", "acts", "intent")},
        "belief": {slot: values for slot, values in belief.items() if values},
        "prosody": heard.prosody and {name: round(x, 3) for name, x in heard.prosody.items()},
        "contour_hz": heard.contour_hz,
    }


def _without_reference(reply: Reply) -> Reply:
    if not reply.sensitive:
        return reply
    parts = (Part(MASK, "", _bare(p.acts)) if p.private else p for p in reply.parts)
    return replace(reply, parts=tuple(parts))


def _acts(replies: list[Reply]) -> Acts:
    return tuple(act for reply in replies for act in reply.acts)


def _bare(acts: Acts) -> Acts:
    """Each once, since how often a slot was named could tell a number's length."""
    return tuple(dict.fromkeys(replace(act, value=None) for act in acts))


def _name(act: Act) -> str:
    return f"{act.act} {act.slot}" if act.slot else act.act


def question_of(prompt: Acts) -> str:
    asking = (act for name in _QUESTIONS for act in prompt if act.act == name)
    return next(map(_name, asking), "other")


def _leaves_unmet(reply: Acts) -> bool:
    """To ask which question was meant is not yet to answer it."""
    missed = has(reply, "not_understood", "cannot_help", "unanswered", "no_answer")
    return missed or bool(offered_questions(reply))


def _trouble(turn: Turn[Any], reply: Acts) -> Trouble | None:
    """By what the line made of the turn: naming a task, for one, takes no act at all."""
    if not (heard := turn.heard):
        return "silence"
    if has(heard.acts, "operator"):
        return "operator"
    if has(reply, "unanswered"):
        return "unanswered"
    if has(reply, "not_understood", "cannot_help"):
        return "not_understood"
    if heard.corrects:
        return "corrected"
    # Where it gives up, or guesses at a question, the line does not say that it missed the words.
    gives_up = turn.hand_over and turn.hand_over.reason == "misunderstood"
    guesses = offered_questions(reply) and not (heard.acts or heard.intent)
    return "not_understood" if gives_up or guesses else None
