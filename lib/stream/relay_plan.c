#include "stream/relay_plan.h"

#include "base/numbers.h"
#include "stream/spool.h"

#include <stdio.h>
#include <string.h>

int64_t relay_find(const struct relay *relay, const char *name)
{
    int64_t place = contents_find(&relay->all, name);
    return place < relay->inputs ? place : -1;
}

void *relay_loads(struct relay *relay, const char *name, const struct record_type *type, bool in_blocks,
                  struct error *error)
{
    int64_t place = relay_find(relay, name);
    if (place < 0)
        explain_missing_record(name, error);
    if (place < 0 || !record_check_type(&relay->all, place, type, error))
        return NULL;
    if (!relay->slots[place].value)
        relay->slots[place].value = record_create(type, error);
    relay->loaded |= record_at(place);
    if (in_blocks)
        relay->streamed = place;
    return relay->slots[place].value;
}

struct stored_matrix *relay_stores(struct relay *relay, const char *name, struct error *error)
{
    enum { MOST_HELD_ROWS = 20000 };
    const struct matrix *value = relay_loads(relay, name, &matrix_record, false, error);
    if (!value)
        return NULL;
    const int64_t place = max64(0, relay_find(relay, name));
    struct stored_matrix *stored = &relay->slots[place].stored;
    relay->parents |= record_at(place);
    *stored = (struct stored_matrix){value, NULL, &relay->all, place};
    if (relay->all.rows <= MOST_HELD_ROWS)
        return stored;
    relay->loaded &= ~record_at(place);
    stored->whole = NULL;
    stored->spool = spool_open(error);
    return stored->spool ? stored : NULL;
}

void relay_drops(struct relay *relay, const char *name)
{
    relay->dropped |= contents_with_descendants(&relay->all, record_at(relay_find(relay, name)));
}

void *relay_makes(struct relay *relay, const char *name, const struct record_type *type, enum row_axes axes,
                  bool in_blocks, struct error *error)
{
    relay_drops(relay, name);
    /* Codes of the pixels are no descendants of X, but would go on being taken for the vectors. */
    if (strcmp(name, "X") == 0)
        relay_drops(relay, "Z");
    if (!contents_add(&relay->all, name, type->name, axes, error))
        return NULL;
    int64_t place = relay->all.count - 1;
    if (in_blocks)
        relay->in_blocks |= record_at(place);
    return relay->slots[place].value = record_create(type, error);
}

/* Make a record that carries on from the input's record of that name, if there is one. */
static void *makes_sequel(struct relay *relay, const char *name, const struct record_type *type, struct error *error)
{
    if (relay_find(relay, name) >= 0 && !relay_loads(relay, name, type, false, error))
        return NULL;
    return relay_makes(relay, name, type, NO_ROW_AXIS, false, error);
}

struct fit *relay_makes_fit(struct relay *relay, const char *from, const char *to, struct error *error)
{
    snprintf(relay->fit_from, sizeof relay->fit_from, "%s", from);
    snprintf(relay->fit_to, sizeof relay->fit_to, "%s", to);
    relay->fit = relay->all.count;
    return makes_sequel(relay, "fit", &fit_record, error);
}

int64_t relay_last_needed(const struct relay *relay)
{
    /* The old fit is not needed until the new one is written, unless the command asked for it. */
    record_set needed = relay->parents | (relay->loaded & ~record_at(relay->fit < 0 ? -1 : relay_find(relay, "fit")));
    return needed ? 63 - __builtin_clzll(needed) : -1;
}

/* The earliest position in the output at which a made record need not wait for input. */
static int64_t earliest_position(const struct relay *relay, int64_t made)
{
    int64_t last = relay_last_needed(relay), position = 0;
    if (relay->in_blocks & record_at(made) && last == relay->streamed)
        last--;
    for (int64_t i = 0; i < relay->outputs; i++)
        if (relay->order[i] <= last)
            position = i + 1;
    return position;
}

bool relay_plan_output(struct relay *relay, struct error *error)
{
    int64_t history = relay->all.count;
    if (!makes_sequel(relay, "history", &names_record, error))
        return false;
    relay->order[relay->outputs++] = history;
    for (int64_t place = 0; place < relay->inputs; place++)
        if (!(relay->dropped & record_at(place)))
            relay->order[relay->outputs++] = place;
    for (int64_t made = relay->inputs; made < history; made++) {
        const struct relay_slot *slot = &relay->slots[made];
        relay->all.entries[made].parents =
            made == relay->fit ? 0 : (relay->parents | slot->more_parents) & ~slot->fewer_parents;
        contents_insert_by_rank(&relay->all, relay->order, relay->outputs, max64(earliest_position(relay, made), 1),
                                made);
        relay->outputs++;
    }
    return true;
}
