#!/usr/bin/env bats
# review's page, in Chromium. The cases are in oracle/review_page.py, since the browser starts only once.

load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" && "$PYTHON" "$ROOT/tests/oracle/review_page.py"
}

passed() {
    same "$(cat "$BATS_FILE_TMPDIR/$1/outcome")" passed
}

@test "from no labels, the keyboard names classes, completes them, skips and undoes" {
    passed from_no_labels
}

@test "two classes keep their keys, a slip is offered its class, and an estimate at chance is held back" {
    passed two_classes
}

@test "a hunt asks for one class, and the estimate, its trend and the download at a precision agree" {
    passed estimate_and_hunt
}

@test "a table with 200 classes has nine on keys and the rest in the box, and fits a narrow window" {
    passed many_classes
}

@test "the grid confirms and corrects many rows, and a merge can be undone" {
    passed grid_and_rename
}

@test "the doubts, the search, the map and the download work" {
    passed other_views
}

@test "markup in ids, texts, columns and classes stays text" {
    passed markup_stays_text
}

@test "each photo is shown with its own row" {
    passed photos
}

@test "an answer that was not saved is not shown as taken, and another tab's or a lost server is noticed" {
    passed failures
}
