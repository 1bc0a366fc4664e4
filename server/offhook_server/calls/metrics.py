"""What Prometheus is told. No label holds anything that a caller chose."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from offhook.records.turn_record import TurnRecord

_BUCKETS_S = (0.01, 0.025, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10)


class Metrics:
    def __init__(self) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.live = Gauge("offhook_live_calls", "Calls in progress.", registry=registry)
        self.ended = Counter(
            "offhook_calls", "Calls that ended.", ("domain", "via", "outcome"), registry=registry
        )
        self.refused = Counter(
            "offhook_refused_calls", "Calls that were not taken.", ("reason",), registry=registry
        )
        self.queued = Gauge(
            "offhook_queue_depth", "Work that is waiting.", ("queue",), registry=registry
        )
        self._stages = Histogram(
            "offhook_stage_seconds",
            "Each stage's part of a turn. The stage `reply` is the whole.",
            ("stage",),
            buckets=_BUCKETS_S,
            registry=registry,
        )

    def observe(self, record: TurnRecord) -> None:
        for stage, ms in record.times_ms.items():
            self._stages.labels(stage).observe(ms / 1000)

    def trunk(self) -> Gauge:
        """Made only where there is an account, so that 0 always means trouble."""
        return Gauge(
            "offhook_trunk_registered", "1 while it is registered.", registry=self.registry
        )
