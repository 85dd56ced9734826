"""The propagators against SciPy and exact arithmetic, on seeded graphs of many shapes: propagation.py CHECK."""
import decimal
import os
import subprocess
import sys

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import splu
from scipy.spatial import cKDTree, distance_matrix
from scipy.stats import f_oneway

import seepstream

SOLVERS = ("cholmod", "cg")
rng = np.random.default_rng(5)


def symmetric(n, first, second, weights):
    one_way = sp.csr_matrix((weights, (first, second)), (n, n))
    return one_way.maximum(one_way.T)


def neighbours(points, k=8):
    distances, nearest = (found[:, 1:] for found in cKDTree(points).query(points, k + 1))
    weights = np.exp(-4 * (distances / distances[:, -1:]) ** 2)
    return symmetric(len(points), np.repeat(np.arange(len(points)), k), nearest.ravel(), weights.ravel())


def path(n):
    return symmetric(n, np.arange(n - 1), np.arange(1, n), np.ones(n - 1))


def graphs():
    yield "plane", neighbours(rng.random((1500, 2)))
    yield "cloud", neighbours(rng.normal(size=(500, 10)))
    yield "path", path(300)
    yield "grid", sp.kronsum(path(20), path(15)).tocsr()
    yield "star", symmetric(200, np.zeros(199, int), np.arange(1, 200), rng.random(199))
    yield "pieces", sp.block_diag([neighbours(rng.random((150, 3))), *[path(2)] * 30, sp.csr_matrix((20, 20))], "csr")
    yield "uneven", symmetric(400, *np.triu_indices(400, 1), (rng.random(79800) < 0.02) * 1e3 ** rng.random(79800))


def draw(n, classes, per_class, trials):
    label = np.full((trials, n), -1)
    for row in label:
        row[rng.choice(n, classes * per_class, replace=False)] = np.arange(classes * per_class) % classes
    return seepstream.Labels([f"c{c}" for c in range(classes)], label)


def run(command, w, y):
    """F, or the message if the command fails."""
    seepstream.write("in.seep", y=y, W=w)
    done = subprocess.run([*command.split(), "in.seep", "-o", "out.seep"], stderr=subprocess.PIPE, text=True)
    assert done.returncode in (0, 1), done.stderr
    return done.stderr if done.returncode else seepstream.read("out.seep")["F"]


class Problem:
    def __init__(self, w, label):
        self.w, self.known = w, label >= 0
        self.y = (label[:, None] == np.arange(label.max() + 1)).astype(float)
        self.degree = w.sum(1).A1
        self.component = connected_components(w > 0)[1]
        self.reached = np.isin(self.component, self.component[self.known])

    def components(self):
        return (self.component == k for k in np.unique(self.component[self.known]))

    def solve(self, free, sources, leak):
        laplacian = (sp.diags(self.degree * (1 + leak)) - self.w).tocsr()
        x = np.zeros_like(sources)
        x[free] = splu(laplacian[free][:, free].tocsc()).solve(sources[free])
        return x

    def harmonic(self, leak=0):
        return self.y + self.solve(self.reached & ~self.known, self.w @ self.y, leak)

    def class_mass(self):
        f = self.harmonic()
        f[~self.known] *= self.y.sum(0) / np.maximum(f[~self.known].sum(0), 1e-300)
        return f / np.maximum(f.sum(1, keepdims=True), 1e-300)

    def calibrate(self, f):
        rows = self.component == np.bincount(self.component[self.known]).argmax()
        known, present = self.known & rows, self.y[self.known & rows].any(0)
        y, c, smooth = self.y[known][:, present], present.sum(), f
        for _ in range(4):
            smooth = (smooth + self.w @ smooth / np.maximum(self.degree, 1e-300)[:, None]) / 2
        if c < 2 or len(y) == c:
            return
        spread = np.sqrt(np.mean(f[rows][:, present] ** 2, 0))
        z = smooth[known][:, present] / spread
        own, other = (z * y).sum(0) / y.sum(0), (z * (1 - y)).sum(0) / (1 - y).sum(0)
        ratio = f_oneway(*(z[y[:, k] > 0, k] for k in range(c))).statistic
        share = max(0, 1 - 1 / ratio) * np.clip(3 - (own - other).min() * np.sqrt(c - 1) / c, 0, 1)
        if share > 0 and (own > other).all():
            own, other = (mean.mean() + share * (mean - mean.mean()) for mean in (own, other))
            old = f[rows][:, present]
            new = (old / spread - other) / (own - other)
            if self.leak(rows, present, new) < self.leak(rows, present, old) + 0.01:
                f[np.ix_(rows, present)] = new

    def leak(self, rows, present, f):
        member = np.eye(f.shape[1])[np.where(self.known[rows], self.y[rows][:, present].argmax(1), f.argmax(1))]
        return np.mean(1 - (member * (self.w[rows][:, rows] @ member)).sum(0) / (self.degree[rows] @ member))

    def poisson(self, blend=0, leak=0, calibrate=False):
        sources, free = self.y.copy(), self.reached & (self.degree > 0)
        for rows in self.components():
            sources[rows & self.known] -= self.y[rows & self.known].mean(0)
            free[rows.argmax()] &= leak > 0
        f, harmonic = self.solve(free, sources, leak), self.harmonic(leak)
        for rows in self.components():
            f[rows] -= self.degree[rows] @ f[rows] / max(self.degree[rows].sum(), 1e-300)
            harmonic[rows] -= harmonic[rows].mean(0)
        if blend:
            f = (f / np.sqrt(np.mean(f ** 2)) + blend * harmonic / np.sqrt(np.mean(harmonic ** 2))) / (1 + blend)
            f /= np.maximum(np.sqrt(np.mean(f ** 2, 0)), 0.01)
        if calibrate:
            self.calibrate(f)
        for rows in self.components():
            present = self.y[rows & self.known].any(0)
            best = np.flatnonzero(rows), np.where(present, f[rows], -np.inf).argmax(1)
            f[best] = 1 if present.sum() == 1 else f[best] if present.all() else np.maximum(f[best], 0)
        return f

    def lgc(self, alpha=0.99):
        scale = sp.diags(np.maximum(self.degree, 1e-300) ** -0.5)
        return (1 - alpha) * splu((sp.eye(len(self.y)) - alpha * scale @ self.w @ scale).tocsc()).solve(self.y)


def agree(name, w, y, command, expected):
    f = run(command, w, y)
    assert not isinstance(f, str), (name, command, f)
    for trial, label in enumerate(y.label):
        problem = Problem(w, label)
        right = expected(problem)
        error = abs(f.score[trial] - right).max() / abs(right).max()
        assert error < 1e-9, (name, command, error)
        assert (f.reached[trial] == problem.reached).all(), (name, command)
        assert (f.confidence[trial][problem.known] == 1).all() and not f.confidence[trial][~problem.reached].any()


def on_every_graph(command, expected):
    for name, w in graphs():
        y = draw(w.shape[0], 17 if name == "cloud" else 3, 3, 2)
        for solver in SOLVERS:
            agree(name, w, y, f"{command} --solver {solver}", expected)


def harmonic():
    on_every_graph("harmonic", Problem.harmonic)


def class_mass():
    for name, w in graphs():
        y = draw(w.shape[0], 3, 4, 1)
        y.label[0, (y.label[0] == 0).argmax()] = 1
        agree(name, w, y, "harmonic --class-mass", Problem.class_mass)


def many_trials():
    for name, w in graphs():
        agree(name, w, draw(w.shape[0], 2, 2, 12), "harmonic", Problem.harmonic)


def poisson():
    on_every_graph("poisson", Problem.poisson)


def blend():
    for (name, w), leak in zip(graphs(), [0, 1e-4] * 4):
        agree(name, w, draw(w.shape[0], 3, 3, 6), f"poisson --blend 3 --leak {leak}", lambda p: p.poisson(3, leak))


def calibrate():
    changed = 0
    for (name, w), blend in zip(graphs(), [3, 0] * 4):
        y = draw(w.shape[0], 3, 4, 6)
        agree(name, w, y, f"poisson --blend {blend} --calibrate", lambda p: p.poisson(blend, calibrate=True))
        changed += sum((Problem(w, row).poisson(blend) != Problem(w, row).poisson(blend, 0, True)).any()
                       for row in y.label)
    assert changed > 5, changed


def calibrate_against_truth():
    """Uses nothing of the method. Two classes are told apart by a threshold, so try them all, knowing the truth."""
    gained = possible = 0
    for rare in (60, 100, 140):
        truth = np.repeat([0, 1], [900, rare])
        w = neighbours(rng.normal(size=(len(truth), 2)) + np.outer(truth, [4, 0]), 20)
        label = np.full((8, len(truth)), -1)
        for row in label:
            for c in (0, 1):
                row[rng.choice(np.flatnonzero(truth == c), 8, replace=False)] = c
        y = seepstream.Labels(["common", "rare"], label)
        for plain, moved in zip(run("poisson", w, y).score, run("poisson --calibrate", w, y).score):
            for before, after in zip(plain.T, moved.T):
                assert np.corrcoef(before, after)[0, 1] > 1 - 1e-9, "a column is only shifted and scaled"
            ranked = truth[np.argsort(plain[:, 1] - plain[:, 0])]
            best = rare + np.cumsum(1 - 2 * ranked).max()
            right = (plain.argmax(1) == truth).sum()
            gained += (moved.argmax(1) == truth).sum() - right
            possible += best - right
    assert possible > 1000 and gained > possible / 2, (gained, possible)


def lgc():
    on_every_graph("lgc", Problem.lgc)


def faint_lgc():
    """Scores a hundred orders of magnitude under the largest are still right to several digits."""
    w, y = path(400), seepstream.labels(["a"] + [None] * 398 + ["b"])
    right = Problem(w, y.label[0]).lgc(0.5).max(1)
    assert right.min() < 1e-100
    for solver in SOLVERS:
        score = run(f"lgc --alpha 0.5 --solver {solver}", w, y).score[0]
        assert abs(score.max(1) / right - 1).max() < 1e-3 and (score.argmax(1) == (np.arange(400) >= 200)).all()


def exact_harmonic(w, label):
    """Textbook elimination, with enough digits for any doubles."""
    decimal.getcontext().prec = 700
    w, free = np.vectorize(decimal.Decimal)(w.toarray()), np.flatnonzero(label < 0)
    y = (label[:, None] == np.arange(label.max() + 1)).astype(int)
    table = np.c_[(np.diag(w.sum(1)) - w)[free][:, free], (w @ y)[free]]
    for k in range(len(free)):
        table[k, k:] /= table[k, k]
        for other in np.flatnonzero(table[:, k]):
            if other != k:
                table[other, k:] -= table[other, k] * table[k, k:]
    f = y.astype(float)
    f[free] = table[:, len(free):]
    return f


def wide_weights():
    """Right by default; right or refused when held to conjugate gradients."""
    for orders, top in ((12, 0), (25, 0), (60, 0), (150, 0), (320, 0), (500, 250)):
        points = rng.random((40, 2))
        near = (neighbours(points, 3) + path(40)).tocoo()
        squares = distance_matrix(points, points)[near.row, near.col] ** 0.5
        w = sp.csr_matrix((10 ** (top - orders * squares / squares.max()), (near.row, near.col)))
        y = draw(40, 2, 1, 1)
        right = exact_harmonic(w, y.label[0])
        for command in ("harmonic", "harmonic --solver cg"):
            f = run(command, w, y)
            if isinstance(f, str):
                assert "cg" in command and "orders of magnitude" in f, (orders, f)
            else:
                assert abs(f.score[0] - right).max() < 1e-9, (orders, command)


def weak_bridges():
    """A cluster that hangs by two faint edges takes the mean of their far ends, weighted by them."""
    w = sp.block_diag([neighbours(rng.random((1500, 2))), neighbours(rng.normal(size=(600, 5)))], "csr")
    y = seepstream.labels(["a", "b"] + [None] * 2098)
    automatic = [(faint, "harmonic") for faint in (*np.geomspace(1e-11, 1e-14, 13), 1e-40)]
    for faint, command in (*automatic, (1e-10, "harmonic --solver cg")):
        f = run(command, w + symmetric(2100, [0, 1], [1500, 1900], [faint, 3 * faint]), y)
        assert not isinstance(f, str) and abs(f.score[0, 1500:] - [0.25, 0.75]).max() < 1e-9, (faint, command)


def same_on_any_threads():
    w, y = neighbours(rng.random((16000, 3)), 4), draw(16000, 3, 2, 1)
    answers = []
    for threads in ("1", "3"):
        os.environ["SEEP_THREADS"] = threads
        answers.append(run("poisson --blend 1 -t 1e-4", w, y))
    assert (answers[0].score == answers[1].score).all() and (answers[0].confidence == answers[1].confidence).all()


def confidence_falls():
    """Along a path from each end's label to the middle; and across a faint bridge, where the scores are as sure."""
    y = seepstream.labels(["a"] + [None] * 198 + ["b"])
    for command in ("harmonic", "poisson", "lgc"):
        confidence = run(command, path(200), y).confidence[0]
        for half in (confidence[:100], confidence[:99:-1]):
            assert (np.diff(half) < 1e-6).all() and half[1] > 0.9 and half[-1] < 0.6, (command, half)
    blobs = sp.block_diag([neighbours(rng.normal(size=(200, 4))) for _ in range(3)], "csr")
    y = seepstream.labels(["a"] + [None] * 199 + ["b"] + [None] * 399)
    f = run("harmonic", blobs + symmetric(600, [5], [500], [1e-3]), y)
    assert f.score[0, 400:, 0].min() > 0.999 and f.confidence[0, 400:].max() < 0.1 < 0.9 < f.confidence[0, :400].min()


if __name__ == "__main__":
    globals()[sys.argv[1]]()
