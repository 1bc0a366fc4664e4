"""A domain with everything learned for it, and the folder that holds both."""

import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self
from zipfile import BadZipFile

import yaml
from pydantic import BaseModel, TypeAdapter, ValidationError

from offhook.conversation.interpreter import Interpreter
from offhook.dialogue.belief.habits import DEFAULT_HABITS, Habit, Habits
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.policy.learned import Learned
from offhook.domain.loading import load_domain
from offhook.domain.model import Domain
from offhook.errors import OffhookError
from offhook.generation.intentions import ReplyIntentions
from offhook.languages.language import Language
from offhook.prosody.certainty import Tree
from offhook.understanding.reader.model import Reader

FORMAT = 1
MANIFEST = "trained.json"
_PRACTICE = "practice.json"
_SPELLINGS = "spellings.json"
_HABITS = TypeAdapter(dict[str, Habit])

# Gives the reader of a language that has one.
Readers = Callable[[Language], Reader | None]


class Spellings(BaseModel):
    """How a recogniser spelled the rare values. They count as `misheard`."""

    # The recogniser and the voices.
    learned_with: str = ""
    of_values: dict[str, list[str]] = {}
    # Between spaces. None of them is taken for a spelling, however like it.
    everyday_words: str = ""

    def added_to(self, domain: Domain) -> Domain:
        return domain.with_spellings(self.of_values, self.everyday_words)


@dataclass(frozen=True)
class Trained:
    domain: Domain
    interpreter: Interpreter
    tracker: Tracker
    # None: the rules answer. The policy is trained last, and saves itself into the folder.
    policy: Learned | None = None
    # None: the built-in cues judge certainty.
    certainty: Tree | None = None
    # None: no reply is predicted.
    replies: ReplyIntentions | None = None
    # No real call has taught the tracker, so the policy's step fits it to simulated ones.
    practises: bool = False

    def with_habits(self, habits: Habits) -> Self:
        """Those from practice, or with none the defaults. Other trackers stay as they are."""
        if not self.practises:
            return self
        return replace(self, tracker=Tracker(self.domain, {**DEFAULT_HABITS, **habits}))

    def untaught(self) -> Self:
        """As it answers before the policy's step, and on a server that never takes that step."""
        return replace(self.with_habits({}), policy=None)

    def taught_as(self, other: "Trained") -> Self:
        """With the other's policy, and the practice that it was trained on."""
        habits = other.tracker.network.habits if other.practises else {}
        return replace(self.with_habits(habits), policy=other.policy)

    def save(self, folder: Path) -> None:
        """Into an empty folder, which then needs no other file."""
        # Not a copy of the source, since a corpus may have added values.
        spec = self.domain.spec.model_dump(mode="json", exclude_defaults=True)
        # Its default depends on the region, and a trained line must keep the one that it had.
        spec["currency"] = self.domain.spec.currency
        text = yaml.safe_dump(spec, allow_unicode=True, sort_keys=False)
        (folder / "domain.yaml").write_text(text, encoding="utf-8")
        for source in self.domain.sources[1:]:
            copy = folder / source.relative_to(self.domain.sources[0].parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(source.read_bytes())
        self.interpreter.save(folder)
        self.with_habits({}).tracker.save(folder)
        if self.certainty:
            self.certainty.save(folder)
        if self.replies:
            self.replies.save(folder)
        manifest = {"format": FORMAT, "name": self.domain.name, "practises": self.practises}
        (folder / MANIFEST).write_text(json.dumps(manifest))

    @classmethod
    def load(
        cls, folder: Path, readers: Readers = lambda language: None, source: Domain | None = None
    ) -> Self:
        """Without a reader, it understands only what is like its own examples.

        `source` spares reading the folder's copy of the domain, where no corpus has added to it.
        """
        with _unless_damaged(folder):
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if manifest["format"] != FORMAT:
                raise OffhookError(
                    f"{folder} was trained in format {manifest['format']}, and this version reads"
                    f" format {FORMAT}; train it again"
                )
            domain = source or replace(
                load_domain(folder, regional_defaults=False), name=manifest["name"]
            )
            domain = load_spellings(folder).added_to(domain)
            learned = Learned.load(folder)
            policy = learned if learned and learned.beats_rules else None
            interpreter = load_interpreter(folder, domain, readers)
            tracker = Tracker.load(folder, domain)
            replies = ReplyIntentions.load(folder)
            practises = manifest.get("practises", False)
            own = cls(domain, interpreter, tracker, policy, Tree.load(folder), replies, practises)
            return own.with_habits(load_practice(folder) or {})


def load_interpreter(folder: Path, domain: Domain, readers: Readers) -> Interpreter:
    with _unless_damaged(folder):
        return Interpreter.load(folder, domain, readers(domain.language))


@contextmanager
def _unless_damaged(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, ValueError, KeyError, TypeError, BadZipFile, zlib.error) as error:
        cause = str(error).partition("\n")[0]
        raise OffhookError(f"{folder} is damaged ({cause}); train it again") from error


def load_practice(folder: Path) -> Habits | None:
    """None before practice, and empty where it did not beat the defaults."""
    file = folder / _PRACTICE
    return _HABITS.validate_json(file.read_bytes()) if file.exists() else None


def save_practice(folder: Path, habits: Habits) -> None:
    write_whole(folder / _PRACTICE, _HABITS.dump_json(dict(habits)))


def load_spellings(folder: Path) -> Spellings:
    """Empty before they are learned, and if the file is damaged: the line works without them."""
    try:
        return Spellings.model_validate_json((folder / _SPELLINGS).read_bytes())
    except (OSError, ValidationError):
        return Spellings()


def save_spellings(folder: Path, spellings: Spellings) -> None:
    write_whole(folder / _SPELLINGS, spellings.model_dump_json(indent=1).encode())


def write_whole(file: Path, data: bytes) -> None:
    """A server may be reading the folder, so the file appears whole or not at all."""
    draft = file.with_name(f"{file.name}.new")
    draft.write_bytes(data)
    draft.replace(file)


def is_trained(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()
