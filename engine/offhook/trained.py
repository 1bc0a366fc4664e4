"""A domain with everything learned for it, and the folder that holds both."""

import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self
from zipfile import BadZipFile

import yaml

from offhook.conversation.interpreter import Interpreter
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

# Gives the reader of a language that has one.
Readers = Callable[[Language], Reader | None]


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
        self.tracker.save(folder)
        if self.certainty:
            self.certainty.save(folder)
        if self.replies:
            self.replies.save(folder)
        (folder / MANIFEST).write_text(json.dumps({"format": FORMAT, "name": self.domain.name}))

    @classmethod
    def load(cls, folder: Path, readers: Readers = lambda language: None) -> Self:
        """Without a reader, it understands only what is like its own examples."""
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if manifest["format"] != FORMAT:
                raise OffhookError(
                    f"{folder} was trained in format {manifest['format']}, and this version reads"
                    f" format {FORMAT}; train it again"
                )
            domain = replace(load_domain(folder, regional_defaults=False), name=manifest["name"])
            learned = Learned.load(folder)
            policy = learned if learned and learned.beats_rules else None
            interpreter = Interpreter.load(folder, domain, readers(domain.language))
            tracker = Tracker.load(folder, domain)
            replies = ReplyIntentions.load(folder)
            return cls(domain, interpreter, tracker, policy, Tree.load(folder), replies)
        except (
            OSError,
            EOFError,
            ValueError,
            KeyError,
            TypeError,
            BadZipFile,
            zlib.error,
        ) as error:
            cause = str(error).partition("\n")[0]
            raise OffhookError(f"{folder} is damaged ({cause}); train it again") from error


def is_trained(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()
