#include "propagate/label_heat.h"

#include <string.h>

enum { CLASSES_AT_ONCE = LANES - 1 };

static double heat_of_a_label(const struct heat_operator *op, const int64_t *known, int64_t classes)
{
    int64_t present = 0, fewest = INT64_MAX;
    for (int64_t c = 0; c < classes; c++) {
        present += known[c] > 0;
        fewest = known[c] > 0 ? min64(fewest, known[c]) : fewest;
    }
    return present ? op->whole_volume / (double)(present * fewest) : 0;
}

/* Classes that have no lane in this round add to the total alone. */
static int lane_of(int32_t class, int64_t first)
{
    return class >= first && class < first + CLASSES_AT_ONCE ? (int)(class - first) : TOTAL_LANE;
}

bool label_heat_measure(const struct heat_operator *op, const struct labels *y, int64_t trial, const int32_t *own_class,
                        struct label_heat *label_heat, struct error *error)
{
    const int32_t *label = labels_trial(y, trial);
    struct arena arena = {.error = error};
    int64_t *known = ARENA_TAKE(&arena, int64_t, y->classes.count);
    struct lanes *temperature = ARENA_TAKE_ALIGNED(&arena, struct lanes, y->rows);
    if (arena.failed)
        return arena_free(&arena);

    labels_count(y, trial, known);
    double each = heat_of_a_label(op, known, y->classes.count), time;
    bool ok = true;
    for (int64_t first = 0; ok && first < (own_class ? y->classes.count : 1); first += CLASSES_AT_ONCE) {
        memset(temperature, 0, (size_t)y->rows * sizeof *temperature);
        for (int64_t i = 0; i < y->rows; i++)
            if (label[i] != UNKNOWN)
                heat_add(op, i, lane_of(label[i], first), each, temperature);
        ok = heat_diffuse(op, temperature, &time, error);
        for (int64_t i = 0; i < y->rows; i++) {
            const float *here = temperature[op->h->place[i]].at;
            label_heat[i].total = here[TOTAL_LANE];
            if (own_class && lane_of(own_class[i], first) != TOTAL_LANE)
                label_heat[i].own = here[lane_of(own_class[i], first)];
        }
    }
    arena_free(&arena);
    return ok;
}
