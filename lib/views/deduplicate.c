#include "views/deduplicate.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "matrix/copies.h"
#include "matrix/graph.h"

#include <math.h>
#include <string.h>

/* What tells copies apart waits under these names, without a row axis. */
static const struct {
    const char *name, *waiting;
    const struct record_type *type;
} personal[] = {
    {"id", "all-id", &names_record},
    {"y", "all-y", &labels_record},
    {"truth", "all-truth", &labels_record},
    {"asked", "all-asked", &labels_record},
    {"file", "all-file", &names_record},
    {"source-row", "all-source-row", &names_record},
    {"source-file", "all-source-file", &names_record},
};

struct groups {
    int64_t rows, count;
    int64_t *of;       /* each row */
    int64_t *original; /* each group's first row */
};

static void *find(const struct bundle *bundle, const char *name, const struct record_type *type)
{
    struct error absent;
    return bundle_get(bundle, name, type, &absent);
}

static const struct record_type *type_at(const struct bundle *bundle, int64_t place)
{
    return record_type_named(bundle->contents.entries[place].type);
}

static bool number_groups(const int32_t *first, int64_t rows, struct groups *groups, struct error *error)
{
    groups->rows = rows;
    if (!ALLOCATE(groups->of, rows, error) || !ALLOCATE(groups->original, rows, error))
        return false;
    groups->count = copies_list_originals(first, rows, groups->original);
    for (int64_t i = 0, next = 0; i < rows; i++)
        groups->of[i] = first[i] == i ? next++ : groups->of[first[i]];
    return true;
}

static bool split_by_features(const struct bundle *bundle, int32_t *first, struct error *error)
{
    bool ok = contents_vectors(&bundle->contents) || find(bundle, "text", &names_record) ||
              FAIL(error, "the stream has no X, Z, image or text by which to tell copies");
    for (int64_t i = 0; ok && i < bundle->contents.count; i++) {
        const struct entry *entry = &bundle->contents.entries[i];
        const struct record_type *type = entry->axes == ROW_AXIS ? type_at(bundle, i) : NULL;
        if (type == &matrix_record)
            ok = copies_split_by_matrix(bundle->values[i], first, error);
        else if (type == &images_record)
            ok = copies_split_by_images(bundle->values[i], first, error);
        else if (type == &names_record && strcmp(entry->name, "image") == 0)
            ok = copies_split_by_files(bundle->values[i], first, error);
        else if (type == &names_record && strcmp(entry->name, "text") == 0)
            ok = copies_split_by_names(bundle->values[i], first, error);
    }
    return ok;
}

/* By `numbers`, or without them by the features. */
static bool find_groups(const struct bundle *bundle, const struct matrix *numbers, struct groups *groups,
                        struct error *error)
{
    const int64_t rows = numbers ? numbers->rows : bundle->contents.rows;
    int32_t *first;
    const bool ok =
        ALLOCATE(first, rows, error) &&
        (numbers ? copies_split_by_matrix(numbers, first, error) : split_by_features(bundle, first, error)) &&
        number_groups(first, rows, groups, error);
    free(first);
    return ok;
}

/* Each group's commonest label. A tie goes to the class with fewer labels, which can less afford to lose one. */
static bool vote(const struct labels *all, const struct groups *groups, struct labels *y, struct error *error)
{
    struct arena arena = {.error = error};
    int64_t *ballots = ARENA_TAKE(&arena, int64_t, all->rows), *lead = ARENA_TAKE(&arena, int64_t, groups->count);
    int64_t *sizes = ARENA_TAKE(&arena, int64_t, all->classes.count);
    const int64_t classes = all->classes.count;
    for (int64_t t = 0; !arena.failed && t < all->trials; t++) {
        const int32_t *given = labels_trial(all, t);
        int32_t *winner = labels_trial(y, t);
        int64_t count = 0;
        memset(sizes, 0, (size_t)classes * sizeof *sizes);
        labels_count(all, t, sizes);
        memset(lead, 0, (size_t)groups->count * sizeof *lead);
        for (int64_t i = 0; i < all->rows; i++)
            if (given[i] != UNKNOWN)
                ballots[count++] = groups->of[i] * classes + given[i];
        qsort(ballots, (size_t)count, sizeof *ballots, compare_int64s);
        for (int64_t k = 0, run = 0; k < count; k++) {
            const int64_t g = ballots[k] / classes, c = ballots[k] % classes;
            run = k > 0 && ballots[k] == ballots[k - 1] ? run + 1 : 1;
            if (run > lead[g] || (run == lead[g] && sizes[c] < sizes[winner[g]])) {
                lead[g] = run;
                winner[g] = (int32_t)c;
            }
        }
    }
    return arena_free(&arena);
}

/* Merge group g's edges with those to its copies, which wait at the end of the original's edges. */
static void attach_group(const struct graph *w, const struct groups *groups, int64_t g, struct graph *out)
{
    const int64_t i = groups->original[g], end = out->start[i + 1];
    int64_t e = w->start[g], copy = out->start[i] + graph_degree(w, g);
    double mean = 0;
    for (int64_t other = e; copy < end && other < w->start[g + 1]; other++)
        mean += fabs(w->weight[other]) / (double)graph_degree(w, g);
    const double share = (mean > 0 ? mean : 1) / (double)max64(end - copy, 1);
    for (int64_t to = out->start[i]; to < end; to++)
        if (copy == end || (e < w->start[g + 1] && groups->original[w->neighbour[e]] < out->neighbour[copy])) {
            out->neighbour[to] = (int32_t)groups->original[w->neighbour[e]];
            out->weight[to] = w->weight[e++];
        } else {
            const int32_t j = out->neighbour[to] = out->neighbour[copy++];
            out->neighbour[out->start[j]] = (int32_t)i;
            out->weight[to] = out->weight[out->start[j]] = share;
        }
}

/* Each copy hangs from its original, and all of them together weigh as one of its edges. */
static bool attach_copies(const struct graph *w, const struct groups *groups, struct graph *out, struct error *error)
{
    int64_t *waiting;
    if (!graph_create(out, groups->rows, w->start[w->nodes] + 2 * (groups->rows - groups->count), error) ||
        !ALLOCATE(waiting, groups->count, error))
        return false;
    for (int64_t i = 0; i < groups->rows; i++)
        waiting[groups->of[i]] += groups->original[groups->of[i]] != i;
    for (int64_t i = 0; i < groups->rows; i++) {
        const int64_t g = groups->of[i];
        out->start[i + 1] = out->start[i] + (groups->original[g] == i ? graph_degree(w, g) + waiting[g] : 1);
        if (groups->original[g] != i)
            out->neighbour[out->start[groups->original[g] + 1] - waiting[g]--] = (int32_t)i;
    }
    free(waiting);
#pragma omp parallel for schedule(dynamic, 1024) if (groups->count > 10000)
    for (int64_t g = 0; g < groups->count; g++)
        attach_group(w, groups, g, out);
    return true;
}

bool is_matrix_of_rows(const struct entry *entry)
{
    return entry->axes == ROW_AXIS && record_type_named(entry->type) == &matrix_record;
}

static bool resize_records(struct bundle *bundle, const struct groups *groups, bool restores, int64_t **taken,
                           struct error *error)
{
    const int64_t *rows = restores ? groups->of : groups->original, count = restores ? groups->rows : groups->count;
    if (taken && !ALLOCATE(*taken, count, error))
        return false;
    if (taken)
        memcpy(*taken, rows, (size_t)count * sizeof *rows);
    for (int64_t i = 0; i < bundle->contents.count; i++) {
        const struct entry *entry = &bundle->contents.entries[i];
        const struct record_type *type = type_at(bundle, i);
        if (entry->axes == NO_ROW_AXIS)
            continue;
        if (taken && is_matrix_of_rows(entry)) {
            record_destroy(type, bundle->values[i]);
            bundle->values[i] = NULL;
            continue;
        }
        if (!type->take_rows)
            return FAIL(error, "this version cannot take rows of %s, which has the type %s", entry->name, entry->type);
        void *old = bundle->values[i], *new = bundle->values[i] = record_create(type, error);
        const bool ok = new && (restores && type == &graph_record ? attach_copies(old, groups, new, error)
                                                                  : type->take_rows(old, rows, count, new, error));
        record_destroy(type, old);
        if (!ok)
            return false;
    }
    bundle->contents.rows = count;
    return true;
}

static void set_parent(struct bundle *bundle, const char *name, const char *parent)
{
    struct contents *contents = &bundle->contents;
    contents->entries[contents_find(contents, name)].parents = record_at(contents_find(contents, parent));
}

static bool add_numbers(struct bundle *bundle, const char *name, enum row_axes axes, const struct groups *groups,
                        struct error *error)
{
    struct matrix *numbers = bundle_add(bundle, name, &matrix_record, axes, error);
    if (!numbers || !matrix_dense(numbers, groups->rows, 1, ELEMENT_I32, error))
        return false;
    for (int64_t i = 0; i < groups->rows; i++)
        ((int32_t *)numbers->values)[i] = (int32_t)groups->of[i];
    return true;
}

static bool set_aside(struct bundle *bundle, const struct groups *groups, struct error *error)
{
    int64_t *rows;
    bool ok = ALLOCATE(rows, groups->rows, error);
    for (int64_t i = 0; ok && i < groups->rows; i++)
        rows[i] = i;
    for (int k = 0; ok && k < COUNT_OF(personal); k++) {
        const void *value = find(bundle, personal[k].name, personal[k].type);
        if (!value)
            continue;
        void *copy = bundle_add(bundle, personal[k].waiting, personal[k].type, NO_ROW_AXIS, error);
        ok = copy && personal[k].type->take_rows(value, rows, groups->rows, copy, error);
        if (ok)
            set_parent(bundle, personal[k].waiting, personal[k].name);
    }
    free(rows);
    return ok && add_numbers(bundle, ALL_COPIES, NO_ROW_AXIS, groups, error);
}

bool deduplicate(struct bundle *bundle, int64_t **taken, struct error *error)
{
    if (contents_find(&bundle->contents, ALL_COPIES) >= 0)
        return true;
    const struct matrix *numbers = find(bundle, COPIES_RECORD, &matrix_record);
    struct groups groups = {0};
    bool ok =
        (!numbers || numbers->rows == bundle->contents.rows || FAIL_CORRUPT(error, "copies is not of its rows")) &&
        find_groups(bundle, numbers, &groups, error);
    if (ok && groups.count < groups.rows) {
        verbose("%" PRId64 " of the %" PRId64 " rows are distinct", groups.count, groups.rows);
        bundle_remove(bundle, record_at(contents_find(&bundle->contents, COPIES_RECORD)));
        ok = set_aside(bundle, &groups, error) && resize_records(bundle, &groups, false, taken, error);
        const struct labels *all = find(bundle, "all-y", &labels_record);
        ok = ok && (!all || vote(all, &groups, find(bundle, "y", &labels_record), error));
    }
    free(groups.of);
    free(groups.original);
    return ok;
}

/* A group with labels predicts the commonest, with the share of them that agree as its confidence. */
static bool lend_labels(const struct labels *y, const struct labels *all, const struct groups *groups, struct scores *f,
                        struct error *error)
{
    if (!scores_check_labels(f, y, error))
        return false;
    if (all->rows != groups->rows || all->trials != y->trials)
        return FAIL_CORRUPT(error, "all-y does not match y");
    struct share {
        int32_t agree, known;
    } * shares;
    if (!ALLOCATE(shares, groups->count, error))
        return false;
    for (int64_t t = 0; t < y->trials; t++) {
        const int32_t *given = labels_trial(all, t), *winner = labels_trial(y, t);
        memset(shares, 0, (size_t)groups->count * sizeof *shares);
        for (int64_t i = 0; i < all->rows; i++) {
            shares[groups->of[i]].known += given[i] != UNKNOWN;
            shares[groups->of[i]].agree += given[i] == winner[groups->of[i]];
        }
        for (int64_t g = 0; g < groups->count; g++) {
            if (winner[g] == UNKNOWN || shares[g].known == 0)
                continue;
            if (scores_best(f, t, g) != winner[g])
                scores_set_certain(f, t, g, winner[g]);
            f->reached[t * f->rows + g] = 1;
            f->confidence[t * f->rows + g] = (double)shares[g].agree / shares[g].known;
        }
    }
    free(shares);
    return true;
}

static bool bring_back(struct bundle *bundle, struct error *error)
{
    struct contents *contents = &bundle->contents;
    for (int k = 0; k < COUNT_OF(personal); k++) {
        void *whole = find(bundle, personal[k].waiting, personal[k].type);
        void *stand_in = find(bundle, personal[k].name, personal[k].type);
        if (!whole || !stand_in)
            continue;
        if (personal[k].type->rows(whole) != contents->rows)
            return FAIL_CORRUPT(error, "%s has the wrong number of rows", personal[k].waiting);
        const int64_t waiting = contents_find(contents, personal[k].waiting);
        bundle->values[contents_find(contents, personal[k].name)] = whole;
        bundle->values[waiting] = stand_in;
        bundle_remove(bundle, record_at(waiting));
    }
    bundle_remove(bundle, record_at(contents_find(contents, ALL_COPIES)));
    return true;
}

bool restore_copies(struct bundle *bundle, int64_t **taken, struct error *error)
{
    const struct matrix *numbers = find(bundle, ALL_COPIES, &matrix_record);
    if (!numbers)
        return true;
    const struct labels *y = find(bundle, "y", &labels_record), *all = find(bundle, "all-y", &labels_record);
    struct scores *f = find(bundle, "F", &scores_record);
    struct groups groups = {0};
    const bool ok =
        find_groups(bundle, numbers, &groups, error) &&
        (groups.count == bundle->contents.rows ||
         FAIL(error, "distinct left %" PRId64 " rows, and there are now %" PRId64 "; restore the copies before subset",
              groups.count, bundle->contents.rows)) &&
        (!y || !all || !f || lend_labels(y, all, &groups, f, error)) &&
        resize_records(bundle, &groups, true, taken, error) && bring_back(bundle, error) &&
        add_numbers(bundle, COPIES_RECORD, ROW_AXIS, &groups, error);
    /* Only this graph is whole without the copies. */
    if (ok)
        set_parent(bundle, COPIES_RECORD, "W");
    free(groups.of);
    free(groups.original);
    return ok;
}

bool discount_copies(const struct matrix *numbers, const struct scores *f, double *sizes, struct error *error)
{
    struct groups groups = {0};
    const bool ok =
        find_groups(&(struct bundle){0}, numbers, &groups, error) &&
        (groups.count == f->rows || FAIL(error, "the rows have changed since distinct; restore the copies first"));
    double total = 0;
    for (int64_t c = 0; c < f->classes.count; c++)
        total += sizes[c];
    const double one_row = total / (double)numbers->rows;
    for (int64_t i = 0; ok && i < groups.rows; i++) {
        const int32_t c = scores_best(f, 0, groups.of[i]);
        if (groups.original[groups.of[i]] != i && c != UNKNOWN && sizes[c] > one_row)
            sizes[c] = fmax(sizes[c] - one_row, one_row);
    }
    free(groups.of);
    free(groups.original);
    return ok;
}
