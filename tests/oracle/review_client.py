"""A `seep review` of our own, and requests to it, for tests/review*.bats."""
import csv
import http.client
import io
import json
import os
import signal
import subprocess
import time
import urllib.parse

PATIENCE = int(os.environ.get("REVIEW_PATIENCE", 60))


def wait_for(test, what="a condition"):
    end = time.monotonic() + PATIENCE
    while not (found := test()):
        assert time.monotonic() < end, f"gave up waiting for {what}"
        time.sleep(0.02)
    return found


def table(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def unguarded(cell):
    return cell[1:] if cell[:2] in ("'=", "'-", "'+", "'@", "''") else cell


def given_by_label(run, answers):
    """The given labels by id, as `label` reads the answers file."""
    printed = subprocess.run(["label", run, "--labels", answers], check=True, stdout=subprocess.PIPE).stdout.decode()
    return {unguarded(row["id"]): unguarded(row["label"]) for row in table(printed) if row["source"] == "given"}


class Review:
    """As a context manager it checks that the server ends well, which under the sanitizers means without a leak."""

    def __init__(self, run, answers="answers.csv", program="review", **options):
        self.process = subprocess.Popen([program, run, "--answers", answers], stdout=subprocess.PIPE, **options)
        self.url = self.process.stdout.readline().decode().strip()
        assert self.url, "the server did not start"
        self.parts = urllib.parse.urlsplit(self.url)

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        if self.process.returncode is None:
            self.process.send_signal(signal.SIGTERM)
            assert self.process.wait(PATIENCE) == 0 or kind

    def kill(self):
        self.process.kill()
        self.process.wait()

    def send(self, name, body=None, headers=None, method=None):
        """The response, with its body as .data. A name that begins with / goes without the token."""
        connection = http.client.HTTPConnection("127.0.0.1", self.parts.port, timeout=PATIENCE)
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        connection.request(method or ("GET" if body is None else "POST"),
                           name if name.startswith("/") else self.parts.path + name, data,
                           {"Content-Type": "application/json", **(headers or {})})
        response = connection.getresponse()
        response.data = response.read()
        connection.close()
        return response

    def ask(self, name, body=None, **query):
        response = self.send(f"{name}?{urllib.parse.urlencode(query)}", body)
        assert response.status == 200, (name, response.status, response.data)
        return json.loads(response.data)

    def answer(self, row, label, asked=None):
        was = self.ask("row", row=row)["label"]
        more = {"asked": asked} if asked else {}
        return self.ask("answer", {"answers": [{"row": row, "was": was, "label": label, **more}]})

    def undo(self):
        return self.ask("undo", {"step": self.ask("state")["recent"][0]["step"]})

    def settled(self):
        """The state, once the model has caught up."""
        wait_for(lambda: not self.ask("state")["busy"], "the model")
        state = self.ask("state")
        assert not state["failure"], state["failure"]
        return state

    def pages(self, name, **query):
        first = self.ask(name, **query)
        later = range(1, -(-first["total"] // first["size"]))
        return first["rows"] + [card for page in later for card in self.ask(name, page=page, **query)["rows"]]

    def given(self):
        """The given labels by id, as the page shows them."""
        return {card["id"]: entry["label"] for entry in self.ask("state")["classes"]
                for card in self.pages("class", label=entry["label"], show="given")}
