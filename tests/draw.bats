#!/usr/bin/env bats

load helpers

@test "in the layout of the digits, a dot's nearest dot is nearly always the same digit" {
    digits | knn | draw --by truth -o rows.svg
    "$PYTHON" - <<'END'
import numpy as np, scipy.spatial, xml.etree.ElementTree as xml
dots = [dot for dot in xml.parse("rows.svg").findall(".//{*}circle") if len(dot)]
places = [(float(dot.get("cx")), float(dot.get("cy"))) for dot in dots]
colours = np.array([dot.get("fill") for dot in dots])
nearest = scipy.spatial.cKDTree(places).query(places, 3)[1][:, 2]
assert len(dots) == 1797 and len(set(colours)) == 10 and (colours[nearest] == colours).mean() > 0.95
END
}

@test "points in the plane are drawn where they lie" {
    printf '0,0\n2,0\n2,1\n' >points.csv
    same "$(pack points.csv | draw | grep -o 'cx=.*cy="[0-9.]*".*<title>' | cut -d '"' -f 2,4 | tr '"\n' ', ')" \
        "16.0,584.0 736.0,584.0 736.0,224.0 "
    same "$(pack points.csv | draw --format csv | tr '\n' ' ')" \
        "id,x,y 1,0.00000,0.25000 2,1.00000,0.25000 3,1.00000,0.75000 "
    misused "only --view rows" "draw --view graph --format csv"
}

@test "the graph's matrix is sorted by class, and is the same as a PNG and within an SVG" {
    printf 'a b\nc d\n' >edges.txt
    printf 'id,label\na,x\nb,z\nc,y\nd,y\n' >truth.csv
    pack --graph edges.txt --truth truth.csv >in
    draw in --view graph -o graph.png
    draw in --view graph >graph.svg
    "$PYTHON" - <<'END'
import base64, re, numpy as np, PIL.Image
assert ((np.array(PIL.Image.open("graph.png")) < 255) == np.eye(4)[::-1]).all()
assert base64.b64decode(re.search('base64,(.*?)"', open("graph.svg").read())[1]) == open("graph.png", "rb").read()
END
}

@test "users' text stays text in every view, and the confusion matrix has the counts" {
    "$PYTHON" - <<'END'
import subprocess, numpy as np, scipy.sparse, seepstream as s, xml.etree.ElementTree as xml
classes = ["</text><b>&", "猫\x01"]
s.write("in", id=["<script>", "]]>", "c", "d"], truth=s.Labels(classes, [[0, 0, 0, 1]]),
        W=scipy.sparse.csr_matrix(np.ones((4, 4))),
        F=s.Scores(classes, np.eye(2)[None, [0, 0, 1, 1]], np.ones((1, 4)), np.ones((1, 4))))
for view in "rows", "graph", "confusion":
    texts = [part.text for part in xml.fromstring(subprocess.check_output(["draw", "in", "--view", view])).iter()]
    assert "</text><b>&" in texts and "猫\ufffd" in texts and ("<script>" in texts) == (view == "rows")
assert [text for text in texts if text and text.isdigit()] == ["2", "1", "1"]
END
}

@test "what cannot be drawn is refused" {
    fails "no W (a graph); make it with knn" "pack $SAMPLE/digits.csv | draw"
    misused "only --view graph can be a PNG" "draw -o rows.png"
}
