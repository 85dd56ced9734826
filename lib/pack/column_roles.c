#include "pack/column_roles.h"

#include "base/report.h"
#include "pack/id_lookup.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct span {
    int64_t first, last; /* from 0 */
};

/* How many columns have this name, in this case or failing that in any; span is the last of them. */
static int64_t find_named(const struct frame *f, struct cell word, struct span *span)
{
    int64_t found = 0;
    for (int exact = 1; exact >= 0 && found == 0 && word.length > 0; exact--)
        for (int64_t c = 0; c < f->header.count; c++)
            if ((exact ? strncmp : strncasecmp)(frame_name(f, c), word.text, (size_t)word.length) == 0 &&
                frame_name(f, c)[word.length] == '\0') {
                *span = (struct span){c, c};
                found++;
            }
    return found;
}

/* N, N-M or `last`. */
static bool find_numbered(const struct frame *f, struct cell word, struct span *span)
{
    if (cell_equals(word, "last")) {
        span->first = span->last = f->width - 1 - f->last_is_spare;
        return true;
    }
    char *end;
    if (word.length == 0 || !isdigit((unsigned char)word.text[0]))
        return false;
    span->first = span->last = strtoll(word.text, &end, 10) - 1;
    if (*end == '-' && isdigit((unsigned char)end[1]))
        span->last = strtoll(end + 1, &end, 10) - 1;
    return end == word.text + word.length && span->first >= 0 && span->first <= span->last && span->last < f->width;
}

static bool find_columns(const struct frame *f, const char *option, struct cell word, struct span *span,
                         struct error *error)
{
    struct span numbered;
    int64_t named = find_named(f, word, span);
    if (named > 1)
        return FAIL(error, "--%s: %s has %" PRId64 " columns named '%s'; give the number of one", option, f->name,
                    named, cell_shown(word).text);
    if (named == 1 && cell_is_number(word) && find_numbered(f, word, &numbered) && numbered.first != span->first)
        notice("--%s: '%s' is taken as a name, that of column %" PRId64, option, cell_shown(word).text,
               span->first + 1);
    return named == 1 || find_numbered(f, word, span) ||
           FAIL(error, "--%s: %s has no column '%s'; its columns are numbered 1 to %" PRId64 "%s", option, f->name,
                cell_shown(word).text, f->width - f->last_is_spare,
                f->header.count > 0 ? ", or named by its header" : ", and it has no header");
}

static bool choose(struct frame *f, const char *option, struct cell word, enum role role, struct error *error)
{
    struct span span;
    if (!find_columns(f, option, word, &span, error))
        return false;
    if ((role == ROLE_ID || role == ROLE_LABEL) && span.first != span.last)
        return FAIL(error, "--%s takes one column", option);
    for (int64_t c = span.first; c <= span.last; c++) {
        if (f->columns[c].role == ROLE_ID || f->columns[c].role == ROLE_LABEL)
            return FAIL(error, "--%s: column %s already holds the %s", option, frame_handle(f, c).text,
                        f->columns[c].role == ROLE_ID ? "ids" : "labels");
        f->columns[c] = (struct frame_column){.role = role, .chosen = true};
    }
    return true;
}

/* Each argument is one name, commas and all, or else a list. */
static bool choose_lists(struct frame *f, const char *option, const struct names *lists, enum role role,
                         struct error *error)
{
    for (int64_t i = 0; i < lists->count; i++) {
        struct span span;
        const char *p = names_at(lists, i), *stops = find_named(f, cell_of(p), &span) > 0 ? "" : ",";
        do {
            struct cell word = {p, (int64_t)strcspn(p, stops)};
            if (!choose(f, option, cell_trimmed(word), role, error))
                return false;
            p += word.length;
        } while (*p++);
    }
    return true;
}

/* A column named `id` or `label` is that, unless they come from elsewhere; either way it is no feature. */
static void assign_by_names(struct frame *f, const struct pack_options *how)
{
    bool has_ids = how->ids || how->id_column, has_labels = how->labels.count > 0 || how->label_column;
    for (int64_t c = 0; c < f->header.count; c++) {
        struct frame_column *column = &f->columns[c];
        bool is_id = strcasecmp(frame_name(f, c), "id") == 0, is_label = strcasecmp(frame_name(f, c), "label") == 0;
        if (column->chosen || !(is_id || is_label))
            continue;
        bool *has = is_id ? &has_ids : &has_labels;
        column->role = *has ? ROLE_IGNORED : is_id ? ROLE_ID : ROLE_LABEL;
        *has = true;
    }
    for (int64_t c = 0; c < f->header.count; c++)
        if (!f->columns[c].chosen && frame_is_index(f, c)) {
            f->columns[c].role = has_ids || how->first_id >= 0 || how->ignores_index ? ROLE_IGNORED : ROLE_ID;
            has_ids = true;
        }
}

bool frame_assign_roles(struct frame *f, const struct pack_options *how, struct error *error)
{
    for (int64_t c = 0; c < f->header.count; c++) /* an ARFF header has only said that they are not numbers */
        if (cell_is_among(cell_of(frame_name(f, c)), "id|label|"))
            f->columns[c] = (struct frame_column){0};
    if (!choose_lists(f, "categorical", &how->categorical, ROLE_CATEGORY, error) ||
        !choose_lists(f, "numeric", &how->numeric, ROLE_NUMBER, error) ||
        !choose_lists(f, "text-column", &how->text_columns, ROLE_TEXT, error) ||
        (how->id_column && !choose(f, "id-column", cell_of(how->id_column), ROLE_ID, error)) ||
        (how->label_column && !choose(f, "label-column", cell_of(how->label_column), ROLE_LABEL, error)) ||
        !choose_lists(f, "ignore", &how->ignore, ROLE_IGNORED, error))
        return false;
    assign_by_names(f, how);
    f->given_mark = (enum convention)(how->decimal_mark + 1);
    f->given_order = (enum convention)(how->date_order + 1);
    return true;
}

static bool counts_rows(const struct names *ids, int64_t first)
{
    char number[NUMBER_SIZE];
    for (int64_t i = 0; i < ids->count; i++) {
        number_spell((double)(first + i), number);
        if (strcmp(number, names_at(ids, i)) != 0)
            return false;
    }
    return true;
}

/* An index that only counts the rows names nothing, nor does one that repeats, as after pandas.concat. */
static bool review_ids(struct frame *f, struct error *error)
{
    int64_t c = frame_column_with_role(f, ROLE_ID);
    if (c < 0)
        return true;
    bool sound = ids_check(&f->ids, error);
    if (!frame_is_index(f, c) || f->columns[c].chosen)
        return sound || FAIL(error, "%s: column %s: %s; to number the rows instead, --ignore the column", f->name,
                             frame_handle(f, c).text, error->text);
    bool from_zero = counts_rows(&f->ids, 0);
    if (sound && !from_zero && !counts_rows(&f->ids, 1))
        return true;
    f->index_from_zero = from_zero;
    f->columns[c].role = ROLE_IGNORED;
    names_free(&f->ids);
    return true;
}

static void tell_guess(const struct frame *f, int64_t c)
{
    const char *index = frame_is_index(f, c) ? ", an unnamed index," : "";
    struct shown handle = frame_handle(f, c);
    if (f->columns[c].role == ROLE_ID)
        notice("%s: column %s%s gives the ids", f->name, handle.text, index);
    else if (f->columns[c].role == ROLE_LABEL)
        notice("%s: column %s gives the labels", f->name, handle.text);
    else if (f->columns[c].role == ROLE_TEXT)
        notice("%s: column %s is read as text", f->name, handle.text);
    else if (f->columns[c].only_names)
        notice("%s: column %s holds only %s, and is left out; --id-column makes them the ids, and %s keeps them",
               f->name, handle.text, f->columns[c].only_names,
               f->columns[c].categories.label ? "--text-column or --categorical" : "--numeric");
    else if (f->columns[c].role == ROLE_IGNORED)
        notice("%s: column %s%s is left out of the features", f->name, handle.text, index);
}

bool frame_review_roles(struct frame *f, struct error *error)
{
    if (!review_ids(f, error) || !frame_judge_words(f, error) || !frame_leave_out_serials(f, error))
        return false;
    for (int64_t c = 0; c < f->width; c++)
        if (!f->columns[c].chosen)
            tell_guess(f, c);
    return true;
}
