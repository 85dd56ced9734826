/* The pictures of seep-draw(1). A failed write shows in ferror(out). */
#ifndef SEEP_DRAW_PICTURES_H
#define SEEP_DRAW_PICTURES_H

#include "draw/layout.h"
#include "experiment/scoring.h"

/* What is known of the rows' classes. Any of the pointers may be NULL. */
struct classed_rows {
    int64_t rows;
    const struct scores *predicted; /* if set, the classes are its first trial's */
    const struct labels *labelled;  /* or else these */
    const struct labels *given;     /* rows to mark */
    const struct names *ids;
};

static inline const struct names *classes_of(const struct classed_rows *rows)
{
    static const struct names none = {0};
    return rows->predicted ? &rows->predicted->classes : rows->labelled ? &rows->labelled->classes : &none;
}

static inline int32_t class_of(const struct classed_rows *rows, int64_t i)
{
    if (!rows->predicted)
        return rows->labelled ? rows->labelled->label[i] : UNKNOWN;
    return rows->given && rows->given->label[i] != UNKNOWN ? rows->given->label[i] : scores_best(rows->predicted, 0, i);
}

/* How many rows each class has, with those of no class last. The caller frees it. */
int64_t *count_by_class(const struct classed_rows *rows, struct error *error);

bool draw_rows(const struct layout *layout, const struct classed_rows *rows, FILE *out, struct error *error);

/* The places alone, as id,x,y. ids may be NULL. */
void draw_places(const struct layout *layout, const struct names *ids, FILE *out);

/* W with its rows and columns sorted by class (Li and Fu, Figure 4): a bare PNG, or that within an SVG. */
bool draw_graph(const struct graph *w, const struct classed_rows *rows, bool as_png, FILE *out, struct error *error);

bool draw_confusion(const struct scoring *scoring, FILE *out, struct error *error);

#endif
