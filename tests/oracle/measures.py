"""measures.py CHECK...: score, estimate and audit against scikit-learn, SciPy and simulation."""
import csv
import json
import subprocess
import sys

import numpy as np
import scipy.sparse
from scipy.optimize import minimize
from scipy.special import expit, logit

import seepstream as s

random = np.random.default_rng(1)


def output(command):
    return subprocess.check_output(command, shell=True, text=True)


def score():
    from sklearn.metrics import f1_score, precision_recall_fscore_support
    # The predictions have a class that the truth lacks, and lack one that it has.
    true_names, names = np.array(list("abcd")), np.array(list("cbea"))
    truth, scores = random.choice(4, 300, p=[0.5, 0.3, 0.1, 0.1]), random.random((3, 300, 4))
    reached, given = random.random((3, 300)) < 0.9, random.random((3, 300)) < 0.2
    confidence = random.random((3, 300)) * reached
    s.write("random.seep", y=s.Labels(list(names), given - 1), truth=s.Labels(list(true_names), [truth]),
            F=s.Scores(list(names), scores * reached[..., None], confidence, reached))
    ours = json.loads(output("score --format json random.seep"))
    predicted = np.where(reached, names[scores.argmax(2)], "")
    trials = [(true_names[truth[~g]], p[~g], c[~g]) for g, p, c in zip(given, predicted, confidence)]
    measures = [(f1_score(t, p, labels=true_names, average="macro", zero_division=0),
                 sum(abs((c - (t == p))[(10 * c).astype(int) == b].sum()) for b in range(10)) / len(t),
                 np.unique(t, return_counts=True)[1].max() / len(t)) for t, p, c in trials]
    assert np.allclose([ours[key] for key in ("macro_f1", "gap", "majority")], 100 * np.mean(measures, 0))
    table = np.loadtxt(output("score --format tsv random.seep").splitlines(), skiprows=1)
    assert np.allclose(table[:, 5:], 100 * np.array(measures), atol=1e-4)
    t, p, _ = map(np.concatenate, zip(*trials))
    theirs = precision_recall_fscore_support(t, p, labels=true_names, zero_division=0)
    for key, values in zip(("precision", "recall", "f1"), theirs):
        assert np.allclose([ours[key][name] for name in true_names], 100 * values)


def ring():
    """The scores in out.csv, from each label's support as worked out by hand."""
    own = 0.01 + 0.98 * np.array([1 / 3, 0.4, 2 / 3, 8 / 11])
    log_power, log_odds = (grid[..., None] for grid in np.meshgrid(np.linspace(-1, 1, 9), np.linspace(-3, 3, 21)))
    own, rate = expit(np.exp(log_power) * logit(own)), expit(np.log(0.05) + log_odds)
    likelihood = (1 - rate) * own + rate * (1 - own)
    weight = likelihood.prod(2, keepdims=True) * np.exp(-(log_power / 0.4) ** 2 / 2 - log_odds ** 2 / 2)
    chance = (weight * rate * (1 - own) / likelihood).sum((0, 1)) / weight.sum()
    assert np.allclose([float(row["score"]) for row in csv.DictReader(open("out.csv"))], chance, rtol=1e-4)


def simulate(confidence, known, shift=0.0):
    """Write a run of two classes whose first rows are known. Return whether each row is right, and its true class."""
    predicted, rows = (random.random(len(confidence)) < 0.3).astype(int), len(confidence)
    right = random.random(rows) < expit(logit(confidence) + shift)
    truth, is_known = np.where(right, predicted, 1 - predicted), np.arange(rows) < known
    chances = np.where(np.eye(2)[predicted], confidence[:, None], 1 - confidence[:, None])
    s.write("run.seep", y=s.Labels(["a", "b"], [np.where(is_known, truth, -1)]),
            F=s.Scores(["a", "b"], chances[None], confidence[None], np.ones((1, rows))),
            **{"left-out": scipy.sparse.csr_matrix(chances * is_known[:, None])})
    return right, truth


def estimate(options=""):
    return json.loads(output(f"estimate --format json {options} run.seep"))


def checked():
    """The estimate from checks is the mode that SciPy finds, and its interval is that of a sampled posterior."""
    confidence = random.uniform(0.51, 0.99, 4000)
    right, truth = simulate(confidence, 100, shift=-1)
    answers = np.c_[101:501, np.array(["a", "b"])[truth[100:500]]]
    np.savetxt("check.csv", answers, "%s", ",", header="id,label", comments="")
    x, ours = logit(confidence), estimate("--check check.csv")

    def loss(shift, slope):
        margins = np.where(right[100:500], 1, -1) * (np.c_[shift] + np.c_[slope] * x[100:500])
        return np.logaddexp(0, -margins).sum(1) + (shift / 1.5) ** 2 / 2 + ((slope - 1) / 0.3) ** 2 / 2

    mode = minimize(lambda line: loss(line[:1], line[1:])[0], [0, 1]).x
    assert abs(ours["accuracy"] - 100 * expit(mode[0] + mode[1] * x[100:]).mean()) < 0.02
    lines = mode + random.uniform(-0.7, 0.7, (10000, 2))
    weight = np.exp(-loss(*lines.T))
    drawn = lines[random.choice(len(lines), 1000, p=weight / weight.sum())]
    shares = random.binomial(1, expit(drawn[:, :1] + drawn[:, 1:] * x[100:])).mean(1)
    assert np.allclose([ours["low"], ours["high"]], 100 * np.quantile(shares, [0.05, 0.95]), atol=0.7)
    assert (ours["checked"], ours["right"], ours["rows"]) == (400, right[100:500].sum(), 3900)
    assert abs(ours["majority"] - 100 * np.bincount(truth[100:]).max() / 3900) < 5


def hard_labels():
    """The labels are the least sure rows, and the confidence is off; yet the interval and the precision hold."""
    held = []
    for _ in range(20):
        confidence = np.r_[random.uniform(0.51, 0.9, 300), 1 - 0.49 * random.random(2000) ** 3]
        right = simulate(confidence.clip(0, 0.999), 300, shift=random.normal(0, 0.4))[0][300:]
        ours = estimate()
        accepted = np.array([line.endswith("inferred") for line in output("unpack --precision 0.95 run.seep").split()])
        assert accepted.sum() == ours["precision"][2]["rows"]
        taken = right[accepted[301:]]
        held.append([ours["low"] <= 100 * right.mean() <= ours["high"],
                     taken.sum() >= 0.94 * len(taken), len(taken) > 1000])
    assert (np.sum(held, 0) >= 17).all(), np.sum(held, 0)


for check in sys.argv[1:]:
    globals()[check]()
