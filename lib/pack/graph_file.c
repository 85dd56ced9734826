#include "pack/graph_file.h"

#include "base/memory.h"
#include "base/report.h"
#include "frame/frame.h"
#include "pack/id_lookup.h"
#include "table/decimal_marks.h"

#include <math.h>

#define FROM_WORDS "source|from|src|node1|node_1|id1|id_1|citing|fromnodeid|"
#define TO_WORDS "target|to|dst|dest|node2|node_2|id2|id_2|cited|tonodeid|"
#define WEIGHT_WORDS "weight|w|value|similarity|"

struct edge_reader {
    struct dataset *data;
    struct id_lookup lookup; /* while the data has no rows, its index interns the nodes */
    struct edge_list list;
    struct decimal_marks marks;
    int64_t from, to, weight; /* columns; -1 for no weight */
};

static bool find_node(struct edge_reader *r, struct cell id, int64_t *node, struct error *error)
{
    if (id.length == 0)
        return FAIL(error, "an edge lacks one of its ends");
    if (r->data->rows > 0)
        return id_lookup_require(&r->lookup, id, node, error);
    char room[NUMBER_SIZE];
    id = id_without_point(cell_unguarded(id), room);
    return name_index_intern(&r->lookup.index, &r->data->ids, id.text, id.length, node, error);
}

static bool read_weight(struct edge_reader *r, const struct table *t, int64_t column, double *weight,
                        struct error *error)
{
    cell_read(t->cells[column], weight);
    decimal_marks_see(&r->marks, t, column);
    return !isnan(*weight) || FAIL(error, "the weight '%s' is not a finite number", cell_shown(t->cells[column]).text);
}

static bool read_edge(struct edge_reader *r, const struct table *t, struct error *error)
{
    int64_t from, to;
    double weight = 1;
    bool weighted = r->weight >= 0 && !cell_equals(t->cells[r->weight], "{}"); /* NetworkX's "no attributes" */
    return (!weighted || read_weight(r, t, r->weight, &weight, error)) &&
           find_node(r, t->cells[r->from], &from, error) && find_node(r, t->cells[r->to], &to, error) &&
           edge_list_add(&r->list, from, to, weight, error);
}

/* A row of a square table whose header and first column both name the nodes. */
static bool read_named_row(struct edge_reader *r, const struct table *t, struct error *error)
{
    int64_t from, to;
    bool ok = find_node(r, t->cells[0], &from, error);
    for (int64_t c = 1; ok && c < t->least; c++) {
        double weight;
        ok = read_weight(r, t, c, &weight, error) &&
             (weight == 0 || (find_node(r, cell_of(names_at(&t->header, c)), &to, error) &&
                              edge_list_add(&r->list, from, to, weight, error)));
    }
    return ok;
}

static bool is_named_square(struct table *t, struct error *error)
{
    int64_t row = 1;
    for (table_rewind(t); t->header.count > 0 && table_next(t, error); row++)
        if (row == t->least || !cell_equals(cell_unguarded(t->cells[0]), names_at(&t->header, row)))
            return false;
    return row == t->least && row > 2;
}

/* Three lines of three numbers could be edges, but hardly with zeros all down the diagonal. */
static bool is_small_square(struct table *t, struct error *error)
{
    int64_t row = 0;
    for (table_rewind(t); t->least == 3 && table_next(t, error); row++) {
        double value;
        if (row == 3 || cell_read(t->cells[row], &value) == CELL_WORD || value != 0)
            return false;
    }
    return row == 3 && t->header.count == 0;
}

/* Judge the first row. numbers_below: the ids in the second are numbers. */
static bool is_header(const struct edge_reader *r, const struct table *t, bool numbers_below)
{
    const struct cell *cells = t->cells;
    if (cell_is_among(cells[0], "|id|") && t->least > 2)
        return true;
    for (int64_t c = 1; c < t->width; c++)
        if (cell_is_among(cells[c - 1], FROM_WORDS TO_WORDS) && cell_is_among(cells[c], FROM_WORDS TO_WORDS))
            return true;
    if (cell_is_number(cells[0]) || cell_is_number(cells[1]) || id_lookup_find(&r->lookup, cells[0]) >= 0 ||
        id_lookup_find(&r->lookup, cells[1]) >= 0)
        return false;
    return numbers_below || (t->least > 2 && !cell_is_number(cells[2]) && !cell_equals(cells[2], "{}"));
}

static bool find_header(const struct edge_reader *r, struct table *t, struct error *error)
{
    int rows = 0;
    while (rows < 2 && table_next(t, error))
        rows++;
    bool numbers_below = rows == 2 && cell_is_number(t->cells[0]) && cell_is_number(t->cells[1]);
    table_rewind(t);
    if (t->header.count == 0 && table_next(t, error) && is_header(r, t, numbers_below))
        return table_take_header(t, error);
    return !table_failed(t);
}

/* By their names, or else by their places. False if the table is too wide for that, and so no edge list. */
static bool find_columns(struct edge_reader *r, const struct table *t)
{
    int64_t first = table_has_index(t) && t->least > 2, columns = t->least - first;
    r->from = table_column(t, FROM_WORDS);
    r->to = table_column(t, TO_WORDS);
    r->weight = table_column(t, WEIGHT_WORDS);
    bool ends_named = r->from >= 0 && r->to >= 0, all_named = ends_named && (r->weight >= 0 || columns == 2);
    if (!ends_named && columns > 3)
        return false;
    if (!ends_named) {
        r->from = first;
        r->to = first + 1;
    }
    if (r->weight < 0 && columns == 3 && r->from < first + 2 && r->to < first + 2)
        r->weight = first + 2;
    if (t->header.count > 0 && !all_named)
        notice("%s: taking the columns '%s' and '%s' for the ends, and '%s' for the weight", t->name,
               shown(names_at(&t->header, r->from)).text, shown(names_at(&t->header, r->to)).text,
               shown(r->weight < 0 ? "1" : names_at(&t->header, r->weight)).text);
    return true;
}

static int compare_ids(const void *a, const void *b, void *ids)
{
    return compare_naturally(names_at(ids, *(const int64_t *)a), names_at(ids, *(const int64_t *)b));
}

/* The nodes become the rows, in natural order, so that the order of the edges changes nothing. */
static bool sort_nodes(struct edge_reader *r, struct error *error)
{
    struct names *ids = &r->data->ids, sorted;
    struct arena arena = {.error = error};
    int64_t *order = ARENA_TAKE(&arena, int64_t, ids->count);
    int32_t *row = ARENA_TAKE(&arena, int32_t, ids->count);
    if (arena.failed)
        return arena_free(&arena);
    for (int64_t i = 0; i < ids->count; i++)
        order[i] = i;
    qsort_r(order, (size_t)ids->count, sizeof *order, compare_ids, ids);
    for (int32_t i = 0; i < ids->count; i++)
        row[order[i]] = i;
    for (struct edge *e = r->list.edges; e < r->list.edges + r->list.count; e++)
        *e = (struct edge){row[e->from], row[e->to], e->weight};
    bool ok = names_take(ids, order, ids->count, &sorted, error);
    names_free(ids);
    *ids = sorted;
    r->data->rows = ids->count;
    arena_free(&arena);
    return ok;
}

static bool read_rows(struct edge_reader *r, struct table *t,
                      bool (*read_row)(struct edge_reader *, const struct table *, struct error *), struct error *error)
{
    for (table_rewind(t); table_next(t, error);)
        if (!read_row(r, t, error))
            return FAIL_AT(t, error, "%s", error->text);
    if (table_failed(t) || !decimal_marks_check(&r->marks, t, error))
        return false;
    if (r->list.count == 0)
        return FAIL(error, "%s holds no edges", t->name);
    return r->data->rows > 0 || sort_nodes(r, error);
}

static bool read_matrix(struct edge_reader *r, const char *name, const struct matrix *m, struct error *error)
{
    if (m->rows != m->columns)
        return FAIL(error,
                    "%s is %" PRId64 " by %" PRId64 ", so it is no square matrix; an edge list with other columns "
                    "needs a header that names `source`, `target` and any `weight`",
                    name, m->rows, m->columns);
    if (r->data->rows > 0 && m->rows != r->data->rows)
        return FAIL(error, "%s is a graph of %" PRId64 " nodes, but there are %" PRId64 " rows", name, m->rows,
                    r->data->rows);
    if (!matrix_check(m, error))
        return FAIL_IN(error, "%s", name);
    r->data->rows = m->rows;
    for (int64_t i = 0; i < m->rows; i++)
        for (int64_t start = matrix_row_start(m, i), e = start; e < matrix_row_start(m, i + 1); e++) {
            double weight;
            elements_to_f64(m->type, element_at(m->type, m->values, e), 1, &weight);
            if (weight != 0 && !edge_list_add(&r->list, i, m->column ? m->column[e] : e - start, weight, error))
                return false;
        }
    return true;
}

static bool read_table(struct edge_reader *r, struct table *t, struct error *error)
{
    if (t->width < 2)
        return FAIL(error, "%s holds no edges: a line needs two ids, and may have a weight", t->name);
    if (!find_header(r, t, error))
        return false;
    table_tell(t);
    if (is_named_square(t, error))
        return read_rows(r, t, read_named_row, error);
    if (!is_small_square(t, error) && find_columns(r, t))
        return read_rows(r, t, read_edge, error);
    struct matrix m = {0};
    bool ok = table_read_numbers(t, &m, error) && read_matrix(r, t->name, &m, error);
    matrix_free(&m);
    return ok;
}

static bool read_source(struct edge_reader *r, struct source *source, struct error *error)
{
    struct array array = {0};
    struct table t = {0};
    bool ok = source->kind == SOURCE_ARRAY
                  ? source_array(source, ARRAY_GRAPH, false, &array, error) &&
                        read_matrix(r, source->in.name, &array.matrix, error)
                  : table_open(&t, &source->in, HEADER_LATER, NULL, error) && read_table(r, &t, error);
    array_free(&array);
    table_free(&t);
    return ok;
}

static void tell_changes(const char *name, const struct edge_list *list, const struct graph *w)
{
    int64_t loops = 0, outweighed = 0;
    for (int64_t k = 0; k < list->count; k++) {
        const struct edge *e = &list->edges[k];
        loops += e->from == e->to;
        outweighed += e->from != e->to && w->weight[graph_find(w, e->from, e->to)] != e->weight;
    }
    if (loops > 0)
        notice("%s: dropped %" PRId64 " self-loop%s", name, loops, plural(loops));
    if (outweighed > 0)
        notice("%s: %" PRId64 " weight%s gave way to a larger one for the same pair", name, outweighed,
               plural(outweighed));
    verbose("%s: %" PRId64 " edges from %" PRId64 " listed", name, graph_edges(w), list->count);
}

bool graph_file_read(struct dataset *data, const struct pack_options *how, struct error *error)
{
    struct source source;
    struct edge_reader r = {.data = data};
    bool ok = source_read(how->graph, how->encoding, &source, error) &&
              id_lookup_create(&r.lookup, data->rows, &data->ids, error) && read_source(&r, &source, error);
    input_free(&source.in);
    ok = ok && graph_from_edges(data->rows, r.list.edges, r.list.count, MERGE_LARGEST, &data->w, error);
    if (ok)
        tell_changes(source.in.name, &r.list, &data->w);
    free(r.list.edges);
    id_lookup_free(&r.lookup);
    source_free(&source);
    return ok;
}
