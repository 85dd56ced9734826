#include "advise/advice.h"

#include "text/quote.h"

bool check_one_trial(const struct labels *y, struct error *error)
{
    return !y || y->trials == 1 ||
           FAIL(error, "y has %" PRId64 " trials, and this needs one set of labels; use `holdout --trials 1`",
                y->trials);
}

static void write_class(FILE *out, const struct labels *y, int32_t class)
{
    putc(',', out);
    if (class != UNKNOWN)
        quote_cell(out, names_at(&y->classes, class));
}

void advice_write(FILE *out, const struct advice *advice, const struct names *ids, const struct labels *y,
                  bool is_audit)
{
    struct row_number room;
    fprintf(out, "id,label,suggested,score%s\n", is_audit ? ",given" : "");
    for (const struct advice_row *line = advice->at; line < advice->at + advice->count; line++) {
        quote_cell(out, row_id(ids, line->row, &room));
        write_class(out, y, line->label);
        write_class(out, y, line->suggested);
        fprintf(out, ",%.6g", line->score);
        if (is_audit)
            write_class(out, y, line->label);
        putc('\n', out);
    }
}
