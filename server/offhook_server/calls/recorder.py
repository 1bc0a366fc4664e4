"""Takes one call's journal to the store and the metrics."""

from offhook.call import outputs as out
from offhook.call.journal import Journal, JournalEntry
from offhook_server.calls.metrics import Metrics
from offhook_server.store.scribe import CallSheet, Scribe


class Recorder:
    def __init__(
        self,
        sheet: CallSheet,
        journal: Journal,
        scribe: Scribe,
        metrics: Metrics,
        keeps_audio: bool,
    ) -> None:
        self.keeps_audio = keeps_audio
        self._sheet, self._journal, self._scribe, self._metrics = sheet, journal, scribe, metrics

    def see(self, output: out.Output, now_ms: float) -> None:
        for page in self._journal.see(output, now_ms):
            self._scribe.add(self._sheet, page if self.keeps_audio else JournalEntry(page.record))
            self._metrics.observe(page.record)
        if isinstance(output, out.Ended):
            origin, outcome = self._sheet.origin, self._journal.outcome
            self._scribe.end(self._sheet, outcome, output.reason)
            self._metrics.ended.labels(origin.domain, origin.via, outcome).inc()
