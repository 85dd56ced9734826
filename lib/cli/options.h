/*
 * Each option is declared once, and parsing, --help, the history and shell completion all come from that.
 * The value that a target holds at the start is its default. A default outside the range (a negative choice, a NULL
 * text) means "decided later" or "off", and is neither shown nor recorded.
 */
#ifndef SEEP_CLI_OPTIONS_H
#define SEEP_CLI_OPTIONS_H

#include "matrix/names.h"

#include <float.h>
#include <stdio.h>

enum option_kind {
    KIND_END,
    KIND_GROUP,
    KIND_FLAG,
    KIND_INTEGER,
    KIND_REAL,
    KIND_CHOICE,
    KIND_TEXT,
    KIND_FILE,
    KIND_LIST
};

enum option_writes { WRITES_NOTHING, WRITES_TEXT, WRITES_STREAM };

struct option_spec {
    enum option_kind kind;
    char letter; /* or 0 */
    const char *name;
    const char *help;
    const char *placeholder;
    union {
        const struct option_spec *group;
        bool *flag;
        int64_t *integer;
        double *real;
        int *choice;
        const char **text;
        struct names *list;
    };
    double least, most; /* inclusive */
    const char *const *choices;
    enum option_writes writes; /* into its file */
};

/* For `least` of a real that must be positive. */
#define ABOVE_ZERO DBL_MIN

// clang-format off
#define OPTION_FLAG(letter, name, to, help) {KIND_FLAG, letter, name, help, "", .flag = (to)}
#define OPTION_INTEGER(letter, name, to, low, high, help) \
    {KIND_INTEGER, letter, name, help, "N", .integer = (to), .least = (low), .most = (high)}
#define OPTION_REAL(letter, name, to, low, high, help) \
    {KIND_REAL, letter, name, help, "X", .real = (to), .least = (low), .most = (high)}
/* `to` points to an int or an enum, and `words` ends with NULL. */
#define OPTION_CHOICE(letter, name, to, words, help) \
    {KIND_CHOICE, letter, name, help, "WORD", .choice = (int *)(to), .choices = (words)}
#define OPTION_TEXT(letter, name, to, placeholder, help) {KIND_TEXT, letter, name, help, placeholder, .text = (to)}
/* A file to read, which no output may replace. The history keeps a file's name without its folder. */
#define OPTION_FILE(letter, name, to, help) {KIND_FILE, letter, name, help, "FILE", .text = (to)}
/* A file to write, for command_extra_output. `what` is WRITES_TEXT or WRITES_STREAM. */
#define OPTION_OUTPUT(letter, name, to, what, help) {KIND_FILE, letter, name, help, "FILE", .text = (to), .writes = (what)}
/* May be repeated; each argument is appended as typed, and the command frees the list when it ends. */
#define OPTION_LIST(letter, name, to, placeholder, help) {KIND_LIST, letter, name, help, placeholder, .list = (to)}
/* Another table, which ends with OPTION_END, in this place. */
#define OPTION_GROUP(table) {KIND_GROUP, .group = (table)}
#define OPTION_END {KIND_END, .group = NULL}
// clang-format on

#define OPTION_SEED(to) OPTION_INTEGER(0, "seed", to, 0, 0x1p53, "seed of the random numbers")
#define OPTION_FROM(to) OPTION_TEXT(0, "from", to, "RECORD", "take the vectors from this record, not Z, X or image")
#define OPTION_TO(to) OPTION_TEXT(0, "to", to, "RECORD", "write the result under this name")

enum { MOST_OPTIONS = 64 };

/* Tables laid end to end, and which of their options the user gave. Start from {0}. */
struct option_set {
    struct option_spec specs[MOST_OPTIONS];
    bool given[MOST_OPTIONS];
    int count;
};

void options_add(struct option_set *set, const struct option_spec *table);

/* The place of an option by its long name, or -1. */
int options_find(const struct option_set *set, const char *name);

/*
 * Options may stand anywhere before "--". Long ones are never abbreviated, so a new one breaks no script.
 * The operands are moved to argv[1 ...] and counted.
 */
bool options_parse(struct option_set *set, char **argv, int *operands, struct error *error);

/* Append the words that would give an option its present value: none if it is off. */
bool option_spell(const struct option_spec *spec, struct names *words, struct error *error);

/* For --help, a line an option. Call it before parsing, while the targets hold the defaults. */
void options_print_help(const struct option_set *set, FILE *out);

/* For --options: letter, name, placeholder, choices and help, separated by tabs. */
void options_print_table(const struct option_set *set, FILE *out);

#endif
