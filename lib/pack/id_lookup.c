#include "pack/id_lookup.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

bool id_lookup_create(struct id_lookup *lookup, int64_t rows, const struct names *ids, struct error *error)
{
    *lookup = (struct id_lookup){.rows = rows, .ids = ids};
    return name_index_update(&lookup->index, ids, error);
}

void id_lookup_free(struct id_lookup *lookup)
{
    name_index_free(&lookup->index);
}

static bool read_whole(struct cell id, double *value)
{
    return number_parse(id.text, id.length, '.', value) && *value == floor(*value) && fabs(*value) < 0x1p53;
}

struct cell id_without_point(struct cell id, char room[NUMBER_SIZE])
{
    double value;
    if (!memchr(id.text, '.', (size_t)id.length) || !read_whole(id, &value))
        return id;
    return (struct cell){room, number_spell(value, room)};
}

int64_t id_lookup_find(const struct id_lookup *lookup, struct cell id)
{
    double number;
    if (lookup->ids->count == 0)
        return read_whole(id, &number) && number >= 1 && number <= (double)lookup->rows ? (int64_t)number - 1 : -1;

    char room[NUMBER_SIZE];
    const struct cell spellings[] = {cell_unguarded(id), id, id_without_point(id, room)};
    int64_t row = -1;
    for (size_t i = 0; row < 0 && i < sizeof spellings / sizeof *spellings; i++)
        row = name_index_find(&lookup->index, lookup->ids, spellings[i].text, spellings[i].length);
    return row;
}

bool id_lookup_require(const struct id_lookup *lookup, struct cell id, int64_t *row, struct error *error)
{
    *row = id_lookup_find(lookup, id);
    return *row >= 0 || id_lookup_refuse(lookup, id, error);
}

bool id_lookup_counts_from(const struct id_lookup *lookup, int64_t first)
{
    char number[NUMBER_SIZE];
    for (int64_t i = 0; i < lookup->ids->count; i++) {
        snprintf(number, sizeof number, "%" PRId64, first + i);
        if (strcmp(number, names_at(lookup->ids, i)) != 0)
            return false;
    }
    return lookup->ids->count > 0 || first == 1;
}

bool id_lookup_refuse(const struct id_lookup *lookup, struct cell id, struct error *error)
{
    double number;
    bool is_number = read_whole(id, &number), numbered = lookup->ids->count == 0;
    const char *advice = "";
    if (is_number && number == 0)
        advice = numbered ? "; if this file counts rows from 0, give --first-id 0"
                          : "; this file may count from 0, and --first-id 0 applies only to rows without ids";
    else if (numbered && !is_number)
        advice = "; --ids or --id-column gives them names";
    struct row_number first, last;
    return FAIL(error, "the id '%s' is not in the data, whose rows %s %s to %s%s", cell_shown(id).text,
                numbered ? "are numbered" : "have ids from", shown(row_id(lookup->ids, 0, &first)).text,
                shown(row_id(lookup->ids, lookup->rows - 1, &last)).text, advice);
}

bool ids_check(const struct names *ids, struct error *error)
{
    struct name_index index = {0};
    bool ok = name_index_update(&index, ids, error);
    for (int64_t row = 0; ok && row < ids->count; row++) {
        struct cell id = cell_of(names_at(ids, row));
        int64_t first = name_index_find(&index, ids, id.text, id.length);
        if (id.length == 0)
            ok = FAIL(error, "row %" PRId64 " has an empty id", row + 1);
        else if (first != row)
            ok = FAIL(error, "the id '%s' is repeated, in rows %" PRId64 " and %" PRId64, cell_shown(id).text,
                      first + 1, row + 1);
    }
    name_index_free(&index);
    return ok;
}
