/* The kinds of data, and what a user can say about them. */
#ifndef SEEP_TUNE_KINDS_H
#define SEEP_TUNE_KINDS_H

/*
 * The table of kinds: the first that recognises the rows is taken. A line names it for --kind, and stands for a
 * `const struct kind NAME_kind` (tuning.h) in a file kind_*.c.
 */
#define EACH_KIND(KIND)                                                                                                \
    KIND(graph)                                                                                                        \
    KIND(codes)                                                                                                        \
    KIND(cells)                                                                                                        \
    KIND(text)                                                                                                         \
    KIND(photos)                                                                                                       \
    KIND(pictures)                                                                                                     \
    KIND(counts)                                                                                                       \
    KIND(coordinates)                                                                                                  \
    KIND(table)                                                                                                        \
    KIND(vectors)

/* "auto", then the table's names, then NULL. */
extern const char *const kind_names[];

enum features { FEATURES_AUTO, FEATURES_HOG, FEATURES_RAW };

/* In the order of enum features, and ending with NULL. */
extern const char *const features_names[];

/* Start from {0}. */
struct tune_options {
    int kind; /* in kind_names */
    enum features features;
    const char *sizes; /* for pool, or NULL */
};

#endif
