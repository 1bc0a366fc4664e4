"""Fits the adapter to the sentences, and checks it on trades and writers that it has not seen."""

import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from random import Random

import torch
from safetensors.torch import save_file
from torch.nn import functional

from offhook.learning.reader.network import Network, Tensor
from offhook.learning.reader.sentences import MarkedTurn, read_sentences
from offhook.learning.reader.variation import Sample, Varier
from offhook.understanding.reader.encoder import load_tokenizer
from offhook.understanding.reader.labels import GROUPINGS, ROLES, STANCES, TURN_ACTS
from offhook.understanding.reader.tokens import Tokenised, Tokens

EPOCHS = 12
_BATCH, _RATE, _WARM_UP = 32, 2e-3, 0.08
# One trade in this many is held out of every writer's file.
_HELD_OUT = 20
# Labels are sometimes wrong, and nothing should be believed at 100%.
_SMOOTHING = 0.02
_IGNORED = -100
_PARTS = {"role": ROLES, "stance": STANCES, "grouping": GROUPINGS}

Batch = Sequence[tuple[Tokenised, Sample]]


def train_adapter(
    source: Path,
    sentences: Path,
    target: Path,
    report: Callable[[str], None],
    epochs: int = EPOCHS,
    unseen_writers: Collection[str] = ("check",),
) -> None:
    """`source` holds the hub's files."""
    torch.manual_seed(0)
    turns = list(read_sentences(sentences))
    held = {
        "trades": [t for t in turns if t.writer not in unseen_writers and _is_held_out(t)],
        "writers": [turn for turn in turns if turn.writer in unseen_writers],
    }
    taught = [t for t in turns if t.writer not in unseen_writers and not _is_held_out(t)]
    names = [line.split() for line in (sentences / "names.lst").read_text("utf-8").splitlines()]
    varier, random = Varier(taught, names, seed=0), Random(0)
    tokens, network = Tokens(load_tokenizer(source)), Network(source)

    def batches(samples: Sequence[Sample]) -> list[Batch]:
        pairs = [(tokens.of(sample.prompt, sample.said), sample) for sample in samples]
        # Of about one length, to save padding, but not of one kind.
        pairs.sort(key=lambda pair: len(pair[0].tokens) + random.uniform(0, 6))
        found: list[Batch] = [pairs[at : at + _BATCH] for at in range(0, len(pairs), _BATCH)]
        return random.sample(found, len(found))

    optimiser = torch.optim.AdamW(network.adapter.values(), _RATE, weight_decay=0.0)
    steps = epochs * -(-len(taught) // _BATCH)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
    )
    for epoch in range(epochs):
        for batch in batches([varier.vary(turn) for turn in taught]):
            optimiser.zero_grad()
            _loss(network, batch).backward()
            torch.nn.utils.clip_grad_norm_(network.adapter.values(), 1.0)
            optimiser.step()
            schedule.step()
        report(f"epoch {epoch + 1} of {epochs}, on {len(taught)} sentences")
    save_file({name: each.detach().half() for name, each in network.adapter.items()}, target)
    for name, unseen in held.items():
        scores = _f1(network, batches([varier.plain(turn) for turn in unseen]))
        report(f"F1 on {len(unseen)} sentences of unseen {name}: {', '.join(scores)}")


def _is_held_out(turn: MarkedTurn) -> bool:
    return zlib.crc32(turn.trade.encode()) % _HELD_OUT == 0


def _targets(batch: Batch) -> tuple[Tensor, Tensor]:
    acts = [[act in sample.acts for act in TURN_ACTS] for _, sample in batch]
    labels = []
    for _, sample in batch:
        before = 0
        for role, stance, item in sample.labels:
            grouping = 0 if not item else 1 if item != before else 2
            labels.append(
                (ROLES.index(role), _IGNORED if role == "none" else STANCES.index(stance), grouping)
            )
            before = item
    return torch.tensor(acts).float(), torch.tensor(labels)


def _scores(network: Network, batch: Batch, training: bool) -> tuple[Tensor, list[Tensor]]:
    # Where the processor has bfloat16, it is twice as quick.
    with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
        acts, words = network.scores([text for text, _ in batch], training)
    return acts, words.split([len(labels) for labels in _PARTS.values()], 1)


def _loss(network: Network, batch: Batch) -> Tensor:
    (acts, parts), (made, labels) = _scores(network, batch, True), _targets(batch)
    soft = made * (1 - _SMOOTHING) + _SMOOTHING / len(TURN_ACTS)
    loss = functional.binary_cross_entropy_with_logits(acts, soft, reduction="sum")
    for at, (scores, weight) in enumerate(zip(parts, (0.3, 0.8, 0.3), strict=True)):
        own = functional.cross_entropy(
            scores, labels[:, at], reduction="sum", label_smoothing=_SMOOTHING
        )
        loss = loss + weight * own
    return loss / len(batch)


def _f1(network: Network, batches: Sequence[Batch]) -> Iterator[str]:
    """For each act by turns, and for each other label by words."""
    hits, total = Counter[str](), Counter[str]()
    for batch in batches:
        with torch.no_grad():
            (acts, parts), (made, labels) = _scores(network, batch, False), _targets(batch)
        pairs = [(str(act), acts[:, at] > 0, made[:, at] > 0) for at, act in enumerate(TURN_ACTS)]
        for at, (part, names) in enumerate(_PARTS.items()):
            known = labels[:, at] != _IGNORED
            got, wanted = parts[at].argmax(1)[known], labels[known, at]
            pairs += [(f"{part} {name}", got == n, wanted == n) for n, name in enumerate(names)]
        for name, got, wanted in pairs:
            hits[name] += 2 * int((got & wanted).sum())
            total[name] += int(got.sum() + wanted.sum())
    return (f"{name} {hits[name] / count:.2f}" for name, count in total.items() if count >= 20)
