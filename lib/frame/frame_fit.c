/* What became of each column, recorded in a fit and repeated under --like. */
#include "frame/frame.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

/* The role as it is recorded, with the convention by which numbers were read. */
static enum role recorded_role(const struct frame_column *column)
{
    if (column->role == ROLE_NUMBER && column->notation >= FIGURE_DATE)
        return !column->convention ? ROLE_DATE : column->convention == DAY_FIRST ? ROLE_DAY_FIRST : ROLE_MONTH_FIRST;
    if (column->role != ROLE_NUMBER || !column->convention)
        return column->role;
    return column->convention == DECIMAL_POINT ? ROLE_DECIMAL_POINT : ROLE_DECIMAL_COMMA;
}

static int64_t count_entries(const struct frame *f, int64_t c)
{
    if (f->last_is_spare && c == f->width - 1 && f->columns[c].role == ROLE_IGNORED)
        return 0;
    return f->columns[c].role == ROLE_EMBEDDING ? f->columns[c].coded : 1;
}

bool frame_record(const struct frame *f, struct fit *fit, struct error *error)
{
    int64_t entries = 0;
    for (int64_t c = 0; c < f->width; c++)
        entries += count_entries(f, c);
    struct fit_step *step = fit_add(fit, COLUMN_STEP, entries * NUMBERS_A_COLUMN, error);
    bool ok = step;
    for (int64_t place = 0, entry = 0; ok && place < f->width; place++) {
        int64_t c = f->order[place];
        const struct frame_column *column = &f->columns[c];
        int64_t categories = column->role == ROLE_CATEGORY ? column->coded : 0;
        for (int64_t k = 0; ok && k < count_entries(f, c); k++) {
            double *numbers = step->numbers + entry++ * NUMBERS_A_COLUMN;
            numbers[AT_ROLE] = k == 0 ? recorded_role(column) : ROLE_COORDINATE;
            numbers[AT_FILL] = column->fills ? column->fills[k] : column->fill;
            numbers[AT_CATEGORIES] = (double)categories;
            ok = names_add(&step->words, k == 0 ? frame_name(f, c) : "", error);
        }
        for (int64_t k = 0; ok && k < categories; k++)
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
    struct frame_column *column = &f->columns[c];
    *column = (struct frame_column){.role = taken ? ROLE_IGNORED : fitted->role,
                                    .chosen = true,
                                    .fill = fitted->numbers[AT_FILL],
                                    .saved_name = *fitted->name ? fitted->name : NULL};
    if (fitted->role >= ROLE_DECIMAL_POINT) {
        column->role = ROLE_NUMBER;
        column->notation = fitted->role >= ROLE_DAY_FIRST ? FIGURE_DATE : FIGURE_PLAIN;
        column->convention = fitted->role == ROLE_DECIMAL_POINT || fitted->role == ROLE_DAY_FIRST ? 1 : 2;
    }
    if (fitted->role == ROLE_DATE)
        column->convention = CONVENTION_UNKNOWN;
    if (fitted->role == ROLE_CATEGORY || fitted->role == ROLE_EMBEDDING)
        column->coded = fitted->features;
    if (fitted->role == ROLE_EMBEDDING && !ALLOCATE(column->fills, column->coded, error))
        return false;
    for (int64_t k = 0; k < column->coded; k++)
        if (column->fills)
            column->fills[k] = fitted->numbers[k * NUMBERS_A_COLUMN + AT_FILL];
        else if (!names_add(&column->categories.classes, names_at(old->words, fitted->first_category + k), error))
            return false;
    return true;
}

struct named_column {
    const char *name;
    int64_t place;
    bool is_feature;
};

/* Features come first among columns of one name, and otherwise they keep their order. */
static int compare_columns(const void *a, const void *b, void *ignores_case)
{
    const struct named_column *first = a, *second = b;
    int order = (*(bool *)ignores_case ? strcasecmp : strcmp)(first->name, second->name);
    order = order ? order : second->is_feature - first->is_feature;
    return order ? order : compare_int64s(&first->place, &second->place);
}

/* Pair the names that are still single, by a merge of both lists. Partners are places plus 1. */
static void pair_names(struct named_column *lists[2], const int64_t counts[2], int64_t *partners[2], bool ignores_case)
{
    for (int side = 0; side < 2; side++)
        qsort_r(lists[side], (size_t)counts[side], sizeof **lists, compare_columns, &ignores_case);
    for (int64_t i = 0, j = 0; i < counts[0] && j < counts[1];) {
        const struct named_column *a = &lists[0][i], *b = &lists[1][j];
        int order = partners[0][a->place]   ? -1
                    : partners[1][b->place] ? 1
                                            : (ignores_case ? strcasecmp : strcmp)(a->name, b->name);
        if (order == 0) {
            partners[0][a->place] = b->place + 1;
            partners[1][b->place] = a->place + 1;
        }
        i += order <= 0;
        j += order >= 0;
    }
}

/* For each column its saved place plus 1, and for each saved place its column plus 1; 0 for none. */
static bool pair_columns(const struct frame *f, const struct fitted_columns *old, int64_t *partners[2],
                         struct error *error)
{
    struct arena arena = {.error = error};
    struct named_column *lists[] = {ARENA_TAKE(&arena, struct named_column, f->width),
                                    ARENA_TAKE(&arena, struct named_column, old->count)};
    int64_t counts[] = {0, old->count};
    if (arena.failed)
        return arena_free(&arena);
    for (int64_t c = 0; c < f->width; c++)
        if (column_is_feature(&f->columns[c]) || !f->columns[c].chosen)
            lists[0][counts[0]++] = (struct named_column){frame_name(f, c), c, column_is_feature(&f->columns[c])};
    for (int64_t place = 0; place < old->count; place++)
        lists[1][place] = (struct named_column){old->at[place].name, place, role_is_feature(old->at[place].role)};
    pair_names(lists, counts, partners, false);
    pair_names(lists, counts, partners, true);
    return arena_free(&arena);
}

/* The features take their saved order, in the places that they hold between them. */
static bool adopt_partners(struct frame *f, const struct fitted_columns *old, int64_t *partners[2], struct error *error)
{
    for (int64_t place = 0; place < old->count; place++)
        if (role_is_feature(old->at[place].role) && !partners[1][place])
            return FAIL(error, "the column '%s' is missing", shown(old->at[place].name).text);
    for (int64_t c = 0, next = 0; c < f->width; c++) {
        int64_t place = partners[0][c] - 1;
        if (place >= 0 && role_is_feature(old->at[place].role)) {
            while (!role_is_feature(old->at[next].role))
                next++;
            f->order[c] = partners[1][next++] - 1;
        } else if (!column_is_feature(&f->columns[c])) {
            continue;
        }
        if (place < 0 && f->last_is_spare && c == f->width - 1)
            f->columns[c] = (struct frame_column){.role = ROLE_IGNORED, .chosen = true};
        else if (place < 0)
            return FAIL(error, "column %" PRId64 ", '%s', is one too many; --ignore leaves it out", c + 1,
                        shown(frame_name(f, c)).text);
        else if (!adopt(f, c, old, place, error))
            return false;
    }
    return true;
}

/* Every feature must be there, in any order. The other columns may be absent. */
static bool match_by_name(struct frame *f, const struct fitted_columns *old, struct error *error)
{
    struct arena arena = {.error = error};
    int64_t *partners[] = {ARENA_TAKE(&arena, int64_t, f->width), ARENA_TAKE(&arena, int64_t, old->count)};
    bool ok = !arena.failed && pair_columns(f, old, partners, error) && adopt_partners(f, old, partners, error);
    arena_free(&arena);
    return ok;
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

bool frame_find_saved_header(struct table *t, const struct fit_step *step, struct error *error)
{
    struct error met_again_later;
    if (t->header.count > 0 || !table_next(t, &met_again_later)) {
        t->splitter.failed = false;
        return true;
    }
    struct fitted_columns old;
    struct names cells = {0};
    struct name_index index = {0};
    bool ok = column_step_read(step, &old, error) || FAIL_IN(error, "--like");
    for (int64_t c = 0, place; ok && c < t->width; c++)
        ok = name_index_intern(&index, &cells, t->cells[c].text, t->cells[c].length, &place, error);
    bool has_all = ok && has_names(&old);
    for (int64_t place = 0; has_all && place < old.count; place++)
        has_all = !role_is_feature(old.at[place].role) ||
                  name_index_find(&index, &cells, old.at[place].name, (int64_t)strlen(old.at[place].name)) >= 0;
    t->is_doubtful &= !has_all;
    ok = ok && (!has_all || table_take_header(t, error));
    table_rewind(t);
    name_index_free(&index);
    names_free(&cells);
    free(old.at);
    return ok;
}
