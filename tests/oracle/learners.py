"""learners.py CHECK: hold a learner's probabilities to an independent computation of its scores."""
import subprocess
import sys

import numpy as np
import scipy.sparse as sp
from scipy.spatial.distance import cdist
from scipy.stats import multivariate_t
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.linear_model import Ridge

import seepstream

rng = np.random.default_rng(1)
ROWS, KNOWN, CLASSES = 300, 60, 3
truth = np.r_[np.arange(CLASSES), rng.choice(CLASSES, ROWS - CLASSES, p=(0.5, 0.3, 0.2))]
rows = rng.normal(size=(ROWS, 5)) * (1 + truth[:, None] / 2) + rng.normal(size=(CLASSES, 5))[truth] * 1.5 + 7
known = truth[:KNOWN]
Y = np.eye(CLASSES)[known]
weights = KNOWN / CLASSES / np.bincount(known)[known]


def run(command, labels=known, **records):
    names = [f"c{k}" for k in labels] + [None] * (ROWS - len(labels))
    seepstream.write("in.seep", y=seepstream.labels(names), **records)
    subprocess.run(f"{command} in.seep -o out.seep", shell=True, check=True)
    return seepstream.read("out.seep")


def centred(x):
    x = x - x.mean(0)
    return x / np.sqrt((x**2).sum(1).mean())


def unexplained(records, *scores):
    """How far the log probabilities are from positive multiples of the scores plus a bias a class, as a share."""
    p = records["F"].score[0, KNOWN:]
    top = np.sort(p, axis=1)
    use = (top[:, -1] - top[:, -2] > 1e-4) & (top[:, 0] > 1e-12)  # a close call may have been raised
    assert use.sum() > 150

    def level(s):
        s = s[use] - s[use].mean(1, keepdims=True)
        return (s - s.mean(0)).ravel()
    target, basis = level(np.log(p + 1e-300)), np.array([level(s[KNOWN:]) for s in scores]).T
    factors = np.linalg.lstsq(basis, target, rcond=None)[0]
    assert factors.min() > -1e-3 and factors.max() > 0, factors
    return np.linalg.norm(target - basis @ factors) / np.linalg.norm(target)


def ridge_scores(x):
    return Ridge(0.5).fit(x[:KNOWN], Y, weights).predict(x)


def ridge():
    assert unexplained(run("ridge", X=rows), ridge_scores(centred(rows))) < 2e-3
    thin = rows * (rng.random(rows.shape) < 0.6)
    expected = ridge_scores(thin / np.sqrt((thin**2).sum(1).mean()))
    assert unexplained(run("ridge", X=sp.csr_matrix(thin)), expected) < 2e-3


def kernels():
    """A kernel is a linear model on the rows of its square root."""
    squares = cdist(centred(rows), centred(rows), "sqeuclidean")
    for name, kernel, penalty in (("laplacian", np.exp(-np.sqrt(squares + 1e-3)), 0.03),
                                  ("gaussian", np.exp(-0.15 * squares), 0.003)):
        values, vectors = np.linalg.eigh(kernel)
        root = vectors * np.sqrt(values.clip(0))
        scores = Ridge(penalty).fit(root[:KNOWN], Y, weights).predict(root)
        assert unexplained(run(f"ridge --kernel {name}", X=rows), scores) < 2e-2, name


def qda():
    x, d = rows[:KNOWN], rows.shape[1]
    means = Y.T @ x / Y.sum(0)[:, None]
    whole = np.cov(rows.T, bias=True)
    whole += 0.003 * np.trace(whole) / d * np.eye(d)
    scatter = [(x[known == k] - means[k]).T @ (x[known == k] - means[k]) for k in range(CLASSES)]
    pooled = (sum(scatter) + d * whole) / (KNOWN + d)
    scores = [multivariate_t(means[k], (scatter[k] + d * pooled) / (Y[:, k].sum() + d), df=8).logpdf(rows)
              for k in range(CLASSES)]
    assert unexplained(run("qda", X=rows), np.array(scores).T) < 1e-3


def trees():
    for command, peer in (("trees", RandomForestClassifier), ("trees --extra", ExtraTreesClassifier)):
        votes = peer(300, class_weight="balanced", random_state=0).fit(rows[:KNOWN], known).predict_proba(rows)
        ours = run(command, X=rows)
        assert unexplained(ours, np.log(votes + 0.5 / CLASSES)) < 0.35, command
        right = [np.mean(p[KNOWN:].argmax(1) == truth[KNOWN:]) for p in (ours["F"].score[0], votes)]
        assert right[0] > right[1] - 0.03, right


def graph():
    w = np.exp(-cdist(rows, rows, "sqeuclidean") / 4)
    w *= w >= np.sort(w, axis=1)[:, [-8]]
    return sp.csr_matrix(np.maximum(w, w.T) * (1 - np.eye(ROWS)))


def diffusion_scores(w):
    s = w.toarray() / np.sqrt(np.outer(w.sum(1), w.sum(1)))
    heat = sum(np.linalg.matrix_power(0.9 * s, t)[:, :KNOWN] @ (Y / Y.sum(0)) for t in range(16))
    return np.log(heat / heat.sum(1, keepdims=True) + 0.5 / CLASSES)


def diffusion():
    assert unexplained(run("pool --learners diffusion:W", W=graph()), diffusion_scores(graph())) < 1e-3


def mixture():
    records = run("pool --learners diffusion:W,ridge:X,poisson:W", X=rows, W=graph())
    poisson = run("poisson --blend 3 --calibrate", W=graph())["F"].score[0]
    assert unexplained(records, diffusion_scores(graph()), ridge_scores(centred(rows)), poisson) < 5e-3


def left_out():
    """Labels that have nothing to do with the rows are not predicted, unless they leak into their own folds."""
    methods = "ridge laplacian-ridge gaussian-ridge qda forest extra-trees self-training".split()
    learners = ",".join([f"{method}:X" for method in methods] + ["poisson:W", "diffusion:W"])
    noise = rng.integers(CLASSES, size=150)
    records = run(f"pool --learners {learners}", noise, X=rows, W=graph())
    chances = records["left-out"].toarray()
    assert np.allclose(chances[:150].sum(1), 1) and not chances[150:].any()
    assert np.mean(chances[:150].argmax(1) == noise) < 0.46
    assert records["F"].confidence[0, 150:].mean() < 0.5


def smooth():
    w = graph()
    looped = w.toarray() + w.data.mean() * np.eye(ROWS)
    s = looped / np.sqrt(np.outer(looped.sum(1), looped.sum(1)))
    assert np.allclose(run("smooth --steps 3", X=rows, W=w)["smoothed"], s @ s @ s @ rows, rtol=1e-5)


for check in sys.argv[1:]:
    globals()[check]()
