#!/usr/bin/env bats
# The manual says what the commands do.

load helpers

commands() {
    seep --commands | cut -f 1
}

# The literal blocks under a page's EXAMPLES, as a script.
examples_of() {
    awk '/^\.Sh/ { inside = $2 == "EXAMPLES" } /^\.Ed/ { block = 0 } inside && block; /^\.Bd -literal/ { block = 1 }' "$1" |
        sed 's/\\&//g; s/\\-/-/g; s/\\(aq/'"'"'/g; s/\\(dq/"/g; s/\\e/\\/g'
}

@test "every command is in the catalogue, and has a page, a place in seep(1) and a bats file" {
    same_output '(commands && echo seep) | sort' "basename -s .c \"\$ROOT\"/cmd/*.c | sort"
    for name in $(commands); do
        ls "$ROOT/man/seep-$name.1" "$ROOT/tests/$name.bats"
        contains "$(cat "$ROOT/man/seep.1")" "Xr seep-$name 1"
    done
}

@test "a page describes every option of its command, and no other" {
    local wrong=
    for name in $(commands); do
        page=$ROOT/man/seep-$name.1
        "$name" --options | cut -f 2 | sort >table
        sed -n '/^\.It /s/Fl -\([a-z0-9-]*\)/\n--\1\n/gp' "$page" | sed -n 's/^--//p' | sort -u >described
        # label takes all of pack's options, and refers to its page for them.
        { printf '%s\n' compress output verbose quiet && { [ "$name" != label ] || pack --options | cut -f 2; }; } | sort >common
        wrong+=$(comm -23 table described | comm -23 - common | sed "s/^/ $name lacks --/")
        wrong+=$(comm -13 table described | sed "s/^/ $name has no --/")
    done
    same "$wrong" ""
}

@test "every page that the manual refers to exists" {
    grep -ho 'Xr seep[a-z-]* [157]' "$ROOT"/man/* | sort -u | while read -r _ name section; do
        ls "$ROOT/man/$name.$section"
    done
}

@test "every page's examples run" {
    local wrong=
    for page in "$ROOT"/man/*; do
        examples_of "$page" >script
        [[ -s script || $page != *.1 ]] || wrong+=" ${page##*/} has none."
        rm -rf sample && cp -R "$SAMPLE" sample
        (cd sample && bash -e -o pipefail ../script >/dev/null 2>../messages </dev/null) ||
            [ $? -eq 141 ] || wrong+=" ${page##*/}: $(tail -n 3 messages)"
    done
    same "$wrong" ""
}
