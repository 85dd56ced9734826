/* What a column of words is, judged by its values; and the texts of the rows. */
#include "frame/frame.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "classes/spelling.h"
#include "text/prose.h"

enum { VALUES_JUDGED = 1000 };

static bool seldom_repeats(const struct frame_column *column)
{
    const struct labels *categories = &column->categories;
    int64_t values = categories->classes.count - (column->cells.missing > 0),
            cells = categories->rows - column->cells.missing;
    return (values > 10 && 2 * values > cells) || (values > 3 && values == cells);
}

bool column_has_many_values(const struct frame_column *column)
{
    return column->categories.classes.count >= FEW_CATEGORIES || seldom_repeats(column);
}

/* A few phrases that repeat, such as "neither agree nor disagree", are categories unless the name says otherwise. */
static bool holds_sentences(const struct frame *f, int64_t c)
{
    const struct names *values = &f->columns[c].categories.classes;
    struct word_counts counts = {0};
    int64_t judged = min64(values->count, VALUES_JUDGED);
    for (int64_t i = 0; i < judged; i++)
        if (*names_at(values, i * values->count / judged))
            word_counts_add(&counts, cell_of(names_at(values, i * values->count / judged)));
    bool is_named = cell_is_among(cell_of(frame_name(f, c)), TEXT_WORDS), is_prose = word_counts_are_prose(&counts);
    if (column_has_many_values(&f->columns[c]))
        return is_named || is_prose;
    return is_prose && (is_named || f->width == 1 || values->count == f->values.rows);
}

static bool merge_spellings(struct frame *f, int64_t c, const struct names *preferred, struct error *error)
{
    const struct names none = {0};
    struct shown name = frame_handle(f, c);
    struct spelling_rules rules = {.declared = &none, .preferred = preferred ? preferred : &none, .column = name.text};
    return spellings_merge(&f->columns[c].categories, &rules, error);
}

/* Under --like, RED is the saved red. The saved categories keep their numbers, and all new ones get the next. */
static bool match_saved_spellings(struct frame *f, int64_t c, struct error *error)
{
    struct labels *categories = &f->columns[c].categories;
    struct names saved = {0};
    bool ok = true;
    for (int64_t k = 0; ok && k < f->columns[c].coded; k++)
        ok = names_add(&saved, names_at(&categories->classes, k), error);
    int32_t *match =
        ok && merge_spellings(f, c, &saved, error) ? classes_match(&categories->classes, &saved, error) : NULL;
    for (int64_t i = 0; match && i < categories->rows; i++)
        categories->label[i] =
            match[categories->label[i]] == UNKNOWN ? (int32_t)saved.count : match[categories->label[i]];
    names_free(&categories->classes);
    categories->classes = saved;
    ok = match;
    free(match);
    return ok;
}

struct category_size {
    int64_t rows;
    const char *name;
};

static int compare_sizes(const void *a, const void *b)
{
    const struct category_size *first = a, *second = b;
    return first->rows != second->rows ? (first->rows < second->rows) - (first->rows > second->rows)
                                       : compare_naturally(first->name, second->name);
}

/* Give the rows of rarer values no category. If those are most rows, the column holds names and is left as it is. */
static bool keep_common_values(struct frame *f, int64_t c, bool *holds_names, struct error *error)
{
    struct labels *categories = &f->columns[c].categories;
    int64_t count = categories->classes.count, rare = 0;
    struct arena arena = {.error = error};
    int64_t *rows = ARENA_TAKE(&arena, int64_t, count);
    struct category_size *sizes = ARENA_TAKE(&arena, struct category_size, count);
    if (arena.failed)
        return arena_free(&arena);
    labels_count(categories, 0, rows);
    for (int64_t k = 0; k < count; k++)
        sizes[k] = (struct category_size){rows[k], names_at(&categories->classes, k)};
    qsort(sizes, (size_t)count, sizeof *sizes, compare_sizes);
    for (int64_t k = COMMON_CATEGORIES; k < count; k++)
        rare += sizes[k].rows;
    *holds_names = 2 * rare > categories->rows - f->columns[c].cells.missing;
    for (int64_t i = 0; !*holds_names && i < categories->rows; i++) {
        struct category_size own = {rows[categories->label[i]], names_at(&categories->classes, categories->label[i])};
        if (compare_sizes(&own, &sizes[COMMON_CATEGORIES]) >= 0)
            categories->label[i] = UNKNOWN;
    }
    if (!*holds_names)
        notice("%s: column %s has %" PRId64 " values, of which the %d commonest get features; --categorical takes all",
               f->name, frame_handle(f, c).text, count, COMMON_CATEGORIES);
    return arena_free(&arena);
}

static bool judge_column(struct frame *f, int64_t c, struct error *error)
{
    struct frame_column *column = &f->columns[c];
    if (holds_sentences(f, c)) {
        column->role = ROLE_TEXT;
        return true;
    }
    bool holds_names = seldom_repeats(column);
    if (!holds_names && !merge_spellings(f, c, NULL, error))
        return false;
    if (!holds_names && column->categories.classes.count > COMMON_CATEGORIES &&
        !keep_common_values(f, c, &holds_names, error))
        return false;
    column->role = holds_names ? ROLE_IGNORED : ROLE_CATEGORY;
    column->only_names = holds_names ? "names" : NULL;
    return true;
}

bool frame_judge_words(struct frame *f, struct error *error)
{
    for (int64_t c = 0; c < f->width; c++) {
        const struct frame_column *column = &f->columns[c];
        if (column->role != ROLE_CATEGORY)
            continue;
        bool has_new = f->follows_fit && column->categories.classes.count > column->coded;
        if (has_new ? !match_saved_spellings(f, c, error) : !column->chosen && !judge_column(f, c, error))
            return false;
    }
    /* Where there is nothing else, the names are what is to be labelled. */
    bool has_features = frame_count_features(f) > 0;
    for (int64_t c = 0; !has_features && c < f->width; c++)
        if (f->columns[c].only_names)
            f->columns[c].role = ROLE_TEXT;
    return true;
}

bool frame_join_texts(const struct frame *f, struct names *texts, struct error *error)
{
    struct buffer text = {0};
    bool ok = true, has_text = frame_column_with_role(f, ROLE_TEXT) >= 0;
    for (int64_t i = 0; ok && has_text && i < f->values.rows; i++) {
        buffer_truncate(&text, 0);
        for (int64_t place = 0; place < f->width; place++) {
            int64_t c = f->order[place];
            const struct labels *values = &f->columns[c].categories;
            const char *part = f->columns[c].role == ROLE_TEXT ? names_at(&values->classes, values->label[i]) : "";
            buffer_add(&text, "\n", text.size > 0 && *part);
            buffer_add(&text, part, cell_of(part).length);
        }
        ok = (buffer_check(&text, error) && names_add(texts, buffer_text(&text), error)) ||
             FAIL_IN(error, "%s: row %" PRId64, f->name, i + 1);
    }
    buffer_free(&text);
    return ok;
}
