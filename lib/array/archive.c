#include "array/archive.h"

#include "base/memory.h"
#include "base/report.h"
#include "matrix/name_index.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MOST_LISTED = 12 };

bool archive_add(struct archive *archive, const char *name, int64_t length, struct archive_entry member,
                 struct error *error)
{
    if (archive->count == MOST_MEMBERS)
        return FAIL(error, "the file is past the limit of %d arrays", MOST_MEMBERS);
    if (!GROW(archive->members, archive->capacity, archive->count + 1, error))
        return false;
    snprintf(member.name, sizeof member.name, "%.*s", (int)length, name);
    archive->members[archive->count++] = member;
    return true;
}

struct archive_entry *archive_find(const struct archive *archive, const char *name)
{
    for (int64_t i = 0; i < archive->count; i++)
        if (strcmp(archive->members[i].name, name) == 0)
            return &archive->members[i];
    return NULL;
}

/* Fail with the cause, followed by what the file holds. */
static bool fail_listing(const struct archive *archive, const char *cause, struct error *error)
{
    struct buffer list = {0};
    for (int64_t i = 0, listed = 0; i < archive->count && listed <= MOST_LISTED; i++) {
        const struct archive_entry *m = &archive->members[i];
        if (m->is_part)
            continue;
        if (listed++ == MOST_LISTED)
            buffer_print(&list, " and more");
        else
            buffer_print(&list, "%s%s (%s%s)", list.size ? ", " : "", m->name, m->is_text ? "text, " : "",
                         m->obstacle ? m->obstacle : shape_text(&m->shape).text);
    }
    error_set(error, "%s; it holds %s", cause, list.size ? buffer_text(&list) : "nothing");
    buffer_free(&list);
    return false;
}

static bool is_one_of(const char *name, const char *const *words)
{
    while (*words && strcasecmp(name, *words) != 0)
        words++;
    return *words != NULL;
}

/* Such as y, gnd, y_train, Ytest or trainlabel. */
static bool is_named_like_labels(const char *name)
{
    size_t length = strlen(name);
    return is_one_of(name, (const char *[]){"y", "ytrain", "ytest", "ytr", "yte", "gt", "class", "classes", NULL}) ||
           strncasecmp(name, "y_", 2) == 0 || (length > 2 && strcasecmp(name + length - 2, "_y") == 0) ||
           strcasestr(name, "label") || strcasestr(name, "gnd") || strcasestr(name, "truth") ||
           strcasestr(name, "target");
}

/* Only the members that suit best are rivals. */
enum suitability { UNSUITED, POSSIBLE, WELL_SHAPED, WELL_NAMED };

struct criteria {
    enum array_role role;
    int64_t length;                      /* of a vector, or 0 for any */
    const struct archive_entry *besides; /* or NULL */
};

static enum suitability suitability(const struct archive_entry *m, const struct criteria *wanted)
{
    static const char *const features[] = {"x", "fea", "features", "data", "images", "attr", "attr_matrix", NULL};
    static const char *const graphs[] = {"w", "a", "adj", "adj_matrix", "adjacency", "graph", "network", NULL};
    int64_t count = shape_count(&m->shape);
    bool is_vector = shape_is_vector(&m->shape);
    if (m->obstacle || m->is_part || m == wanted->besides || count == 0)
        return UNSUITED;
    if (wanted->role == ARRAY_NAMES) {
        if (!is_vector || (wanted->length && count != wanted->length))
            return UNSUITED;
        return count == 1 ? POSSIBLE : is_named_like_labels(m->name) ? WELL_NAMED : WELL_SHAPED;
    }
    if (m->is_text || (wanted->role == ARRAY_GRAPH && (m->shape.axes != 2 || m->shape.length[0] != m->shape.length[1])))
        return UNSUITED;
    if (is_vector)
        return POSSIBLE;
    return is_one_of(m->name, wanted->role == ARRAY_GRAPH ? graphs : features) ? WELL_NAMED : WELL_SHAPED;
}

struct best_match {
    const struct archive_entry *member; /* the first of the best, or NULL */
    enum suitability suitability;
    int64_t rivals; /* that suit as well */
};

static struct best_match choose(const struct archive *archive, struct criteria wanted)
{
    struct best_match choice = {0};
    for (int64_t i = 0; i < archive->count; i++) {
        enum suitability this = suitability(&archive->members[i], &wanted);
        if (this > choice.suitability)
            choice = (struct best_match){&archive->members[i], this, 0};
        else if (choice.member && this == choice.suitability)
            choice.rivals++;
    }
    return choice;
}

static bool load(const struct archive *archive, const struct archive_entry *member, const struct array_request *request,
                 struct array *out, struct error *error)
{
    if (member->obstacle)
        return FAIL(error, "%s holds %s", member->name, member->obstacle);
    struct stored_array stored = {0};
    bool ok = archive->load(archive, member, &stored, error) && stored_deliver(&stored, request, out, error);
    stored_free(&stored);
    return ok || FAIL_IN(error, "%s", member->name);
}

/* Classes recur; the names of columns do not. */
static bool has_repeats(const struct archive *archive, const struct archive_entry *vector)
{
    struct error error;
    struct array list = {0};
    struct name_index index = {0};
    bool found = false, ok = load(archive, vector, &(struct array_request){.role = ARRAY_NAMES}, &list, &error) &&
                             name_index_update(&index, &list.text, &error);
    for (int64_t i = 0; ok && !found && i < list.text.count; i++)
        found =
            name_index_find(&index, &list.text, names_at(&list.text, i), (int64_t)strlen(names_at(&list.text, i))) != i;
    name_index_free(&index);
    array_free(&list);
    return found;
}

/* A vector that is not named like labels may be weights, ids or anything else, so it is only pointed out. */
static bool find_labels(const struct archive *archive, const char *file, const struct archive_entry *features,
                        const struct array_request *request, struct array *out, struct error *error)
{
    const bool transpose = request->transpose;
    struct best_match along =
        choose(archive, (struct criteria){ARRAY_NAMES, shape_samples(&features->shape, transpose), features});
    struct best_match across =
        choose(archive, (struct criteria){ARRAY_NAMES, shape_samples(&features->shape, !transpose), features});
    if (along.member && along.suitability == WELL_NAMED && along.rivals == 0) {
        struct array labels = {0};
        bool ok = load(archive, along.member, &(struct array_request){.role = ARRAY_NAMES}, &labels, error);
        verbose("%s: the features are %s and the labels %s", file, features->name, along.member->name);
        out->labels = labels.text;
        return ok;
    }
    const bool fits_across = across.member && across.suitability == WELL_NAMED && along.suitability < WELL_NAMED;
    if (fits_across && !request->name && !transpose && has_repeats(archive, across.member))
        return FAIL(error,
                    "%s is %s, and %s has a label for each column; if the columns are the samples, give "
                    "--transpose, and if the rows are, name the array, as in %s:%s",
                    features->name, shape_text(&features->shape).text, across.member->name, file, features->name);
    if (fits_across)
        notice("%s: %s is %s, and %s has %" PRId64 " entries; if those are the samples, %s --transpose", file,
               features->name, shape_text(&features->shape).text, across.member->name,
               shape_count(&across.member->shape), transpose ? "leave out" : "give");
    else if (along.member && along.suitability >= WELL_SHAPED)
        notice("%s: no array is clearly the labels of %s; to use one, give for instance --labels %s:%s", file,
               features->name, file, along.member->name);
    return true;
}

/* An object may be the labels, so no other vector is taken for them in its place unless by a better name. */
static bool heed_objects(const struct archive *archive, const char *file, const struct array_request *request,
                         struct best_match choice, struct error *error)
{
    for (const struct archive_entry *m = archive->members; m < archive->members + archive->count; m++) {
        if (!m->is_object || request->name)
            continue;
        if (request->role == ARRAY_NAMES && (choice.suitability < WELL_NAMED || is_named_like_labels(m->name)))
            return FAIL(error, "%s holds %s; or name another array, as in %s:NAME", m->name, m->obstacle, file);
        if (choice.member)
            notice("%s: %s is not read, since it holds %s", file, m->name, m->obstacle);
    }
    return true;
}

bool archive_read(const struct archive *archive, const char *file, const struct array_request *request,
                  struct array *out, struct error *error)
{
    static const char *const what[] = {
        [ARRAY_FEATURES] = "the features", [ARRAY_GRAPH] = "a graph", [ARRAY_NAMES] = "labels or ids"};
    struct best_match choice = request->name ? (struct best_match){.member = archive_find(archive, request->name)}
                                             : choose(archive, (struct criteria){.role = request->role});
    if (archive->count > 0 && !heed_objects(archive, file, request, choice, error))
        return false;
    if (!choice.member || choice.rivals > 0) {
        if (request->name)
            error_set(error, "no array is called %s", request->name);
        else if (!choice.member)
            error_set(error, "no array can be %s", what[request->role]);
        else
            error_set(error, "several arrays could be %s, so name one, as in %s:%s", what[request->role], file,
                      choice.member->name);
        return fail_listing(archive, error->text, error);
    }
    return load(archive, choice.member, request, out, error) &&
           (request->role != ARRAY_FEATURES || find_labels(archive, file, choice.member, request, out, error));
}
