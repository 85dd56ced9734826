"""The cases of tests/review-page.bats. They share one browser, and each leaves its outcome in its own folder."""
import os
import resource
import subprocess
import traceback

from selenium.webdriver import Keys

from review_browser import Browser
from review_client import Review, given_by_label, table, wait_for

SAMPLE = os.environ["SAMPLE"]
ROW = ".label-view .card-head .id"


def save_run(*arguments):
    subprocess.run(["label", *arguments, "--save", "run.seep"], check=True, capture_output=True)


def tickets():
    save_run(f"{SAMPLE}/tickets.csv", "--labels", f"{SAMPLE}/tickets-known.csv")
    return Review("run.seep")


def lines():
    return [(row["id"], row["label"]) for row in table(open("answers.csv").read())]


def answer(b, *keys):
    """Press the keys, and wait for another row. Gives the id of the row that they were for."""
    before = b.text(ROW)
    b.press(*keys)
    wait_for(lambda: b.texts(ROW) != [before], "the next row")
    return before


def downloaded():
    wait_for(lambda: os.path.exists("../run-labelled.csv"), "the download")
    os.rename("../run-labelled.csv", "labelled.csv")
    return table(open("labelled.csv").read())


def from_no_labels(b):
    save_run(f"{SAMPLE}/tickets.csv")
    texts = {row["id"]: row["text"] for row in table(open(f"{SAMPLE}/tickets.csv").read())}
    with Review("run.seep") as r:
        b.open(r.url)
        assert texts[b.text(ROW)] == b.text(".full .text")
        b.shows(".hint", "no classes yet")
        expected = [(answer(b, "billing", Keys.ENTER), "billing"), (answer(b, "bug", Keys.ENTER), "bug"),
                    (answer(b, "BI", Keys.ENTER), "billing"),
                    (answer(b, "bi", Keys.ARROW_DOWN, Keys.ENTER), "bi"), (answer(b, Keys.ARROW_RIGHT), "")]
        second = b.texts(".choice .class-tag")[1]
        expected.append((answer(b, "2"), second))
        assert lines() == expected
        b.driver.refresh()
        b.shows("#given", "5")
        for undone in reversed(expected[-2:]):
            b.press(Keys.ARROW_LEFT)
            b.shows(ROW, undone[0])
        assert given_by_label("run.seep", "answers.csv") == dict(expected[:4])


def two_classes(b):
    """The labels alternate along a line, so there is nothing to learn."""
    rows = [f"r{i},{i ** 1.1},{['no', 'maybe'][i // 3 % 2] if i % 3 == 0 else ''}\n" for i in range(60)]
    open("rows.csv", "w").write("id,x,label\n" + "".join(rows))
    save_run("rows.csv")
    with Review("run.seep") as r:
        r.settled()
        b.open(r.url)
        b.shows(".caution", "Too early")
        assert b.texts("#accuracy, .levels") == []
        b.text(ROW)
        b.press("mabye")
        assert b.texts("[role=option] .class-tag") == ["mabye", "maybe"]
        b.press(Keys.ESCAPE)
        first = b.texts(".choice .class-tag")[0]
        for _ in range(4):
            answer(b, "1")
        assert {label for _, label in lines()} == {first}


def estimate_and_hunt(b):
    truth = {row["id"]: row["label"] for row in table(open(f"{SAMPLE}/tickets-truth.csv").read())}
    with tickets() as r:
        r.settled()
        b.open(r.url + "#classes/returns")
        b.click("button", "Find more")
        b.shows(".hint", "returns")
        for _ in range(4):
            assert b.text(ROW) and b.texts(".choice .class-tag")[0] == "returns" and b.texts(".badge.random") == []
            answer(b, truth[b.text(ROW)], Keys.ENTER)
        b.click(".hint button")
        wait_for(lambda: r.ask("state")["hunted"] is None)
        figures = r.settled()["estimate"]
        b.shows(".trend", "34 labels")
        b.shows("#accuracy", f"{int(figures['accuracy'] + 0.5)}%")
        assert b.texts(".levels .count") == [str(level["rows"]) for level in figures["precision"]]
        level = next(level for level in figures["precision"] if 0 < level["rows"] < figures["rows"])
        b.click("button", "Download")
        b.click(".option", f"{level['target']}%")
        b.click("dialog .primary")
        assert [row["source"] for row in downloaded()].count("inferred") == level["rows"]


def many_classes(b):
    rows = [f"r{i},{i % 200},{i % 200 * 7 % 31 + i / 999},kind {i % 200}\n" for i in range(600)]
    rows[400:] = [row.split("kind")[0] + "\n" for row in rows[400:]]
    open("rows.csv", "w").write("id,x,y,label\n" + "".join(rows))
    save_run("rows.csv", "--label-column", "label")
    with Review("run.seep") as r:
        b.open(r.url)
        b.text(ROW)
        assert b.texts(".full .cells dt")[:2] == ["x", "y"]
        assert b.texts(".choice kbd") == list("123456789") and len(b.texts(".class-list li")) == 200
        assert [(answer(b, "kind 17", Keys.ENTER), "kind 17"), (answer(b, "k 3", Keys.ENTER), "kind 3")] == lines()
        b.emulate(360, 640)
        assert b.value("document.documentElement.scrollWidth <= innerWidth")


def grid_and_rename(b):
    with tickets() as r:
        known = r.given()
        r.settled()
        b.open(r.url + "#classes/bug")
        b.shows("#accuracy", "%")
        ids = wait_for(lambda: b.texts(".tile .id"))
        b.press(" ", Keys.ARROW_RIGHT, " ", Keys.ENTER)
        wait_for(lambda: b.texts(".tile .id")[0] not in ids[:2])
        moved = b.texts(".tile .id")[0]
        b.press("ret", Keys.ENTER)
        b.shows("#toast", moved)
        assert sorted(lines()) == sorted([(ids[0], "bug"), (ids[1], "bug"), (moved, "returns")])
        before = {**known, **dict(lines())}
        b.click("button", "Rename or merge")
        b.press("billing")
        b.shows("dialog[open] .primary", "Merge")
        b.press(Keys.ENTER)
        wait_for(lambda: b.value("location.hash") == "#classes/billing")
        assert given_by_label("run.seep", "answers.csv") == {i: c.replace("bug", "billing") for i, c in before.items()}
        b.press("z", holding=Keys.CONTROL)
        wait_for(lambda: b.value("location.hash") == "#classes/bug")
        assert given_by_label("run.seep", "answers.csv") == before


def other_views(b):
    with tickets() as r:
        r.settled()
        b.open(r.url)
        b.text(ROW)
        b.press("]")
        b.text(".tile")
        b.press("]")
        doubted, = r.ask("audit")["rows"][:1]
        b.shows(".tile .doubt", doubted["suggested"])
        b.click(".tile")
        b.click("button", "Take the other")
        b.shows("#toast", doubted["id"])
        assert lines() == [(doubted["id"], doubted["suggested"])]
        b.press("/")
        b.shows(".empty", "Find rows")
        b.press("REFUND", Keys.ENTER)
        b.text("mark")
        assert {mark.lower() for mark in b.texts("mark")} == {"refund"}
        b.click("nav a", "Map")
        wait_for(lambda: b.value("document.activeElement.matches('canvas') && document.activeElement.width > 300"))
        b.press(Keys.ARROW_UP)
        point = b.text(".map .id")
        assert r.ask("search", words=point)["rows"][0]["text"] == b.text(".map .text")
        b.press("odd", Keys.ENTER)
        wait_for(lambda: lines()[-1] == (point, "odd"))
        b.click("button", "Download")
        b.click("dialog .primary")
        saved = {row["id"]: row for row in downloaded()}
        assert len(saved) == 300 and saved[point]["label"] == "odd" and saved[point]["text"]


def markup_stays_text(b):
    markup = "<img src=x onerror=document.title=1><b>&amp;</b>"
    open("rows.csv", "w").write(f"id,text,{markup}\n" + "".join(
        f"{markup}{i},Row {i} says {markup} to word{i % 3} and to us all.,{i % 5}\n" for i in range(30)))
    save_run("rows.csv", "--text-column", "text", "--id-column", "id")
    with Review("run.seep") as r:
        b.open(r.url)
        assert markup in b.text(ROW) and markup in b.text(".full .text") and markup in b.texts(".full dt")
        answer(b, markup, Keys.ENTER)
        b.click(".class-list a", "<img")
        b.shows(".tile .class-tag", markup)
        assert b.texts("b, main img, aside img") == [] and lines()[0][1] == markup


def photos(b):
    save_run(f"{SAMPLE}/textures")
    with Review("run.seep") as r:
        b.open(r.url)
        for _ in range(2):
            wait_for(lambda: b.value("document.querySelector('.full img')?.naturalWidth"), "the picture")
            assert b.value("(box => box.scrollHeight <= box.clientHeight)(document.querySelector('.content'))")
            assert b.value("document.querySelector('.full img').alt").endswith(answer(b, "a", Keys.ENTER))


def failures(b):
    with tickets() as r:
        r.settled()
        b.open(r.url)
        shown = b.text(ROW)
        resource.prlimit(r.process.pid, resource.RLIMIT_FSIZE, (16, resource.RLIM_INFINITY))
        b.press("1")
        b.shows(".alert", "That was not saved")
        assert b.text(ROW) == shown and lines() == [] and b.texts(".recent li") == []
        resource.prlimit(r.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        assert answer(b, "1") == shown and b.texts(".alert") == []
        shown = b.text(ROW)
        r.answer(r.ask("search", words=shown)["rows"][0]["row"], "from another tab")
        wait_for(lambda: b.text(ROW) != shown)
        r.kill()
        b.shows(".alert", "The server does not answer")


with Browser(os.getcwd()) as browser:
    for case in (from_no_labels, two_classes, estimate_and_hunt, many_classes, grid_and_rename, other_views,
                 markup_stays_text, photos, failures):
        os.mkdir(case.__name__)
        os.chdir(case.__name__)
        try:
            browser.emulate(1280, 900)
            case(browser)
            outcome = "\n".join(browser.faults()) or "passed"
        except Exception:
            outcome = traceback.format_exc() + "\n".join(browser.faults() + browser.texts("main, .alert"))
        open("outcome", "w").write(outcome)
        os.chdir("..")
