"""`dppsum rerank` with its default flags, in NumPy: rerank_numpy.py FEED [-k N].

It uses the same kernel and the same bounded search, so it is linear too. Text is split at spaces, without stems.
"""

import argparse
import json
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

WINDOW, MIN_REACH, SECTION = 20, 60, 4000
ALPHA = 1 - 0.5**5
SAMPLE, VECTOR_REACH = 32, 0.18

Similarity = Callable[[Any], Callable[[int], Any]]
"""Given candidates, returns the function from one of them to its entries of S, before α."""


def cosine(vectors: Any) -> Similarity:
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    sample = unit[np.arange(SAMPLE) * len(unit) // SAMPLE]
    reach = VECTOR_REACH * max(0.1, np.quantile(1 - (sample @ sample.T)[np.triu_indices(SAMPLE, 1)], 0.9))

    def among(pool: Any) -> Callable[[int], Any]:
        rows = unit[pool]
        return lambda j: np.exp((rows @ rows[j] - 1) / reach)

    return among


def overlap(bags: list[list[str]], jaccard: bool) -> Similarity:
    ids: dict[str, int] = {}
    width = max(map(len, bags))
    terms = np.array([[ids.setdefault(term, len(ids)) for term in bag] + [-1] * (width - len(bag)) for bag in bags])
    terms.sort(axis=1)
    counts = (terms[:, :, None] == terms[:, None, :]).sum(axis=2)
    terms[:, 1:][terms[:, 1:] == terms[:, :-1]] = -1
    weights = (terms >= 0).astype(np.float64)
    sizes = weights.sum(axis=1)
    if not jaccard:
        idf = 1 + np.log((1 + len(bags)) / (1 + np.bincount(terms[terms >= 0])))
        weights *= counts * idf[terms]
        weights /= np.linalg.norm(weights, axis=1, keepdims=True)
    dense = np.zeros(len(ids) + 1)

    def among(pool: Any) -> Callable[[int], Any]:
        columns, values, size = terms[pool], weights[pool], sizes[pool]

        def row(j: int) -> Any:
            dense[columns[j]] = values[j]
            dots = np.einsum("ij,ij->i", dense[columns], values)
            dense[columns[j]] = 0
            return (dots / (size + size[j] - dots) if jaccard else dots) ** 3

        return row

    return among


def fill_window(quality: Any, row: Callable[[int], Any], size: int) -> list[int]:
    factor, gains = np.empty((size, len(quality))), np.ones(len(quality))
    picks: list[int] = []
    for k in range(size):
        j = int(np.argmax(quality * gains))
        factor[k] = (ALPHA * row(j) - factor[:k, j] @ factor[:k]) / np.sqrt(gains[j])
        gains -= factor[k] ** 2
        gains[j] = -np.inf
        picks.append(j)
    return picks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("feed")
    parser.add_argument("-k", type=int, default=sys.maxsize)
    args = parser.parse_args()
    with open(args.feed, "rb") as file:
        lines = file.readlines()
    items, n = [json.loads(line) for line in lines], len(lines)
    if "vector" in items[0]:
        among, weight = cosine(np.array([item["vector"] for item in items])), 1.0
    elif "tags" in items[0]:
        among, weight = overlap([item["tags"] for item in items], True), 0.4
    else:
        among, weight = overlap([item["text"].split() for item in items], False), 0.15 * min(1, n / 100) ** 0.5
    scores = np.array([item["score"] for item in items])
    waiting, ranks = np.argsort(-scores, kind="stable"), np.empty(n)
    ranks[waiting] = np.linspace(1, 0, n)
    quality = np.exp(weight * (ranks + (scores - scores.min()) / np.ptp(scores)) / 2)
    count = min(n, args.k)
    for placed in range(0, count, WINDOW):
        number = 1 + placed // WINDOW
        reach = max(n // number, 20_000) // number if placed < SECTION else 0
        pool = waiting[: WINDOW + max(MIN_REACH, reach)]
        picks = fill_window(quality[pool], among(pool), min(WINDOW, count - placed))
        sys.stdout.buffer.writelines(lines[i] for i in pool[picks])
        pool[len(picks) :] = np.delete(pool, picks)
        waiting = waiting[len(picks) :]


if __name__ == "__main__":
    main()
