# Tables from files OUT/SET/GRAPH/STEPS.score.  seep-experiments(7) describes them.
#     -v table=results    a row for each file
#     -v table=paired     a row for each two files that were scored on the same draws
#     -v definitions=FOLDER holds the text of each set and step, which tells the draws

BEGIN {
    FS = OFS = "\t"
    COVERAGE = 0.95
    PI = atan2(0, -1)
}

# Note the commands of a definition that choose rows or labels.  Returns whether it is a holdout and nothing else.
function read_definition(f, name,    path, text, commands, count, c, words) {
    path = definitions "/" name
    getline text < path
    close(path)
    count = split(text, commands, "|")
    for (c = 1; c <= count; c++) {
        if (commands[c] !~ /(^|[ \/])(holdout|subset) /)
            continue
        # More trials leave the earlier ones as they were.
        gsub(/--trials[ =]+[0-9]+|[ =]+/, " ", commands[c])
        gsub(/ +/, " ", commands[c])
        draws[f] = draws[f] "|" trimmed(commands[c])
        if (commands[c] ~ /holdout / && match(commands[c], /--(per-class|fraction) [^ ]+/)) {
            split(substr(commands[c], RSTART + 2, RLENGTH - 2), words, " ")
            unit[f] = words[1]
            budget[f] = words[2] + 0
        }
    }
    return count == 1 && text ~ /(^|[ \/])holdout /
}

function trimmed(text) {
    gsub(/^ | $/, "", text)
    return text
}

function read_name(f, path,    parts, last, count, names, s) {
    sub(/\.score$/, "", path)
    last = split(path, parts, "/")
    set[f] = parts[last - 2]
    graph[f] = parts[last - 1]
    steps[f] = parts[last]
    budget[f] = unit[f] = "NA"
    read_definition(f, "set." set[f])
    count = split(graph[f], names, "+")
    for (s = 1; s <= count; s++)
        read_definition(f, "step." names[s])
    count = split(steps[f], names, "+")
    for (s = 1; s <= count; s++)
        if (!read_definition(f, "step." names[s]))
            learner[f] = learner[f] (learner[f] == "" ? "" : "+") names[s]
}

FNR == 1 {
    read_name(++files, FILENAME)
    for (c = 1; c <= NF; c++)
        column[$c] = c
    next
}

{
    accuracy[files, ++trials[files]] = $column["accuracy"]
    hidden[files] = $column["hidden"]
}

# Sets mean and sd, the sample standard deviation, of x[1..n].
function describe(x, n,    t, sum) {
    for (t = 1; t <= n; t++)
        sum += x[t]
    mean = sum / n
    for (sum = 0; --t; )
        sum += (x[t] - mean) ^ 2
    sd = n > 1 ? sqrt(sum / (n - 1)) : 0
}

# P(|T| < sqrt(df) tan(angle)) for Student's T, by the finite series for whole degrees of freedom.
function student_within(angle, df,    odd, term, sum, k) {
    odd = df % 2
    term = odd ? cos(angle) : 1
    for (k = odd; k < df - 1; k += 2) {
        sum += term
        term *= cos(angle) ^ 2 * (k + 1) / (k + 2)
    }
    return odd ? (angle + sin(angle) * sum) * 2 / PI : sin(angle) * sum
}

# The t with P(|T| < t) = COVERAGE, by bisection.
function student_quantile(df,    angle, step) {
    if (!(df in quantile)) {
        for (step = PI / 4; step > 1e-12; step /= 2)
            if (student_within(angle + step, df) < COVERAGE)
                angle += step
        quantile[df] = sqrt(df) * sin(angle) / cos(angle)
    }
    return quantile[df]
}

function print_result(f,    x, t) {
    for (t = 1; t <= trials[f]; t++)
        x[t] = accuracy[f, t]
    describe(x, trials[f])
    print set[f], graph[f], steps[f], sprintf("%.2f\t%.2f", mean, sd), budget[f], unit[f], learner[f], trials[f]
}

# The paired t test of a against b.
function print_difference(a, b,    n, x, t, margin, p, test) {
    n = trials[a] < trials[b] ? trials[a] : trials[b]
    for (t = 1; t <= n; t++)
        x[t] = accuracy[a, t] - accuracy[b, t]
    describe(x, n)
    test = "NA\tNA\tNA"
    if (n > 1) {
        margin = student_quantile(n - 1) * sd / sqrt(n)
        p = 1 - student_within(atan2(sqrt(mean ^ 2 * n), sd * sqrt(n - 1)), n - 1)
        test = sprintf("%.2f\t%.2f\t%.4f", mean - margin, mean + margin, p > 0 ? p : 0)
    }
    print set[a], budget[a], unit[a], graph[a], learner[a], graph[b], learner[b], n, sprintf("%.2f", mean), test
}

function print_differences(    a, b) {
    for (b = 1; b <= files; b++)
        for (a = b + 1; a <= files; a++) {
            if (set[a] != set[b] || budget[a] != budget[b] || unit[a] != unit[b])
                continue
            if (draws[a] == draws[b] && hidden[a] == hidden[b])
                print_difference(a, b)
            else
                printf "%s: %s/%s and %s/%s are not paired, since their draws differ\n",
                    set[a], graph[a], steps[a], graph[b], steps[b] > "/dev/stderr"
        }
}

END {
    if (table == "paired") {
        print "set\tbudget\tunit\tgraph\tlearner\tbase_graph\tbase_learner\ttrials\tdifference\tlow\thigh\tp"
        print_differences()
    } else {
        print "set\tgraph\tsteps\taccuracy\tsd\tbudget\tunit\tlearner\ttrials"
        for (f = 1; f <= files; f++)
            print_result(f)
    }
}
