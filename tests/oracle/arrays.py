"""What pack reads from arrays and pictures, against what NumPy, SciPy, scikit-learn and Pillow wrote or read.

    python3 -m arrays CHECK
"""
import gzip
import os
import re
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import numpy as np
import scipy.io
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image, ImageOps

import seepstream

RNG = np.random.default_rng(0)
SMALL = RNG.integers(0, 100, (6, 4)) * (RNG.random((6, 4)) < 0.6)


def run(*arguments, stdin=None):
    return subprocess.run(["pack", *map(str, arguments), "-o", "out.seep"], input=stdin, stderr=subprocess.PIPE)


def pack(*arguments, stdin=None):
    done = run(*arguments, stdin=stdin)
    assert done.returncode == 0, (arguments, done.stderr)
    return seepstream.read("out.seep")


def refused(cause, *arguments):
    done = run(*arguments)
    assert done.returncode == 1 and re.search(cause, done.stderr.decode()), (arguments, done.stderr)


def dense(m):
    return m.toarray() if scipy.sparse.issparse(m) else m


def labels_of(records):
    y = records["y"]
    return [y.classes[c] if c >= 0 else None for c in y.label[0]]


def check(expected, *arguments, **keywords):
    records = pack(*arguments, **keywords)
    got = np.array(records["image"]) if "image" in records else dense(records["X"])
    assert_array_equal(got[..., 0] if np.ndim(expected) == 3 else got, dense(expected), err_msg=str(arguments))
    return records


def npy():
    for number, code in enumerate("? i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8 g".split()):
        values = (SMALL - 50 if code[0] in "ifg" else SMALL).astype(code)
        for ends, order in zip("<>", "CF" if number % 2 else "FC"):
            np.save("a.npy", values.astype(ends + code, order=order))
            kept = {"?": "u1", "i8": "f8", "u8": "f8", "g": "f8"}.get(code, code)
            assert check(values, "a.npy")["X"].dtype == kept
    check(values.T, "a.npy", "--transpose")
    check(values, "-", stdin=gzip.compress(Path("a.npy").read_bytes()))
    with open("a.npy", "wb") as file:
        np.lib.format.write_array(file, SMALL[:, 0], version=(3, 0))
    check(SMALL[:, :1], "a.npy")
    for cause, array in [("complex", 1j * SMALL), ("pickled", SMALL.astype(object)), ("empty", SMALL[:0]),
                         ("named fields", np.zeros(3, "f4,i2")), ("four axes", np.ones((2,) * 5))]:
        np.save("a.npy", array)
        refused(cause, "a.npy")


def stacks():
    grey, colour = RNG.integers(0, 256, (2, 5, 7), np.uint8), RNG.random((2, 6, 7, 3))
    for order in "CF":
        for stack in grey, colour:
            np.save("a.npy", np.array(stack, order=order))
            check(stack, "a.npy")
            np.save("a.npy", np.array(np.moveaxis(stack, 0, -1), order=order))
            check(stack, "a.npy", "--transpose")
        np.save("a.npy", np.array(np.moveaxis(colour, 3, 1), order=order))
        check(colour, "a.npy")


def names():
    np.save("x.npy", SMALL[:3])
    for vector, expected in [(np.array([3.0, np.nan, -0.5]), ["3", None, "-0.5"]),
                             (np.float32([[0.1], [2], [2]]), ["0.1", "2", "2"]),
                             (np.array(["猫", "", "007"], ">U3"), ["猫", None, "007"]),
                             (np.array([b"a", b"bc", b"a"]), ["a", "bc", "a"])]:
        np.save("y.npy", vector)
        assert labels_of(pack("x.npy", "--labels", "y.npy")) == expected
    np.save("id.npy", 2 ** 62 + np.arange(3))
    assert pack("x.npy", "--ids", "id.npy")["id"] == [str(2 ** 62 + i) for i in range(3)]
    refused("must be a vector", "x.npy", "--labels", "x.npy")


def npz():
    y = np.array(list("abcabc"))
    np.savez_compressed("a.npz", weights=RNG.random(6), X=SMALL, other=SMALL.T, labels=y)
    assert labels_of(check(SMALL, "a.npz")) == list(y)
    assert "y" not in check(SMALL.T, "a.npz:other")
    refused("no array is called x; it holds weights", "a.npz:x")
    np.savez("a.npz", SMALL, np.arange(6))
    assert b"--labels a.npz:arr_1" in run("a.npz").stderr and "y" not in pack("a.npz")
    np.savez("a.npz", train=SMALL, test=SMALL)
    refused("name one, as in a.npz:train", "a.npz")

    m = scipy.sparse.coo_matrix(np.float32(SMALL))
    repeats = scipy.sparse.csr_matrix(([1., 2, 3, 4], [2, 0, 2, 1], [0, 3, 4]), (2, 3))
    for matrix in m, m.tocsr(), m.tocsc(), m.todia(), m.tobsr((3, 2)), repeats:
        scipy.sparse.save_npz("a.npz", matrix)
        x = check(matrix, "a.npz")["X"]
        assert scipy.sparse.issparse(x) and x.dtype == matrix.dtype
    check(repeats.T, "a.npz", "--transpose")
    np.savez("a.npz", format="csr", shape=[1, 2], data=[1], indices=[2], indptr=[0, 1])
    refused("entry 1 lies outside", "a.npz")


def save_v73(path, **arrays):
    import h5py

    with h5py.File(path, "w", userblock_size=512) as file:
        for name, options in arrays.items():
            file.create_dataset(name, **options).attrs["MATLAB_class"] = np.array("double", "S7")
    with open(path, "r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")


def matlab():
    x, y = np.float64(SMALL), [1, 2, 3, 1, 2, 3]
    for options in {"format": "4"}, {}, {"do_compression": True}:
        for features in scipy.sparse.csc_matrix(x), x:
            scipy.io.savemat("a.mat", {"gnd": y, "fea": features, "count": 3}, **options)
            assert labels_of(check(x, "a.mat")) == list("123123")
        whole = Path("a.mat").read_bytes()
        Path("cut.mat").write_bytes(whole[:-70])
        refused("cut short", "cut.mat")
    check(x, "-", stdin=whole)
    Path("bad.mat").write_bytes(whole[:-70] + bytes([whole[-70] ^ 1]) + whole[-69:])
    refused("corrupt", "bad.mat")

    save_v73("a.mat", X={"data": x.T}, Y={"data": np.float64([y])})
    assert labels_of(check(x, "a.mat")) == list("123123")
    words = ["é", "猫", "dog", "é", "", "dog"]
    scipy.io.savemat("a.mat", {"data": np.int16(x.T), "label": np.array(words, object), "id": list("abcde") + ["ff"],
                               "s": {"a": 1}})
    records = check(x, "a.mat", "--transpose", "--ids", "a.mat:id")
    assert labels_of(records) == [word or None for word in words] and records["id"][4:] == ["e", "ff"]
    assert records["X"].dtype == np.int16 and b"give --transpose" in run("a.mat").stderr
    refused("struct", "a.mat:s")


def text_formats():
    square = SMALL[:4] * 0.37
    for symmetry, m in ("general", SMALL * 0.37), ("symmetric", square + square.T), ("skew-symmetric",
                                                                                     square - square.T):
        for matrix in m, scipy.sparse.coo_matrix(m):
            scipy.io.mmwrite("a.mtx", matrix, symmetry=symmetry, precision=17)
            check(m, "a.mtx")
    banner = "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 1 5\n"
    for rest, cause in [("", "after 1 of 2"), ("3 1 1", "line 4: expected a row from 1 to 2"),
                        ("1 2 1,5", "line 4: expected a number"),
                        ("1 2 1\n2 2 1", "line 5: there are more entries")]:
        Path("a.mtx").write_text(banner + rest)
        refused(cause, "a.mtx")
    Path("a.mtx").write_text("A title\n" + banner + "1 2 1")
    refused('line 1: expected "%%MatrixMarket"', "a.mtx")

    Path("a.svm").write_bytes(b"# note\r\n-1\r\n+1 qid:7 1:0.5 3:2e1 # more\r\n\r\n-1\t2:-4")
    assert labels_of(check([[0, 0, 0], [0.5, 0, 20], [0, -4, 0]], "a.svm")) == ["-1", "+1", "-1"]
    Path("b.svm").write_text("1 0:1 1:2\n")
    check([[1, 2]], "b.svm")
    Path("wide.svm").write_text("1 90000000:1\n")
    refused("empty rows", "wide.svm", "--transpose")
    Path("c.svm").write_text("1 1:7\n")
    check([[0, 0, 0], [0.5, 0, 20], [0, -4, 0], [7, 0, 0]], "a.svm", "c.svm")
    for line, cause in ("1 2:1 2:1", "line 2: expected columns in ascending"), ("1,2 1:1", "single label"), ("1 3:x",
                                                                                                             '"3:x"'):
        Path("a.svm").write_text("1 1:1\n" + line)
        refused(cause, "a.svm")


def idx():
    for code, dtype in (8, "u1"), (9, "i1"), (11, ">i2"), (12, ">i4"), (13, ">f4"), (14, ">f8"):
        Path("a.idx").write_bytes(struct.pack(">HBB3I", 0, code, 3, 2, 3, 4) + SMALL.astype(dtype).tobytes())
        check(SMALL.reshape(2, 3, 4), "a.idx")
    Path("y.gz").write_bytes(gzip.compress(struct.pack(">HBBI2B", 0, 8, 1, 2, 7, 0)))
    assert labels_of(pack("a.idx", "--labels", "y.gz")) == ["7", "0"]


def pictures():
    colour = Image.fromarray(RNG.integers(0, 256, (21, 30, 3), np.uint8))
    kinds = [("png", mode, {}) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")] + [("pgm", "L", {}),
                                                                                    ("ppm", "RGB", {})]
    for ending, mode, options in kinds + [("jpg", "L", {}), ("JPG", "RGB", {"progressive": True}),
                                          ("jpeg", "CMYK", {})]:
        path = Path(f"one.{ending}")
        colour.convert(mode).save(path, **options)
        expected = np.atleast_3d(Image.open(path).convert("L" if mode in ("1", "L", "LA") else "RGB"))
        assert_allclose(pack(path)["image"][0], expected, atol=mode == "CMYK")
        path.write_bytes(path.read_bytes()[:-40])
        refused(f"{path}: .*(cut short|Premature end)", path)
    deep = RNG.integers(0, 65536, (4, 5), np.uint16)
    Image.fromarray(deep).save("deep.png")
    Path("deep.pgm").write_bytes(b"P5 5 4 65535\n" + deep.astype(">u2").tobytes())
    check(np.array([deep, deep]), "deep.png", "deep.pgm")
    Path("plain.pgm").write_text("P2 # note\n3 1\n15\n0 1\n15\n")
    check(np.array([[[0, 17, 255]]]), "plain.pgm")

    colour.save("one.png")
    for size in (8, 5), (45, 50), (30, 7):
        got = pack("one.png", "--resize", "%dx%d" % size)["image"][0]
        assert_allclose(np.int16(got), colour.resize(size, Image.BILINEAR), atol=1)


def folders():
    paths = ["all/cats/2.png", "all/cats/10.png", "all/more/dogs/1.png"]
    for number, path in enumerate(paths + ["all/.cache/1.png", "all/cats/._2.png"]):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB" if number == 1 else "L", (2 + number, 3), 7).save(path)
    Path("all/notes.txt").write_text("")
    Path("all/cats/loop").symlink_to(".")
    records = pack("all/", "--folder-labels")
    assert records["id"] == paths and labels_of(records) == ["cats", "cats", "dogs"]
    assert_array_equal(records["image"][2], np.full((3, 4, 3), 7))
    for operands in paths, ["all/cats", "all/more/dogs"]:
        assert labels_of(pack(*operands, "--folder-labels")) == ["cats", "cats", "dogs"]
    refused("a folder for each class", "all/more/dogs", "--folder-labels")
    assert b"passed over 1 file" in run("all").stderr
    Path("all/cats/3.png").write_text("<html>")
    refused("all/cats/3.png: .* not a PNG", "all")
    Path("none").mkdir()
    refused("none holds no", "none")


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def zeros_deflated(start, mebibytes):
    """Raw deflate data, made by repeating one block."""
    packer = zlib.compressobj(wbits=-15)
    opening = packer.compress(start) + packer.flush(zlib.Z_FULL_FLUSH)
    return opening + (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)) * mebibytes + packer.flush()


def write_bombs():
    """Small files that claim, or inflate to, far more than a machine holds."""
    million = 10 ** 6
    header = f"{{'descr': '<f8', 'fortran_order': False, 'shape': ({million}, {million})}}\n".encode()
    claim = b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header
    variable = struct.pack("<12I4s2I", 14, 2 ** 32 - 8, 6, 8, 6, 0, 5, 8, million, million, 1 << 16 | 1, 120, b"\x09",
                           2 ** 31, 0)
    matlab_header, packed = b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM", b"\x78\x9c" + zeros_deflated(variable, 3000)
    Image.new("L", (8, 8)).save("claim.jpg")
    for name, data in {
        "claim.npy": claim + bytes(64),
        "claim.idx": struct.pack(">HBB3I", 0, 8, 3, million, million, million),
        "claim4.mat": struct.pack("<5I2s", 0, million, million, 0, 2, b"x"),
        "sparse4.mat": struct.pack("<5I2s3d", 2, 1, 3, 0, 2, b"x", 5, 2e9, 0),
        "claim5.mat": matlab_header + struct.pack("<2I", 14, 56) + variable[8:] + bytes(4),
        "endless.mat": matlab_header + struct.pack("<2I", 15, len(packed)) + packed,
        "dense.mtx": b"%%MatrixMarket matrix array real general\n1000000 1000000\n1\n",
        "rows.mtx": b"%%MatrixMarket matrix coordinate real general\n2000000000 5 1\n1 1 1\n",
        "claim.svm": b"1 999999999999:1\n",
        "claim.pgm": b"P5 30000 8000 255\n",
        "claim.png": b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", struct.pack(">2I5B", million, million, 8, 0, 0, 0,
                                                                           0)) + png_chunk(b"IDAT", b""),
        "claim.jpg": Path("claim.jpg").read_bytes().replace(b"\x08\0\x08\0\x08\x01", b"\x08\xf0\0\xf0\0\x01"),
    }.items():
        Path(name).write_bytes(data)
    save_v73("claim73.mat", X={"shape": (million, million), "dtype": "f8", "chunks": (8, 8)})
    np.savez("rows.npz", format="coo", shape=[2 * 10 ** 9, 5], data=[1], row=[0], col=[0])
    with zipfile.ZipFile("endless.npz", "w") as archive:
        archive.writestr("x.npy", zeros_deflated(claim, 3000))
        archive.filelist[0].compress_type, archive.filelist[0].file_size = zipfile.ZIP_DEFLATED, 3000 << 20


def public_arrays(path):
    """(what to add to the file's name, the array) for each array that the usual library finds in a public file."""
    if path.suffix == ".npy":
        return [("", np.load(path))]
    if path.suffix == ".npz":
        return [(f":{name}", array) for name, array in np.load(path).items()]
    if path.name == "windows_newlines.mtx":  # its lines end in a bare CR, which SciPy does not read
        return [("", np.eye(3))]
    if ".mtx" in path.suffixes:
        return [("", scipy.io.mmread(path))]
    if "libsvm" in path.parts:
        from sklearn.datasets import load_svmlight_file
        return [("", load_svmlight_file(str(path))[0])]
    if path.suffix != ".mat":
        return []
    if path.read_bytes()[124:128] != b"\0\2IM":
        return [(f":{name}", array) for name, array in scipy.io.loadmat(path).items() if name[0] != "_"]
    if "v7.3" in path.parts:  # the same variables as its twin, which SciPy can read
        return public_arrays(Path(str(path).replace("v7.3", "v7")))
    import h5py
    return [(f":{name}", np.array(array).T) for name, array in h5py.File(path).items()]


def public_files():
    data, count = Path(os.environ["SEEP_DATA"]), 0
    for path in sorted(filter(Path.is_file, data.rglob("*"))):
        for name, array in public_arrays(path):
            array, count = dense(array), count + 1
            if array.dtype.kind not in "biuf" or array.size == 0 or np.isinf(array).any():
                refused("complex|text|cell array|struct|empty|infinit", f"{path}{name}")
            else:
                check(array.reshape(-1, 1) if array.ndim < 2 else array, f"{path}{name}")
    for folder in sorted(data.iterdir()):
        if any(path.suffix in (".png", ".jpg", ".pgm") for path in folder.rglob("*")):
            records = pack(folder, "--compress", "never")
            for path, pixels in zip(records["id"], records["image"], strict=True):
                assert np.array_equal(pixels, np.atleast_3d(ImageOps.exif_transpose(Image.open(path)))), path
            count += records.rows
    print(count, "arrays and pictures")


if __name__ == "__main__":
    globals()[sys.argv[1]]()
