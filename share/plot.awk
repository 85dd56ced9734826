# From a table of results, a gnuplot script: accuracy against the budget, a panel for each set, a curve for each method.
#     -v format=png, svg or pdf

BEGIN {
    FS = "\t"
    COLOURS = split("0072b2 d55e00 009e73 cc79a7 e69f00 56b4e9 000000", colour, " ") # Okabe and Ito's, but for yellow
    SYMBOLS = split("7 5 9 13 11 6 4 8", symbol, " ")
    axis["per-class"] = "labels a class"
    axis["fraction"] = "share of the rows labelled"
}

function quoted(text) {
    gsub(/'/, "''", text)
    return "'" text "'"
}

NR == 1 {
    for (c = 1; c <= NF; c++)
        column[$c] = c
    next
}

{
    set = $column["set"]
    unit = $column["unit"]
    name = $column["graph"] " / " $column["learner"]
    if (!((set, unit) in panel)) {
        panel[set, unit] = ++panels
        title[panels] = set
        units[panels] = unit
    }
    if (!(name in method)) {
        method[name] = ++methods
        names[methods] = name
        longest = length(name) > longest ? length(name) : longest
    }
    p = panel[set, unit]
    m = method[name]
    x = unit in axis ? $column["budget"] + 0 : 1
    if (!((p, x) in is_tick))
        tick[p, ++ticks[p]] = x
    is_tick[p, x] = 1
    # Insertion keeps a curve's points in order of budget.
    for (i = ++points[p, m]; i > 1 && at[p, m, i - 1] > x; i--) {
        at[p, m, i] = at[p, m, i - 1]
        value[p, m, i] = value[p, m, i - 1]
    }
    at[p, m, i] = x
    value[p, m, i] = $column["accuracy"] " " $column["sd"]
}

# Sets is_log, and span: the length of the axis, in logarithms if the budgets call for them.
function set_axis(p,    i, least, most, list) {
    least = most = tick[p, 1]
    for (i = 1; i <= ticks[p]; i++) {
        least = tick[p, i] < least ? tick[p, i] : least
        most = tick[p, i] > most ? tick[p, i] : most
        list = list (i > 1 ? ", " : "") quoted(units[p] in axis ? tick[p, i] : "the set's own labels") " " tick[p, i]
    }
    is_log = most >= 20 * least
    span = is_log ? log(most / least) : most > least ? most - least : most
    print (is_log ? "set" : "unset") " logscale x"
    print "set xrange [" shifted(least, -0.07) ":" shifted(most, 0.07) "]"
    print "set xtics (" list ")"
    print "set xlabel " quoted(units[p] in axis ? axis[units[p]] : "")
}

function shifted(x, share) {
    return is_log ? x * exp(share * span) : x + share * span
}

function plot_panel(p,    m, i, curves, data, aside) {
    print "set title " quoted(title[p])
    set_axis(p)
    for (m = 1; m <= methods; m++) {
        if (!points[p, m])
            continue
        curves = curves (curves ? ", " : "") sprintf("'-' with yerrorlines lw 1.5 lc rgb '#%s' pt %d title %s",
            colour[(m - 1) % COLOURS + 1], symbol[(m - 1) % SYMBOLS + 1], quoted(names[m]))
        aside = (m - (methods + 1) / 2) / (methods + 4) * 0.08 # so that the bars do not hide each other
        for (i = 1; i <= points[p, m]; i++)
            data = data shifted(at[p, m, i], aside) " " value[p, m, i] "\n"
        data = data "e\n"
    }
    printf "plot %s\n%s", curves, data
}

END {
    across = panels > 2 ? 2 : 1
    down = int((panels + across - 1) / across)
    width = across * (580 + 8 * longest)
    height = down * (methods > 14 ? 100 + 20 * methods : 380)
    if (format == "pdf")
        print "set terminal pdfcairo noenhanced font ',12' size " width / 100 ", " height / 100
    else
        print "set terminal " (format == "png" ? "pngcairo" : format) " noenhanced background 'white' size",
            width ", " height
    print "set multiplot layout " down ", " across
    print "set key outside right top Left reverse samplen 2"
    print "set border 3; set tics nomirror out; set grid ytics lc rgb '#dddddd' lt 1; set errorbars 0.5"
    print "set ylabel 'accuracy (%), mean and SD'; set yrange [0 < * : * < 100.5]; set offsets 0, 0, 0.5, 0.5"
    for (p = 1; p <= panels; p++)
        plot_panel(p)
    print "unset multiplot"
}
