"""Takes one call's journal to the store and the metrics."""

from dataclasses import dataclass

from offhook.call import outputs as out
from offhook.call.journal import Journal, JournalEntry
from offhook_server.calls.metrics import Metrics
from offhook_server.store.scribe import CallSheet, Scribe


@dataclass(frozen=True, slots=True)
class Recorder:
    sheet: CallSheet
    journal: Journal
    scribe: Scribe
    metrics: Metrics
    keeps_audio: bool

    def see(self, output: out.Output, now_ms: float) -> None:
        for page in self.journal.see(output, now_ms):
            self.scribe.add(self.sheet, page if self.keeps_audio else JournalEntry(page.record))
            self.metrics.observe(page.record)
        if isinstance(output, out.Ended):
            origin, outcome = self.sheet.origin, self.journal.outcome
            self.scribe.end(self.sheet, outcome, output.reason)
            self.metrics.ended.labels(origin.domain, origin.via, outcome).inc()
