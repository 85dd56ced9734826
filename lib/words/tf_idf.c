#include "words/tf_idf.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/threads.h"
#include "matrix/row_buffer.h"

#include <math.h>

/* A block is cut into pieces by its bytes of text, and comes to some MiB of entries. */
enum { PIECES = 32, PIECE_BYTES = 1 << 13, BITS = 64 };

struct tf_idf_piece {
    struct row_buffer rows;
    bool failed;
    struct error error;
};

/* The counts of one text. A bit for each column, and one for each word of those, give the columns in order unsorted. */
struct term_counter {
    struct term_cache cache;
    int32_t *count;
    uint64_t *seen, *any_seen;
};

static bool read_rules(const struct fit_step *step, struct term_rules *rules)
{
    if (step->count != AT_IDF + step->words.count || step->words.count > MOST_COLUMNS)
        return false;
    for (int64_t k = 0; k < step->count; k++)
        if (k < AT_IDF ? step->numbers[k] < 0 || step->numbers[k] > LONGEST_GROUP
                       : step->numbers[k] < 1 || step->numbers[k] > 1 + log(MOST_ROWS))
            return false;
    *rules = (struct term_rules){step->numbers[AT_HAS_WORDS] != 0, (int64_t)step->numbers[AT_SHORTEST],
                                 (int64_t)step->numbers[AT_LONGEST]};
    return true;
}

bool tf_idf_open(struct tf_idf *model, const struct fit_step *step, struct error *error)
{
    struct lexicon *lexicon = &model->lexicon;
    *model = (struct tf_idf){.columns = max64(step->words.count, 1)};
    if (!read_rules(step, &lexicon->rules))
        return FAIL(error, "the stream is corrupt: its tf-idf step has impossible numbers");
    model->idf = step->numbers + AT_IDF;
    while (model->words < step->words.count && !term_is_group(names_at(&step->words, model->words)))
        model->words++;
    bool ok = names_copy(&step->words, &lexicon->terms, error) &&
              name_index_update(&lexicon->index, &lexicon->terms, error) &&
              ALLOCATE(model->counters, threads_count(), error) && ALLOCATE(model->pieces, PIECES, error);
    for (int p = 0; ok && p < PIECES; p++)
        ok = matrix_sparse(&model->pieces[p].rows.m, 0, model->columns, 0, ELEMENT_F32, error);
    for (int t = 0; ok && t < threads_count(); t++) {
        struct term_counter *c = &model->counters[t];
        /* The spare words keep two threads' bits off one cache line. */
        ok = ALLOCATE(c->count, model->columns, error) && ALLOCATE(c->seen, model->columns / BITS + BITS, error) &&
             ALLOCATE(c->any_seen, model->columns / BITS / BITS + BITS, error);
    }
    return ok;
}

void tf_idf_free(struct tf_idf *model)
{
    for (int t = 0; model->counters && t < threads_count(); t++) {
        struct term_counter *c = &model->counters[t];
        term_cache_free(&c->cache);
        free(c->count);
        free(c->seen);
        free(c->any_seen);
    }
    for (int p = 0; model->pieces && p < PIECES; p++)
        matrix_free(&model->pieces[p].rows.m);
    free(model->pieces);
    free(model->counters);
    lexicon_free(&model->lexicon);
    *model = (struct tf_idf){0};
}

/* `total` counts the terms with their repeats. */
static bool count_terms(struct tf_idf *model, struct term_counter *c, const char *text, int64_t *total,
                        struct error *error)
{
    struct term_list list;
    for (int64_t length; text = token_next(text, &length), length > 0; text += length) {
        if (!term_cache_find(&c->cache, &model->lexicon, text, length, &list, error))
            return false;
        for (int64_t k = 0; k < list.count; k++) {
            uint32_t j = (uint32_t)list.numbers[k];
            c->count[j]++;
            c->seen[j / BITS] |= UINT64_C(1) << j % BITS;
            c->any_seen[j / BITS / BITS] |= UINT64_C(1) << j / BITS % BITS;
        }
        *total += list.count;
    }
    return true;
}

/* List the columns seen, in order, and forget them. Returns how many. */
static int64_t take_columns(struct term_counter *c, int64_t columns, int32_t *column)
{
    int64_t count = 0;
    for (int64_t high = 0; high <= columns / BITS / BITS; high++) {
        for (uint64_t any = c->any_seen[high]; any; any &= any - 1) {
            int64_t low = high * BITS + __builtin_ctzll(any);
            for (uint64_t seen = c->seen[low]; seen; seen &= seen - 1)
                column[count++] = (int32_t)(low * BITS + __builtin_ctzll(seen));
            c->seen[low] = 0;
        }
        c->any_seen[high] = 0;
    }
    return count;
}

/* Give one kind of term its weights, at this squared length, and clear its counts. */
static void weigh(const double *idf, int32_t *count, const int32_t *column, int64_t entries, double share, float *value)
{
    double squares = 0;
    for (int64_t e = 0; e < entries; e++) {
        int32_t j = column[e];
        double weight = count[j] == 1 ? idf[j] : (1 + log(count[j])) * idf[j];
        squares += weight * weight;
        value[e] = (float)weight;
        count[j] = 0;
    }
    float scale = entries > 0 ? (float)sqrt(share / squares) : 0;
    for (int64_t e = 0; e < entries; e++)
        value[e] *= scale;
}

static bool add_row(struct tf_idf *model, const char *text, struct row_buffer *rows, struct error *error)
{
    struct term_counter *c = &model->counters[thread_number()];
    struct matrix *m = &rows->m;
    int64_t start = matrix_entries(m), total = 0;
    if (!count_terms(model, c, text, &total, error))
        return false;
    int64_t room = start + min64(total, model->columns);
    if (!GROW(m->start, rows->start_room, m->rows + 2, error) || !GROW(m->column, rows->column_room, room, error) ||
        !grow(&m->values, &rows->value_room, room, sizeof(float), error))
        return false;
    int32_t *column = m->column + start;
    float *value = (float *)m->values + start;
    int64_t entries = take_columns(c, model->columns, column), words = 0;
    while (words < entries && column[words] < model->words)
        words++;
    double share = words > 0 && words < entries ? 0.5 : 1;
    weigh(model->idf, c->count, column, words, share, value);
    weigh(model->idf, c->count, column + words, entries - words, share, value + words);
    m->start[++m->rows] = start + entries;
    return true;
}

/* The first row that begins at least this many bytes after row `from` does, or `to`. */
static int64_t row_after(const struct names *texts, int64_t from, int64_t to, int64_t bytes)
{
    int64_t low = from;
    while (low < to) {
        int64_t middle = low + (to - low) / 2;
        if (texts->start[middle] - texts->start[from] < bytes)
            low = middle + 1;
        else
            to = middle;
    }
    return low;
}

/* Append the next block to `out`. */
static bool add_block(struct tf_idf *model, const struct names *texts, int64_t from, int64_t to, struct row_buffer *out,
                      struct error *error)
{
#pragma omp parallel for schedule(dynamic)
    for (int64_t p = 0; p < PIECES; p++) {
        struct tf_idf_piece *piece = &model->pieces[p];
        int64_t end = row_after(texts, from, to, (p + 1) * PIECE_BYTES);
        piece->rows.m.rows = 0;
        for (int64_t i = row_after(texts, from, to, p * PIECE_BYTES); i < end && !piece->failed; i++)
            if (!add_row(model, names_at(texts, i), &piece->rows, &piece->error)) {
                error_locate(&piece->error, "row %" PRId64, i + 1);
                piece->failed = true;
            }
    }
    for (const struct tf_idf_piece *piece = model->pieces; piece < model->pieces + PIECES; piece++) {
        if (piece->failed)
            *error = piece->error;
        if (piece->failed || !row_buffer_add(out, &piece->rows.m, 0, piece->rows.m.rows, error))
            return false;
    }
    return true;
}

bool tf_idf_block(struct tf_idf *model, const struct names *texts, int64_t from, int64_t to, struct matrix *x,
                  struct error *error)
{
    struct row_buffer out = {0};
    bool ok = add_block(model, texts, from, to, &out, error);
    *x = out.m;
    return ok;
}

bool tf_idf_replay(const struct fit_step *step, const struct names *texts, struct matrix *x, struct error *error)
{
    struct tf_idf model;
    struct row_buffer out = {0};
    bool ok = tf_idf_open(&model, step, error);
    while (ok && out.m.rows < texts->count)
        ok = add_block(&model, texts, out.m.rows, texts->count, &out, error);
    tf_idf_free(&model);
    *x = out.m;
    return ok;
}
