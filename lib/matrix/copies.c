#include "matrix/copies.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"

#include <string.h>

enum { CHUNK = 256 };

/* A row of any record, as numbers. */
struct row {
    enum element type;
    const void *values;
    const int32_t *column; /* NULL if dense */
    int64_t count;
    struct image_shape shape;
};

typedef struct row row_reader(const void *record, int64_t i);

static int64_t column_of(struct row row, int64_t e)
{
    return row.column ? row.column[e] : e;
}

/* Dense rows of these types are equal only if their bytes are, once a zero has lost its sign. */
static uint64_t hash_words(struct row row)
{
    const int64_t size = row.count * element_size(row.type);
    uint64_t hash = 0;
    for (int64_t at = 0; at < size; at += (int64_t)sizeof hash) {
        union {
            uint64_t bits;
            float values[2];
        } word = {0};
        if (size - at >= (int64_t)sizeof word)
            memcpy(&word, (const char *)row.values + at, sizeof word);
        else
            memcpy(&word, (const char *)row.values + at, (size_t)(size - at));
        for (int k = 0; row.type == ELEMENT_F32 && k < 2; k++)
            word.values[k] += 0.0F;
        hash += mix_bits(word.bits + (uint64_t)at);
    }
    return hash;
}

static uint64_t hash_row(struct row row)
{
    if (!row.column && (row.type == ELEMENT_U8 || row.type == ELEMENT_F32))
        return hash_words(row);
    uint64_t hash = 0, bits;
    double values[CHUNK];
    for (int64_t start = 0; start < row.count; start += CHUNK) {
        const int64_t count = min64(CHUNK, row.count - start);
        elements_to_f64(row.type, element_at(row.type, row.values, start), count, values);
        for (int64_t e = 0; e < count; e++) {
            memcpy(&bits, &values[e], sizeof bits);
            /* Zeros count for nothing, and come too irregularly for a branch. */
            hash += mix_bits(bits + (uint64_t)column_of(row, start + e)) & -(uint64_t)(bits << 1 != 0);
        }
    }
    return hash;
}

/* Move *e to the next entry that is not zero, and return it; or 0 at the end. */
static double next_nonzero(struct row row, int64_t *e)
{
    double value = 0;
    while (value == 0 && ++*e < row.count)
        elements_to_f64(row.type, element_at(row.type, row.values, *e), 1, &value);
    return value;
}

static bool are_equal(struct row a, struct row b)
{
    if (memcmp(&a.shape, &b.shape, sizeof a.shape) != 0)
        return false;
    for (int64_t i = -1, j = -1;;) {
        const double x = next_nonzero(a, &i), y = next_nonzero(b, &j);
        if (x != y || x == 0 || column_of(a, i) != column_of(b, j))
            return x == 0 && y == 0;
    }
}

static bool split(const void *record, row_reader *row_at, int64_t rows, int32_t *first, struct error *error)
{
    struct arena arena = {.error = error};
    const uint64_t slots = 2 * (uint64_t)rows + 1;
    uint64_t *hash = ARENA_TAKE(&arena, uint64_t, rows);
    int32_t *group = ARENA_TAKE(&arena, int32_t, rows);
    int32_t *table = ARENA_TAKE(&arena, int32_t, (int64_t)slots); /* a row + 1, or 0 */
    if (arena.failed)
        return arena_free(&arena);
#pragma omp parallel for if (rows > 4096)
    for (int64_t i = 0; i < rows; i++) {
        group[i] = first[i];
        hash[i] = mix_bits(hash_row(row_at(record, i)) + (uint64_t)group[i]);
    }
    for (int32_t i = 0; i < rows; i++)
        for (uint64_t slot = hash[i] % slots;; slot = (slot + 1) % slots) {
            if (table[slot] == 0)
                table[slot] = i + 1;
            const int32_t j = first[i] = table[slot] - 1;
            if (j == i ||
                (hash[j] == hash[i] && group[j] == group[i] && are_equal(row_at(record, j), row_at(record, i))))
                break;
        }
    return arena_free(&arena);
}

static struct row matrix_row(const void *record, int64_t i)
{
    const struct matrix *m = record;
    const int64_t start = matrix_row_start(m, i);
    return (struct row){m->type, element_at(m->type, m->values, start), matrix_is_sparse(m) ? m->column + start : NULL,
                        .count = matrix_row_start(m, i + 1) - start};
}

static struct row image_row(const void *record, int64_t i)
{
    const struct images *images = record;
    const struct image_shape shape = images->at[i].shape;
    return (struct row){images->type, images_values(images, i), NULL, image_size(shape), shape};
}

static struct row text_row(const void *record, int64_t i)
{
    const char *text = names_at(record, i);
    return (struct row){ELEMENT_U8, text, .count = (int64_t)strlen(text)};
}

static struct row file_row(const void *record, int64_t i)
{
    const char *text = names_at(record, i);
    return (struct row){ELEMENT_U8, text, .count = (int64_t)strcspn(text, "/")};
}

bool copies_split_by_matrix(const struct matrix *m, int32_t *first, struct error *error)
{
    return split(m, matrix_row, m->rows, first, error);
}

bool copies_split_by_images(const struct images *images, int32_t *first, struct error *error)
{
    return split(images, image_row, images->count, first, error);
}

bool copies_split_by_names(const struct names *names, int32_t *first, struct error *error)
{
    return split(names, text_row, names->count, first, error);
}

bool copies_split_by_files(const struct names *files, int32_t *first, struct error *error)
{
    return split(files, file_row, files->count, first, error);
}

int64_t copies_list_originals(const int32_t *first, int64_t rows, int64_t *originals)
{
    int64_t count = 0;
    for (int64_t i = 0; i < rows; i++)
        if (first[i] == i)
            originals[count++] = i;
    return count;
}
