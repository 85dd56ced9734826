#include "experiment/subset.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/report.h"
#include "experiment/sampling.h"
#include "matrix/name_index.h"
#include "stream/row_reader.h"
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

static bool cut_record(const struct stream_file *file, int64_t place, const int64_t *rows, int64_t count, void *out,
                       struct error *error)
{
    struct row_reader reader;
    const bool ok = row_reader_open(&reader, file, place, error) && row_reader_take(&reader, rows, count, out, error);
    row_reader_close(&reader);
    /* F has a column for each class of y, so y keeps its emptied classes for as long as F lasts. */
    const bool classes_are_tied = contents_with_descendants(&file->contents, record_at(place)) != record_at(place);
    const bool is_labels = record_type_named(file->contents.entries[place].type) == &labels_record;
    return ok && (!is_labels || classes_are_tied || labels_tidy(out, error));
}

static bool cut_records(const struct stream_file *file, const int64_t *rows, int64_t count, struct bundle *bundle,
                        struct error *error)
{
    record_set uncut = 0;
    bundle->contents = file->contents;
    bundle->contents.rows = count;
    for (int64_t i = 0; i < file->contents.count; i++) {
        const struct entry *entry = &file->contents.entries[i];
        const struct record_type *type = record_type_named(entry->type);
        if (entry->axes != NO_ROW_AXIS && !type->take_rows) {
            notice("%s is dropped: this version cannot cut a record of type %s", entry->name, entry->type);
            uncut |= record_at(i);
        } else if (!(bundle->values[i] = record_create(type, error)) ||
                   !(entry->axes == NO_ROW_AXIS ? stream_file_load(file, i, bundle->values[i], error)
                                                : cut_record(file, i, rows, count, bundle->values[i], error))) {
            return false;
        }
    }
    bundle_remove(bundle, uncut);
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

static bool load_labels(const struct stream_file *file, const char *name, struct labels *y, struct error *error)
{
    const int64_t place = contents_find(&file->contents, name);
    if (place < 0)
        explain_missing_record(name, error);
    return place >= 0 && record_check_type(&file->contents, place, &labels_record, error) &&
           stream_file_load(file, place, y, error);
}

static bool list_by_class(const struct stream_file *file, const struct subset_options *how, int64_t **rows,
                          int64_t *count, struct error *error)
{
    const bool by_known = contents_find(&file->contents, "truth") < 0 && contents_find(&file->contents, "y") >= 0;
    struct labels all = {0}, chosen = {0};
    const bool ok = load_labels(file, by_known ? "y" : "truth", &all, error) &&
                    choose_rows(&all, how, &chosen, error) && ALLOCATE(*rows, all.rows, error);
    for (int64_t i = 0; ok && i < chosen.rows; i++)
        if (chosen.label[i] != UNKNOWN)
            (*rows)[(*count)++] = i;
    const int64_t unlabelled = ok ? all.rows - labels_count(&all, 0, NULL) : 0;
    if (unlabelled > 0)
        notice("left out %" PRId64 " row%s of no known class", unlabelled, plural(unlabelled));
    labels_free(&all);
    labels_free(&chosen);
    return ok;
}

static bool is_known(const struct labels *y, int64_t row)
{
    for (int64_t trial = 0; trial < y->trials; trial++)
        if (labels_trial(y, trial)[row] != UNKNOWN)
            return true;
    return false;
}

/* Every labelled row, and the rest by selection sampling (Knuth's algorithm S). */
static bool list_at_random(const struct stream_file *file, const struct subset_options *how, int64_t **rows,
                           int64_t *count, struct error *error)
{
    const int64_t all = file->contents.rows;
    struct labels y = {0};
    bool ok = contents_find(&file->contents, "y") < 0 || load_labels(file, "y", &y, error);
    int64_t known = 0;
    for (int64_t i = 0; ok && i < y.rows; i++)
        known += is_known(&y, i);
    int64_t others = all - known, wanted = min64(others, how->rows - known);
    ok = ok &&
         (wanted >= 0 ||
          FAIL(error, "--rows %" PRId64 " cannot hold the %" PRId64 " labelled rows", how->rows, known)) &&
         ALLOCATE(*rows, known + wanted, error);
    struct random random = random_substream(how->seed, 0);
    for (int64_t i = 0; ok && i < all; i++)
        if (is_known(&y, i)) {
            (*rows)[(*count)++] = i;
        } else if (random_below(&random, others--) < wanted) {
            (*rows)[(*count)++] = i;
            wanted--;
        }
    labels_free(&y);
    return ok;
}

bool take_subset(const struct stream_file *file, const struct subset_options *how, struct bundle *bundle,
                 struct error *error)
{
    int64_t *rows = NULL, count = 0;
    bool ok = (how->rows ? list_at_random : list_by_class)(file, how, &rows, &count, error);
    if (ok)
        verbose("keeping %" PRId64 " of %" PRId64 " rows", count, file->contents.rows);
    ok = ok && cut_records(file, rows, count, bundle, error) && keep_row_numbers(bundle, "id", rows, count, error) &&
         (!has_whole_table(bundle) || keep_row_numbers(bundle, SOURCE_ROW_RECORD, rows, count, error));
    free(rows);
    return ok;
}
