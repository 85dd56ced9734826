#include "pack/suspicion.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"

#include <math.h>

enum { SAMPLED = 96, WIDEST = 10000 };

/* Some labelled rows, spread over them all, and their features. */
struct known_rows {
    int64_t count, row[SAMPLED];
    int32_t label[SAMPLED];
    int64_t columns;
    float *features;
};

static void choose_rows(const struct labels *y, struct known_rows *k)
{
    int64_t known = labels_count(y, 0, NULL), wanted = min64(known, SAMPLED);
    k->count = 0;
    for (int64_t i = 0, seen = 0; i < y->rows && k->count < wanted; i++)
        if (y->label[i] != UNKNOWN && seen++ == k->count * known / wanted) {
            k->row[k->count] = i;
            k->label[k->count++] = y->label[i];
        }
}

static void load_features(const struct matrix *x, int64_t shift, struct known_rows *k)
{
    for (int64_t i = 0; i < k->count; i++)
        matrix_rows_f32(x, min64(k->row[i] + shift, x->rows - 1), 1, k->features + i * k->columns);
}

/* Is the column each row's label as a number; or, on more evidence, one value for each class? */
static bool repeats_labels(const struct known_rows *k, const struct labels *y, int64_t column)
{
    bool spells_them = true;
    for (int64_t i = 0; i < k->count; i++) {
        float value = k->features[i * k->columns + column];
        for (int64_t j = 0; j < i; j++)
            if ((value == k->features[j * k->columns + column]) != (k->label[i] == k->label[j]))
                return false;
        double number;
        cell_read(cell_of(names_at(&y->classes, k->label[i])), &number);
        spells_them &= number == value;
    }
    return k->count >= (spells_them ? 3 : y->classes.count + 12);
}

static void suspect_features(const struct dataset *data, const struct labels *y, struct known_rows *k)
{
    choose_rows(y, k);
    load_features(&data->x, 0, k);
    for (int64_t c = 0; y->classes.count > 1 && c < k->columns; c++)
        if (repeats_labels(k, y, c)) {
            struct row_number number;
            notice("warning: feature %s matches the labels wherever it was compared; if it holds them, give it to "
                   "--label-column or --ignore",
                   shown(row_id(&data->columns, c, &number)).text);
            return;
        }
}

/* How many of the rows have the label of the nearest of the others. */
static int64_t count_like_neighbours(const struct known_rows *k)
{
    int64_t like = 0;
    for (int64_t i = 0; i < k->count; i++) {
        int64_t nearest = -1;
        float least = INFINITY;
        for (int64_t j = 0; j < k->count; j++) {
            const float *a = k->features + i * k->columns, *b = k->features + j * k->columns;
            float distance = 0;
#pragma omp simd reduction(+ : distance)
            for (int64_t c = 0; c < k->columns; c++)
                distance += (a[c] - b[c]) * (a[c] - b[c]);
            nearest = j != i && distance < least ? j : nearest;
            least = j == nearest ? distance : least;
        }
        like += nearest >= 0 && k->label[nearest] == k->label[i];
    }
    return like;
}

/* Three standard deviations of the difference between two counts of coin tosses. */
static bool is_clear_gain(int64_t shifted, int64_t as_read, int64_t count)
{
    return (double)(shifted - as_read) > 3 * sqrt((double)count / 2);
}

static bool fits_features_shifted(const struct dataset *data, struct known_rows *k)
{
    choose_rows(&data->y, k);
    load_features(&data->x, 0, k);
    int64_t as_read = count_like_neighbours(k);
    load_features(&data->x, 1, k);
    return is_clear_gain(count_like_neighbours(k), as_read, k->count);
}

static bool fits_truth_shifted(const struct labels *y, const struct labels *truth, const int32_t *match)
{
    int64_t known = 0, as_read = 0, shifted = 0;
    for (int64_t i = 0; i + 1 < y->rows; i++)
        if (y->label[i] != UNKNOWN && match[y->label[i]] != UNKNOWN) {
            known++;
            as_read += match[y->label[i]] == truth->label[i];
            shifted += match[y->label[i]] == truth->label[i + 1];
        }
    return shifted == known && as_read + 2 <= known;
}

bool suspect_labels(const struct dataset *data, const struct pack_options *how, struct error *error)
{
    const struct labels *y = &data->y, *truth = &data->truth;
    bool has_features = data->x.values && data->x.columns <= WIDEST && (y->label || truth->label);
    bool may_slip = y->label && how->labels.count > 0 && data->ids.count == 0 && how->first_id < 0;
    struct known_rows k = {.columns = data->x.columns};
    int32_t *match = NULL;
    bool ok = (!has_features || ALLOCATE(k.features, SAMPLED * k.columns, error)) &&
              (!may_slip || !truth->label || (match = classes_match(&y->classes, &truth->classes, error)));
    if (ok && has_features && !matrix_is_sparse(&data->x))
        suspect_features(data, truth->label ? truth : y, &k);
    if (ok && may_slip &&
        ((match && fits_truth_shifted(y, truth, match)) || (has_features && fits_features_shifted(data, &k))))
        notice("warning: the labels fit the data much better one row further on; if their ids count from 0, give "
               "--first-id 0");
    free(k.features);
    free(match);
    return ok;
}
