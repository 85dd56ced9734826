#include "pack/sizes_file.h"

#include "base/report.h"
#include "pack/id_lookup.h"
#include "pack/source.h"
#include "table/decimal_marks.h"
#include "table/table.h"

#include <math.h>
#include <string.h>

static bool read_size(const struct table *t, const struct id_lookup *classes, int64_t at_label, int64_t at_count,
                      double *counts, struct error *error)
{
    double count;
    struct cell label = t->cells[at_label];
    int64_t place = id_lookup_find(classes, label);
    cell_read(t->cells[at_count], &count);
    if (isnan(count) || count < 0 || (count == 0 && place >= 0))
        return FAIL_AT(t, error, "the count '%s' is not a positive number", cell_shown(t->cells[at_count]).text);
    if (place < 0) {
        notice("warning: %s: no row is labelled '%s', so its count is not used", t->name, cell_shown(label).text);
        return true;
    }
    if (counts[place] > 0)
        return FAIL_AT(t, error, "the label '%s' is repeated", cell_shown(label).text);
    counts[place] = count;
    return true;
}

static bool read_sizes(struct table *t, const struct id_lookup *classes, double *counts, struct error *error)
{
    if (t->width < 2)
        return FAIL(error, "%s needs the columns label,count", t->name);
    if (table_next(t, error) && t->header.count == 0 && !cell_is_number(t->cells[0]) && !cell_is_number(t->cells[1]) &&
        id_lookup_find(classes, t->cells[0]) < 0 && !table_take_header(t, error))
        return false;
    int64_t at_label = table_column(t, "label|class|"), at_count = table_column(t, "count|size|");
    if (t->least > 2 && (at_label < 0 || at_count < 0))
        return FAIL(error, "%s has %" PRId64 " columns, so it needs a header that names `label` and `count`", t->name,
                    t->width);
    at_label = at_label >= 0 ? at_label : at_count == 0;
    at_count = at_count >= 0 ? at_count : at_label == 0;

    table_tell(t);
    struct decimal_marks marks = {0};
    for (table_rewind(t); table_next(t, error);) {
        decimal_marks_see(&marks, t, at_count);
        if (!read_size(t, classes, at_label, at_count, counts, error))
            return false;
    }
    if (table_failed(t) || !decimal_marks_check(&marks, t, error))
        return false;
    for (int64_t c = 0; c < classes->rows; c++)
        if (counts[c] == 0)
            return FAIL(error, "%s has no count for the class '%s'", t->name, shown(names_at(classes->ids, c)).text);
    return true;
}

bool sizes_read(const char *path, const struct names *classes, double *counts, struct error *error)
{
    struct source source;
    struct table t = {0};
    struct id_lookup lookup = {0};
    memset(counts, 0, (size_t)classes->count * sizeof *counts);
    bool ok = source_read(path, NULL, &source, error) &&
              (source.kind == SOURCE_TEXT || FAIL(error, "%s is not a table of label,count", source.in.name)) &&
              table_open(&t, &source.in, HEADER_LATER, NULL, error) &&
              id_lookup_create(&lookup, classes->count, classes, error) && read_sizes(&t, &lookup, counts, error);
    id_lookup_free(&lookup);
    table_free(&t);
    source_free(&source);
    return ok;
}
