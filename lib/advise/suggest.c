#include "advise/suggest.h"

#include "advise/signature.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"
#include "matrix/blas.h"

#include <math.h>
#include <string.h>

/*
 * Picks are made among a sample of the unlabelled rows, which stands for them all and is renewed before it runs thin.
 * It is the doubtful part of a larger one, since late in the work few rows are in doubt.
 */
enum { DRAWN = 32768, SAMPLE = 2048, PICKS_A_SAMPLE = 256 };

/* Even a confident prediction may be of a class that nobody has named, so every row counts for at least this. */
static const double LEAST_UNCERTAINTY = 0.02;

struct facility_location {
    const struct graph *w;
    const struct scores *f;
    bool has_probabilities;
    const float *signatures;
    int64_t *rows; /* first those that have a label or have been picked, then the sample, then the rest */
    int64_t taken, all, size;
    float *gathered[2]; /* room for SAMPLE signatures each */
    float *similarity;  /* size x size */
    struct advice_row *drawn;
    float *covered, *weight; /* each sampled row's similarity to its best label, and the doubt that it stands for */
    double *merit;           /* a factor on its gain */
    double *gain;            /* an upper bound, since gains only fall; negative once picked */
};

static void gather(const struct facility_location *s, const int64_t *rows, int64_t count, float *out)
{
    for (int64_t k = 0; k < count; k++)
        memcpy(out + k * SIGNATURE, s->signatures + rows[k] * SIGNATURE, SIGNATURE * sizeof *out);
}

/* Of each of `rows` to the sample. The cube suppresses the chance cosines of unrelated signatures. */
static void measure_similarity(const struct facility_location *s, const int64_t *rows, int64_t count)
{
    gather(s, rows, count, s->gathered[1]);
    multiply_f32(count, s->size, SIGNATURE, 1, as_is(s->gathered[1], SIGNATURE), transposed(s->gathered[0], SIGNATURE),
                 0, s->similarity, s->size);
    for (float *value = s->similarity; value < s->similarity + count * s->size; value++)
        *value = *value > 0 ? *value * *value * *value : 0;
}

static void cover(const struct facility_location *s, int64_t by)
{
    const float *similarity = s->similarity + by * s->size;
    for (int64_t k = 0; k < s->size; k++)
        s->covered[k] = similarity[k] > s->covered[k] ? similarity[k] : s->covered[k];
}

/* A row's degree over its neighbours': high in the core of a cluster, whose class it is then the likelier to have. */
static double typicality_of(const struct graph *w, int64_t i)
{
    double degree = graph_strength(w, i), around = 0;
    for (int64_t e = w->start[i]; degree > 0 && e < w->start[i + 1]; e++)
        around += w->weight[e] / degree * graph_strength(w, w->neighbour[e]);
    return around > 0 ? fmin(fmax(degree / around, 0.25), 2) : 1;
}

/*
 * 1 less the margin between the two likeliest classes, which shrinks as the confidence does far from every label.
 * Scores that are not probabilities have no scale, so their confidence must do.
 */
static double uncertainty_of(const struct facility_location *s, int64_t row)
{
    if (!s->f)
        return 1;
    double doubt = 1 - s->f->confidence[row], first = 0, second = 0;
    for (int64_t k = 0; s->has_probabilities && k < scores_width(s->f); k++) {
        const double chance = scores_row(s->f, 0, row)[k];
        second = fmax(second, fmin(first, chance));
        first = fmax(first, chance);
    }
    if (first > 0)
        doubt = 1 - (first - second) * fmin(1, s->f->confidence[row] / first);
    return LEAST_UNCERTAINTY + (1 - LEAST_UNCERTAINTY) * doubt;
}

/* Priority sampling (Duffield, Lund and Thorup, 2007): the weights sum, on average, to the mean uncertainty. */
static void choose_sample(struct facility_location *s, struct random *random)
{
    int64_t *sample = s->rows + s->taken;
    const int64_t drawn = min64(DRAWN, s->all - s->taken);
    random_choose(random, sample, s->all - s->taken, drawn);
    for (int64_t k = 0; k < drawn; k++)
        s->drawn[k] =
            (struct advice_row){sample[k], .score = uncertainty_of(s, sample[k]) / (1 - random_uniform(random))};
    qsort(s->drawn, (size_t)drawn, sizeof *s->drawn, advice_best_first);
    for (int64_t k = 0; k < drawn; k++)
        sample[k] = s->drawn[k].row;
    s->size = min64(SAMPLE, drawn);
    const double threshold = drawn > SAMPLE ? s->drawn[SAMPLE].score : 0;
    for (int64_t k = 0; k < s->size; k++)
        s->weight[k] = (float)(fmax(uncertainty_of(s, sample[k]), threshold) / (double)drawn);
}

static void draw_sample(struct facility_location *s, struct random *random)
{
    const int64_t *sample = s->rows + s->taken;
    choose_sample(s, random);
    gather(s, sample, s->size, s->gathered[0]);
    for (int64_t k = 0; k < s->size; k++) {
        s->covered[k] = 0;
        s->merit[k] = uncertainty_of(s, sample[k]) * typicality_of(s->w, sample[k]);
        s->gain[k] = INFINITY;
    }
    for (int64_t first = 0; first < s->taken; first += SAMPLE) {
        int64_t count = min64(SAMPLE, s->taken - first);
        measure_similarity(s, s->rows + first, count);
        for (int64_t k = 0; k < count; k++)
            cover(s, k);
    }
    measure_similarity(s, sample, s->size);
    for (int64_t k = 0; k < s->size; k++)
        s->similarity[k * s->size + k] = 1;
}

static double gain_of(const struct facility_location *s, int64_t candidate)
{
    const float *similarity = s->similarity + candidate * s->size;
    double sum = 0;
    for (int64_t k = 0; k < s->size; k++)
        sum += similarity[k] > s->covered[k] ? s->weight[k] * (similarity[k] - s->covered[k]) : 0;
    return s->merit[candidate] * sum;
}

/* Lazily (Minoux, 1978): a stale gain is brought up to date only when it leads. */
static int64_t best_candidate(const struct facility_location *s)
{
    for (int64_t fresh = -1;;) {
        int64_t best = 0;
        for (int64_t k = 1; k < s->size; k++)
            best = s->gain[k] > s->gain[best] ? k : best;
        if (best == fresh)
            return best;
        s->gain[best] = gain_of(s, best);
        fresh = best;
    }
}

static void take_picked(struct facility_location *s)
{
    int64_t *sample = s->rows + s->taken;
    for (int64_t k = 0; k < s->size; k++)
        if (s->gain[k] < 0) {
            int64_t row = sample[k];
            sample[k] = s->rows[s->taken];
            s->rows[s->taken++] = row;
        }
}

static void pick_rows(struct facility_location *s, int64_t count, int64_t seed, struct advice *out)
{
    struct random random = random_substream(seed, -1);
    for (double score = INFINITY; out->count < count; take_picked(s)) {
        draw_sample(s, &random);
        for (int64_t end = min64(count, out->count + PICKS_A_SAMPLE); out->count < end;) {
            int64_t best = best_candidate(s), row = s->rows[s->taken + best];
            score = fmin(score, s->gain[best]);
            out->at[out->count++] =
                (struct advice_row){row, UNKNOWN, s->f ? scores_best(s->f, 0, row) : UNKNOWN, score};
            cover(s, best);
            s->gain[best] = -1;
        }
    }
}

static void list_labelled_first(const struct labels *y, const struct labels *asked, struct facility_location *s)
{
    for (int64_t i = 0; i < s->w->nodes; i++)
        if (y && y->label[i] != UNKNOWN)
            s->rows[s->taken++] = i;
    s->all = s->taken;
    for (int64_t i = s->w->nodes - 1; i >= 0; i--)
        if ((!y || y->label[i] == UNKNOWN) && !row_is_skipped(asked, i))
            s->rows[s->all++] = i;
}

bool suggest_rows(const struct network *net, const struct labels *y, const struct scores *f,
                  const struct suggest_options *how, struct advice *out, struct error *error)
{
    if (!check_one_trial(y, error) || (f && !scores_check_labels(f, y, error)))
        return false;
    float *signatures = signatures_draw(net, how->seed, error);
    struct arena arena = {.error = error, .failed = !signatures};
    struct facility_location s = {net->w, f, how->has_probabilities, signatures, .all = net->w->nodes};
    s.rows = ARENA_TAKE(&arena, int64_t, s.all);
    for (int k = 0; k < 2; k++)
        s.gathered[k] = ARENA_TAKE(&arena, float, SAMPLE *SIGNATURE);
    s.similarity = ARENA_TAKE(&arena, float, SAMPLE *SAMPLE);
    s.drawn = ARENA_TAKE(&arena, struct advice_row, DRAWN);
    s.covered = ARENA_TAKE(&arena, float, SAMPLE);
    s.weight = ARENA_TAKE(&arena, float, SAMPLE);
    s.merit = ARENA_TAKE(&arena, double, SAMPLE);
    s.gain = ARENA_TAKE(&arena, double, SAMPLE);
    bool ok = !arena.failed && ALLOCATE(out->at, how->count, error);
    if (ok) {
        list_labelled_first(y, how->asked, &s);
        pick_rows(&s, min64(how->count, s.all - s.taken), how->seed, out);
    }
    arena_free(&arena);
    free(signatures);
    return ok;
}
