/* Left-looking, a block of columns at a time, so that nearly all the work is matrix products. */
#include "laplacian/elimination.h"

#include "matrix/blas.h"

#include <string.h>

enum { WIDTH = 32, NONE = -1 };

/* Consecutive columns. Eliminating one adds the product of each pair of its values to the weight between their rows. */
struct block {
    int64_t first, width, rows;
    int32_t *row;  /* ascending places in the order, the block's own columns first */
    double *value; /* width x rows: the weights at each column's node, over the root of their sum */
    double root[WIDTH];
    int64_t used;  /* rows whose blocks have had their share */
    int32_t heard; /* the first of the blocks that have a share for this one */
    int32_t next;  /* in such a list */
};

/* The block in hand, spread out over all rows. */
struct workspace {
    int32_t *place; /* of each node in the order */
    double (*sum)[WIDTH], *product;
    uint8_t *is_listed;
    int32_t *listed;
    int64_t count;
};

static struct block *block_at(const struct elimination *e, int64_t place)
{
    int64_t eliminated = e->nodes - e->kept;
    return &e->blocks[place < eliminated ? place / WIDTH : e->eliminated_blocks + (place - eliminated) / WIDTH];
}

static void list_row(struct workspace *work, int32_t row)
{
    if (!work->is_listed[row])
        work->listed[work->count++] = row;
    work->is_listed[row] = true;
}

static void add_edges(const struct graph *w, const struct elimination *e, const struct block *b, struct workspace *work)
{
    for (int64_t j = 0; j < b->width; j++) {
        int32_t i = e->node[b->first + j];
        list_row(work, (int32_t)(b->first + j));
        for (int64_t edge = w->start[i]; edge < w->start[i + 1]; edge++) {
            int32_t row = work->place[w->neighbour[edge]];
            if (row > b->first + j && w->weight[edge] > 0) {
                list_row(work, row);
                work->sum[row][j] = w->weight[edge];
            }
        }
    }
}

/* Add what eliminating `from` did to the columns of b. */
static void add_share(struct block *from, const struct block *b, struct workspace *work)
{
    const int32_t *row = from->row + from->used;
    const double *value = from->value + from->used;
    int64_t rest = from->rows - from->used, inside = 0;
    while (inside < rest && row[inside] < b->first + b->width)
        inside++;
    multiply_f64(rest, inside, from->width, 1, transposed(value, from->rows), as_is(value, from->rows), 0,
                 work->product, inside);
    for (int64_t r = 0; r < rest; r++) {
        const double *product = work->product + r * inside;
        double *sum = work->sum[row[r]];
        if (inside == WIDTH)
            for (int64_t j = 0; j < WIDTH; j++)
                sum[j] += product[j];
        else
            for (int64_t j = 0; j < inside; j++)
                sum[row[j] - b->first] += product[j];
        for (int64_t j = 0; j < inside && !work->is_listed[row[r]]; j++)
            if (product[j] > 0)
                list_row(work, row[r]);
    }
    from->used += inside;
}

/* Tell the next block that b touches. */
static void pass_on(const struct elimination *e, struct block *b)
{
    if (b->used == b->rows)
        return;
    struct block *to = block_at(e, b->row[b->used]);
    b->next = to->heard;
    to->heard = (int32_t)(b - e->blocks);
}

/* Move the sums into b, and leave the workspace clean. */
static bool collect(struct block *b, struct workspace *work, struct error *error)
{
    b->rows = work->count;
    if (!ALLOCATE(b->row, b->rows, error) || !ALLOCATE(b->value, b->rows * b->width, error))
        return false;
    qsort(work->listed, (size_t)b->rows, sizeof *work->listed, compare_int32s);
    for (int64_t r = 0; r < b->rows; r++) {
        int32_t row = b->row[r] = work->listed[r];
        for (int64_t j = 0; j < b->width; j++)
            b->value[j * b->rows + r] = work->sum[row][j];
        memset(work->sum[row], 0, sizeof *work->sum);
        work->is_listed[row] = false;
    }
    work->count = 0;
    return true;
}

VECTORISED static void eliminate_columns(struct block *b)
{
    for (int64_t j = 0; j < b->width; j++) {
        double *column = b->value + j * b->rows, pivot = 0;
        for (int64_t r = j + 1; r < b->rows; r++)
            pivot += column[r];
        b->root[j] = sqrt(pivot);
        for (int64_t r = j + 1; pivot > 0 && r < b->rows; r++)
            column[r] /= b->root[j];
        for (int64_t k = j + 1; k < b->width; k++) {
            double *later = b->value + k * b->rows, factor = column[k];
            for (int64_t r = k + 1; factor > 0 && r < b->rows; r++)
                later[r] += factor * column[r];
        }
    }
    b->used = b->width;
}

static bool form_blocks(const struct graph *w, struct elimination *e, struct workspace *work, struct error *error)
{
    for (struct block *b = e->blocks; b < e->blocks + e->block_count; b++) {
        add_edges(w, e, b, work);
        while (b->heard != NONE) {
            struct block *from = &e->blocks[b->heard];
            b->heard = from->next;
            add_share(from, b, work);
            pass_on(e, from);
        }
        if (!collect(b, work, error))
            return false;
        e->most_rows = max64(e->most_rows, b->rows);
        if (b < e->blocks + e->eliminated_blocks) {
            eliminate_columns(b);
            pass_on(e, b);
        }
    }
    return true;
}

static bool lay_out(const struct cholesky_pattern *pattern, const uint8_t *is_kept, struct elimination *e,
                    struct error *error)
{
    if (!ALLOCATE(e->node, e->nodes, error))
        return false;
    int64_t eliminated = 0;
    for (int64_t k = 0; k < e->nodes; k++) {
        int64_t i = pattern ? cholesky_pivot(pattern, k) : k;
        if (!is_kept[i])
            e->node[eliminated++] = (int32_t)i;
    }
    for (int32_t i = 0; i < e->nodes; i++)
        if (is_kept[i])
            e->node[eliminated + e->kept++] = i;

    e->eliminated_blocks = ceil_div(eliminated, WIDTH);
    if (!ALLOCATE(e->blocks, e->eliminated_blocks + ceil_div(e->kept, WIDTH), error))
        return false;
    for (int64_t first = 0, width; first < e->nodes; first += width) {
        width = min64(WIDTH, (first < eliminated ? eliminated : e->nodes) - first);
        e->blocks[e->block_count++] = (struct block){.first = first, .width = width, .heard = NONE};
    }
    return true;
}

bool eliminate(const struct graph *w, const struct cholesky_pattern *pattern, const uint8_t *is_kept,
               struct elimination *out, struct error *error)
{
    int64_t n = out->nodes = w->nodes;
    struct arena arena = {.error = error};
    struct workspace work = {
        .place = ARENA_TAKE(&arena, int32_t, n),
        .sum = arena_take(&arena, n, sizeof *work.sum),
        .product = ARENA_TAKE(&arena, double, WIDTH *n),
        .is_listed = ARENA_TAKE(&arena, uint8_t, n),
        .listed = ARENA_TAKE(&arena, int32_t, n),
    };
    bool ok = !arena.failed && lay_out(pattern, is_kept, out, error);
    for (int32_t k = 0; ok && k < n; k++)
        work.place[out->node[k]] = k;
    ok = ok && form_blocks(w, out, &work, error);
    arena_free(&arena);
    return ok;
}

void elimination_free(struct elimination *e)
{
    for (int64_t k = 0; k < e->block_count; k++) {
        free(e->blocks[k].row);
        free(e->blocks[k].value);
    }
    free(e->blocks);
    free(e->node);
    *e = (struct elimination){0};
}

bool elimination_reduced_graph(const struct elimination *e, struct graph *out, struct error *error)
{
    int64_t offset = e->nodes - e->kept;
    struct edge_list list = {0};
    bool ok = true;
    for (const struct block *b = e->blocks + e->eliminated_blocks; b < e->blocks + e->block_count; b++)
        for (int64_t j = 0; j < b->width; j++)
            for (int64_t r = j + 1; ok && r < b->rows; r++)
                ok = edge_list_add(&list, b->first + j - offset, b->row[r] - offset, b->value[j * b->rows + r], error);
    ok = ok && graph_from_edges(e->kept, list.edges, list.count, MERGE_SUM, out, error);
    free(list.edges);
    return ok;
}

/* Each node takes the weighted mean of the nodes that outlasted it. `rows` is room for the block's rows of x. */
static void extend_block(const struct elimination *e, const struct block *b, double *x, int64_t width, double *rows)
{
    size_t row_size = (size_t)width * sizeof *x;
    memset(rows, 0, (size_t)b->width * row_size);
    for (int64_t r = b->width; r < b->rows; r++)
        memcpy(rows + r * width, x + e->node[b->row[r]] * width, row_size);
    if (b->rows > b->width)
        multiply_f64(b->width, width, b->rows - b->width, 1, as_is(b->value + b->width, b->rows),
                     as_is(rows + b->width * width, width), 0, rows, width);
    for (int64_t j = b->width - 1; j >= 0; j--) {
        double *own = rows + j * width;
        for (int64_t k = j + 1; k < b->width; k++)
            for (int64_t c = 0; c < width; c++)
                own[c] += b->value[j * b->rows + k] * rows[k * width + c];
        for (int64_t c = 0; b->root[j] > 0 && c < width; c++)
            own[c] /= b->root[j];
        memcpy(x + e->node[b->first + j] * width, own, row_size);
    }
}

bool elimination_extend(const struct elimination *e, double *x, int64_t width, struct error *error)
{
    double *rows;
    if (!ALLOCATE(rows, size_product(e->most_rows, width), error))
        return false;
    for (int64_t k = e->eliminated_blocks - 1; k >= 0; k--)
        extend_block(e, &e->blocks[k], x, width, rows);
    free(rows);
    return true;
}
