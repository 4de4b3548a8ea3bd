"""Compare `dppsum topics` with scikit-learn on the articles of some clusters.

    topics_sklearn.py WORK build SUITE.jsonl...   write the matrices and labels
    topics_sklearn.py WORK fit NAME               one scikit-learn process, for timing
    topics_sklearn.py WORK compare [-k N]         objectives, times, NMI and NPMI
    topics_sklearn.py FOLDER search               precision at 10 of tf-idf and LSI on judged queries
"""

import argparse
import json
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.io import mmread, mmwrite
from scipy.special import digamma
from sklearn.decomposition import NMF, PCA, LatentDirichletAllocation, TruncatedSVD
from sklearn.feature_extraction.text import (
    CountVectorizer,
    TfidfTransformer,
    TfidfVectorizer,
)
from sklearn.metrics import normalized_mutual_info_score
from sklearn.preprocessing import normalize

METHODS = ["lsi", "ppca", "nuclear", "poisson", "bernoulli", "nmf", "nmf-kl", "plsi", "lda", "sparse", "stc"]
READ_COUNTS = {"poisson", "bernoulli", "plsi", "lda", "stc"}
TOP_WORDS = 10
PEERS: dict[str, Callable[..., Any]] = {
    "lsi": TruncatedSVD,
    "ppca": PCA,
    "nmf": NMF,
    "nmf-kl": partial(NMF, beta_loss="kullback-leibler", solver="mu"),
    "lda": LatentDirichletAllocation,
}


def build(work: Path, suites: list[Path]) -> None:
    texts, labels = [], []
    for suite in suites:
        for line in suite.read_text(encoding="utf-8").splitlines():
            cluster = json.loads(line)
            for document in cluster["documents"]:
                texts.append(document if isinstance(document, str) else document["text"])
                labels.append(f"{suite.stem}/{cluster['id']}")
    vectorizer = CountVectorizer(stop_words="english", min_df=2)
    counts = vectorizer.fit_transform(texts)
    (work / "articles").mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(texts):
        (work / "articles" / f"{number:06}.txt").write_text(text, encoding="utf-8")
    mmwrite(work / "counts.mtx", counts)
    mmwrite(work / "tfidf.mtx", TfidfTransformer().fit_transform(counts))
    words = vectorizer.get_feature_names_out().tolist()
    (work / "names.json").write_text(json.dumps({"labels": labels, "words": words}))
    print(f"{counts.shape[0]} x {counts.shape[1]}, {counts.nnz} non-zeros, {len(set(labels))} clusters")


def matrix_of(work: Path, method: str) -> Path:
    return work / ("counts.mtx" if method in READ_COUNTS else "tfidf.mtx")


def read(path: Path) -> Any:
    return mmread(path).tocsr().astype(np.float64)


def objective(method: str, x: Any, w: Any, h: Any) -> float:
    """Computes an objective from the factors alone, the same way for both programs."""
    if method in ("lsi", "nmf"):
        return float(np.sqrt(x.power(2).sum() - 2 * np.sum((x @ h) * w) + np.sum((w.T @ w) * (h.T @ h))))
    if method == "nmf-kl":
        cells = x.tocoo()
        rates = np.maximum(np.einsum("ij,ij->i", w[cells.row], h[cells.col]), np.finfo(np.float32).eps)
        return float(cells.data @ np.log(cells.data / rates) - x.sum() + w.sum(0) @ h.sum(0))
    return lda_perplexity(x, w, h) if method == "lda" else float("nan")


def logistic_loss(x: Any, result: Any) -> float:
    """bernoulli's objective, from the dense formula, a document at a time."""
    keys = ("documents", "words", "document_offsets", "word_offsets")
    w, h, a, b = (np.array(result["factors"][key]) for key in keys)
    loss = result["lambda"] / 2 * (np.sum(w * w) + np.sum(h * h) + a @ a)
    for row in range(x.shape[0]):
        odds = a[row] + b + h @ w[row]
        loss += np.logaddexp(0, odds).sum() - odds[x[row].indices].sum()
    return float(loss)


def lda_perplexity(x: Any, w: Any, h: Any) -> float:
    """scikit-learn's perplexity of topics given as posterior means; it infers the mixtures afresh."""
    k = w.shape[1]
    model = LatentDirichletAllocation(n_components=k, max_iter=0).fit(x)
    totals = (np.asarray(x.sum(1)).ravel() + 1) @ w + (x.shape[1] - x.shape[0]) / k
    model.components_ = (h * totals).T
    model.exp_dirichlet_component_ = np.exp(digamma(model.components_) - digamma(totals)[:, None])
    return float(model.perplexity(x))


def pca_loss(x: Any, variances: Any) -> float:
    """The negative log-likelihood per row that PCA's components have under ppca's model."""
    rows, columns = x.shape
    kept = variances * (rows - 1) / rows
    total = x.power(2).sum() / rows - np.square(x.mean(0)).sum()
    noise = (total - kept.sum()) / (columns - len(kept))
    return float(columns * np.log(2 * np.pi * np.e) + np.log(kept).sum() + (columns - len(kept)) * np.log(noise)) / 2


class Scorer:
    """NMI against the clusters, and NPMI of the top words over the articles."""

    def __init__(self, work: Path) -> None:
        names = json.loads((work / "names.json").read_text())
        self.labels = names["labels"]
        self.columns = {word: column for column, word in enumerate(names["words"])}
        self.holds = (read(work / "counts.mtx") > 0).astype(np.float64).tocsc()

    def npmi(self, columns: list[int]) -> float:
        holds = self.holds[:, columns]
        joint = (holds.T @ holds).toarray() / holds.shape[0]
        first, second = np.triu_indices(len(columns), 1)
        both, apart = joint[first, second], joint[first, first] * joint[second, second]
        with np.errstate(divide="ignore", invalid="ignore"):
            return float(np.where(both > 0, np.log(both / apart) / -np.log(both), -1).mean())

    def cells(self, main: Any, tops: list[list[int]]) -> str:
        nmi = normalized_mutual_info_score(self.labels, main)
        return f"{nmi:.3f} | {np.mean([self.npmi(top[:TOP_WORDS]) for top in tops if len(top) > 1]):.3f}"


def fastest(job: Callable[[], Any], repeat: int) -> tuple[float, Any]:
    best, result = float("inf"), None
    for _ in range(repeat):
        start = time.perf_counter()
        result = job()
        best = min(best, time.perf_counter() - start)
    return best, result


def run_dppsum(args: argparse.Namespace, method: str, *source: str) -> tuple[float, Any]:
    command = [args.dppsum, "topics", *source, "--method", method, "-k", str(args.k), "--format", "json"]
    output = args.work / "result.json"

    def job() -> None:
        with output.open("wb") as file:
            subprocess.run(command, stdout=file, check=True)

    seconds, _ = fastest(job, args.repeat)
    return seconds, json.loads(output.read_bytes())


def compare_peer(args: argparse.Namespace, scorer: Scorer, method: str, x: Any) -> None:
    model = PEERS[method](n_components=args.k, random_state=0)
    seconds, w = fastest(lambda: model.fit_transform(x), args.repeat)
    h = model.components_.T
    value = model.perplexity(x) if method == "lda" else objective(method, x, w, h)
    if method == "ppca":
        value = pca_loss(x, model.explained_variance_)
    elif method in ("nmf", "nmf-kl"):  # as in dppsum, a topic's scale goes to its documents
        w = w * np.linalg.norm(h, 2 if method == "nmf" else 1, axis=0)
    tops = [np.argsort(-topic)[:TOP_WORDS].tolist() for topic in h.T]
    print(f"| {method} | scikit-learn | {value:.7g} | {seconds:.3f} | {scorer.cells(w.argmax(1), tops)} |", flush=True)


def compare(args: argparse.Namespace) -> None:
    scorer = Scorer(args.work)
    print("| Method | Program | Objective | Seconds | NMI | NPMI |\n|---|---|---|---|---|---|")
    for method in args.methods:
        path = matrix_of(args.work, method)
        x = read(path)
        if "matrix" in args.runs:
            seconds, result = run_dppsum(args, method, "--matrix", str(path))
            factors = result["factors"]
            again = objective(method, x, np.array(factors["documents"]), np.array(factors["words"]))
            if method == "bernoulli":
                again = logistic_loss(x, result)
            if abs(again / result["objective"] - 1) > (1e-2 if method == "lda" else 1e-4):
                raise SystemExit(f"{method} reports {result['objective']}, but its factors give {again}")
            cells = scorer.cells(result["main_topic"], [topic["columns"] for topic in result["topics"]])
            print(f"| {method} | dppsum, matrix | {result['objective']:.7g} | {seconds:.3f} | {cells} |", flush=True)
        if "text" in args.runs:
            seconds, result = run_dppsum(args, method, str(args.work / "articles"))
            listed = [[word.lower() for word in topic["words"]] for topic in result["topics"]]
            tops = [[scorer.columns[word] for word in words if word in scorer.columns] for words in listed]
            print(f"| {method} | dppsum, text | | {seconds:.3f} | {scorer.cells(result['main_topic'], tops)} |", flush=True)
        if "peer" in args.runs and method in PEERS:
            compare_peer(args, scorer, method, x)


def search(folder: Path) -> None:
    """Ranks the documents for each query by cosine. The relevant rows count from 1."""
    texts = [json.loads(line)["text"] for line in (folder / "documents.jsonl").read_text().splitlines()]
    judged = [json.loads(line) for line in (folder / "queries.jsonl").read_text().splitlines()]
    vectorizer = TfidfVectorizer(stop_words="english", sublinear_tf=True)
    documents = vectorizer.fit_transform(texts)
    queries = vectorizer.transform([entry["query"] for entry in judged])
    lsi = TruncatedSVD(200, random_state=0).fit(documents)
    for name, scores in (
        ("tf-idf", (queries @ documents.T).toarray()),
        ("LSI", lsi.transform(queries) @ normalize(lsi.transform(documents)).T),
    ):
        best = np.argsort(-scores)[:, :10] + 1
        hits = np.array([np.isin(rows, entry["relevant"]) for rows, entry in zip(best, judged, strict=True)])
        print(f"{name}: {hits.mean():.3f}; odd queries {hits[::2].mean():.3f}, even {hits[1::2].mean():.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", type=Path)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("build").add_argument("suites", type=Path, nargs="+")
    commands.add_parser("fit").add_argument("method", choices=PEERS)
    commands.add_parser("search")
    comparison = commands.add_parser("compare")
    comparison.add_argument("-k", type=int, default=20)
    comparison.add_argument("--dppsum", default="bin/dppsum")
    comparison.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    comparison.add_argument("--runs", nargs="+", choices=["matrix", "text", "peer"], default=["matrix", "text", "peer"])
    comparison.add_argument("--repeat", type=int, default=1, help="report the fastest of this many runs")
    args = parser.parse_args()
    if args.command == "build":
        build(args.work, args.suites)
    elif args.command == "fit":
        PEERS[args.method](n_components=20, random_state=0).fit_transform(read(matrix_of(args.work, args.method)))
    elif args.command == "search":
        search(args.work)
    else:
        compare(args)


if __name__ == "__main__":
    main()
