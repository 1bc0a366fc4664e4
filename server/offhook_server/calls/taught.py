"""The answers that each line's owner has given it, ready to be matched."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor

from offhook.conversation.conversation import Conversation
from offhook.understanding.reader.taught import TaughtAnswers, Teaching
from offhook_server.store.teaching.answers import Answers


class TaughtLines:
    def __init__(self, answers: Answers) -> None:
        self._answers, self._lock = answers, threading.Lock()
        self._known: dict[str, tuple[tuple[Teaching, str], TaughtAnswers]] = {}
        # Its own, so that no booking waits behind it.
        self._reading = ThreadPoolExecutor(1, "answers")

    def current(self, name: str, line: Conversation) -> TaughtAnswers | None:
        """As the database has them now. It blocks."""
        teaching = self._answers.teaching(name)
        source = teaching, line.domain.spec.language
        with self._lock:
            if not teaching.answers:
                self._known.pop(name, None)
            elif name not in self._known or self._known[name][0] != source:
                made = TaughtAnswers(teaching, line.domain.language, line.reader)
                self._known[name] = source, made
            return self.last_known(name)

    def read(self, name: str, line: Conversation) -> Future[TaughtAnswers | None]:
        return self._reading.submit(self.current, name, line)

    def last_known(self, name: str) -> TaughtAnswers | None:
        known = self._known.get(name)
        return known[1] if known else None
