/*
 * The step FRAME_STEP of a fit. For each column of the user's file it has three numbers (the role, the fill, and how
 * many categories), and as words the column's name followed by its categories.
 */
#include "pack/frame.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { AT_ROLE, AT_FILL, AT_CATEGORIES, NUMBERS_A_COLUMN };

struct fitted {
    enum role role;
    double fill;
    const char *name;
    int64_t first_category, categories; /* in the step's words */
};

struct fitted_columns {
    const struct names *words;
    struct fitted *at;
    int64_t count, features;
    bool has_names;
};

bool frame_record(const struct frame *f, struct fit *fit, struct error *error)
{
    int64_t width = f->width - (f->last_is_spare && f->columns[f->width - 1].role == ROLE_IGNORED);
    struct fit_step *step = fit_add(fit, FRAME_STEP, width * NUMBERS_A_COLUMN, error);
    bool ok = step;
    for (int64_t c = 0; ok && c < width; c++) {
        const struct column *column = &f->columns[c];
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

bool frame_fit_has_categories(const struct fit *fit)
{
    return fit->count > 0 && strcmp(fit->steps->kind, FRAME_STEP) == 0 &&
           fit->steps->words.count > fit->steps->count / NUMBERS_A_COLUMN;
}

const char *frame_step_first_feature(const struct fit_step *step)
{
    for (int64_t c = 0; c < step->count / NUMBERS_A_COLUMN && c < step->words.count; c++)
        if (step->numbers[c * NUMBERS_A_COLUMN + AT_ROLE] <= ROLE_CATEGORY)
            return names_at(&step->words, c);
    return NULL;
}

static bool is_whole_within(double value, int64_t least, int64_t most)
{
    return value >= (double)least && value <= (double)most && value == floor(value);
}

static bool unpack_step(const struct fit_step *step, struct fitted_columns *old, struct error *error)
{
    *old = (struct fitted_columns){.words = &step->words, .count = step->count / NUMBERS_A_COLUMN};
    if (!ALLOCATE(old->at, old->count, error))
        return false;
    for (int64_t c = 0, word = 0; c < old->count; c++) {
        const double *numbers = step->numbers + c * NUMBERS_A_COLUMN;
        if (!is_whole_within(numbers[AT_ROLE], ROLE_NUMBER, ROLES - 1) ||
            !is_whole_within(numbers[AT_CATEGORIES], 0, step->words.count - word - 1))
            return FAIL(error, "the stream of --like has a corrupt fit");
        old->at[c] = (struct fitted){(enum role)numbers[AT_ROLE], numbers[AT_FILL], names_at(&step->words, word),
                                     word + 1, (int64_t)numbers[AT_CATEGORIES]};
        word += 1 + old->at[c].categories;
        old->features += old->at[c].role <= ROLE_CATEGORY;
        old->has_names |= *old->at[c].name != '\0';
    }
    return true;
}

static bool adopt(struct frame *f, int64_t c, const struct fitted_columns *old, int64_t place, struct error *error)
{
    const struct fitted *fitted = &old->at[place];
    bool taken =
        (fitted->role == ROLE_ID || fitted->role == ROLE_LABEL) && frame_column_with_role(f, fitted->role) >= 0;
    f->columns[c] = (struct column){
        .role = taken ? ROLE_IGNORED : fitted->role, .chosen = true, .fill = fitted->fill, .coded = fitted->categories};
    for (int64_t k = 0; k < fitted->categories; k++)
        if (!names_add(&f->columns[c].categories.classes, names_at(old->words, fitted->first_category + k), error))
            return false;
    return true;
}

static int64_t next_feature(const struct fitted_columns *old, int64_t place)
{
    while (place < old->count && old->at[place].role > ROLE_CATEGORY)
        place++;
    return place;
}

/* The search starts after the last hit, so that columns in their old order cost linear time. */
static int64_t find_other(const struct fitted_columns *old, const char *name, int64_t *last)
{
    for (int64_t tried = 0; tried < old->count; tried++) {
        *last = (*last + 1) % old->count;
        if (old->at[*last].role > ROLE_CATEGORY && strcasecmp(old->at[*last].name, name) == 0)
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
            f->columns[c] = (struct column){.role = ROLE_IGNORED, .chosen = true};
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
    return role <= ROLE_CATEGORY || layout == ALL_COLUMNS || (layout == ALL_BUT_LABEL && role != ROLE_LABEL);
}

static bool adopt_layout(struct frame *f, const struct fitted_columns *old, enum layout layout, struct error *error)
{
    for (int64_t c = 0, place = 0; c < f->width; c++) {
        if (!column_is_feature(&f->columns[c]))
            continue;
        while (place < old->count && !is_in_layout(old->at[place].role, layout))
            place++;
        if (place == old->count)
            f->columns[c] = (struct column){.role = ROLE_IGNORED, .chosen = true};
        else if (!adopt(f, c, old, place++, error))
            return false;
    }
    return true;
}

static bool match_by_place(struct frame *f, const struct fitted_columns *old, struct error *error)
{
    int64_t open = 0;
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
    return FAIL(error, "there are %" PRId64 " where %" PRId64 " are expected", open - f->last_is_spare, old->features);
}

bool frame_follow(struct frame *f, const struct fit_step *step, struct error *error)
{
    struct fitted_columns old;
    bool ok = unpack_step(step, &old, error) &&
              ((old.has_names && f->header.count > 0 ? match_by_name : match_by_place)(f, &old, error) ||
               FAIL_IN(error, "%s: the columns differ from those of --like", f->name));
    f->follows_fit = true;
    free(old.at);
    return ok;
}
