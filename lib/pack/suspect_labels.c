#include "pack/suspicion.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"

#include <math.h>

enum { SAMPLED = 96, WIDEST = 10000 };

/* Against chance, before a feature is said to repeat the labels. A good feature does far better than chance. */
#define LEAST_ODDS 1e6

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

static void load_features(const struct matrix *x, struct known_rows *k)
{
    for (int64_t i = 0; i < k->count; i++)
        matrix_rows_f32(x, k->row[i], 1, k->features + i * k->columns);
}

/* Minus the log of the chance that a column of few values agrees with the labels. A class's first row may be free. */
static double surprise(const struct known_rows *k, bool counts_first_rows)
{
    double sum = 0;
    for (int64_t i = 0; i < k->count; i++) {
        int64_t alike = 0, before = 0;
        for (int64_t j = 0; j < k->count; j++) {
            alike += k->label[j] == k->label[i];
            before += k->label[j] == k->label[i] && j < i;
        }
        sum += counts_first_rows || before > 0 ? log((double)k->count / (double)alike) : 0;
    }
    return sum;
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
    return surprise(k, spells_them) >= log(LEAST_ODDS * (double)k->columns);
}

static void suspect_features(const struct dataset *data, const struct labels *y, struct known_rows *k)
{
    choose_rows(y, k);
    load_features(&data->x, k);
    for (int64_t c = 0; y->classes.count > 1 && c < k->columns; c++)
        if (repeats_labels(k, y, c)) {
            struct row_number number;
            notice("warning: feature %s matches the labels wherever it was compared; if it holds them, give it to "
                   "--label-column or --ignore",
                   shown(row_id(&data->columns, c, &number)).text);
            return;
        }
}

bool suspect_labels(const struct dataset *data, struct error *error)
{
    const struct labels *y = data->truth.label ? &data->truth : &data->y;
    if (!y->label || !data->x.values || data->x.columns > WIDEST || matrix_is_sparse(&data->x))
        return true;
    struct known_rows k = {.columns = data->x.columns};
    if (!ALLOCATE(k.features, SAMPLED * k.columns, error))
        return false;
    suspect_features(data, y, &k);
    free(k.features);
    return true;
}
