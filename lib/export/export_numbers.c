/* Matrices, and the records that can be seen as one: images, graphs and scores. */
#include "export/export.h"

#include "base/memory.h"
#include "export/export_cells.h"
#include "export/npy_write.h"
#include "text/quote.h"

static void put_entry(FILE *out, const struct matrix *m, int64_t entry)
{
    put_number(out, element_value(m->type, m->values, entry), m->type == ELEMENT_F32);
}

static void write_mtx_dense(FILE *out, const struct matrix *m)
{
    fprintf(out, "%%%%MatrixMarket matrix array real general\n%" PRId64 " %" PRId64 "\n", m->rows, m->columns);
    for (int64_t j = 0; j < m->columns && !ferror(out); j++)
        for (int64_t i = 0; i < m->rows; i++) {
            put_entry(out, m, i * m->columns + j);
            putc_unlocked('\n', out);
        }
}

/* A symmetric matrix has no diagonal here, and is written by its lower half. */
static void write_mtx_sparse(FILE *out, const struct matrix *m, bool symmetric)
{
    fprintf(out, "%%%%MatrixMarket matrix coordinate real %s\n%" PRId64 " %" PRId64 " %" PRId64 "\n",
            symmetric ? "symmetric" : "general", m->rows, m->columns, matrix_entries(m) / (symmetric ? 2 : 1));
    for (int64_t i = 0; i < m->rows && !ferror(out); i++)
        for (int64_t e = m->start[i]; e < m->start[i + 1] && (!symmetric || m->column[e] < i); e++) {
            fprintf(out, "%" PRId64 " %d ", i + 1, m->column[e] + 1);
            put_entry(out, m, e);
            putc_unlocked('\n', out);
        }
}

static void write_header(const struct export *to, const struct matrix *m, const struct names *columns)
{
    if (to->ids)
        fprintf(to->out, "id%c", export_separator(to));
    for (int64_t j = 0; j < m->columns; j++) {
        struct row_number number;
        quote_cell(to->out, row_id(columns, j, &number));
        putc_unlocked(j + 1 < m->columns ? export_separator(to) : '\n', to->out);
    }
}

/* Bare numbers, unless the rows or the columns have names. */
static bool write_table(const struct export *to, const struct matrix *m, const struct names *columns,
                        struct error *error)
{
    double *row;
    if (!ALLOCATE(row, m->columns, error))
        return false;
    if (to->ids || columns)
        write_header(to, m, columns);
    for (int64_t i = 0; i < m->rows && !ferror(to->out); i++) {
        if (to->ids)
            put_id(to, i);
        matrix_rows_f64(m, i, 1, row);
        for (int64_t j = 0; j < m->columns; j++) {
            put_number(to->out, row[j], m->type == ELEMENT_F32);
            putc_unlocked(j + 1 < m->columns ? export_separator(to) : '\n', to->out);
        }
    }
    free(row);
    return true;
}

bool export_matrix(const struct export *to, const struct matrix *m, const struct names *columns, struct error *error)
{
    if (to->format == EXPORT_EDGES)
        return export_refuse("csv, tsv, npy or mtx", error);
    if (to->format == EXPORT_MTX) {
        if (matrix_is_sparse(m))
            write_mtx_sparse(to->out, m, false);
        else
            write_mtx_dense(to->out, m);
        return true;
    }
    if (matrix_is_sparse(m) && !memory_check((double)m->rows * (double)m->columns * (double)element_size(m->type),
                                             "the dense form of this record", "use --format mtx", error))
        return false;
    if (to->format == EXPORT_NPY)
        return npy_write_matrix(to->out, m, (struct npy_shape){2, {m->rows, m->columns}}, error);
    return write_table(to, m, columns && columns->count == m->columns ? columns : NULL, error);
}

bool export_images(const struct export *to, const struct images *images, struct error *error)
{
    struct matrix pixels;
    if (!images_view_as_matrix(images, to->ids, &pixels, error))
        return false;
    if (to->format != EXPORT_NPY || images->count == 0)
        return export_matrix(to, &pixels, NULL, error);
    struct image_shape shape = images->at[0].shape;
    struct npy_shape stack = {shape.channels > 1 ? 4 : 3, {images->count, shape.height, shape.width, shape.channels}};
    return npy_write_matrix(to->out, &pixels, stack, error);
}

static void write_edges(const struct export *to, const struct graph *g)
{
    for (int64_t i = 0; i < g->nodes && !ferror(to->out); i++)
        for (int64_t e = g->start[i]; e < g->start[i + 1]; e++)
            if (g->neighbour[e] > i) {
                put_id(to, i);
                put_id(to, g->neighbour[e]);
                put_number(to->out, g->weight[e], false);
                putc_unlocked('\n', to->out);
            }
}

bool export_graph(const struct export *to, const struct graph *g, struct error *error)
{
    struct matrix view = graph_adjacency(g);
    if (to->format == EXPORT_EDGES)
        write_edges(to, g);
    else if (to->format == EXPORT_MTX)
        write_mtx_sparse(to->out, &view, true);
    else
        return export_matrix(to, &view, to->ids, error);
    return true;
}

/* Leading scores are a sparse matrix. */
static bool export_score_array(const struct export *to, const struct scores *f, struct error *error)
{
    struct matrix view = {f->trials * f->rows, f->classes.count, ELEMENT_F64, f->score, .column = f->class};
    if (f->leading && !ALLOCATE(view.start, view.rows + 1, error))
        return false;
    for (int64_t i = 0; f->leading && i <= view.rows; i++)
        view.start[i] = i * f->leading;
    const bool ok =
        to->format == EXPORT_NPY && f->trials > 1
            ? npy_write_matrix(to->out, &view, (struct npy_shape){3, {f->trials, f->rows, view.columns}}, error)
            : export_matrix(to, &view, NULL, error);
    free(view.start);
    return ok;
}

bool export_scores(const struct export *to, const struct scores *f, struct error *error)
{
    int64_t classes = f->classes.count;
    if (!export_is_table(to))
        return export_score_array(to, f, error);

    put_row_header(to, f->trials);
    for (int64_t c = 0; c < classes; c++) {
        quote_cell(to->out, names_at(&f->classes, c));
        putc_unlocked(c + 1 < classes ? export_separator(to) : '\n', to->out);
    }
    for (int64_t i = 0; i < f->trials * f->rows && !ferror(to->out); i++) {
        put_row_start(to, f->trials, i / f->rows, i % f->rows);
        for (int64_t c = 0; c < classes; c++) {
            put_number(to->out, scores_at(f, i / f->rows, i % f->rows, c), false);
            putc_unlocked(c + 1 < classes ? export_separator(to) : '\n', to->out);
        }
    }
    return true;
}
