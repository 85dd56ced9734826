#!/usr/bin/env bats
# examples/embeddings

load helpers

example() {
    make -s -C "$ROOT/examples/embeddings" OUT="$PWD/out" "$@"
}

@test "the saved output of llama-embedding labels the tickets, under their ids" {
    example
    cut -d , -f 1 out/labelled.csv >ids
    cut -d , -f 1 "$SAMPLE/tickets.csv" | cmp - ids
    holds "$(cut -d , -f 1,2 out/labelled.csv | grep -cFxf "$SAMPLE/tickets-truth.csv") > 140" # chance gives 75
}

@test "the model gets a line for each text, be it empty or of several lines" {
    printf '%s\n' id,text 'a,"my card' 'was ""charged"" twice"' b, 'c,where is my parcel' >odd.csv
    example TEXTS="$PWD/odd.csv" "$PWD/out/lines.txt"
    same "$(paste -sd '|' out/lines.txt)" "my card was charged twice | |where is my parcel "
}
