#include "classes/spelling.h"

#include "base/memory.h"
#include "base/report.h"
#include "matrix/name_index.h"
#include "text/cell.h"
#include "text/number.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

/* Other pairs of letters may be symbols, as Co and CO are. */
#define SHORT_WORDS "no|ok|on|up|in|of|to|or|at|by|is|"

enum { LONGEST_NAME = 256, MOST_NOTICES = 5 };

/* From this length a capital within a word is a habit of spelling, as in iPhone, and no phonetic or chemical code. */
enum { SHORTEST_MIXED_WORD = 6 };

struct letters {
    int32_t at[LONGEST_NAME];
    int64_t count;
};

/* Composed, with one space between words, and none nor a full stop at the end. False if it is too long. */
static bool read_letters(const char *name, struct letters *l)
{
    const utf8proc_option_t how = UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_IGNORE;
    int64_t count = utf8proc_decompose((const uint8_t *)name, 0, l->at, LONGEST_NAME, how);
    if (count < 0 || count > LONGEST_NAME)
        return false;
    count = utf8proc_normalize_utf32(l->at, count, how);
    l->count = 0;
    for (int64_t i = 0; i < count; i++) {
        bool is_space = utf8proc_category(l->at[i]) == UTF8PROC_CATEGORY_ZS || l->at[i] == '\t';
        if (!is_space || (l->count > 0 && l->at[l->count - 1] != ' '))
            l->at[l->count++] = is_space ? ' ' : l->at[i];
    }
    l->count -= l->count > 0 && l->at[l->count - 1] == ' ';
    l->count -= l->count > 2 && l->at[l->count - 1] == '.' && l->at[l->count - 2] != '.';
    return true;
}

static bool has_case(int32_t letter)
{
    return utf8proc_tolower(letter) != utf8proc_toupper(letter);
}

static bool is_capital(int32_t letter)
{
    return utf8proc_tolower(letter) != letter;
}

/* Is it a word of a language, whose case means nothing? Not so a, Co, hEad, the rating Aaa or the genotype Aabb. */
static bool is_plain_word(const int32_t *word, int64_t length)
{
    if (length == 2 && word[0] < 128 && word[1] < 128)
        return cell_is_among((struct cell){(char[]){(char)word[0], (char)word[1]}, 2}, SHORT_WORDS);
    int64_t inner_capitals = 0;
    bool is_paired = true;
    for (int64_t i = 1; i < length; i++) {
        inner_capitals += is_capital(word[i]);
        if (i % 2 == 1 || i == length - 1)
            is_paired &= utf8proc_tolower(word[i]) == utf8proc_tolower(word[i - 1]);
    }
    bool is_regular = inner_capitals == 0 || (inner_capitals == length - 1 && is_capital(word[0]));
    bool is_shift_slip = length >= 4 && (inner_capitals == length - 1 ||
                                         (inner_capitals == 1 && is_capital(word[0]) && is_capital(word[1])));
    return !is_paired && (is_regular || is_shift_slip || length >= SHORTEST_MIXED_WORD);
}

/* +1, 1.0 and 1.0e+00 are 1. But 01 and 1.10 may be codes. */
static bool add_whole_number(struct buffer *key, struct cell name)
{
    double value;
    bool is_padded = name.length > 1 && name.text[0] == '0' && name.text[1] != '.';
    if (is_padded || (name.text[0] != '+' && !memchr(name.text, '.', (size_t)name.length)) ||
        !number_parse(name.text, name.length, '.', &value) || value != floor(value) || fabs(value) >= 1e15)
        return false;
    buffer_print(key, "%" PRId64, (int64_t)value);
    return true;
}

/* What the spellings of one class share: lower case throughout, or only in plain words. */
static void make_key(const char *name, bool folds_all, struct buffer *key)
{
    struct letters l;
    buffer_truncate(key, 0);
    if (add_whole_number(key, cell_trimmed(cell_of(name))))
        return;
    if (!read_letters(name, &l)) {
        buffer_print(key, "%s", name);
        return;
    }
    for (int64_t first = 0, end; first < l.count; first = end) {
        for (end = first + 1; end < l.count && has_case(l.at[first]) && has_case(l.at[end]);)
            end++;
        bool folds = folds_all || is_plain_word(l.at + first, end - first);
        for (int64_t i = first; i < end; i++) {
            uint8_t bytes[4];
            int32_t letter = folds ? utf8proc_tolower(utf8proc_toupper(l.at[i])) : l.at[i];
            buffer_add(key, bytes, utf8proc_encode_char(letter, bytes));
        }
    }
}

/* Give each name the number of its key. */
static bool group_names(const struct names *names, bool folds_all, int64_t *group, struct error *error)
{
    struct names keys = {0};
    struct name_index index = {0};
    struct buffer key = {0};
    bool ok = true;
    for (int64_t i = 0; ok && i < names->count; i++) {
        make_key(names_at(names, i), folds_all, &key);
        ok = buffer_check(&key, error) &&
             name_index_intern(&index, &keys, buffer_text(&key), key.size, &group[i], error);
    }
    names_free(&keys);
    name_index_free(&index);
    buffer_free(&key);
    return ok;
}

static bool starts_with_capital(const char *name)
{
    int32_t letter;
    return utf8proc_iterate((const uint8_t *)name, -1, &letter) > 0 && is_capital(letter);
}

struct merger {
    struct labels *y;
    const int32_t *declared, *preferred; /* for each class, UNKNOWN if it is not */
    int64_t *size;
    int64_t *group, *loose_group; /* of each class: by its plain words, and without any regard to case */
    int64_t *best;                /* of each group, plus 1 */
    bool *case_matters;           /* of each loose group */
    bool likes_capitals;
};

/* The preferred spelling; else the style of most labels; else the commoner; else the shorter. */
static bool is_better_spelling(const struct merger *m, int64_t a, int64_t b)
{
    const char *first = names_at(&m->y->classes, a), *second = names_at(&m->y->classes, b);
    if ((m->preferred[a] == UNKNOWN) != (m->preferred[b] == UNKNOWN))
        return m->preferred[a] != UNKNOWN;
    if (starts_with_capital(first) != starts_with_capital(second))
        return starts_with_capital(first) == m->likes_capitals;
    return m->size[a] != m->size[b] ? m->size[a] > m->size[b] : strlen(first) < strlen(second);
}

static void choose_spellings(struct merger *m)
{
    int64_t count = m->y->classes.count, capitals = 0, known = labels_count(m->y, 0, m->size);
    for (int64_t c = 0; c < count; c++) {
        capitals += starts_with_capital(names_at(&m->y->classes, c)) ? m->size[c] : 0;
        int64_t *first = &m->best[m->loose_group[c]];
        *first = *first ? *first : c + 1;
        m->case_matters[m->loose_group[c]] |= m->group[*first - 1] != m->group[c] || m->declared[c] != UNKNOWN;
    }
    m->likes_capitals = 2 * capitals > known;
    memset(m->best, 0, (size_t)count * sizeof *m->best);
    for (int64_t c = 0; c < count; c++)
        if (!m->best[m->group[c]] || is_better_spelling(m, c, m->best[m->group[c]] - 1))
            m->best[m->group[c]] = c + 1;
}

/* Two spellings that were both accepted before stay apart. */
static int32_t merged_class(const struct merger *m, int32_t c)
{
    return m->case_matters[m->loose_group[c]] || m->preferred[c] != UNKNOWN ? c : (int32_t)m->best[m->group[c]] - 1;
}

static void merge(const struct merger *m, const char *column)
{
    struct labels *y = m->y;
    for (int32_t c = 0, told = 0; c < y->classes.count && told < MOST_NOTICES; c++)
        if (merged_class(m, c) != c) {
            notice("the %s%s '%s', of %" PRId64 " row%s, is read as '%s'; %s keeps a spelling apart",
                   column ? "value of " : "label", column ? column : "", shown(names_at(&y->classes, c)).text,
                   m->size[c], plural(m->size[c]), shown(names_at(&y->classes, merged_class(m, c))).text,
                   column ? "--categorical" : "--class");
            told++;
        }
    for (int64_t i = 0; i < y->rows; i++)
        if (y->label[i] != UNKNOWN)
            y->label[i] = merged_class(m, y->label[i]);
}

static bool add_classes(struct labels *y, const struct names *more, struct error *error)
{
    int32_t *match = classes_match(more, &y->classes, error);
    bool ok = match;
    for (int64_t c = 0; ok && c < more->count; c++)
        ok = match[c] != UNKNOWN || names_add(&y->classes, names_at(more, c), error);
    free(match);
    return ok;
}

bool spellings_merge(struct labels *y, const struct spelling_rules *rules, struct error *error)
{
    if (!labels_tidy(y, error) || !add_classes(y, rules->preferred, error))
        return false;
    int64_t count = y->classes.count;
    int32_t *declared = classes_match(&y->classes, rules->declared, error);
    int32_t *preferred = classes_match(&y->classes, rules->preferred, error);
    struct arena arena = {.error = error};
    struct merger m = {.y = y,
                       .declared = declared,
                       .preferred = preferred,
                       .size = ARENA_TAKE(&arena, int64_t, count),
                       .group = ARENA_TAKE(&arena, int64_t, count),
                       .loose_group = ARENA_TAKE(&arena, int64_t, count),
                       .best = ARENA_TAKE(&arena, int64_t, count),
                       .case_matters = ARENA_TAKE(&arena, bool, count)};
    bool ok = declared && preferred && !arena.failed && group_names(&y->classes, rules->ignore_case, m.group, error) &&
              group_names(&y->classes, true, m.loose_group, error);
    if (ok) {
        choose_spellings(&m);
        merge(&m, rules->column);
    }
    free(declared);
    free(preferred);
    arena_free(&arena);
    return ok && labels_tidy(y, error);
}
