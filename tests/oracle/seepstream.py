"""A reader and writer of seep streams, made from seep-stream(5) and sharing nothing with the C code.

    records = read("run.seep")                       # {"X": array, "W": sparse matrix, "y": Labels, ...}
    write("in.seep", X=array, y=labels(["a", None, "b"]), W=sparse)
"""
import struct
import sys
import zlib
from collections import namedtuple

import numpy as np
import scipy.sparse

SIGNATURE = bytes([0x1F, 0x8B, 8, 4, 0, 0, 0, 0, 0, 255, 32, 0, ord("S"), ord("E"), 28, 0])
ELEMENTS = ["<f8", "<f4", "<f2", "u1", "i1", "<u2", "<i2", "<u4", "<i4"]

Labels = namedtuple("Labels", "classes label")  # label is trials x rows, with -1 for unknown
Scores = namedtuple("Scores", "classes score confidence reached")  # trials x rows, and x classes for the score
Step = namedtuple("Step", "kind numbers source target words")
Raw = namedtuple("Raw", "type axes payload")


class Records(dict):
    """Values by name, with the stream's `rows` and each record's `parents`."""


def sums(body):
    words = np.frombuffer(body + bytes(-len(body) % 8), "<u8")
    return int(words.sum()), int(np.cumsum(words).sum())


def members(data):
    """The stream's members, each as bytes."""
    at = 0
    while at < len(data):
        assert data[at:at + 16] == SIGNATURE
        size, = struct.unpack_from("<I", data, at + 16)
        yield data[at:at + size]
        at += size


def payloads(data):
    """The payload of every record, the contents first, after checking the framing and the end record."""
    records, pieces, digest, digest_before_record = [], [], 0, 0
    for member in members(data):
        size, number, is_last, *claimed = struct.unpack_from("<IIIQQ", member, 16)
        assert size == len(member) and number == len(pieces) and tuple(claimed) == sums(member[44:])
        if not pieces:
            digest_before_record = digest
        pieces.append(zlib.decompress(member, wbits=31))
        assert len(pieces[-1]) <= 65536
        digest = zlib.crc32(member[-8:], digest)
        if is_last:
            records.append(b"".join(pieces))
            pieces = []
    assert not pieces and records.pop() == b"end\n" + struct.pack("<I", digest_before_record)
    return records


class Payload:
    def __init__(self, data):
        self.data, self.at = data, 0

    def array(self, dtype, count):
        values = np.frombuffer(self.data, dtype, count, self.at)
        self.at += values.nbytes
        return values

    def count(self):
        return int(self.array("<i8", 1)[0])

    def text(self):
        return self.array("u1", self.count()).tobytes().decode()

    def names(self):
        count, texts = self.count(), self.text().split("\0")
        assert texts.pop() == "" and len(texts) == count
        return texts

    def blocks(self):
        while rows := self.count():
            yield rows

    def sparse_rows(self, rows, columns, dtype):
        starts = np.r_[0, np.cumsum(self.array("<u4", rows), dtype=np.int64)]
        places = self.array("<i4", starts[-1])
        return scipy.sparse.csr_matrix((self.array(dtype, starts[-1]), places, starts), (rows, columns))

    def matrix(self):
        _, columns, dtype, is_sparse = self.count(), self.count(), ELEMENTS[self.count()], self.count()
        if is_sparse:
            return scipy.sparse.vstack([self.sparse_rows(rows, columns, dtype) for rows in self.blocks()], "csr")
        return np.vstack([self.array(dtype, rows * columns).reshape(rows, columns) for rows in self.blocks()])

    def images(self):
        _, dtype = self.count(), ELEMENTS[self.count()]
        shapes = (self.array("<i4", 3) for rows in self.blocks() for _ in range(rows))
        return [self.array(dtype, int(np.prod(shape))).reshape(shape) for shape in shapes]

    def labels(self):
        rows, trials = self.count(), self.count()
        return Labels(self.names(), self.array("<i4", trials * rows).reshape(trials, rows))

    def scores(self):
        first = self.count()
        rows, trials, classes = self.count() if first < 0 else first, self.count(), self.names()
        shape = trials, rows, -first if first < 0 else len(classes)
        score = self.array("<f8", np.prod(shape)).reshape(shape)
        confidence, reached = (self.array(dtype, trials * rows).reshape(trials, rows) for dtype in ("<f8", "?"))
        if first < 0:
            leading, score = score, np.zeros((trials, rows, len(classes)))
            np.put_along_axis(score, self.array("<i4", leading.size).reshape(shape), leading, 2)
        return Scores(classes, score, confidence, reached)

    def graph(self):
        nodes = self.count()
        upper = self.sparse_rows(nodes, nodes, "<f8").tocoo()
        ends = np.r_[upper.row, upper.col], np.r_[upper.col, upper.row]
        return scipy.sparse.csr_matrix((np.r_[upper.data, upper.data], ends), upper.shape)  # keeps zero weights

    def fit(self):
        return [Step(self.text(), self.array("<f8", self.count()), self.text(), self.text(), self.names())
                for _ in range(self.count())]


def read(path):
    """The records of a file, or of stdin for "-"."""
    with open(sys.stdin.fileno() if path == "-" else path, "rb") as file:
        first, *bodies = payloads(file.read())
    contents, records = Payload(first), Records()
    assert contents.array("u1", 8).tobytes() in (b"seep\1\0\0\0", b"seep\2\0\0\0")
    records.rows = contents.count()
    entries = [(contents.text(), contents.text(), contents.count(), contents.count()) for _ in range(contents.count())]
    records.parents = {name: [entry[0] for i, entry in enumerate(entries) if parents >> i & 1]
                       for name, _, _, parents in entries}
    for (name, kind, axes, _), body in zip(entries, bodies, strict=True):
        if kind in ("matrix", "images", "names", "labels", "scores", "graph", "fit"):
            payload = Payload(body)
            records[name] = getattr(payload, kind)()
            assert payload.at == len(body)
        else:
            records[name] = Raw(kind, axes, body)
    return records


def counts(*numbers):
    return struct.pack(f"<{len(numbers)}q", *numbers)


def text(words):
    return counts(len(words.encode())) + words.encode()


def names(texts):
    return counts(len(texts)) + text("".join(word + "\0" for word in texts))


def labels(texts):
    """One trial of labels, with None for unknown."""
    classes = sorted({word for word in texts if word is not None})
    return Labels(classes, np.array([[-1 if word is None else classes.index(word) for word in texts]]))


def sparse_rows(m):
    m.sort_indices()
    return np.diff(m.indptr).astype("<u4").tobytes() + m.indices.astype("<i4").tobytes() + m.data.tobytes()


def encode(name, value):
    """A value as (its rows, its Raw)."""
    if isinstance(value, Raw):
        return 0, value
    if isinstance(value, Labels):
        trials, rows = np.shape(value.label)
        return rows, Raw("labels", 1, counts(rows, trials) + names(value.classes) + np.int32(value.label).tobytes())
    if isinstance(value, Scores):
        trials, rows = np.shape(value.reached)
        arrays = np.float64(value.score), np.float64(value.confidence), np.uint8(value.reached)
        body = b"".join(array.tobytes() for array in arrays)
        return rows, Raw("scores", 1, counts(rows, trials) + names(value.classes) + body)
    if name == "W":
        upper = scipy.sparse.triu(value, 1, "csr").astype("<f8")
        return upper.shape[0], Raw("graph", 3, counts(upper.shape[0]) + sparse_rows(upper))
    if isinstance(value, list) and isinstance(value[0], str):
        return len(value) * (name == "id"), Raw("names", int(name == "id"), names(value))
    element = [np.dtype(dtype) for dtype in ELEMENTS].index(value[0].dtype if isinstance(value, list) else value.dtype)
    if isinstance(value, list):
        body = b"".join(np.int32(np.atleast_3d(image).shape).tobytes() + image.tobytes() for image in value)
        return len(value), Raw("images", 1, counts(len(value), element, len(value)) + body + counts(0))
    rows, columns, is_sparse = *value.shape, scipy.sparse.issparse(value)
    body = sparse_rows(value.tocsr()) if is_sparse else value.tobytes()
    return rows, Raw("matrix", 1, counts(rows, columns, element, is_sparse, rows) + body + counts(0))


def frame(records):
    """Payloads as a whole stream, with its end record."""
    out, digest = [], 0
    for record in [*records, None]:
        record = b"end\n" + struct.pack("<I", digest) if record is None else record
        pieces = [record[at:at + 65536] for at in range(0, len(record), 65536)] or [b""]
        for number, piece in enumerate(pieces):
            body = zlib.compress(piece, 1, wbits=-15) + struct.pack("<II", zlib.crc32(piece), len(piece))
            extra = struct.pack("<IIIQQ", 44 + len(body), number, number + 1 == len(pieces), *sums(body))
            out.append(SIGNATURE + extra + body)
            digest = zlib.crc32(body[-8:], digest)
    return b"".join(out)


def write(path, **records):
    """Write records that have no parents, in the order given."""
    rows, raws = zip(*(encode(name, value) for name, value in records.items()))
    entries = (text(name) + text(raw.type) + counts(raw.axes, 0) for name, raw in zip(records, raws))
    contents = b"seep\1\0\0\0" + counts(max(rows), len(raws)) + b"".join(entries)
    with open(path, "wb") as file:
        file.write(frame([contents, *(raw.payload for raw in raws)]))
