/* What became of each column, recorded in a fit and repeated under --like. */
#include "pack/frame.h"

#include "base/memory.h"

#include <string.h>

bool frame_record(const struct frame *f, struct fit *fit, struct error *error)
{
    int64_t width = f->width - (f->last_is_spare && f->columns[f->width - 1].role == ROLE_IGNORED);
    struct fit_step *step = fit_add(fit, COLUMN_STEP, width * NUMBERS_A_COLUMN, error);
    bool ok = step;
    for (int64_t c = 0; ok && c < width; c++) {
        const struct frame_column *column = &f->columns[c];
        double *numbers = step->numbers + c * NUMBERS_A_COLUMN;
        numbers[AT_ROLE] = column->role;
        numbers[AT_FILL] = column->fill;
        numbers[AT_CATEGORIES] = (double)column->coded;
        ok = names_add(&step->words, frame_name(f, c), error);
        for (int64_t k = 0; ok && k < column->coded; k++)
            ok = names_add(&step->words, names_at(&column->categories.classes, k), error);
    }
    return ok;
}

const char *frame_step_first_feature(const struct fit_step *step)
{
    for (int64_t c = 0; c < step->count / NUMBERS_A_COLUMN && c < step->words.count; c++)
        if (step->numbers[c * NUMBERS_A_COLUMN + AT_ROLE] <= ROLE_CATEGORY ||
            step->numbers[c * NUMBERS_A_COLUMN + AT_ROLE] > ROLE_LABEL)
            return names_at(&step->words, c);
    return NULL;
}

static bool adopt(struct frame *f, int64_t c, const struct fitted_columns *old, int64_t place, struct error *error)
{
    const struct fitted_column *fitted = &old->at[place];
    bool taken =
        (fitted->role == ROLE_ID || fitted->role == ROLE_LABEL) && frame_column_with_role(f, fitted->role) >= 0;
    f->columns[c] = (struct frame_column){.role = taken ? ROLE_IGNORED : fitted->role,
                                          .chosen = true,
                                          .fill = fitted->numbers[AT_FILL],
                                          .coded = fitted->role == ROLE_CATEGORY ? fitted->features : 0};
    for (int64_t k = 0; k < f->columns[c].coded; k++)
        if (!names_add(&f->columns[c].categories.classes, names_at(old->words, fitted->first_category + k), error))
            return false;
    return true;
}

static int64_t next_feature(const struct fitted_columns *old, int64_t place)
{
    while (place < old->count && !role_is_feature(old->at[place].role))
        place++;
    return place;
}

/* The search starts after the last hit, so that columns in their old order cost linear time. */
static int64_t find_other(const struct fitted_columns *old, const char *name, int64_t *last)
{
    for (int64_t tried = 0; tried < old->count; tried++) {
        *last = (*last + 1) % old->count;
        if (!role_is_feature(old->at[*last].role) && strcasecmp(old->at[*last].name, name) == 0)
            return *last;
    }
    return -1;
}

/* The features must have the same names in the same order. The other columns may be absent, or stand anywhere. */
static bool match_by_name(struct frame *f, const struct fitted_columns *old, struct error *error)
{
    int64_t next = next_feature(old, 0), last_other = -1;
    for (int64_t c = 0; c < f->width; c++) {
        const char *name = frame_name(f, c);
        bool set_aside = !column_is_feature(&f->columns[c]);
        bool is_next = next < old->count && strcasecmp(old->at[next].name, name) == 0;
        if (set_aside && (f->columns[c].chosen || !is_next))
            continue;
        if (!is_next && f->last_is_spare && c == f->width - 1) {
            f->columns[c] = (struct frame_column){.role = ROLE_IGNORED, .chosen = true};
            continue;
        }
        int64_t place = is_next ? next : find_other(old, name, &last_other);
        if (place < 0 && next == old->count)
            return FAIL(error, "column %" PRId64 ", '%s', is one too many", c + 1, shown(name).text);
        if (place < 0)
            return FAIL(error, "column %" PRId64 " is '%s' where '%s' is expected", c + 1, shown(name).text,
                        shown(old->at[next].name).text);
        if (!adopt(f, c, old, place, error))
            return false;
        next = next_feature(old, next + is_next);
    }
    return next == old->count || FAIL(error, "the column '%s' is missing", shown(old->at[next].name).text);
}

/* Which of the old columns a file without names is taken to have. */
enum layout { FEATURES_ONLY, ALL_COLUMNS, ALL_BUT_LABEL, LAYOUTS };

static bool is_in_layout(enum role role, enum layout layout)
{
    return role_is_feature(role) || layout == ALL_COLUMNS || (layout == ALL_BUT_LABEL && role != ROLE_LABEL);
}

static bool adopt_layout(struct frame *f, const struct fitted_columns *old, enum layout layout, struct error *error)
{
    for (int64_t c = 0, place = 0; c < f->width; c++) {
        if (!column_is_feature(&f->columns[c]))
            continue;
        while (place < old->count && !is_in_layout(old->at[place].role, layout))
            place++;
        if (place == old->count)
            f->columns[c] = (struct frame_column){.role = ROLE_IGNORED, .chosen = true};
        else if (!adopt(f, c, old, place++, error))
            return false;
    }
    return true;
}

static bool match_by_place(struct frame *f, const struct fitted_columns *old, struct error *error)
{
    int64_t open = 0, features = 0;
    for (int64_t place = 0; place < old->count; place++)
        features += role_is_feature(old->at[place].role);
    for (int64_t c = 0; c < f->width; c++)
        open += column_is_feature(&f->columns[c]);
    for (int spare = 0; spare <= f->last_is_spare; spare++)
        for (enum layout layout = FEATURES_ONLY; layout < LAYOUTS; layout++) {
            int64_t width = 0;
            for (int64_t place = 0; place < old->count; place++)
                width += is_in_layout(old->at[place].role, layout);
            if (width == open - spare)
                return adopt_layout(f, old, layout, error);
        }
    return FAIL(error, "there are %" PRId64 " where %" PRId64 " are expected", open - f->last_is_spare, features);
}

static bool has_names(const struct fitted_columns *old)
{
    for (int64_t place = 0; place < old->count; place++)
        if (*old->at[place].name)
            return true;
    return false;
}

bool frame_follow(struct frame *f, const struct fit_step *step, struct error *error)
{
    struct fitted_columns old;
    bool ok = (column_step_read(step, &old, error) || FAIL_IN(error, "--like")) &&
              ((has_names(&old) && f->header.count > 0 ? match_by_name : match_by_place)(f, &old, error) ||
               FAIL_IN(error, "%s: the columns differ from those of --like", f->name));
    f->follows_fit = true;
    free(old.at);
    return ok;
}
