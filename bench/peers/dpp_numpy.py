"""NumPy peers for `dppsum kernel` and for training, by the textbook algorithms.

    dpp_numpy.py make FOLDER                       write the benchmark's inputs
    dpp_numpy.py sample FILE [--as features] [-k SIZE] [-n COUNT]
    dpp_numpy.py map FILE [--as features] -k SIZE
    dpp_numpy.py marginals FILE
    dpp_numpy.py train CORPUS.jsonl                the paper's recipe, by Newton steps

Each job prints its result, and on standard error the seconds that it computed,
without start-up, reading or, for train, the features.
"""

import argparse
import json
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
PRONOUNS = {"i", "you", "he", "she", "it", "we", "they", "me", "him", "her", "us", "them"}


@contextmanager
def timed() -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(f"compute {time.perf_counter() - start:.4f}", file=sys.stderr)


def make(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(1)
    for n in (1000, 2000):
        # In ten dimensions the kernel has full rank, which is the slow case.
        points = rng.normal(size=(n, 10))
        squares = (points**2).sum(axis=1)
        kernel = np.exp(-np.maximum(squares[:, None] + squares - 2 * points @ points.T, 0) / 20)
        np.save(folder / f"gaussian-{n}.npy", (kernel + kernel.T) / 2)
    for n, d in ((100_000, 64), (5000, 128)):
        rows = rng.normal(size=(n, d))
        rows *= np.exp(0.1 * rng.normal(size=(n, 1))) / np.linalg.norm(rows, axis=1, keepdims=True)
        np.save(folder / f"features-{n}x{d}.npy", rows)


def log_polynomials(logs: Array, size: int) -> Array:
    """Entry (l, n) is the log of e_l of the first n eigenvalues."""
    table = np.full((size + 1, len(logs) + 1), -np.inf)
    table[0] = 0
    for order in range(1, size + 1):
        table[order, 1:] = np.logaddexp.accumulate(logs + table[order - 1, :-1])
    return table


def keep_fixed(logs: Array, table: Array, rng: np.random.Generator) -> list[int]:
    kept, end = [], len(logs)
    for row in table[:0:-1]:  # the highest eigenvalue still to be kept, by inversion
        end = int(np.searchsorted(row[: end + 1], row[end] - rng.exponential())) - 1
        kept.append(end)
    return kept


def sample_projection(vectors: Array, rng: np.random.Generator) -> list[int]:
    n, size = vectors.shape
    left, factor, picks = np.einsum("ij,ij->i", vectors, vectors), np.zeros((size, n)), []
    for step in range(size):
        cumulative = np.cumsum(np.maximum(left, 0))
        item = int(np.searchsorted(cumulative, rng.random() * cumulative[-1]))
        factor[step] = (vectors @ vectors[item] - factor[:step, item] @ factor[:step]) / np.sqrt(left[item])
        left -= factor[step] ** 2
        picks.append(item)
    return sorted(picks)


def sample(matrix: Array, features: bool, size: int | None, count: int) -> list[list[int]]:
    rng = np.random.default_rng(1)
    values, vectors = np.linalg.eigh(matrix.T @ matrix if features else matrix)
    logs = np.log(np.maximum(values, 1e-300))
    table, sets = log_polynomials(logs, size or 0), []
    for _ in range(count):
        if size is None:
            kept = np.flatnonzero(rng.random(len(values)) < values / (1 + values)).tolist()
        else:
            kept = keep_fixed(logs, table, rng)
        chosen = vectors[:, kept]
        sets.append(sample_projection(matrix @ (chosen / np.sqrt(values[kept])) if features else chosen, rng))
    return sets


def greedy(matrix: Array, features: bool, size: int) -> list[int]:
    """Incremental Cholesky. From features it computes only the kernel's rows that it picks."""
    gains = np.einsum("ij,ij->i", matrix, matrix) if features else matrix.diagonal().copy()
    factor, picks = np.zeros((size, len(matrix))), []
    for step in range(size):
        item = int(gains.argmax())
        row = matrix @ matrix[item] if features else matrix[item]
        factor[step] = (row - factor[:step, item] @ factor[:step]) / np.sqrt(gains[item])
        gains -= factor[step] ** 2
        gains[item] = -np.inf
        picks.append(item)
    return picks


def words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", text.lower())


def bins(values: Array, pool: Array, count: int) -> Array:
    edges = np.quantile(pool, np.arange(1, count) / count)
    return np.asarray(np.eye(count)[np.searchsorted(edges, values)], dtype=np.float64)


def oracle(sentences: list[str], references: list[str]) -> list[int]:
    """Greedy unigram F-measure against what is left of the references, within 665 characters."""
    left, counts = [Counter(words(r)) for r in references], [Counter(words(s)) for s in sentences]
    picks: list[int] = []
    room = 665
    while fitting := [i for i, s in enumerate(sentences) if len(s) <= room and i not in picks]:
        best = max(fitting, key=lambda i: sum((counts[i] & r).total() / (counts[i].total() + r.total()) for r in left))
        left, room = [r - counts[best] for r in left], room - len(sentences[best]) - 1
        picks.append(best)
    return picks


def paper_examples(corpus: Path) -> list[tuple[Array, Array, list[int]]]:
    """Returns each cluster's quality features, similarity and target set."""
    clusters = []
    for record in map(json.loads, corpus.read_text().splitlines()):
        texts = [d if isinstance(d, str) else d["text"] for d in record["documents"]]
        split = [[s for s in re.split(r"(?<=[a-z]{3}[.!?])\s+|\n\n", t) if words(s)] for t in texts]
        sentences = [" ".join(s.split()) for document in split for s in document]
        clusters.append((sentences, [min(i, 5) for d in split for i in range(len(d))], record["references"]))
    frequency = Counter(w for sentences, _, _ in clusters for s in sentences for w in set(words(s)))
    total, raw, similarities = sum(len(c[0]) for c in clusters), [], []
    for sentences, _, _ in clusters:
        column = {w: j for j, w in enumerate(sorted(set(words(" ".join(sentences)))))}
        tfidf = np.zeros((len(sentences), len(column)))
        for i, sentence in enumerate(sentences):
            for w in words(sentence):
                tfidf[i, column[w]] += np.log(total / frequency[w])
        tfidf /= np.linalg.norm(tfidf, axis=1, keepdims=True)
        cosine = tfidf @ tfidf.T
        lexrank = np.linalg.matrix_power(cosine / cosine.sum(axis=1, keepdims=True), 32).sum(axis=0)
        pronouns = [sum(w in PRONOUNS for w in words(s)) for s in sentences]
        raw.append(np.column_stack([[len(s) for s in sentences], cosine.mean(axis=1), lexrank, pronouns]))
        similarities.append((cosine + 0.09) / 1.09)
    pool, examples = np.vstack(raw), []
    for (sentences, positions, references), r, similarity in zip(clusters, raw, similarities, strict=True):
        columns = [np.ones(len(r)), np.eye(6)[positions], r[:, 1:], bins(r[:, 1], r[:, 1], 10), bins(r[:, 2], r[:, 2], 5)]
        columns += [bins(r[:, j], pool[:, j], 5) for j in range(3)]
        examples.append((np.column_stack(columns), similarity, oracle(sentences, references)))
    return examples


def newton(examples: list[tuple[Array, Array, list[int]]], penalty: float = 0.1) -> Array:
    theta = np.zeros(examples[0][0].shape[1])
    theta[0] = -3.5
    for _ in range(50):
        gradient, curvature = -penalty * theta, penalty * np.eye(len(theta))
        for features, similarity, chosen in examples:
            quality, identity = np.exp(features @ theta / 2), np.eye(len(features))
            marginal = identity - np.linalg.inv(quality[:, None] * similarity * quality + identity)
            gradient += features[chosen].sum(axis=0) - marginal.diagonal() @ features
            curvature += features.T @ (np.diag(marginal.diagonal()) - marginal**2) @ features
        step = np.linalg.solve(curvature, gradient)
        theta += step / max(1, max(np.abs(f @ step).max() for f, _, _ in examples) / 4)  # no quality leaps
        if gradient @ step < 1e-6:
            return theta
    raise SystemExit("Newton steps did not converge")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=["make", "sample", "map", "marginals", "train"])
    parser.add_argument("path", type=Path)
    parser.add_argument("--as", dest="form", choices=["likelihood", "features"], default="likelihood")
    parser.add_argument("-k", type=int)
    parser.add_argument("-n", type=int, default=1)
    args = parser.parse_args()
    if args.job == "make":
        make(args.path)
        return
    if args.job == "train":
        examples = paper_examples(args.path)
        with timed():
            theta = newton(examples)
        print(*theta)
        return
    matrix, features = np.load(args.path), args.form == "features"
    with timed():
        if args.job == "sample":
            lines = sample(matrix, features, args.k, args.n)
        elif args.job == "map":
            lines = [greedy(matrix, features, args.k)]
        else:
            lines = (1 - np.linalg.inv(matrix + np.eye(len(matrix))).diagonal())[:, None].tolist()
    for line in lines:
        print(*line)


if __name__ == "__main__":
    main()
