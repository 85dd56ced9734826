#!/usr/bin/env bats
# label on raw text.

load helpers

# right FILE OPTION...: the accuracy on the sample tickets, as FILE holds them.
right() {
    label "$@" --labels "$SAMPLE/tickets-known.csv" --truth "$SAMPLE/tickets-truth.csv" --save run.seep -o labelled.csv
    accuracy <run.seep
}

@test "tickets are labelled, and extend gives the same texts the same labels" {
    holds "$(right "$SAMPLE/tickets.csv") > 65"
    pack "$SAMPLE/tickets.csv" --like run.seep | extend run.seep | unpack | cut -d , -f 1,2 >again
    holds "$(cut -d , -f 1,2 labelled.csv | grep -cFxf again) > 265"

    printf 'id,text\nempty,\nforeign,zzzz qqqq\nplain,I forgot my password\n' >new.csv
    notices "2 of 3 rows resemble nothing" "label new.csv --like run.seep -o new-labels.csv"
    notices "1 row: 0 given" "sed 2,3d new.csv | label --like run.seep"
}

@test "columns of noise beside the text do not drown it" {
    awk 'NR == 1 { print $0 ",channel,amount"; next } { print $0 ",ch" substr("abc", NR % 3 + 1, 1) "," NR * 37 % 101 }' \
        "$SAMPLE/tickets.csv" >mixed.csv
    holds "$(right mixed.csv) > 60"
    head -n 4 mixed.csv | pack --like run.seep | extend run.seep | unpack >new.csv
    same "$(cut -d , -f 1 new.csv | xargs)" "id T1001 T1002 T1003"
}

@test "empty and repeated texts are ordinary" {
    { cat "$SAMPLE/tickets.csv" && seq -f 'E%g,' 40 && seq -f 'R%g,I forgot my password' 40; } >more.csv
    label more.csv --labels "$SAMPLE/tickets-known.csv" -o labelled.csv
    same "$(wc -l <labelled.csv)" 381
    same "$(grep ^R labelled.csv | cut -d , -f 2 | sort -u)" account
    holds "$(cut -d , -f 1,2 labelled.csv | grep -cFxf "$SAMPLE/tickets-truth.csv") > 200"
}

@test "a few texts in a script without spaces are labelled" {
    printf '%s\n' 我的包裹还没有送到 我忘记了登录密码 包裹什么时候送到 登录密码不正确 快递包裹没有送到 怎么修改登录密码 \
        包裹送到哪里了呢 登录密码被锁定了 >lines.txt
    printf '1,post\n2,login\n' >known.csv
    same "$(label lines.txt --labels known.csv | cut -d , -f 2 | xargs)" "label post login post login post login post login"
}

@test "terms that the user made are taken as they are, and --kind text needs text" {
    pack "$SAMPLE/tickets.csv" | tf-idf | tune >plan
    same "$(grep -c 'tf-idf\|join' plan)" 0
    contains "$(cat plan)" "--from X"
    fails "--kind text needs text" "pack $SAMPLE/digits.csv | tune --kind text"
}
