"""The rarer forms of the array formats.

    python3 -m array_variants
"""
import struct
import zlib
from pathlib import Path

import h5py
import numpy as np
import scipy.io
import scipy.sparse

from arrays import SMALL, check, labels_of, pack, refused, run


def written(text, name="a.txt"):
    Path(name).write_text(text)
    return name


def svmlight():
    for text in "1:1 3:2\n2:4\n", "qid:1 1:1 3:2\nqid:1 2:4\n\n", "2 cost:0.5 1:1 3:2\n3 qid:2 sid:1 cost:2 2:4\n":
        assert ("y" in check([[1, 0, 2], [0, 4, 0]], written(text))) == ("cost" in text)
    check([[0, 1], [0.5, 0]], written(" 2:1\n 1:0.5\n"))
    refused("line 2 is blank", written("1:1 3:2\n\n2:4\n"))
    assert pack(written("1 2\n3 4\n"), "--ids", written("1:20345\n2:17\n", "ids"))["id"] == ["1:20345", "2:17"]
    records = pack(written("+1 1:1\n1 1:2\n-1 1:3\n"), written("1.0 1:4\n-1e0 1:5\n", "b.txt"))
    assert labels_of(records) == ["+1", "+1", "-1", "+1", "-1"]


def octave():
    def variable(name, kind, body):
        return f"# name: {name}\n# type: {kind}\n{body}\n\n\n"

    def cells(words):
        return "".join(variable("<cell-element>", "sq_string", f"# elements: 1\n# length: {len(w.encode())}\n{w}")
                       for w in words)

    text = "# Created by Octave 7.3.0\n" + "".join([
        variable("s", "scalar struct", "# ndims: 2\n 1 1\n# length: 1\n" + variable("X", "scalar", "7")),
        variable("X", "global matrix", "# rows: 3\n# columns: 2\n 1 2\n 3 4.5\n 5 6"),
        variable("y", "cell", "# rows: 3\n# columns: 1\n" + cells(["# name: é", "", "b"])),
        variable("id", "int64 matrix", "# ndims: 2\n 3 1\n  9007199254740993\n  -2\n  3"),
        variable("r", "double_range", "# base, limit, increment\n10 31 10"),
        variable("t", "string", "# elements: 3\n# length: 2\nab\n# length: 2\nc \n# length: 2\nde"),
        variable("B", "bool matrix", "# ndims: 2\n 2 2\n 1\n 1\n 0\n 1"),
        variable("S", "sparse matrix", "# nnz: 2\n# rows: 2\n# columns: 3\n2 1 5\n1 3 7"),
        variable("D", "diagonal matrix", "# rows: 2\n# columns: 2\n3\n4")])
    assert labels_of(check([[1, 2], [3, 4.5], [5, 6]], written(text))) == ["# name: é", None, "b"]
    for name, ids in ("id", ["9007199254740993", "-2", "3"]), ("r", ["10", "20", "30"]), ("t", ["ab", "c", "de"]):
        assert pack("a.txt", "--ids", f"a.txt:{name}")["id"] == ids
    for name, expected in ("B", [[1, 0], [1, 1]]), ("S", [[0, 0, 7], [5, 0, 0]]), ("D", [[3, 0], [0, 4]]):
        check(expected, f"a.txt:{name}")
    refused("plain matrix", "a.txt:s")
    refused("expected a number", written(text.replace(" 5 6", " 5")))
    refused("expected no more values", written(text.replace(" 5 6", " 5 6 7")))
    check([[1, 2]], written("# name: trial\n# type: field data\na,b\n1,2\n"))


def matlab_objects():
    def element(kind, data):
        return struct.pack("<II", kind, len(data)) + data + bytes(-len(data) % 8)

    for kind, compressed in ("string", False), ("categorical", True):
        scipy.io.savemat("a.mat", {"X": SMALL, "weight": np.arange(6)})
        handle = element(14, element(6, struct.pack("<II", 13, 0)) + element(5, struct.pack("<ii", 6, 1))
                         + element(1, b"") + element(6, struct.pack("<6I", 0xDD000000, 2, 1, 1, 1, 1)))
        opaque = element(14, element(6, struct.pack("<II", 17, 0)) + element(1, b"species")
                         + struct.pack("<HH4s", 1, 4, b"MCOS") + element(1, kind.encode()) + handle)
        if compressed:
            opaque = struct.pack("<II", 15, len(zlib.compress(opaque))) + zlib.compress(opaque)
        plain = Path("a.mat").read_bytes()
        Path("a.mat").write_bytes(plain[:128] + opaque + plain[128:])
        check(SMALL, "a.mat")
        assert f"species is not read, since it holds a {kind} array" in run("a.mat").stderr.decode()
        for labels in "a.mat", "a.mat:species":
            refused(f"species holds a {kind} array.*cellstr", "a.mat", "--labels", labels)

    with h5py.File("b.mat", "w", userblock_size=512) as f:
        f.create_dataset("X", data=SMALL.T * 1.0).attrs["MATLAB_class"] = np.array("double", "S7")
        f.create_dataset("species", data=np.uint32([[0xDD000000, 2, 1, 1, 1, 1]])).attrs.update(
            MATLAB_class=np.array("string", "S7"), MATLAB_object_decode=np.int32(3))
    with open("b.mat", "r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")
    assert "y" not in check(SMALL, "b.mat") and b"species is not read" in run("b.mat").stderr
    refused("species holds an object", "b.mat", "--labels", "b.mat")


def labels_across():
    np.savez("a.npz", X=SMALL, y=[1, 2, 1, 2])
    refused("a label for each column.*--transpose", "a.npz")
    check(SMALL, "a.npz:X")
    np.savez("a.npz", X=SMALL, labels=list("abcd"))
    check(SMALL, "a.npz")


def fortran():
    for matrix in scipy.sparse.dia_matrix(SMALL), scipy.sparse.bsr_matrix(SMALL, blocksize=(3, 2)):
        matrix.data = np.asfortranarray(matrix.data)
        scipy.sparse.save_npz("a.npz", matrix)
        check(SMALL, "a.npz")
    banner = "%%MatrixMarket matrix array real general\n3 1\n"
    check([[1.5], [-0.025], [1e-100]], written(banner + "1.5D+00\n-2.5d-2\n1.0-100\n"))
    for bad in "1.5D", "1.5D+", "1-100", "D5":
        refused("expected a number", written(f"{banner}1\n1\n{bad}\n"))


def booleans():
    loose = np.uint8([[0, 2], [255, 1]])
    np.save("a.npy", loose.view(bool))
    scipy.io.savemat("a.mat", {"X": loose > 0})
    Path("a.mat").write_bytes(Path("a.mat").read_bytes()[:-4] + loose.tobytes("F"))
    scipy.sparse.save_npz("a.npz", scipy.sparse.coo_matrix(([True] * 4, ([0, 0, 1, 1], [1, 1, 0, 1]))))
    for path in "a.npy", "a.mat", "a.npz":
        check(loose > 0, path)


if __name__ == "__main__":
    for group in svmlight, octave, matlab_objects, labels_across, fortran, booleans:
        group()
