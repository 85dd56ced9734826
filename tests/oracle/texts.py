"""Texts for the tests of tf-idf, and what scikit-learn's TfidfVectorizer makes of them.

    texts.py make        write the streams
    texts.py check       compare the *.out that tf-idf made from them
"""
import random
import sys
import unicodedata

import numpy as np
import scipy.sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize

import seepstream

ALPHABETS = ["abcdeABCDE", "abcéÉüÜßñ", "абвгАБВГ", "σςΣοάΆ", "กขคงจ", "012ａｂﬁ²"]
BLANKS = [" "] * 12 + [", ", ". ", "\t", "\n", "\u00a0", "\u3000", "-", "'", "_", "  "]


def invent(seed, count):
    draw = random.Random(seed)
    words = ["".join(draw.choices(draw.choice(ALPHABETS), k=draw.randint(1, 9))) for _ in range(1500)]
    weights = 1 / np.arange(1, len(words) + 1)
    texts = ["".join(word + draw.choice(BLANKS) for word in draw.choices(words, weights, k=draw.randint(0, 25)))
             for _ in range(count)]
    return [unicodedata.normalize(draw.choice(["NFC", "NFD"]), text) for text in texts + texts[:20]]


def write(path, texts):
    body = seepstream.names(texts)
    ids = [str(i + 1) for i in range(len(texts))]
    seepstream.write(path, id=ids, text=seepstream.Raw("names", 1, body))


def fold(text):
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


def expected(texts, analyzer, sizes, least, most):
    """The terms as seep spells them, and their columns."""
    pattern = {"token_pattern": r"[^\W_]+"} if analyzer == "word" else {"ngram_range": sizes}
    counter = CountVectorizer(analyzer=analyzer, preprocessor=fold, min_df=least, **pattern)
    counts = counter.fit_transform(texts)
    terms = [term if analyzer == "word" else f"[{term}]" for term in counter.get_feature_names_out()]
    held = np.bincount(counts.indices)
    order = sorted(range(len(terms)), key=lambda j: (-held[j], terms[j].encode()))[:most]
    return [terms[j] for j in order], TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, order])


def check(path, analyzers, sizes=(3, 5), least=2, most=20000):
    records = seepstream.read(path)
    terms, parts = zip(*(expected(records["text"], analyzer, sizes, least, most) for analyzer in analyzers))
    assert records["fit"][-1].words == sum(terms, []), path
    assert abs(records["X"] - normalize(scipy.sparse.hstack(parts))).max() < 1e-6, path
    print(path, "agrees")


def terms_of(path):
    print(*sorted(seepstream.read(path)["fit"][-1].words), sep="|")


if sys.argv[1] == "make":
    write("mixed", invent(1, 3000))
    write("scripts", ["我想退款", "Ｏk €5👍"])
    write("same", ["Straße CAFÉ ﬁn", "STRASSE cafe\u0301 fin", "stras\u00adse\u00a0café\nFIN", "", "other"])
    write("blank", ["", " ", "once"])
    write("marks", ["a" + "\u0301\u0323" * 100000, "\ufdfa" * 2000])
    broken = seepstream.Raw("names", 1, seepstream.counts(2, 5) + b"a\0\xffb\0")
    seepstream.write("not-utf8", id=["1", "2"], text=broken)
else:
    check("both.out", ["word", "char_wb"])
    check("words.out", ["word"], least=1)
    check("letters.out", ["char_wb"], sizes=(4, 6), least=3, most=500)
    terms_of("scripts.out")
