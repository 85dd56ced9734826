/* One cell of a table, and what its text means. */
#ifndef SEEP_TEXT_CELL_H
#define SEEP_TEXT_CELL_H

#include <stdbool.h>
#include <stdint.h>

/* Borrowed text, which need not end in a NUL. */
struct cell {
    const char *text;
    int64_t length;
};

enum cell_kind {
    CELL_MISSING,      /* empty, NA, NaN or ? */
    CELL_NUMBER,       /* finite */
    CELL_COMMA_NUMBER, /* finite, with a decimal comma */
    CELL_WORD,
};

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

struct cell cell_of(const char *text);

/* Without the spaces and tabs around it. */
static inline struct cell cell_trimmed(struct cell cell)
{
    while (cell.length > 0 && is_blank(cell.text[0]))
        cell = (struct cell){cell.text + 1, cell.length - 1};
    while (cell.length > 0 && is_blank(cell.text[cell.length - 1]))
        cell.length--;
    return cell;
}

/* Without the apostrophe that quote_cell puts before a formula. */
struct cell cell_unguarded(struct cell cell);

/* value is the number, or NaN. */
enum cell_kind cell_read(struct cell cell, double *value);

bool cell_is_number(struct cell cell);
bool cell_equals(struct cell cell, const char *text);

/* Is it one of these words, in either case? Each word is followed by '|', as in "id|name|". */
bool cell_is_among(struct cell cell, const char *words);

/* Text cut to a length that suits a message, as in printf("%s", shown(name).text). */
struct shown {
    char text[164];
};
struct shown cell_shown(struct cell cell);
struct shown shown(const char *text);

#endif
