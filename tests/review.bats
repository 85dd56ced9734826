#!/usr/bin/env bats
# review's server and answers file, through HTTP. review-page.bats has the page.

load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    head -n 91 "$SAMPLE/tickets.csv" >tickets.csv
    head -n 31 "$SAMPLE/tickets-truth.csv" >known.csv
    label tickets.csv --labels known.csv --save run.seep >/dev/null 2>&1
}

setup() {
    common_setup
    cp "$BATS_FILE_TMPDIR/run.seep" .
}

# Run the Python on stdin with the client at hand.
script() {
    { echo 'import os, resource, subprocess; from review_client import *' && cat; } | "$PYTHON" -
}

@test "only the page's own requests are answered, and only small ones" {
    script <<'END'
with Review("run.seep") as r:
    port, token = r.parts.port, r.parts.path
    listening = [line.split()[1] for line in open("/proc/net/tcp") if line.split()[3] == "0A"]
    assert [place for place in listening if place.endswith(f":{port:04X}")] == [f"0100007F:{port:04X}"]
    page = r.send("")
    assert b"<title>seep review" in page.data and page.headers["X-Content-Type-Options"] == "nosniff"
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    answer = {"answers": [{"row": 50, "label": "bug"}]}
    for status, name, body, headers in [
        (200, "state", None, {"Host": "localhost:9", "Origin": "http://localhost:9"}),
        (403, "/", None, {}), (403, "/state", None, {}), (403, token[:-2] + "x/state", None, {}),
        (403, "state", None, {"Host": "example.org"}), (403, "state", None, {"Host": "localhost.example.org"}),
        (403, "answer", answer, {"Origin": "http://example.org"}), (403, "answer", answer, {"Origin": "null"}),
        (403, "answer", answer, {"Origin": "http://127.0.0.1:9"}),
        (415, "answer", answer, {"Content-Type": "text/plain"}),
        (413, "answer", b"", {"Content-Length": "2000000"}), (411, "answer", b"", {"Transfer-Encoding": "chunked"}),
        (405, "answer", None, {}), (405, "state", {}, {}), (400, "answer", b"{", {}), (400, "answer", b"[]", {}),
        (404, "../answers.csv", None, {}), (404, "%2e%2e/review/main.js", None, {}), (404, "picture?row=1", None, {}),
        (400, "row?row=90", None, {}), (400, "row?row=-1", None, {}), (400, "row?row=x", None, {}),
        (400, "answer", {"answers": answer["answers"] * 2}, {}), (409, "undo", {"step": 1}, {}),
        (409, "rename", {"from": "none", "to": "bug"}, {}), (400, "rename", {"from": "bug"}, {}),
    ] + [(400, "answer", {"answers": [{"row": 50, "label": "bug", **fault}]}, {}) for fault in [
        {"row": 90}, {"row": "1"}, {"label": ""}, {"label": 3}, {"label": "a\nb"}, {"label": " a"},
        {"label": "x" * 201}, {"asked": "skipped"}, {"asked": "often"}, {"label": None, "asked": "random"},
    ]]:
        assert r.send(name, body, headers).status == status, (status, name, body, headers)
    assert open("answers.csv").read() == "id,label,asked\n"
with Review("run.seep") as again:
    assert again.parts.path != token and len(token) == 34
END
}

@test "the queue mixes in random rows, and the figures are those of estimate and label" {
    script <<'END'
truth = {row["id"]: row["label"] for row in table(open(os.environ["SAMPLE"] + "/tickets-truth.csv").read())}
with Review("run.seep") as r:
    r.settled()
    first = subprocess.check_output("suggest -n 1 run.seep", shell=True, text=True)
    assert r.ask("next")["rows"][0]["id"] == table(first)[0]["id"]
    drawn = [row["id"] for row in table(subprocess.check_output("suggest --random -n 60 --seed 0 run.seep", shell=True,
                                                                text=True))]
    for _ in range(12):
        card = r.ask("next")["rows"][0]
        assert card["label"] is None and card["text"]
        assert card["asked"] == "picked" or card["id"] == drawn[0]
        drawn.remove(card["id"])
        r.answer(card["row"], truth[card["id"]], card["asked"])
    skipped = r.ask("next")["rows"][0]["row"]
    r.answer(skipped, None, "skipped")
    state = r.settled()
    assert skipped not in [card["row"] for card in r.ask("next")["rows"]]
    assert (state["given"], state["random"], state["skipped"]) == (42, 3, 1)
    labels = table(subprocess.check_output("label run.seep --labels answers.csv --save new.seep", shell=True, text=True))
    assert state["estimate"] == json.loads(subprocess.check_output("estimate --format json new.seep", shell=True))
    assert state["estimate"]["checked"] == 3
    assert state["trend"][-1] == [42] + [state["estimate"][key] for key in ("accuracy", "low", "high")]
    for entry in state["classes"]:
        cards = r.pages("class", label=entry["label"], show="doubtful")
        chances = [card["guesses"][0]["chance"] for card in cards]
        assert chances == sorted(chances) and len(cards) == entry["inferred"]
        assert {card["id"] for card in cards} == {
            row["id"] for row in labels if row["label"] == entry["label"] and row["source"] == "inferred"}
    download = table(r.send("labelled.csv").data.decode())
    assert [(row["id"], row["label"]) for row in download] == [(row["id"], row["label"]) for row in labels]
    assert download[0]["text"].startswith("A pop-up")
    assert "unsure" in {row["source"] for row in table(r.send("labelled.csv?precision=99").data.decode())}
    assert sorted(point[0] for point in r.ask("map")) == list(range(90))
END
    cmp run.seep "$BATS_FILE_TMPDIR/run.seep"
}

@test "label reads back what the page showed, whatever the classes and ids, through undo, renaming and merging" {
    script <<'END'
import random
ids = ["1", "01", "1.0", "a,b", 'say "x"', "=1+1", "-x", "#7", "NA", "é;ü", "Total", "id", "two\nlines", "<b>"]
ids += [f"r{i}" for i in range(10)]
classes = ["cat", "Cat", "CAT", "NA", "?", "-1", "1", "1.0", "a,b", '"', "=SUM(A1)", "'=x", "-x", "# c", "unknown", "猫"]
with open("rows.csv", "w", newline="") as out:
    csv.writer(out).writerows([["id", "x", "y"]] + [[id, i % 5 + 1, i * i % 7] for i, id in enumerate(ids)])
open("known.csv", "w").write("id,label\nr0,cat\nr1,cat\nr2,dog\nr3,dog\n")
subprocess.run("label rows.csv --id-column id --labels known.csv --save odd.seep -o /dev/null", shell=True, check=True)
draw = random.Random(1)
with Review("odd.seep") as r:
    past = [r.given()]
    assert past == [{"r0": "cat", "r1": "cat", "r2": "dog", "r3": "dog"}]
    for label in classes:
        r.answer(classes.index(label), label)
    assert r.given() == given_by_label("odd.seep", "answers.csv") == {**past[0], **dict(zip(ids, classes))}
    for _ in classes:
        r.undo()
    for _ in range(80):
        now, row, label, kind = dict(past[-1]), draw.randrange(len(ids)), draw.choice(classes), draw.random()
        if kind < 0.25 and len(past) > 1:
            r.undo()
            past.pop()
            assert r.given() == past[-1]
            continue
        if kind < 0.35 and now.get(ids[row], label) != label:
            r.ask("rename", {"from": now[ids[row]], "to": label})
            now = {id: label if old == now[ids[row]] else old for id, old in now.items()}
        elif kind < 0.5:
            r.answer(row, None, None if now.pop(ids[row], None) else "skipped")
        else:
            r.answer(row, label, draw.choice(["picked", "random"]))
            now[ids[row]] = label
        past.append(now)
    state = r.settled()
    assert r.given() == given_by_label("odd.seep", "answers.csv") == past[-1]
    marks = subprocess.check_output("pack odd.seep --add-labels --labels answers.csv | unpack asked", shell=True)
    assert (marks.count(b",random\n"), marks.count(b",skipped\n")) == (state["random"], state["skipped"])
    for _ in past[1:]:
        state = r.undo()
    assert given_by_label("odd.seep", "answers.csv") == past[0] and state["random"] == state["skipped"] == 0
END
}

@test "kill -9, a torn line, a second server and a second tab lose nothing" {
    script <<'END'
os.mkdir("tmp")
with Review("run.seep", env={**os.environ, "TMPDIR": "tmp"}) as r:
    r.answer(40, "new")
    second = subprocess.run("review run.seep --answers answers.csv", shell=True, capture_output=True, text=True)
    assert second.returncode == 1 and "another seep review is writing answers.csv" in second.stderr
    late = r.send("answer", {"answers": [{"row": 41, "label": "bug"}, {"row": 40, "label": "bug"}]})
    assert late.status == 409 and b"T1041" in late.data
    r.kill()
assert os.listdir("tmp") == []
saved = "id,label,asked\nT1041,new,picked\n"
for tail, kept in [("", ""), ("T1042,bi", ""), ('T1042,"a,', ""), ("T1042,bug,pi", ""), ("\0\0\0", ""),
                   ("T1042,bug,picked", "T1042,bug,picked\n")]:
    assert open("answers.csv").read().startswith(saved)
    open("answers.csv", "w").write(saved + tail)
    with Review("run.seep") as r:
        assert r.answer(42, "new")["given"] == 32 + bool(kept)
    assert open("answers.csv").read() == saved + kept + "T1043,new,picked\n"
END
}

@test "on a full disk the answer is refused, and the file stays whole" {
    script <<'END'
with Review("run.seep") as r:
    r.settled()
    resource.prlimit(r.process.pid, resource.RLIMIT_FSIZE, (20, resource.RLIM_INFINITY))
    refused = r.send("answer", {"answers": [{"row": 40, "label": "bug"}]})
    assert refused.status == 507 and b"cannot write answers.csv" in refused.data
    assert open("answers.csv").read() == "id,label,asked\n" and r.ask("state")["given"] == 30
    resource.prlimit(r.process.pid, resource.RLIMIT_FSIZE, (100, resource.RLIM_INFINITY))
    r.answer(40, "bug")
    wait_for(lambda: r.ask("state")["failure"])
    resource.prlimit(r.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    r.ask("retry", {})
    assert r.settled()["given"] == 31
END
}

@test "a file that is edited meanwhile is read again, and one from a spreadsheet keeps its separator" {
    script <<'END'
with Review("run.seep") as r:
    r.answer(40, "bug")
    open("edited", "w", newline="").write("\ufeffID;Label;Asked\r\nT1050;a,b;random\r\n;;\r\n")
    os.rename("edited", "answers.csv")
    r.answer(41, "c;d")
    shown = r.given()
    assert shown == given_by_label("run.seep", "answers.csv")
    assert [shown.get(id) for id in ("T1041", "T1042", "T1050")] == [None, "c;d", "a,b"]
    os.rename("answers.csv", "moved.csv")
    assert b"put the file back" in r.send("answer", {"answers": [{"row": 60, "label": "bug"}]}).data
    os.rename("moved.csv", "answers.csv")
    assert r.answer(60, "bug")["given"] == 33
END
}

@test "search finds every word in either case, and a doubted label that is kept is not doubted again" {
    script <<'END'
texts = {row["id"]: row["text"].lower() for row in table(open(os.environ["BATS_FILE_TMPDIR"] + "/tickets.csv").read())}
with Review("run.seep") as r:
    for words, parts in [("E", ["e"]), ("THE my", ["the", "my"]), ('"can I"', ["can i"])]:
        assert [card["id"] for card in r.pages("search", words=words)] == [
            id for id, text in texts.items() if all(part in text for part in parts)] != []
    assert r.ask("search", words="t1007")["total"] == 1
    r.answer(0, "returns")
    r.settled()
    doubted = r.pages("audit")
    assert doubted and all(card["suggested"] != card["label"] for card in doubted)
    r.answer(doubted[0]["row"], doubted[0]["label"])
with Review("run.seep") as r:
    r.settled()
    assert [card["row"] for card in r.pages("audit")] == [card["row"] for card in doubted[1:]]
END
}

@test "photos, tables, bare graphs and released runs are served, from no labels too" {
    cp -R "$SAMPLE/textures" .
    label textures --save photos.seep 2>/dev/null
    printf 'id,size,colour\na,1.50,red\nb,2,blue\nc,7,red\nd,9,blue\n' >table.csv
    pack table.csv -o table.seep
    awk 'BEGIN { print "x,y,note"; for (i = 0; i < 9000; i++) printf "%d,%d,%1000d\n", i, i % 7, i }' >large.csv
    pack large.csv -o large.seep
    printf 'a b\nb c\nc d\n' | pack --graph - -o graph.seep
    cp "$ROOT/tests/streams/1/table.seep" released.seep
    script <<'END'
import glob, PIL.Image
for run in ["photos.seep", "table.seep", "graph.seep", "released.seep"]:
    with Review(run, run + ".csv") as r:
        before = r.settled()["given"]
        for label in "xy":
            card = r.ask("next")["rows"][0]
            r.answer(card["row"], label, card["asked"])
            assert r.settled()["given"] == (before := before + 1)
        assert len(table(r.send("labelled.csv").data.decode())) == r.ask("state")["rows"] == len(r.ask("map"))
        if run == "table.seep":
            assert r.ask("row", row=0)["cells"] == [["size", "1.50"], ["colour", "red"]]
            assert [card["id"] for card in r.pages("search", words="BLUE")] == ["b", "d"]
        if run == "photos.seep":
            path, = glob.glob("**/" + card["id"], recursive=True)
            shown = PIL.Image.open(io.BytesIO(r.send(f"picture?row={card['row']}").data))
            assert shown.tobytes() == PIL.Image.open(path).convert(shown.mode).tobytes()
            os.remove(path)
            assert os.path.abspath(path).encode() in r.send(f"picture?row={card['row']}").data
END
    mkdir elsewhere && mv textures large.csv elsewhere
    fails "$PWD/large.csv is needed" "review large.seep --answers new.csv"
    fails "$PWD/textures/checks/1.png is needed" "review photos.seep --answers new.csv"
}

@test "a table of pixels is shown as pictures, beside its other columns" {
    awk 'NR <= 41 { print (NR == 1 ? "note" : "n" NR) "," $0 }' "$SAMPLE/digits.csv" >digits.csv
    pack digits.csv --ignore note | hog --width 8 | knn >digits.seep
    script <<'END'
import PIL.Image
cells = [int(cell) for cell in open("digits.csv").readlines()[6].split(",")[1:]]
with Review("digits.seep") as r:
    card = r.ask("row", row=5)
    assert card["picture"] and card["cells"] == [["note", "n7"]]
    shown = PIL.Image.open(io.BytesIO(r.send("picture?row=5").data))
    assert shown.size == (8, 8) and list(shown.tobytes()) == [int(255 * c / max(cells) + 0.5) for c in cells]
END
}

@test "the wrong files are refused and left as they are" {
    misused "--answers answers.csv" "review run.seep"
    fails "missing.seep: No such file" "review missing.seep --answers new.csv"
    fails "tickets.csv: " "review '$SAMPLE/tickets.csv' --answers new.csv"
    [ ! -e new.csv ]
    printf 'id,label\nT1001,bug' >known.csv
    fails "known.csv does not begin with id,label,asked" "review run.seep --answers known.csv"
    same "$(cat known.csv)" $'id,label\nT1001,bug'
    fails "run.seep does not begin" "review run.seep --answers run.seep"
    cmp run.seep "$BATS_FILE_TMPDIR/run.seep"
    fails "not a plain file" "review run.seep --answers /dev/null"
    printf 'id,label,asked\nT1001,bug,\nT9,bug,\n' >other.csv
    fails "other.csv, line 3: " "review run.seep --answers other.csv"
    holdout --per-class 1 --trials 2 < <(digits) >trials.seep
    fails "2 trials" "review trials.seep --answers new.csv"
}

@test "an installed tree that has been moved finds its page" {
    make -s -C "$ROOT" BUILD="$SEEP_BUILD" -o all PREFIX="$PWD/first" install
    mv first moved
    script <<'END'
with Review("run.seep", program="moved/libexec/seep/review") as r:
    assert r.send("main.js").data == open("moved/share/seep/review/main.js", "rb").read()
END
}
