# Label every row of a data frame from a few known labels, by running the seep command.  See seep-bindings(7).
#
#     result <- seep_label(flowers, "Species")     # a column's name or a vector; NA or "" is unknown
#     seep_label(more_flowers, like = result)      # new rows
#
# Returns a data frame of label, confidence, source, and probability: a matrix with a column for each class.
# options is more words for `seep label`, such as c("--sizes", "equal").  It needs only base R.
seep_label <- function(data, labels = NULL, like = NULL, options = character(), verbose = FALSE,
                       command = Sys.getenv("SEEP", "seep")) {
    # seep sees a class only as this and its number, so that none of its rules for labels in files applies.
    code <- function(class) paste0("seep_class_", class)

    quoted <- function(text) {
        text <- as.character(text)
        foreign <- Encoding(text) == "latin1" | !validUTF8(text)
        text[foreign] <- enc2utf8(text[foreign])
        text <- gsub("^ +| +$", "", gsub("[\r\n]", " ", text, useBytes = TRUE), useBytes = TRUE)
        text <- gsub('"', '""', text, useBytes = TRUE)
        Encoding(text) <- "bytes"
        paste0('"', text, '"', recycle0 = TRUE)
    }

    # Up to ten values may all differ and still be classes or categories.
    seldom_repeat <- function(x) length(unique(x)) > max(10, length(x) / 2)

    numbers <- function(x) sprintf("%.17g", as.numeric(x))

    cells <- function(column, levels) {
        if (is.data.frame(column) || is.matrix(column))
            column <- asplit(as.matrix(column), 1)
        if (inherits(column, c("Date", "POSIXt")))
            column <- as.POSIXct(column)
        text <- if (!is.null(levels)) paste("level", match(as.character(column), levels, nomatch = 0))
            else if (inherits(column, "POSIXt")) format(column, "%Y-%m-%d %H:%M:%OS3", tz = "UTC")
            else if (inherits(column, "difftime")) numbers(as.numeric(column, units = "secs"))
            else if (is.list(column))
                vapply(column, function(x) quoted(if (length(x)) sprintf("[%s]", toString(numbers(x))) else ""), "")
            else if (is.numeric(column) || is.logical(column)) numbers(column)
            else quoted(column)
        replace(text, is.na(column), "")
    }

    write_table <- function(name, header, columns) {
        rows <- do.call(paste, c(unname(columns), sep = ","))
        writeLines(c("sep=,", paste(quoted(header), collapse = ","), rows), path(name), useBytes = TRUE)
    }

    # A table has two lines above its rows, and the ids before its columns.
    in_users_terms <- function(said) {
        swap <- function(pattern, by) {
            at <- gregexpr(pattern, said, perl = TRUE)
            regmatches(said, at) <<- lapply(regmatches(said, at), function(x) by(as.integer(gsub("\\D", "", x))))
        }
        said <- gsub(path(""), "", said, fixed = TRUE)
        swap("data: line \\d+, column \\K\\d+", function(n) as.character(n - 1L))
        swap("data: \\Kline \\d+", function(n) sprintf("row %d", n - 2L))
        swap(code("\\d+"), function(n) as.character(model$classes[n]))
        said
    }

    # Base R starts every program through sh, so each word is quoted.
    run <- function(..., stdin = "/dev/null") {
        status <- system2(command, shQuote(c(...)), stdin = stdin, stdout = path("out"), stderr = path("said"),
                          env = paste0("TMPDIR=", shQuote(folder)))
        said <- in_users_terms(readLines(path("said"), encoding = "UTF-8", warn = FALSE))
        if (status != 0)
            stop(if (length(said)) paste(said, collapse = "\n") else paste("seep ended with status", status),
                 call. = FALSE)
        for (line in said)
            if (grepl("^\\S+ (data: )?warning: ", line)) warning(line, call. = FALSE) else if (verbose) message(line)
    }

    if (is.null(labels) == is.null(like))
        stop("give either labels, or like: an earlier result")
    if (!nzchar(Sys.which(command)))
        stop("cannot run ", command, "; install seep, or set SEEP to its path")
    data <- if (is.character(data) && is.null(dim(data))) data.frame(text = unname(data)) else as.data.frame(data)

    if (is.null(like)) {
        if (is.character(labels) && length(labels) == 1) {
            place <- match(labels, names(data))
            if (is.na(place))
                stop("data has no column called ", labels)
            labels <- data[[place]]
            data[[place]] <- NULL
        }
        if (!is.atomic(labels) || length(labels) != nrow(data))
            stop("labels must be a column's name, or a vector with an item for each of the ", nrow(data), " rows")
        unknown <- is.na(labels) | as.character(labels) %in% c("", NA)
        model <- list(classes = unname(sort(unique(labels[!unknown]))), names = names(data))
        # Texts and names are left for seep to judge, even if they are stored as factors.
        model$levels <- lapply(data, function(column) if (is.factor(column) && !seldom_repeat(column)) levels(column))
        known <- match(labels[!unknown], model$classes)
        if (!length(known))
            stop("no row has a label")
        if (is.numeric(labels) && any(model$classes %% 1 != 0) && seldom_repeat(known))
            stop("the labels are measurements, not classes")
        if (!any(unknown) && length(model$classes) > 2 && mean(as.character(labels) == "-1") > 0.5)
            stop("most of the labels are -1, which would be a class; if it means unknown, use NA")
    } else {
        model <- attr(like, "seep")
        if (is.null(model))
            stop("like must be a whole result of seep_label")
        if (!all(model$names %in% names(data)))
            stop("data lacks the column ", toString(setdiff(model$names, names(data))))
        data <- data[match(make.unique(model$names), make.unique(names(data)))]
    }

    folder <- tempfile("seep-")
    dir.create(folder, mode = "0700")
    on.exit(unlink(folder, recursive = TRUE))
    path <- function(name) file.path(folder, name)

    # These two names would give the ids and the labels.
    header <- sub("^\\s*(id|label)\\s*$", "data.\\1", model$names, ignore.case = TRUE)
    write_table("data", c("id", header), c(list(seq_len(nrow(data))), Map(cells, data, model$levels)))
    reading <- c(path("data"), "--header=yes", "--id-column=1", "--first-id=1")
    codes <- code(seq_along(model$classes))
    if (is.null(like)) {
        write_table("labels", c("id", "label"), list(which(!unknown), code(known)))
        run("label", reading, sprintf("--categorical=%d", which(lengths(model$levels) > 0) + 1L),
            if (identical(header, "text") && is.character(data[[1]])) "--text-column=2",
            paste0("--class=", codes), options, "--labels", path("labels"), "--save", path("result"))
        model$run <- readBin(path("result"), "raw", file.size(path("result")))
    } else {
        writeBin(model$run, path("run"))
        run("pack", reading, "--like", path("run"), "-o", path("new"))
        run("extend", path("run"), "-o", path("result"), stdin = path("new"))
    }
    run("unpack", "--scores", stdin = path("result"))

    answer <- utils::read.csv(path("out"))
    stopifnot(nrow(answer) == nrow(data))
    class <- match(answer$label, codes)
    scores <- pmax(as.matrix(answer[paste0("score_", codes)]), 0)
    given <- which(answer$source == "given")
    scores[given, ] <- outer(class[given], seq_along(codes), "==")
    scores[is.na(class), ] <- NA
    dimnames(scores) <- list(NULL, as.character(model$classes))
    result <- data.frame(label = model$classes[class], confidence = as.numeric(answer$confidence),
                         source = answer$source)
    result$probability <- scores / rowSums(scores)
    structure(result, row.names = attr(data, "row.names"), seep = model)
}
