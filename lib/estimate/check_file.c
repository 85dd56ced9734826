#include "estimate/check_file.h"

#include "base/report.h"
#include "pack/annotate.h"

static bool check_fairness(const char *path, const struct dataset *data, struct error *error)
{
    struct row_number room;
    for (int64_t i = 0; data->asked.label && i < data->rows; i++)
        if (data->asked.label[i] == ASKED_PICKED)
            return FAIL(error,
                        "%s: row %s was picked by suggest, and such rows are harder than most; check those of "
                        "`suggest --random`",
                        path, row_id(&data->ids, i, &room));
    return true;
}

/* A misspelt class would silently count as an error. */
static void report_new_classes(const struct names *answered, const struct names *known)
{
    int64_t count = 0, first = 0;
    for (int64_t k = 0; k < answered->count; k++)
        if (names_find(known, names_at(answered, k)) < 0 && count++ == 0)
            first = k;
    if (count > 0)
        notice("the run has no class '%s'%s, so those rows count as wrong", names_at(answered, first),
               count > 1 ? ", nor some others that were answered" : "");
}

bool check_file_read(const char *path, const struct run_records *run, const struct names *ids,
                     struct evidence *evidence, struct error *error)
{
    struct pack_options how = pack_defaults();
    struct dataset data = {.rows = run->f->rows};
    struct labels none = {0};
    /* The run's classes decide how the answers are spelt. */
    bool ok = labels_create(&none, data.rows, 1, &run->f->classes, error);
    struct annotations notes = {.saved_y = run->y ? run->y : &none};
    ok = ok && names_add(&how.labels, path, error) && (!ids || names_copy(ids, &data.ids, error)) &&
         annotations_open(&notes, &how, error) && dataset_annotate(&data, &notes, &how, error) &&
         check_fairness(path, &data, error) && evidence_add_checks(evidence, run, &data.y, error);
    if (ok)
        report_new_classes(&data.y.classes, &run->f->classes);
    annotations_free(&notes);
    dataset_free(&data);
    labels_free(&none);
    names_free(&how.labels);
    return ok;
}
