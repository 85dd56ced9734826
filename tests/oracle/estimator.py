"""Cases for share/python/seep.py. Prints "ok NAME" for each that passes, and a traceback for any other."""
import datetime
import os
import pickle
import subprocess
import tempfile
import traceback
import warnings

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from seep import SeepClassifier, SeepError, SeepWarning

raises, equal = np.testing.assert_raises_regex, np.testing.assert_array_equal
SAMPLE = os.environ["SAMPLE"]
rng = np.random.default_rng(1)
truth = np.arange(60) % 3
X = 10 * np.eye(3, 4)[truth] + rng.normal(size=(60, 4)) + [0, 0, 0, 3] * truth[:, None] * 3
y = np.where(np.arange(60) < 9, truth, -1)


def fit(rows, labels=y, **parameters):
    return SeepClassifier(**parameters).fit(rows, labels)


def labels_all(rows, new=None):
    model = fit(rows)
    equal(model.transduction_, truth)
    equal(model.predict(rows[3:9] if new is None else new), truth[3:9])
    return model


def case_command():
    tickets, known = pd.read_csv(f"{SAMPLE}/tickets.csv"), pd.read_csv(f"{SAMPLE}/tickets-known.csv")
    subprocess.run(["seep", "label", f"{SAMPLE}/tickets.csv", "--labels", f"{SAMPLE}/tickets-known.csv",
                    "--scores", "--save", "run.seep", "-o", "labelled.csv"], check=True, capture_output=True)
    expected = pd.read_csv("labelled.csv")
    model = fit(list(tickets.text), tickets.id.map(known.set_index("id").label))
    equal(model.transduction_, expected.label)
    equal(model.confidence_, expected.confidence)
    equal(fit(tickets[["text"]].astype("category"), expected.label.where(expected.source == "given")).transduction_,
          expected.label)
    subprocess.run(["seep", "label", f"{SAMPLE}/tickets.csv", "--like", "run.seep", "--scores", "-o", "new.csv"],
                   check=True, capture_output=True)
    pooled, inferred = pd.read_csv("new.csv").filter(like="score_"), expected.source == "inferred"
    np.testing.assert_allclose(model.predict_proba(list(tickets.text)), pooled, atol=1e-9)
    np.testing.assert_allclose(model.label_distributions_[inferred], expected.filter(like="score_")[inferred],
                               atol=1e-9)
    equal(model.predict(["The app crashes and the screen freezes."]), expected.label[:1])


def case_arrays():
    model = labels_all(X)
    equal(model.classes_, [0, 1, 2])
    equal(model.label_distributions_[:9], np.eye(3)[truth[:9]])
    for chances in model.label_distributions_, model.predict_proba(X):
        assert chances.shape == (60, 3) and chances.min() >= 0 and np.allclose(chances.sum(axis=1), 1)
    equal(model.predict(X[4:5].tolist()), [1])
    labels_all(sparse.lil_matrix(X), X[3:9])
    labels_all(np.where(np.eye(60, 4, dtype=bool), np.nan, X).astype(np.float32))


def case_labels():
    day = datetime.date(2024, 1, 1)
    for classes, gap in [(["NA", "na", "-1"], None), (["=1", "1.0", "1"], -1), ([2**70, 0.5, (1, "é\n")], pd.NA),
                         ([day, "a", True], np.nan)]:
        back = fit(X, [gap if c < 0 else classes[c] for c in y]).transduction_
        assert [(type(label), label) for label in back] == [(type(classes[c]), classes[c]) for c in truth]
    for classes in np.array([7, -2, 100, -1], np.int8), np.array([0.1, 0.1 + 1e-16, 3, np.nan]):
        back = fit(X, classes[y]).transduction_
        assert back.dtype == classes.dtype and np.array_equal(back, classes[truth])
    back = fit(X, pd.Series(y + 2**60, dtype="Int64").where(y >= 0)).transduction_
    assert back.dtype == np.int64 and np.array_equal(back, truth + 2**60)


def case_frames():
    noise = rng.integers(0, 50, 60)
    days = pd.Timestamp("2024-01-01 01:02:03.456789", tz="Asia/Tokyo") + pd.to_timedelta(100 * truth + noise / 9, "D")
    # Each column alone tells the classes, and has a name that means something to pack.
    for name, column in [("label", pd.Categorical(np.array(["NA", "na", " NA"])[truth])), ("id", days),
                         (("a", 1), days - days[0]), ('#"a",\n', pd.array(1000 * truth + noise, "Int64")),
                         ("", list(X)), ("é", days.date), (0, np.array(["Total", "a;b;c", 'x\\"y\\'])[truth])]:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*looks like")
            labels_all(pd.DataFrame({name: column}).set_axis(["same"] * 60))
    labels_all(pd.DataFrame(X), pd.DataFrame(X).iloc[3:9, ::-1])
    frame = pd.DataFrame(X, columns=list("abcd")).assign(e=pd.Categorical(truth), f=truth == 1, g=None)
    frame.loc[20, ["a", "e"]] = None
    new = frame[3:9].iloc[:, ::-1].assign(e=pd.Categorical(truth[3:9], categories=[2, 1, 0]))
    model = labels_all(frame, new)
    equal(model.predict_proba(new), model.predict_proba(frame.to_numpy()[3:9]))
    equal(model.feature_names_in_, list("abcdefg"))
    raises(ValueError, "has the columns", model.predict, new.rename(columns={"a": "z"}))
    np.testing.assert_warns(SeepWarning, model.predict, new.assign(e=9))


def case_sklearn():
    model = clone(SeepClassifier(sizes="equal")).set_params(sizes={0: 1, 1: 1, 2: 1}, n_jobs=1)
    assert model.get_params()["n_jobs"] == 1
    raises(NotFittedError, "not fitted", model.predict, X)
    pipeline = make_pipeline(StandardScaler(), model).fit(X, y)
    equal(pickle.loads(pickle.dumps(pipeline)).predict(X), truth)
    assert "rows in each class: 0: 20, 1: 20, 2: 20" in model.summary_
    equal(cross_val_score(SeepClassifier(), X, y, cv=2), [1, 1])


def case_errors():
    raises(SeepError, "X: row 2, column 1 is infinite", fit, np.where(X == X[1, 0], np.inf, X))
    raises(SeepError, "X: row 60, column 2.*oops", fit, pd.DataFrame({"a": truth, "b": [*X[1:, 0], "oops"]}))
    raises(SeepError, "; touch x", fit, X, kind="; touch x")
    raises(ValueError, "60 rows, but y has 59", fit, X, y[1:])
    raises(ValueError, "no row", fit, X, -np.ones(60))
    raises(ValueError, "the string '-1'", fit, X, y.astype(str))
    raises(ValueError, "only one class", fit, X, np.where(truth, 1, -1))
    raises(ValueError, "measurements", fit, X, X[:, 0])
    raises(ValueError, "Reshape", fit, X[:, 0])
    raises(ValueError, "has 3 features", fit(X).predict, X[:, 1:])


warnings.simplefilter("error", SeepWarning)
tempfile.tempdir = os.environ["TMPDIR"] = tempfile.mkdtemp(prefix="a 'b ", dir=os.getcwd())
for title, case in list(globals().items()):
    if title.startswith("case_"):
        try:
            case()
            assert not os.listdir(tempfile.tempdir), "temporary files are left"
            print("ok", title[len("case_"):])
        except Exception:
            traceback.print_exc()
