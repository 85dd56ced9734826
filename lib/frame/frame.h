/* Columns of mixed kinds, on their way from tables or a dense array to a matrix of features. */
#ifndef SEEP_FRAME_FRAME_H
#define SEEP_FRAME_FRAME_H

#include "matrix/labels.h"
#include "matrix/matrix.h"
#include "matrix/name_index.h"
#include "table/column_step.h"
#include "table/table.h"
#include "text/figure.h"

enum {
    FEW_CATEGORIES = 100,    /* with more, a column may be text or names */
    COMMON_CATEGORIES = 256, /* one-hot coded unasked; rarer values are all zeros */
    MOST_CATEGORIES = 10000, /* under --categorical */
    VALUES_FOR_THREADS = 10000,
};

/* The cells of a column that are not plain numbers. */
struct cell_counts {
    int64_t missing, words;
    int64_t figures; /* words that may yet be read as numbers, such as $1,200 and N/A */
    int64_t commas;  /* numbers with a decimal comma */
};

struct frame_column {
    enum role role;
    bool chosen; /* by an option, an ARFF header or --like, and not by our guess */
    struct cell_counts cells;
    double fill;              /* for a missing number */
    struct labels categories; /* each row's cell, if there are words; "" for a missing one */
    struct name_index index;
    int64_t coded;              /* features of an embedding, or of categories; later categories are new to --like */
    enum figure_kind notation;  /* of numbers that were words */
    enum convention convention; /* by which they were read, or by which those of --like were */
    double *vectors, *fills;    /* of an embedding: `coded` numbers for each distinct cell, and for a missing one */
    const char *only_names;     /* why it is left out, as in "serial numbers"; or NULL */
    const char *saved_name;     /* borrowed from --like, or NULL */
};

/* Start from {0}. */
struct frame {
    const char *name; /* of the first file */
    int64_t width;
    bool last_is_spare; /* it may only come from a trailing separator */
    bool follows_fit;
    bool is_arff;         /* where only an empty cell is a missing word */
    bool index_from_zero; /* a column that is left out numbers the rows from 0 */
    struct names header;  /* a name for each column, or none */
    struct frame_column *columns;
    int64_t *order; /* of the columns among the features; only --like changes it */
    bool has_semicolons;
    enum convention given_mark, given_order; /* by the options */
    enum convention shown_mark, shown_order; /* by other columns */
    struct matrix values;                    /* every column as numbers; NaN where a cell is none */
    int64_t capacity;                        /* of values, while tables are read */
    struct names other_ids;                  /* the columns of serial numbers that are not the rows' numbers */
    struct names ids, labels;                /* for each row, if a column has that role */
};

static inline bool column_is_feature(const struct frame_column *column)
{
    return role_is_feature(column->role);
}

static inline const double *column_vector(const struct frame_column *column, int64_t row)
{
    return column->vectors + column->categories.label[row] * column->coded;
}

/* frame.c */
bool frame_create(struct frame *f, const char *name, int64_t width, struct error *error);
void frame_free(struct frame *f);

/* The column's name, or "". */
const char *frame_name(const struct frame *f, int64_t column);

/* What an option would call the column: its name if that is safe, or else its number. */
struct shown frame_handle(const struct frame *f, int64_t column);

/* Is it the column without a name in which pandas and R write their index? */
bool frame_is_index(const struct frame *f, int64_t column);

/* The first column with this role, or -1. */
int64_t frame_column_with_role(const struct frame *f, enum role role);

int64_t frame_count_features(const struct frame *f);

double frame_value(const struct frame *f, int64_t row, int64_t column);

/* Keep the next row's cell as an id or a label, or else among the column's categories. */
bool frame_keep_text(struct frame *f, int64_t row, int64_t column, struct cell cell, struct error *error);

/* Fill the frame from a dense matrix, which it takes. */
bool frame_take_matrix(struct frame *f, struct matrix *m, struct error *error);

/* frame_tables.c: start a frame with the columns that the tables share; then, once roles are given, read them. */
bool frame_from_tables(struct frame *f, const struct table *tables, int64_t count, struct error *error);
bool frame_read_tables(struct frame *f, struct table *tables, int64_t count, struct error *error);

/* frame_numbers.c: the first half of that reading, on all cores: fill `values` and count each column's cells. */
bool frame_read_numbers(struct frame *f, struct table *tables, int64_t count, struct error *error);

/* frame_marks.c: decide whether 1,234 and 1.234 are over a thousand, in the columns that have no words. */
bool frame_settle_marks(struct frame *f, struct table *tables, int64_t count, struct error *error);

/* The matrix of a table that must hold only numbers; NaN where one is missing. */
bool table_read_numbers(struct table *table, struct matrix *out, struct error *error);

/* What came of reading a column's words as numbers. From CONVERSION_STRAY on, `culprit` is the category at fault. */
enum column_reading {
    NOT_CONVERTED,
    CONVERTED,
    CONVERSION_FAILED,
    CONVERSION_STRAY,
    CONVERSION_DOUBTFUL,
    CONVERSION_CUT
};

/* frame_figures.c and frame_embedding.c. */
enum column_reading frame_convert_figures(struct frame *f, int64_t column, int64_t *culprit, struct error *error);
enum column_reading frame_convert_embedding(struct frame *f, int64_t column, int64_t *culprit, struct error *error);

/* frame_serials.c: the last feature always stays. */
bool frame_leave_out_serials(struct frame *f, struct error *error);

/* frame_words.c: decide whether each column of words holds categories, sentences or names. */
bool frame_judge_words(struct frame *f, struct error *error);
bool column_has_many_values(const struct frame_column *column);

/* A text for each row, if any column has that role: those that are not empty, joined by newlines. */
bool frame_join_texts(const struct frame *f, struct names *texts, struct error *error);

/* frame_fit.c: record the roles, fills and categories as a step of the fit, or take them from one. */
bool frame_record(const struct frame *f, struct fit *fit, struct error *error);

bool frame_follow(struct frame *f, const struct fit_step *step, struct error *error);

/* Take a first row that was taken for data as the header, if it has the name of each of the step's features. */
bool frame_find_saved_header(struct table *t, const struct fit_step *step, struct error *error);

/* The name of the step's first feature, or NULL. */
const char *frame_step_first_feature(const struct fit_step *step);

/* frame_encode.c: fill the gaps and code the categories, with notices. Takes f->values. Linear. */
bool frame_encode(struct frame *f, struct matrix *x, struct names *columns, struct error *error);

/* The cells that it left as zeros, since a saved fit does not have their category. */
int64_t frame_count_unseen(const struct frame *f);

#endif
