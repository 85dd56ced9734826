# Cases for share/R/seep.R.  Prints "ok NAME" for each that passes, and the error of any other.
source(file.path(Sys.getenv("ROOT"), "share/R/seep.R"))
options(warn = 2)

case <- function(name, body) {
    tryCatch({
        body
        stopifnot(length(dir(tempdir())) == 0)
        cat("ok ", name, "\n", sep = "")
    }, error = function(e) cat(name, "failed:", conditionMessage(e), "\n"))
}
refuses <- function(pattern, call) {
    said <- tryCatch({ call; "no error" }, error = conditionMessage)
    if (!grepl(pattern, said)) stop(said)
}

set.seed(1)
truth <- rep(1:3, 20)
known <- replace(truth, 10:60, NA)
rows <- data.frame(a = 10 * truth + rnorm(60), b = 10 * (truth == 2) + rnorm(60))

case("command", {
    shipped <- function(name) file.path(Sys.getenv("SAMPLE"), name)
    system2("seep", c("label", shQuote(shipped("tickets.csv")), "--labels", shQuote(shipped("tickets-known.csv"))),
            stdout = "labelled.csv", stderr = FALSE)
    expected <- read.csv("labelled.csv")
    tickets <- read.csv(shipped("tickets.csv"), row.names = 1, stringsAsFactors = TRUE)
    tickets$topic <- ifelse(expected$source == "given", expected$label, "")
    result <- seep_label(tickets, "topic")
    stopifnot(identical(as.list(result)[1:3], as.list(expected)[2:4]), identical(rownames(result), expected$id),
              all.equal(rowSums(result$probability), rep(1, 300)),
              identical(colnames(result$probability)[max.col(result$probability, "first")], result$label))
})

case("labels", {
    for (classes in list(c("NA", "na", "-1"), c(-1, 0.3, 0.1 + 0.2), as.Date("2024-01-01") + 1:3,
                         ordered(c("z", "\u00e9", "a"), c("z", "unused", "a", "\u00e9"))))
        stopifnot(identical(seep_label(rows, classes[known])$label, classes[truth]))
})

case("frames", {
    days <- as.Date("2024-01-01") + 100 * truth + sample(9, 60, TRUE)
    # Each column alone tells the classes, and has a name that means something to pack.
    columns <- list(label = factor(c("NA", "na", " NA")[truth]), id = days, '#"a",\n' = days - days[1],
                    time = as.POSIXct(days) + 0.5, embedding = as.matrix(rows),
                    words = c("Total", iconv("\u00e9;b;c", "UTF-8", "latin1"), 'x\\"\u00e9\\')[truth])
    for (name in names(columns)) {
        frame <- data.frame(row.names = 1:60)
        frame[[name]] <- columns[[name]]
        stopifnot(identical(suppressWarnings(seep_label(frame, known))$label, truth))
    }
})

case("like", {
    frame <- cbind(rows, kind = factor(letters[truth]), flag = truth == 1)
    frame[20, c("a", "kind")] <- NA
    saved <- unserialize(serialize(seep_label(frame, known), NULL))
    new <- cbind(droplevels(frame[c(6, 5), 4:1]), other = 0)
    result <- seep_label(new, like = saved)
    stopifnot(identical(result$label, 3:2), identical(rownames(result), c("6", "5")),
              identical(seep_label(frame[6, ], like = saved)$probability[1, ], result$probability[1, ]))
    refuses("lacks the column a", seep_label(frame[-1], like = saved))
})

case("errors", {
    refuses("data: row 60, column 2.*oops", seep_label(data.frame(a = truth, b = c(rows$b[-1], "oops")), known))
    refuses("'; touch x", seep_label(rows, known, options = c("--kind", "'; touch x")))
    refuses("each of the 60 rows", seep_label(rows, known[-1]))
    refuses("use NA", seep_label(rows, replace(known, is.na(known), -1)))
    refuses("measurements", seep_label(rows, "a"))
    refuses("cannot run", seep_label(rows, known, command = "./absent"))
})
