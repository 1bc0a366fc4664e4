"""Maximum-likelihood clustering of words and of dialogue contexts (Dialogos 4.1 and 4.3)."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from offhook.languages.ngram import Gram
from offhook.rescoring.model import vocabulary_of
from offhook.rescoring.tags import Floats

_MOST_SWEEPS = 4
# Merging costs the square of this number. Rarer contexts back off to their kind.
_MOST_CLUSTERED_CONTEXTS = 200


def cluster_words(grams: Mapping[Gram, int], count: int) -> dict[str, int]:
    """Numbers from 1 that make a class bigram likeliest, by exchange (Kneser and Ney 1993)."""
    rows = vocabulary_of(grams)
    places = [rows[gram[1]] for gram in grams], [rows[gram[2]] for gram in grams]
    after = sparse.csr_array((list(grams.values()), places), shape=(len(rows),) * 2, dtype=float)
    loops, totals = after.diagonal(), after.sum(axis=1)
    after = after - sparse.diags_array(loops)
    before = after.T.tocsr()
    # The edge and the unknown word, which are the first two rows, stay alone in cluster 0.
    movable = 2 + np.argsort(-totals[2:], kind="stable")
    cluster = np.zeros(len(rows), dtype=np.intp)
    cluster[movable] = 1 + np.arange(len(movable)) % count
    pairs = np.zeros((count + 1, count + 1))
    np.add.at(pairs, (cluster[places[0]], cluster[places[1]]), list(grams.values()))

    def neighbours(matrix: sparse.csr_array, word: int) -> Floats:
        row = slice(matrix.indptr[word], matrix.indptr[word + 1])
        return np.bincount(cluster[matrix.indices[row]], matrix.data[row], count + 1).astype(float)

    for _ in range(_MOST_SWEEPS):
        previous = cluster.copy()
        for word in movable:
            right, left = neighbours(after, word), neighbours(before, word)
            _add(pairs, cluster[word], -left, -right, -loops[word])
            cluster[word] = 1 + np.argmax(_gains(pairs, left, right, loops[word])[1:])
            _add(pairs, cluster[word], left, right, loops[word])
        if np.array_equal(previous, cluster):
            break
    return {symbol: int(cluster[row]) for symbol, row in rows.items() if cluster[row]}


def _add(pairs: Floats, cluster: int, left: Floats, right: Floats, loops: float) -> None:
    pairs[cluster] += right
    pairs[:, cluster] += left
    pairs[cluster, cluster] += loops


def _gains(pairs: Floats, left: Floats, right: Floats, loops: float) -> Floats:
    """How much log likelihood each cluster gains by taking a word with these neighbours."""
    own = pairs.diagonal()
    gains = _growth(pairs[:, right > 0], right[right > 0]).sum(axis=1)
    gains += _growth(pairs[left > 0].T, left[left > 0]).sum(axis=1)
    gains += _growth(own, left + right + loops) - _growth(own, left) - _growth(own, right)
    return np.asarray(gains - 2 * _growth(pairs.sum(axis=1) + left, right.sum() + loops))


def _growth(counts: Floats, more: Floats | float) -> Floats:
    return np.asarray(xlogy(counts + more, counts + more) - xlogy(counts, counts))


def cluster_contexts(grams: Mapping[str, Mapping[Gram, int]], count: int) -> dict[str, str]:
    """Merges the two whose words lose least likelihood by it, until `count` groups are left."""
    names = sorted(filter(None, grams), key=lambda name: -sum(grams[name].values()))
    names = names[:_MOST_CLUSTERED_CONTEXTS]
    rows = vocabulary_of(gram for name in names for gram in grams[name])
    usage = np.zeros((len(names), len(rows)))
    for number, name in enumerate(names):
        for gram, times in grams[name].items():
            usage[number, rows[gram[2]]] += times

    def losses(group: int) -> Floats:
        used = usage[group] > 0
        words, size = usage[group, used], usage[group].sum()
        gain = (_growth(usage[:, used], words) - xlogy(words, words)).sum(axis=1)
        loss = _growth(usage.sum(axis=1), size) - xlogy(size, size) - gain
        return np.where(usage.any(axis=1) & (np.arange(len(names)) != group), loss, np.inf)

    groups = np.arange(len(names))
    loss = np.array([losses(group) for group in range(len(names))])
    for _ in range(len(names) - count):
        kept, merged = divmod(int(loss.argmin()), len(names))
        groups[groups == merged] = kept
        usage[kept] += usage[merged]
        usage[merged] = 0
        loss[merged] = loss[:, merged] = np.inf
        loss[kept] = loss[:, kept] = losses(kept)
    return {name: names[group] for name, group in zip(names, groups, strict=True)}
