"""Short texts described and labelled, beside scikit-learn's TfidfVectorizer and LinearSVC."""
from __future__ import annotations

import sys
from typing import Any

import numpy as np
import scipy.sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from harness import ROOT, Bench

sys.path.append(str(ROOT / "tests/oracle"))
import seepstream  # noqa: E402

WORDS, CLASSES, KNOWN = 50_000, 10, 300


def invent(count: int) -> tuple[list[str], Any]:
    """Texts of about 12 words that follow Zipf's law. A third of a text's words are its class's own."""
    random = np.random.default_rng(1)
    syllables = [start + vowel + end for start in "bcdfghklmnprstvw" for vowel in "aeiou" for end in ["", *"nrst"]]
    words = np.array(["".join(random.choice(syllables, 1 + (rank > 50) + (rank > 5000))) for rank in range(WORDS)])
    truth, lengths = random.integers(CLASSES, size=count), random.integers(4, 21, size=count)
    ranks = (WORDS ** random.random(lengths.sum())).astype(int) - 1
    is_own = random.random(len(ranks)) < 1 / 3
    drawn = words[(ranks + is_own * 300 * (1 + np.repeat(truth, lengths))) % WORDS].tolist()
    return [" ".join(drawn[end - length:end]) for end, length in zip(np.cumsum(lengths), lengths)], truth


def write(bench: Bench, texts: list[str], truth: Any) -> None:
    (bench.folder / "texts.csv").write_text("\n".join(["text", *texts, ""]))
    (bench.folder / "texts-known.csv").write_text("".join(f"{i + 1},c{truth[i]}\n" for i in range(KNOWN)))


def vectorise(texts: list[str], sizes: tuple[int, int], most: int) -> Any:
    shared = {"sublinear_tf": True, "min_df": 2, "max_features": most, "dtype": np.float32}
    words = TfidfVectorizer(token_pattern=r"\w+", **shared).fit_transform(texts)
    groups = TfidfVectorizer(analyzer="char_wb", ngram_range=sizes, **shared).fit_transform(texts)
    return scipy.sparse.hstack([words, groups], "csr") * 0.5 ** 0.5


def right(output: str, truth: Any) -> float:
    return 100 * float(np.mean([line.split(",")[1] == f"c{c}" for line, c in zip(output.splitlines()[1:], truth)]))


def describe(bench: Bench, texts: list[str]) -> None:
    ours = bench.seep("pack texts.csv | tf-idf | cat >/dev/null", repeats=2)
    theirs = bench.peer(lambda: vectorise(texts, (3, 5), 20_000))
    # The two choose their rarest terms differently, so it is the texts' likenesses that are compared.
    bench.seep("pack texts.csv | tf-idf --shard 1/1000 -o texts.seep")
    first = seepstream.read(bench.folder / "texts.seep")["X"]
    a, b = ((x @ x.T).toarray().ravel() for x in (first, theirs.result[:first.shape[0]]))
    bench.compare("describe a million texts", ours, "TfidfVectorizer", theirs, 5, agrees=np.corrcoef(a, b)[0, 1] > 0.99)


def label_beside_peer(bench: Bench, texts: list[str], truth: Any) -> None:
    def classify() -> Any:
        x = vectorise(texts, (3, 5), 20_000)
        return LinearSVC().fit(x[:KNOWN], truth[:KNOWN]).predict(x)

    ours, theirs = bench.seep("label texts.csv --labels texts-known.csv"), bench.peer(classify)
    our_share, their_share = right(ours.result, truth), 100 * np.mean(theirs.result == truth)
    bench.compare("label 200,000 texts", ours, "TfidfVectorizer and LinearSVC", theirs, 3,
                  agrees=our_share > their_share, note=f"{our_share:.1f}% right against {their_share:.1f}%")


def run(bench: Bench) -> None:
    texts, truth = invent(1_000_000)
    write(bench, texts, truth)
    describe(bench, texts)
    whole = bench.seep("label texts.csv --labels texts-known.csv")
    bench.check("label a million texts", f"{whole.seconds:.3g} s, {right(whole.result, truth):.1f}% right, "
                f"{whole.mebibytes:.0f} MiB (target 2048)", whole.mebibytes <= 2048)
    write(bench, texts[:200_000], truth)
    label_beside_peer(bench, texts[:200_000], truth[:200_000])
    for name in ("texts.csv", "texts-known.csv", "texts.seep"):
        (bench.folder / name).unlink()
