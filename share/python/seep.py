"""A scikit-learn estimator that runs the seep command. See seep-bindings(7).

    from seep import SeepClassifier
    model = SeepClassifier().fit(X, y)      # y is -1 where the label is unknown
    model.transduction_                     # a label for every row
    model.predict(new_rows)

It needs NumPy, SciPy and scikit-learn, and pandas only for data frames and texts.
"""
from __future__ import annotations

import contextlib
import csv
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any, Iterable, Mapping, Sequence

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

__all__ = ["SeepClassifier", "SeepError", "SeepWarning"]

UNKNOWN = -1
FEW_VALUES = 10  # so many may all differ and still be classes or categories
# seep sees a class only as this and its number, so that none of its rules for labels in files applies.
CODE = "seep_class_"


class SeepError(ValueError):
    """seep failed. The text is its message."""


class SeepWarning(UserWarning):
    """seep went on, with a warning."""


class SeepClassifier(ClassifierMixin, BaseEstimator):
    """Label every row from a few known labels, as `seep label` does.

    kind     what the rows are, such as "table" or "counts"; None lets seep tell
    sizes    "equal", "labelled", "auto", or a mapping from each class to its size
    options  more words for `seep label`, such as ["--text-column", "title"]
    n_jobs   threads; None or -1 is seep's default, every core
    verbose  print seep's summary on stderr

    fit sets classes_, n_features_in_, summary_ (what seep said), and for each row transduction_ (its label),
    label_distributions_ (a probability for each class) and confidence_ (the chance that its label is right).
    """

    def __init__(self, *, kind: str | None = None, sizes: str | Mapping[Any, float] | None = None,
                 options: Sequence[str] = (), n_jobs: int | None = None, verbose: bool = False) -> None:
        self.kind = kind
        self.sizes = sizes
        self.options = options
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: Any, y: Any) -> SeepClassifier:
        """X is an array, a sparse matrix, a list of texts or a data frame. y is -1, None or NaN where unknown."""
        rows = _as_rows(X)
        classes, codes = _encode(y)
        if len(codes) != rows.shape[0]:
            raise ValueError(f"X has {rows.shape[0]} rows, but y has {len(codes)}")
        _check_classes(classes, codes)
        layout = _Layout(rows)
        with _Job(classes, self.n_jobs) as job:
            words = layout.write(rows, job.folder / "X") + layout.roles + self._options(classes, job.folder)
            known = np.flatnonzero(codes >= 0)
            _write_csv(job.folder / "y", ["id", "label"], ((int(i) + 1, f"{CODE}{codes[i]}") for i in known))
            words += [f"--class={CODE}{c}" for c in range(len(classes))]
            job.run("label", *words, "--labels", job.folder / "y", "--save", job.folder / "run")
            run = (job.folder / "run").read_bytes()
            shares = np.bincount(codes[known]) / len(known)
            scores, confidence = job.scores(run, len(codes), shares)
        scores[known] = codes[known, None] == np.arange(len(classes))

        self._layout, self._run, self._shares = layout, run, shares
        self.classes_, self.label_distributions_, self.confidence_ = classes, scores, confidence
        self.transduction_ = classes[scores.argmax(axis=1)]
        self.n_features_in_ = rows.shape[1]
        self.__dict__.pop("feature_names_in_", None)
        if hasattr(X, "columns") and all(isinstance(name, str) for name in X.columns):
            self.feature_names_in_ = np.array(X.columns, dtype=object)
        self.summary_ = job.messages
        if self.verbose:
            print(self.summary_, end="", file=sys.stderr)
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """A probability for each new row and class, in the order of classes_, by `seep extend`."""
        check_is_fitted(self)
        rows = self._layout.conform(X)
        with _Job(self.classes_, self.n_jobs) as job:
            saved = job.folder / "run"
            saved.write_bytes(self._run)
            packed = job.run("pack", *self._layout.write(rows, job.folder / "X"), "--like", saved)
            return job.scores(job.run("extend", saved, stream=packed), rows.shape[0], self._shares)[0]

    def predict(self, X: Any) -> np.ndarray:
        """The likeliest class of each new row. For the rows of fit, transduction_ is better."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Accuracy on the rows that have a label, so that cross-validation works on a partly labelled y."""
        classes, codes = _encode(y)
        predicted, known = self.predict(X), codes >= 0
        if len(predicted) != len(codes):
            raise ValueError(f"X has {len(predicted)} rows, but y has {len(codes)}")
        is_right = [a == b for a, b in zip(predicted[known], classes[codes[known]])]
        return float(np.average(is_right, weights=None if sample_weight is None else np.asarray(sample_weight)[known]))

    def _options(self, classes: np.ndarray, folder: Path) -> list[str]:
        if isinstance(self.options, str):
            raise ValueError(f"options is a list of words, such as {self.options.split()}")
        words = [str(word) for word in self.options] + ([f"--kind={self.kind}"] if self.kind else [])
        if self.sizes is None or isinstance(self.sizes, str):
            return words + ([f"--sizes={self.sizes}"] if self.sizes else [])
        if set(self.sizes.keys()) != set(classes):
            raise ValueError(f"sizes must name the classes {classes.tolist()}, not {list(self.sizes.keys())}")
        _write_csv(folder / "sizes", ["label", "count"], ((f"{CODE}{c}", self.sizes[k]) for c, k in enumerate(classes)))
        return words + [f"--sizes={folder / 'sizes'}"]


def _command() -> str:
    """$SEEP, or the seep of this checkout or installed tree, or the one on PATH."""
    share = Path(__file__).resolve().parent.parent
    beside = [share.parent / "build/bin/seep", share.parent.parent / "bin/seep"] if (share / "seep.mk").exists() else []
    places = [os.environ["SEEP"]] if os.environ.get("SEEP") else [*map(str, beside), "seep"]
    for place in places:
        if found := shutil.which(place):
            return found
    raise FileNotFoundError(f"cannot run {places[-1]}; install seep, or set SEEP to its path")


class _Job:
    """Some runs of seep. They share a temporary folder, which is also their TMPDIR, so nothing outlives the job."""

    def __init__(self, classes: np.ndarray, threads: int | None) -> None:
        self.classes, self.messages, self.command = classes.tolist(), "", _command()
        self.folder = Path(tempfile.mkdtemp(prefix="seep-"))
        self.environment = {**os.environ, "TMPDIR": str(self.folder)}
        if threads is not None and threads > 0:
            self.environment["SEEP_THREADS"] = str(threads)

    def __enter__(self) -> _Job:
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self.folder)

    def run(self, *words: str | Path, stream: bytes = b"") -> bytes:
        done = subprocess.run([self.command, *words], input=stream, capture_output=True, env=self.environment)
        said = self._in_users_terms(done.stderr.decode(errors="replace"))
        if done.returncode != 0:
            raise SeepError(said.strip() or f"seep {words[0]} ended with status {done.returncode}")
        for line in re.findall(r"^\S+ (?:X: )?warning: (.*)", said, re.MULTILINE):
            warnings.warn(line, SeepWarning, stacklevel=3)
        self.messages += said
        return done.stdout

    def _in_users_terms(self, said: str) -> str:
        said = re.sub(CODE + r"(\d+)", lambda code: str(self.classes[int(code[1])]), said)
        said = said.replace(f"{self.folder}/", "")
        # A table has two lines above its rows, and the ids before its columns.
        said = re.sub(r"\bX: line (\d+), column (\d+)", lambda at: f"X: line {at[1]}, column {int(at[2]) - 1}", said)
        return re.sub(r"\bX: line (\d+)", lambda at: f"X: row {int(at[1]) - 2}", said)

    def scores(self, stream: bytes, rows: int, shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Probabilities and confidences. A row that no label reached gets the classes' shares of the labels."""
        table = csv.reader(io.StringIO(self.run("unpack", "--scores", stream=stream).decode()))
        header = next(table)
        wanted = [header.index(name) for name in ["confidence", *(f"score_{CODE}{c}" for c in range(len(shares)))]]
        values = np.fromiter((float(row[c] or 0) for row in table for c in wanted), float).reshape(rows, len(wanted))
        scores = values[:, 1:].clip(min=0)
        scores[scores.sum(axis=1) == 0] = shares
        return scores / scores.sum(axis=1, keepdims=True), values[:, 0].copy()


def _is_unknown(label: Any) -> bool:
    if isinstance(label, str):
        return label == ""
    if isinstance(label, (int, float, np.integer, np.floating)) and label == UNKNOWN:
        return True
    same = label == label  # not so of NaN or NaT, and neither true nor false of pandas' NA
    return label is None or not isinstance(same, (bool, np.bool_)) or not same


def _encode(y: Any) -> tuple[np.ndarray, np.ndarray]:
    """The classes, sorted if they can be, and each row's place among them."""
    if y is None or isinstance(y, str) or getattr(y, "shape", (0,))[1:] not in [(), (1,)]:
        raise ValueError("y should be a 1d array, with a label or -1 for each row of X")
    y = y if isinstance(y, Iterable) and getattr(y, "ndim", 1) == 1 else np.asarray(y).ravel()
    labels = [None if _is_unknown(label) else label for label in y]
    found = list(dict.fromkeys(label for label in labels if label is not None))
    if not found:
        raise ValueError("no row of y has a label")
    with contextlib.suppress(TypeError):
        found = sorted(found)
    dtype = y.dtype if isinstance(y, np.ndarray) else np.dtype(object)
    # scikit-learn's metrics refuse numbers in an array of objects.
    if dtype == object and len(set(map(type, found))) == 1 and isinstance(found[0], (int, float, np.number, np.bool_)):
        dtype = np.array(found).dtype if np.array(found).tolist() == found else dtype
    place = {label: c for c, label in enumerate(found)}
    return np.fromiter(found, dtype), np.array([place.get(label, UNKNOWN) for label in labels])


def _seldom_repeat(values: int, rows: int) -> bool:
    return values > FEW_VALUES and 2 * values > rows


def _check_classes(classes: np.ndarray, codes: np.ndarray) -> None:
    """The slips that the codes would hide from seep."""
    if len(classes) == 1:
        raise ValueError(f"y has only one class, {classes[0]!r}, since -1 means unknown")
    if classes.dtype.kind == "f" and np.any(classes % 1) and _seldom_repeat(len(classes), int(np.sum(codes >= 0))):
        raise ValueError("Unknown label type: y holds measurements, not classes")
    sizes = np.bincount(codes[codes >= 0])
    largest = classes[sizes.argmax()]
    if len(classes) > 2 and codes.min() >= 0 and 2 * sizes.max() > len(codes) and str(largest) in ("-1", "nan"):
        raise ValueError(f"most of y is the string '{largest}', which would be a class, with no row left to label; "
                         "for unknown use None, or the number -1, in an array of dtype object")


def _as_rows(X: Any) -> Any:
    """X as a sparse matrix, an array of numbers or a data frame."""
    if sparse.issparse(X):
        return sparse.csr_matrix(X)
    if np.ma.isMaskedArray(X):
        X = np.where(np.ma.getmaskarray(X), np.nan, X)
    if not hasattr(X, "iloc"):
        # An array of strings would give every text the room of the longest.
        has_strings = isinstance(X, (list, tuple)) and any(
            isinstance(cell, str) for row in X for cell in (row if isinstance(row, (list, tuple)) else [row]))
        X = np.asarray(X, dtype=object if has_strings else None)
        if X.ndim < 2 and (X.ndim == 0 or X.dtype.kind not in "OUT"):
            raise ValueError("X needs a row for each sample. Reshape your data with X.reshape(-1, 1) or (1, -1)")
        if X.dtype.kind in "biufc":
            return X
    import pandas
    return pandas.DataFrame({"text": X} if X.ndim == 1 else X).infer_objects()


class _Layout:
    """How fit wrote its rows, so that new ones are written alike."""

    def __init__(self, rows: Any) -> None:
        self.width = rows.shape[1]
        self.names = list(rows.columns) if hasattr(rows, "iloc") else None
        self.categories: dict[int, Any] = {}
        self.header: list[str] = []  # empty unless the rows go as a table
        self.roles: list[str] = []
        if self.names is None or all(isinstance(t, np.dtype) and t.kind == "f" for t in rows.dtypes):
            return
        # These two names would give the ids and the labels.
        names = (_one_line(name) for name in self.names)
        self.header = [f"X.{name}" if name.strip().lower() in ("id", "label") else name for name in names]
        for c, dtype in enumerate(rows.dtypes):
            # Texts and names are left for seep to judge, even if they are stored as categories.
            if dtype.name == "category" and not (dtype.categories.dtype.kind == "O"
                                                 and _seldom_repeat(rows.iloc[:, c].nunique(), len(rows))):
                self.categories[c] = dtype.categories
        self.roles = [f"--categorical={c + 2}" for c in self.categories]
        if self.names == ["text"] and not self.roles and rows.dtypes.iloc[0].kind in "OU":
            self.roles = ["--text-column=2"]

    def conform(self, X: Any) -> Any:
        """New rows, with the columns in the order of fit's: by name if both have names, and otherwise by place."""
        rows = _as_rows(X)
        if rows.shape[1] != self.width:
            raise ValueError(f"X has {rows.shape[1]} features, but SeepClassifier is expecting {self.width} features "
                             "as input")
        if self.names and hasattr(X, "columns") and list(X.columns) != self.names:
            if X.columns.is_unique and set(X.columns) == set(self.names):
                return rows.iloc[:, [X.columns.get_loc(name) for name in self.names]]
            if list(range(self.width)) not in [self.names, list(X.columns)]:
                raise ValueError(f"X has the columns {list(X.columns)}, but fit had {self.names}")
        if self.header and not hasattr(rows, "iloc"):
            import pandas
            return pandas.DataFrame(rows.toarray() if sparse.issparse(rows) else rows)
        return rows

    def write(self, rows: Any, path: Path) -> list[str]:
        """Returns the words with which seep reads the file."""
        if self.header:
            columns = [self._cells(c, rows.iloc[:, c]) for c in range(self.width)]
            _write_csv(path, ["id", *self.header], zip(range(1, len(rows) + 1), *columns))
            return [str(path), "--header=yes", "--id-column=1", "--first-id=1"]
        with open(path, "wb") as file:
            if sparse.issparse(rows):
                sparse.save_npz(file, rows, compressed=False)
            else:
                np.save(file, rows.to_numpy(na_value=np.nan, dtype=float) if hasattr(rows, "iloc") else rows)
        return [str(path), "--first-id=1"]

    def _cells(self, c: int, column: Any) -> list[Any]:
        if c in self.categories:
            places = self.categories[c].get_indexer(column.astype(object))
            return ["" if gap else f"level {place + 1}" for place, gap in zip(places, column.isna())]
        return ["" if gap else _cell(value) for value, gap in zip(column, column.isna())]


def _cell(value: Any) -> Any:
    if isinstance(value, (int, np.integer, np.bool_)):
        return int(value)
    if isinstance(value, (float, np.floating)):
        return float(value)
    if isinstance(value, (list, tuple, np.ndarray)):
        return _one_line(np.asarray(value).tolist())
    if hasattr(value, "total_seconds"):
        return value.total_seconds()
    return _one_line(getattr(value, "start_time", value))


def _one_line(value: Any) -> str:
    return re.sub(r"[\0\r\n]", " ", value.decode(errors="replace") if isinstance(value, bytes) else str(value)).strip()


def _write_csv(path: Path, header: list[str], rows: Iterable[Iterable[Any]]) -> None:
    with open(path, "w", encoding="utf-8", errors="replace", newline="") as file:
        file.write("sep=,\n")
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        writer.writerow(header)
        writer.writerows(rows)
