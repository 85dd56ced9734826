#include "pack/id_lookup.h"

#include <math.h>
#include <string.h>

bool roster_create(struct roster *roster, int64_t rows, const struct names *ids, struct error *error)
{
    *roster = (struct roster){.rows = rows, .ids = ids};
    return name_index_update(&roster->index, ids, error);
}

void roster_free(struct roster *roster)
{
    name_index_free(&roster->index);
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

int64_t roster_find(const struct roster *roster, struct cell id)
{
    double number;
    if (roster->ids->count == 0)
        return read_whole(id, &number) && number >= 1 && number <= (double)roster->rows ? (int64_t)number - 1 : -1;

    char room[NUMBER_SIZE];
    const struct cell spellings[] = {cell_unguarded(id), id, id_without_point(id, room)};
    int64_t row = -1;
    for (size_t i = 0; row < 0 && i < sizeof spellings / sizeof *spellings; i++)
        row = name_index_find(&roster->index, roster->ids, spellings[i].text, spellings[i].length);
    return row;
}

bool roster_require(const struct roster *roster, struct cell id, int64_t *row, struct error *error)
{
    *row = roster_find(roster, id);
    if (*row >= 0)
        return true;
    double number;
    bool is_number = read_whole(id, &number), numbered = roster->ids->count == 0;
    const char *advice = "";
    if (is_number && number == 0)
        advice = numbered ? "; if this file counts rows from 0, give --first-id 0"
                          : "; this file may count from 0, and --first-id 0 applies only to rows without ids";
    else if (numbered && !is_number)
        advice = "; --ids or --id-column gives them names";
    struct row_number first, last;
    return FAIL(error, "the id '%s' is not in the data, whose rows %s %s to %s%s", cell_shown(id).text,
                numbered ? "are numbered" : "have ids from", shown(row_id(roster->ids, 0, &first)).text,
                shown(row_id(roster->ids, roster->rows - 1, &last)).text, advice);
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
