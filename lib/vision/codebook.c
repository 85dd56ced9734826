#include "vision/codebook.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/report.h"
#include "base/threads.h"
#include "matrix/blas.h"

#include <string.h>

enum { MOST_ROUNDS = 100, SETTLED_ONE_IN = 1000 };

static float *row_of(const struct matrix *m, int64_t i)
{
    return (float *)m->values + i * m->columns;
}

static bool sample_picture(struct patch_sample *sample, const struct images *block, int64_t i, int64_t row,
                           int64_t *chosen, struct error *error)
{
    struct matrix *m = &sample->patches;
    struct image_shape shape = block->at[i].shape;
    int64_t count = min64(sample->each, shape.height), columns = (int64_t)shape.width * shape.channels;
    if (m->rows > 0 && columns != m->columns)
        return FAIL(error, "the patches of row %" PRId64 " are not as long as the others", row + 1);
    m->type = ELEMENT_F32;
    m->columns = columns;
    if (!grow(&m->values, &sample->capacity, (m->rows + count) * columns, sizeof(float), error))
        return false;
    struct random random = random_substream(sample->seed, row);
    random_sample(&random, shape.height, count, chosen);
    for (int64_t c = 0; c < count; c++)
        elements_to_f32(block->type, element_at(block->type, images_values(block, i), chosen[c] * columns), columns,
                        row_of(m, m->rows++));
    return true;
}

bool patch_sample_add(struct patch_sample *sample, const struct images *block, int64_t first, struct error *error)
{
    int64_t *chosen;
    bool ok = ALLOCATE(chosen, min64(sample->each, block->value_count), error);
    for (int64_t i = 0; ok && i < block->count; i++)
        ok = sample_picture(sample, block, i, first + i, chosen, error);
    free(chosen);
    return ok;
}

void word_distances(const struct matrix *words, const float *patches, int64_t count, float *distances)
{
    int64_t k = words->rows, d = words->columns;
    for (int64_t w = 0; w < k; w++) {
        const float *word = row_of(words, w);
        distances[w] = 0;
        for (int64_t j = 0; j < d; j++)
            distances[w] += word[j] * word[j];
    }
    for (int64_t i = 1; i < count; i++)
        memcpy(distances + i * k, distances, (size_t)k * sizeof *distances);
    multiply_f32(count, k, d, -2, as_is(patches, d), transposed(words->values, d), 1, distances, k);
}

int64_t nearest_word(const float *distances, int64_t words)
{
    int64_t best = 0;
    float least = distances[0];
    for (int64_t w = 1; w < words; w++)
        if (distances[w] < least) {
            least = distances[w];
            best = w;
        }
    return best;
}

static float squared_distance(const float *a, const float *b, int64_t count)
{
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int64_t j = 0; j < count; j++)
        sum += (a[j] - b[j]) * (a[j] - b[j]);
    return sum;
}

/* A place with a chance in proportion to its weight, or -1 if there is no weight. */
static int64_t draw_weighted(struct random *random, const float *weights, int64_t count)
{
    double total = 0;
    for (int64_t i = 0; i < count; i++)
        total += weights[i];
    double left = random_uniform(random) * total;
    int64_t drawn = -1;
    for (int64_t i = 0; i < count && left >= 0; left -= weights[i++])
        drawn = weights[i] > 0 ? i : drawn;
    return drawn;
}

/* Each word is a patch, drawn by its squared distance from the nearest word so far. */
static bool spread_words(const struct matrix *patches, int64_t seed, float *gap, struct matrix *words,
                         struct error *error)
{
    struct random random = random_substream(seed, -1);
    for (int64_t w = 0; w < words->rows; w++) {
        int64_t drawn = w == 0 ? random_below(&random, patches->rows) : draw_weighted(&random, gap, patches->rows);
        if (drawn < 0)
            return FAIL(error, "only %" PRId64 " of the patches are distinct; give --words %" PRId64 " or fewer", w, w);
        const float *word = memcpy(row_of(words, w), row_of(patches, drawn), (size_t)words->columns * sizeof *word);
#pragma omp parallel for
        for (int64_t i = 0; i < patches->rows; i++) {
            float distance = squared_distance(row_of(patches, i), word, words->columns);
            gap[i] = w == 0 || distance < gap[i] ? distance : gap[i];
        }
    }
    return true;
}

/* Returns how many patches changed their word. */
static int64_t assign(const struct matrix *patches, const struct matrix *words, float *scratch, int64_t *word_of)
{
    int64_t moved = 0, k = words->rows;
#pragma omp parallel for schedule(dynamic) reduction(+ : moved)
    for (int64_t first = 0; first < patches->rows; first += PATCH_BLOCK) {
        int64_t count = min64(PATCH_BLOCK, patches->rows - first);
        float *distances = scratch + thread_number() * k * PATCH_BLOCK;
        word_distances(words, row_of(patches, first), count, distances);
        for (int64_t i = 0; i < count; i++) {
            int64_t word = nearest_word(distances + i * k, k);
            moved += word != word_of[first + i];
            word_of[first + i] = word;
        }
    }
    return moved;
}

/* Each word's sums end with its count of patches. One that has none stays where it is. */
static void move_to_means(const struct matrix *patches, const int64_t *word_of, double *sums, struct matrix *words)
{
    int64_t d = words->columns;
    memset(sums, 0, (size_t)(words->rows * (d + 1)) * sizeof *sums);
    for (int64_t i = 0; i < patches->rows; i++) {
        double *sum = sums + word_of[i] * (d + 1);
        for (int64_t j = 0; j < d; j++)
            sum[j] += row_of(patches, i)[j];
        sum[d]++;
    }
    for (int64_t w = 0; w < words->rows; w++, sums += d + 1)
        for (int64_t j = 0; sums[d] > 0 && j < d; j++)
            row_of(words, w)[j] = (float)(sums[j] / sums[d]);
}

bool codebook_learn(const struct matrix *patches, int64_t count, int64_t seed, struct matrix *words,
                    struct error *error)
{
    if (patches->rows < count)
        return FAIL(error, "--words %" PRId64 " needs at least as many patches; the sample has %" PRId64, count,
                    patches->rows);
    struct arena arena = {.error = error};
    float *gap = ARENA_TAKE(&arena, float, patches->rows);
    float *scratch = ARENA_TAKE(&arena, float, count *PATCH_BLOCK *threads_count());
    int64_t *word_of = ARENA_TAKE(&arena, int64_t, patches->rows);
    double *sums = ARENA_TAKE(&arena, double, count *(patches->columns + 1));
    bool ok = !arena.failed && matrix_dense(words, count, patches->columns, ELEMENT_F32, error) &&
              spread_words(patches, seed, gap, words, error);

    struct progress progress;
    progress_start(&progress, "clustering", MOST_ROUNDS);
    int64_t rounds = 0, moved = patches->rows;
    for (; ok && rounds < MOST_ROUNDS && moved > patches->rows / SETTLED_ONE_IN; rounds++) {
        moved = assign(patches, words, scratch, word_of);
        move_to_means(patches, word_of, sums, words);
        progress_add(&progress, 1);
    }
    progress_end(&progress);
    if (ok)
        verbose("%" PRId64 " rounds on %" PRId64 " patches, of which %" PRId64 " moved in the last", rounds,
                patches->rows, moved);
    return arena_free(&arena) && ok;
}
