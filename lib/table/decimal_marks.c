#include "table/decimal_marks.h"

bool may_group_thousands(struct cell number, char mark)
{
    int64_t sign = number.length > 0 && (number.text[0] == '-' || number.text[0] == '+'), at = number.length - 4;
    bool may = at > sign && at <= sign + 3 && number.text[sign] != '0' && number.text[at] == mark;
    for (int64_t i = at + 1; may && i < number.length; i++)
        may = number.text[i] >= '0' && number.text[i] <= '9';
    return may;
}

enum convention decimal_marks_proved(const struct decimal_marks *marks)
{
    if (marks->point.is_proved == marks->comma.is_proved)
        return CONVENTION_UNKNOWN;
    return marks->point.is_proved ? DECIMAL_POINT : DECIMAL_COMMA;
}

void decimal_marks_see(struct decimal_marks *marks, const struct table *t, int64_t column)
{
    struct cell cell = cell_trimmed(t->cells[column]);
    int64_t at = 0;
    while (at < cell.length && cell.text[at] != ',' && cell.text[at] != '.')
        at++;
    if (at == cell.length)
        return;
    struct decimal_mark *mark = cell.text[at] == ',' ? &marks->comma : &marks->point;
    if (mark->is_proved || !cell_is_number(cell))
        return;
    if (mark->line == 0)
        *mark = (struct decimal_mark){t->splitter.row.line, cell_shown(cell), false};
    mark->is_proved = !may_group_thousands(cell, cell.text[at]);
}

bool decimal_marks_check(const struct decimal_marks *marks, const struct table *t, struct error *error)
{
    const struct decimal_mark *comma = &marks->comma, *point = &marks->point;
    bool has_semicolons = t->splitter.separator == ';';
    if (comma->line && point->line)
        return FAIL(error,
                    "%s: line %" PRId64 " has the number '%s' with a comma, and line %" PRId64
                    " has '%s' with a point; "
                    "use one decimal mark, and no thousands separators",
                    t->name, comma->line, comma->example.text, point->line, point->example.text);
    if (comma->line && !comma->is_proved && !has_semicolons)
        return FAIL(error,
                    "%s: line %" PRId64 ": the comma in '%s' may be a decimal mark or a thousands separator; "
                    "save the numbers with decimal points and no thousands separators",
                    t->name, comma->line, comma->example.text);
    return true;
}
