"""random_tables.py COUNT: write seeded tables with Python's csv module, and check what pack makes of each."""
import csv
import gzip
import io
import random
import statistics
import subprocess
import sys

PIECES = ["a", "B", "猫", "é", " ", ",", ";", "\t", "|", '"', "'", "\n", "=", "#", "7", "-", "%"]


def text(draw):
    """Awkward, but with a letter at each end, so that it is no padding, comment or number."""
    return "w" + "".join(draw.choices(PIECES, k=draw.randrange(4))) + "z"


def make(draw):
    """The file, and the rows of X and the labels that it stands for."""
    rows, width = draw.randrange(12, 130), draw.randrange(1, 6)
    separator = draw.choice(",;\t|")
    mark = draw.choice(".,") if separator == ";" else "."
    numbers = [[None if i > 2 and draw.random() < 0.1 else round(draw.gauss(0, 100), draw.randrange(1, 17))
                for _ in range(width)] for i in range(rows)]
    ids = [f"{text(draw)}{i}" for i in range(rows)]
    labels = [draw.choice(["", text(draw), "007", "-1"]) for _ in range(rows)]
    trailing = [""] * draw.randrange(2)

    out = io.StringIO()
    out.write(draw.choice(["", "\ufeff"]) + draw.choice(["", "My table\n", "# a remark\n\n"]))
    writer = csv.writer(out, delimiter=separator, lineterminator=draw.choice(["\n", "\r\n"]),
                        quoting=draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    writer.writerow(["id"] + [f"{text(draw)}{j}" for j in range(width)] + ["label"] + trailing)
    for name, row, label in zip(ids, numbers, labels):
        cells = [draw.choice(["", "NA", "NaN", "?"]) if x is None else repr(x).replace(".", mark) for x in row]
        writer.writerow([name] + cells + [label] + trailing)
        out.write("\n" * (draw.random() < 0.05))

    medians = [statistics.median(x for x in column if x is not None) for column in zip(*numbers)]
    filled = [[median if x is None else x for x, median in zip(row, medians)] for row in numbers]
    data = out.getvalue().encode()
    return gzip.compress(data) if draw.random() < 0.2 else data, ids, filled, labels


def run(command, data):
    done = subprocess.run(command, input=data, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def unpack(record, stream):
    return list(csv.reader(io.StringIO(run(["unpack", record], stream).decode(), newline="")))[1:]


for seed in range(int(sys.argv[1])):
    print("seed", seed)
    data, ids, features, labels = make(random.Random(seed))
    stream = run(["pack"] + [f"--class={label}" for label in labels if label], data)
    assert [[float(cell) for cell in row[1:]] for row in unpack("X", stream)] == features
    assert unpack("y", stream) == [list(pair) for pair in zip(ids, labels)]
