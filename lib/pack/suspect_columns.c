#include "pack/suspicion.h"

#include "base/numbers.h"
#include "base/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLED = 256, FEW_VALUES = 30, MOST_WARNINGS = 4, MOST_EXAMINED = 64 };

/* Of a sample of a column's values. All zero unless they are whole numbers. */
struct profile {
    int64_t count, distinct;
    double least;
    bool rises, is_mostly_least;
};

static struct profile profile_column(const struct frame *f, int64_t column)
{
    double values[SAMPLED];
    struct profile p = {.count = min64(f->values.rows, SAMPLED), .rises = true};
    for (int64_t i = 0; i < p.count; i++) {
        values[i] = frame_value(f, i * f->values.rows / p.count, column);
        if (values[i] != floor(values[i]))
            return (struct profile){0};
        p.rises &= i == 0 || values[i] > values[i - 1];
    }
    qsort(values, (size_t)p.count, sizeof *values, compare_doubles);
    for (int64_t i = 0; i < p.count; i++)
        p.distinct += i == 0 || values[i] != values[i - 1];
    p.least = p.count > 0 ? values[0] : 0;
    p.is_mostly_least = p.count > 0 && values[p.count * 9 / 10] == p.least;
    return p;
}

static bool is_named_like_ids(const char *name)
{
    size_t length = strlen(name);
    if (length < 3)
        return cell_is_among(cell_of(name), "no|#|");
    const char *end = name + length - 2;
    return cell_is_among(cell_of(name), ID_WORDS "number|") ||
           (strcasecmp(end, "id") == 0 && strchr("_ .-", end[-1])) ||
           (end[0] == 'I' && strchr("dD", end[1]) && end[-1] >= 'a' && end[-1] <= 'z');
}

static bool has_distinct_values(struct profile p, bool is_first)
{
    bool distinct = 10 * p.distinct >= 9 * p.count;
    return p.count >= 10 && distinct && (p.rises || p.least >= 10000 || (is_first && p.count >= 50));
}

static bool has_few_values(struct profile p)
{
    return p.distinct >= 2 && p.distinct <= FEW_VALUES && 4 * p.distinct <= p.count;
}

/*
 * How many columns are like ids, and how many like labels. Where many are, as pixels and counts are, none stands out.
 */
struct column_kinds {
    int64_t examined, distinct, few, categories;
};

static struct column_kinds count_column_kinds(const struct frame *f)
{
    struct column_kinds kinds = {.examined = min64(f->width, MOST_EXAMINED)};
    for (int64_t i = 0; i < kinds.examined; i++) {
        struct profile p = profile_column(f, i * f->width / kinds.examined);
        kinds.distinct += has_distinct_values(p, true);
        kinds.categories += f->columns[i * f->width / kinds.examined].role == ROLE_CATEGORY;
        kinds.few += has_few_values(p);
    }
    return kinds;
}

/* Where the labels are. Those from a file may still be among the columns, where suspect_labels would find them. */
enum known_labels { LABELS_NOWHERE, LABELS_IN_FILE, LABELS_IN_COLUMN };

static const char *suspect_role(const struct frame *f, int64_t c, struct column_kinds kinds, enum known_labels labels)
{
    if (!column_is_feature(&f->columns[c]))
        return NULL;
    if (cell_is_among(cell_of(frame_name(f, c)), LABEL_WORDS "truth|"))
        return labels == LABELS_IN_COLUMN ? NULL : "label";
    if (is_named_like_ids(frame_name(f, c)))
        return "id";
    bool at_edge = c == 0 || c == f->width - 1 - f->last_is_spare;
    if (f->columns[c].role == ROLE_CATEGORY)
        return at_edge && labels == LABELS_NOWHERE && kinds.categories <= 1 ? "label" : NULL;
    /* Dates and prices are often all different, and ids are not written so. */
    if (f->columns[c].notation > FIGURE_PLAIN || (!at_edge && f->width > MOST_EXAMINED))
        return NULL;
    struct profile p = profile_column(f, c);
    if (has_distinct_values(p, c == 0) && (2 * kinds.distinct <= kinds.examined || (c == 0 && p.rises)))
        return "id";
    /* The corner of a picture is mostly blank, like the pixel beside it. */
    if (f->width > MOST_EXAMINED && p.is_mostly_least && profile_column(f, c ? c - 1 : 1).is_mostly_least)
        return NULL;
    /* Flags, counts and grades have few values too, so the column must be the only one, and no flag. */
    bool stands_out = has_few_values(p) && p.distinct > 2 && kinds.few <= 1 && f->header.count == 0;
    return at_edge && labels == LABELS_NOWHERE && stands_out ? "label" : NULL;
}

void suspect_columns(const struct frame *f, bool has_labels, const struct pack_options *how)
{
    enum known_labels labels = has_labels                                 ? LABELS_IN_COLUMN
                               : how->labels.count + how->truth.count > 0 ? LABELS_IN_FILE
                                                                          : LABELS_NOWHERE;
    struct column_kinds kinds = count_column_kinds(f);
    int64_t last = f->width - 1 - f->last_is_spare;
    const char *last_role = suspect_role(f, last, kinds, labels);
    for (int64_t c = 0, warnings = 0; c < f->width && warnings < MOST_WARNINGS; c++) {
        bool are_last = labels == LABELS_NOWHERE && c < last && last_role && strcmp(last_role, "label") == 0;
        const char *role = suspect_role(f, c, kinds, are_last ? LABELS_IN_FILE : labels);
        if (!role)
            continue;
        struct buffer word = {0};
        buffer_add_shell_word(&word, frame_handle(f, c).text);
        notice("warning: %s: column %s is a feature, but looks like %ss; if so, give --%s-column %s or --ignore %s",
               f->name, frame_handle(f, c).text, role, role, buffer_text(&word), buffer_text(&word));
        buffer_free(&word);
        warnings++;
    }
}
