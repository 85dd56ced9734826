/* What label and unpack hand to the user: the predictions or the labelled table, folders of links, and a summary. */
#ifndef SEEP_LABEL_HANDOVER_H
#define SEEP_LABEL_HANDOVER_H

#include "cli/command.h"
#include "label/outcome.h"
#include "rows/rows.h"

struct handover_options {
    struct prediction_options predictions;
    double precision; /* or 0 */
    bool append;
    const char *folders, *summary;
};

#define HANDOVER_OPTIONS(how)                                                                                          \
    OPTION_REAL(0, "min-confidence", &(how)->predictions.min_confidence, 0, 1,                                         \
                "leave rows below this confidence unsure"),                                                            \
        OPTION_REAL(0, "precision", &(how)->precision, ABOVE_ZERO, 1,                                                  \
                    "label only as many rows as leaves this share of them right"),                                     \
        OPTION_FLAG(0, "scores", &(how)->predictions.with_scores, "add each class's score to the predictions"),        \
        OPTION_FLAG(0, "append", &(how)->append, "print the user's own table, with the predictions added"),            \
        OPTION_TEXT(0, "folders", &(how)->folders, "FOLDER",                                                           \
                    "link each picture or document into a folder for its class"),                                      \
        OPTION_OUTPUT(0, "summary", &(how)->summary, WRITES_TEXT, "write the summary as JSON")

enum { HANDOVER_OPTION_COUNT = 6 };

/* Before the work. Does not return if an option cannot be met. */
void handover_check(const struct command *command, const struct handover_options *how);

/* Fails unless a stream with these contents has the rows that the options need. */
bool handover_check_contents(const struct contents *contents, const struct handover_options *how, struct error *error);

/* Write all that was asked for. `records` is needed only for --append and --folders. */
bool handover_write(struct command *command, const struct export *to, const struct outcome *outcome,
                    const struct row_records *records, const struct handover_options *how, struct error *error);

#endif
