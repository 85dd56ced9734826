/* One class spelled in two ways. seep-formats(5) gives the rules. */
#ifndef SEEP_CLASSES_SPELLING_H
#define SEEP_CLASSES_SPELLING_H

#include "matrix/labels.h"

struct spelling_rules {
    const struct names *declared;  /* kept as they are */
    const struct names *preferred; /* a class takes one of these spellings if it can, even one that y lacks */
    bool ignore_case;              /* even where case may carry meaning */
    const char *column;            /* for notices, if these are its categories and not labels */
};

/* Merge, with a notice, the classes that are plainly one word or one number. Leaves y tidy. */
bool spellings_merge(struct labels *y, const struct spelling_rules *rules, struct error *error);

/* slips.c: point out a rare class that is one slip of the keyboard from another, unless it is among `accepted`. */
bool spellings_report_slips(const struct labels *y, const struct names *accepted, struct error *error);

#endif
