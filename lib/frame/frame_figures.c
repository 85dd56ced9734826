/* A column of money, percentages, measures or dates becomes one of numbers. Each distinct value is read once. */
#include "frame/frame.h"

#include "base/memory.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { FEW_VALUES = 10 };

/* Of a column's distinct values. Places are among those values, or -1. */
struct figure_summary {
    int64_t kinds[FIGURE_KINDS];
    int64_t codes;             /* values such as A/5 21171, which have letters and digits and are no figures */
    const struct figure *lead; /* the first of the commonest kind, other than plain numbers if there is one */
    int64_t stray;             /* the first value that does not go with it */
    int64_t ambiguous;         /* the first that the conventions read differently */
    bool needs[CONVENTIONS];   /* some value can be read only so */
    bool has_unmarked, has_fractions;
};

static bool is_date(const struct figure *figure)
{
    return figure->kind >= FIGURE_DATE;
}

static struct cell singular(struct cell unit)
{
    unit.length -= unit.length > 3 && unit.text[unit.length - 1] == 's';
    return unit;
}

/* A bare 90 beside 95% may be either, but 0 is the same in any unit. */
static bool goes_with(const struct figure *figure, const struct figure *lead)
{
    if (figure->kind == FIGURE_MISSING)
        return true;
    if (figure->kind == FIGURE_PLAIN && lead->kind != FIGURE_PLAIN)
        return lead->kind == FIGURE_MONEY || (!is_date(lead) && figure->value[DECIMAL_POINT] == 0);
    struct cell a = singular(figure->unit), b = singular(lead->unit);
    return figure->kind == lead->kind && a.length == b.length && strncasecmp(a.text, b.text, (size_t)a.length) == 0;
}

static bool is_code(const char *text)
{
    bool has_letter = false;
    for (const char *p = text; *p; p++)
        has_letter |= isalpha((unsigned char)*p) != 0;
    return has_letter && strpbrk(text, "0123456789");
}

static struct figure_summary summarise(const struct figure *figures, const struct names *values)
{
    struct figure_summary s = {.stray = -1, .ambiguous = -1};
    enum figure_kind lead = FIGURE_PLAIN;
    for (int64_t i = 0; i < values->count; i++)
        s.kinds[figures[i].kind]++;
    for (enum figure_kind kind = FIGURE_MEASURE; kind < FIGURE_KINDS; kind++)
        lead = s.kinds[kind] > (lead == FIGURE_PLAIN ? s.kinds[lead] / 2 : s.kinds[lead]) ||
                       (kind == FIGURE_MONEY && lead == FIGURE_PLAIN && s.kinds[kind] > 0)
                   ? kind
                   : lead;
    for (int64_t i = 0; !s.lead && i < values->count; i++)
        s.lead = figures[i].kind == lead ? &figures[i] : NULL;
    for (int64_t i = 0; i < values->count; i++) {
        const double first = figures[i].value[1], second = figures[i].value[2];
        if (figures[i].kind != FIGURE_MISSING && (!s.lead || !goes_with(&figures[i], s.lead))) {
            s.stray = s.stray < 0 ? i : s.stray;
            s.codes += is_code(names_at(values, i));
        } else if (figures[i].kind != FIGURE_MISSING) {
            s.needs[1] |= isnan(second) != 0;
            s.needs[2] |= isnan(first) != 0;
            s.has_unmarked |= first == second;
            s.has_fractions |= first > floor(first);
            s.ambiguous = s.ambiguous < 0 && (first < second || first > second) ? i : s.ambiguous;
        }
    }
    return s;
}

/* Is it a column of figures, perhaps with mistakes, and not one of words or codes of which some look like figures? */
static bool holds_figures(const struct frame *f, const struct frame_column *column, const struct figure_summary *s)
{
    int64_t values = column->categories.classes.count - s->kinds[FIGURE_MISSING];
    int64_t numbers = f->values.rows - column->cells.words - column->cells.missing;
    if (column->role == ROLE_NUMBER)
        return true;
    if (!s->lead || (s->lead->kind <= FIGURE_MEASURE && s->codes > FEW_VALUES && 10 * s->codes >= values &&
                     !s->has_fractions && 2 * s->kinds[FIGURE_MEASURE] < s->codes))
        return false;
    if (numbers >= column->cells.words)
        return true;
    bool is_varied = values > FEW_VALUES || column_has_many_values(column);
    if (s->stray < 0)
        return s->lead->kind != FIGURE_MEASURE || is_varied;
    return values > 2 * s->kinds[FIGURE_NONE] && (s->lead->kind > FIGURE_MEASURE || column_has_many_values(column));
}

/* Prices do not have three decimals beside prices with none, and $1,325 and 1.325 € are each a country's habit. */
static enum convention usual_mark(const struct frame *f, const struct figure_summary *s, const char *example)
{
    const char *digits = example + strcspn(example, "0123456789");
    bool has_comma = digits[strspn(digits, "0123456789")] == ',';
    enum convention as_decimal = has_comma ? DECIMAL_COMMA : DECIMAL_POINT;
    if (s->lead->kind == FIGURE_MONEY && (s->has_unmarked || has_comma == s->lead->unit_first))
        return has_comma ? DECIMAL_POINT : DECIMAL_COMMA;
    if (f->shown_mark)
        return f->shown_mark;
    if (s->lead->kind >= FIGURE_MONEY || has_comma == f->has_semicolons || (!has_comma && !s->has_unmarked))
        return as_decimal;
    return CONVENTION_UNKNOWN;
}

/* What the column itself shows comes first; then an option, --like, and what the rest of the table shows. */
static enum convention choose_convention(const struct frame *f, const struct frame_column *column,
                                         const struct figure_summary *s)
{
    if (s->needs[1] || s->needs[2])
        return s->needs[1] && s->needs[2] ? CONVENTION_UNKNOWN : s->needs[1] ? 1 : 2;
    enum convention given = is_date(s->lead) ? f->given_order : f->given_mark;
    if (given || column->convention || s->ambiguous < 0)
        return given ? given : column->convention;
    return is_date(s->lead) ? f->shown_order : usual_mark(f, s, names_at(&column->categories.classes, s->ambiguous));
}

static void explain_doubt(const struct figure_summary *s, const char *value, struct error *error)
{
    const char *doubt = is_date(s->lead) ? "the day and the month cannot be told apart"
                                         : "the mark may be a decimal mark or a thousands separator";
    const char *remedy = s->needs[1]        ? ", and the column has both kinds; write them all one way"
                         : is_date(s->lead) ? "; give --date-order dmy or --date-order mdy"
                                            : "; give --decimal-mark point or --decimal-mark comma";
    error_set(error, "in '%s' %s%s", shown(value).text, doubt, remedy);
}

static void explain_stray(const struct figure_summary *s, const struct figure *stray, const char *value,
                          struct error *error)
{
    if (s->lead && is_date(s->lead))
        error_set(error, "'%s' is not a %s like the others", shown(value).text,
                  s->lead->kind == FIGURE_DATE ? "date" : "time");
    else if (s->lead && stray->kind != FIGURE_NONE && s->lead->kind != FIGURE_PLAIN)
        error_set(error, "'%s' is not in %s like the others", shown(value).text, cell_shown(s->lead->unit).text);
    else
        error_set(error, "'%s' is not a finite number", shown(value).text);
}

static void store_numbers(struct frame *f, int64_t c, const struct figure *figures)
{
    struct frame_column *column = &f->columns[c];
    column->cells = (struct cell_counts){0};
    for (int64_t i = 0; i < f->values.rows; i++) {
        const double *readings = figures[column->categories.label[i]].value;
        double value = readings[column->convention ? column->convention : isnan(readings[1]) ? 2 : 1];
        ((double *)f->values.values)[i * f->width + c] = value;
        column->cells.missing += isnan(value) != 0;
    }
    labels_free(&column->categories);
    name_index_free(&column->index);
}

static enum column_reading convert(struct frame *f, int64_t c, const struct figure *figures, int64_t *culprit,
                                   struct error *error)
{
    struct frame_column *column = &f->columns[c];
    const struct names *values = &column->categories.classes;
    struct figure_summary s = summarise(figures, values);
    if (!holds_figures(f, column, &s))
        return NOT_CONVERTED;
    if (s.stray >= 0) {
        *culprit = s.stray;
        explain_stray(&s, &figures[s.stray], names_at(values, s.stray), error);
        return CONVERSION_STRAY;
    }
    enum convention convention = s.lead ? choose_convention(f, column, &s) : CONVENTION_UNKNOWN;
    if (s.lead && !convention && s.ambiguous >= 0) {
        *culprit = s.ambiguous;
        explain_doubt(&s, names_at(values, s.ambiguous), error);
        return CONVERSION_DOUBTFUL;
    }
    column->convention = convention;
    column->notation = s.lead ? s.lead->kind : FIGURE_NONE;
    if (s.lead && is_date(s.lead) && convention)
        f->shown_order = convention;
    store_numbers(f, c, figures);
    return CONVERTED;
}

enum column_reading frame_convert_figures(struct frame *f, int64_t c, int64_t *culprit, struct error *error)
{
    const struct names *values = &f->columns[c].categories.classes;
    struct figure *figures;
    if (!ALLOCATE(figures, values->count, error))
        return CONVERSION_FAILED;
#pragma omp parallel for if (values->count > VALUES_FOR_THREADS)
    for (int64_t i = 0; i < values->count; i++)
        figures[i] = figure_read(names_at(values, i));
    enum column_reading result = convert(f, c, figures, culprit, error);
    free(figures);
    return result;
}
