#include "experiment/subset.h"

#include "base/memory.h"
#include "base/report.h"
#include "experiment/sampling.h"
#include "matrix/name_index.h"
#include "table/table_note.h"
#include "views/deduplicate.h"

#include <string.h>

static bool mark_classes(const struct names *classes, const struct names *asked, bool *is_kept, struct error *error)
{
    struct name_index index = {0};
    bool ok = name_index_update(&index, classes, error);
    for (int64_t i = 0; ok && i < asked->count; i++) {
        const char *word = names_at(asked, i), *end;
        bool is_one_class = name_index_find(&index, classes, word, (int64_t)strlen(word)) >= 0;
        do {
            end = strchrnul(word, is_one_class ? '\0' : ',');
            int64_t class = name_index_find(&index, classes, word, end - word);
            ok = class >= 0 ||
                 FAIL(error, "there is no class '%.*s'; describe shows how they are spelled", (int)(end - word), word);
            if (ok)
                is_kept[class] = true;
            word = end + 1;
        } while (ok && *end);
    }
    name_index_free(&index);
    return ok;
}

/* Labels that are known for exactly the rows to keep. */
static bool choose_rows(const struct labels *all, const struct subset_options *how, struct labels *chosen,
                        struct error *error)
{
    const struct sampling draw = {.per_class = how->per_class, .fraction = 1, .trials = 1, .seed = how->seed};
    struct labels candidates = {0};
    bool *is_kept;
    bool ok = ALLOCATE(is_kept, all->classes.count, error) &&
              mark_classes(&all->classes, &how->classes, is_kept, error) &&
              labels_create(&candidates, all->rows, all->trials, &all->classes, error);
    for (int64_t i = 0; ok && i < all->rows; i++)
        if (all->label[i] != UNKNOWN && (how->classes.count == 0 || is_kept[all->label[i]]))
            candidates.label[i] = all->label[i];
    ok = ok && sample_labels(&candidates, &draw, chosen, error);
    labels_free(&candidates);
    free(is_kept);
    return ok;
}

static void drop_what_cannot_be_cut(struct bundle *bundle)
{
    record_set uncut = 0;
    for (int64_t i = 0; i < bundle->contents.count; i++) {
        const struct entry *entry = &bundle->contents.entries[i];
        if (entry->axes != NO_ROW_AXIS && !record_type_named(entry->type)->take_rows) {
            notice("%s is dropped: this version cannot cut a record of type %s", entry->name, entry->type);
            uncut |= record_at(i);
        }
    }
    bundle_remove(bundle, uncut);
}

static bool cut_records(struct bundle *bundle, const int64_t *rows, int64_t count, struct error *error)
{
    for (int64_t i = 0; i < bundle->contents.count; i++) {
        const struct record_type *type = record_type_named(bundle->contents.entries[i].type);
        if (bundle->contents.entries[i].axes == NO_ROW_AXIS)
            continue;
        void *whole = bundle->values[i];
        bundle->values[i] = record_create(type, error);
        bool ok = bundle->values[i] && type->take_rows(whole, rows, count, bundle->values[i], error);
        record_destroy(type, whole);
        /* F has a column for each class of y, so y keeps its emptied classes for as long as F lasts. */
        bool classes_are_tied = contents_with_descendants(&bundle->contents, record_at(i)) != record_at(i);
        if (!ok || (type == &labels_record && !classes_are_tied && !labels_tidy(bundle->values[i], error)))
            return false;
    }
    bundle->contents.rows = count;
    return true;
}

static bool keep_row_numbers(struct bundle *bundle, const char *name, const int64_t *rows, int64_t count,
                             struct error *error)
{
    if (contents_find(&bundle->contents, name) >= 0)
        return true;
    struct names *ids = bundle_add(bundle, name, &names_record, ROW_AXIS, error);
    struct row_number number;
    for (int64_t i = 0; ids && i < count; i++)
        if (!names_add(ids, row_id(NULL, rows[i], &number), error))
            return false;
    return ids;
}

/* After distinct, a row's number is no longer its place in the table. */
static bool has_whole_table(const struct bundle *bundle)
{
    return contents_find(&bundle->contents, SOURCE_RECORD) >= 0 && contents_find(&bundle->contents, ALL_COPIES) < 0;
}

bool take_subset(struct bundle *bundle, const struct subset_options *how, struct error *error)
{
    bool by_known = contents_find(&bundle->contents, "truth") < 0 && contents_find(&bundle->contents, "y") >= 0;
    const struct labels *all = bundle_get(bundle, by_known ? "y" : "truth", &labels_record, error);
    struct labels chosen = {0};
    int64_t *rows = NULL, count = 0;
    bool ok = all && choose_rows(all, how, &chosen, error) && ALLOCATE(rows, all->rows, error);
    for (int64_t i = 0; ok && i < chosen.rows; i++)
        if (chosen.label[i] != UNKNOWN)
            rows[count++] = i;
    if (ok) {
        int64_t unlabelled = all->rows - labels_count(all, 0, NULL);
        if (unlabelled > 0)
            notice("left out %" PRId64 " row%s of no known class", unlabelled, plural(unlabelled));
        verbose("keeping %" PRId64 " of %" PRId64 " rows", count, all->rows);
        drop_what_cannot_be_cut(bundle);
    }
    ok = ok && cut_records(bundle, rows, count, error) && keep_row_numbers(bundle, "id", rows, count, error) &&
         (!has_whole_table(bundle) || keep_row_numbers(bundle, SOURCE_ROW_RECORD, rows, count, error));
    labels_free(&chosen);
    free(rows);
    return ok;
}
