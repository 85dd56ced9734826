/* The rows as dots in the plane, coloured by class. */
#include "base/memory.h"
#include "base/numbers.h"
#include "draw/pictures.h"
#include "draw/svg.h"
#include "text/quote.h"

#include <math.h>

enum { KEY_LINE = 20, KEY_WIDTH = 230, MOST_IN_KEY = SIDE / KEY_LINE - 4, LONGEST_ID = 200 };

int64_t *count_by_class(const struct classed_rows *rows, struct error *error)
{
    int64_t classes = classes_of(rows)->count, *count;
    if (ALLOCATE(count, classes + 1, error))
        for (int64_t i = 0; i < rows->rows; i++)
            count[class_of(rows, i) == UNKNOWN ? classes : class_of(rows, i)]++;
    return count;
}

static bool is_given(const struct classed_rows *rows, int64_t i)
{
    return rows->given && rows->given->label[i] != UNKNOWN;
}

static void draw_spots(const struct layout *layout, const struct classed_rows *rows, bool given, FILE *out)
{
    double radius = fmin(fmax(110 / sqrt((double)layout->count), 1.2), 6);
    fputs(given ? "<g stroke=\"black\" stroke-width=\"1.3\">\n" : "<g>\n", out);
    for (const struct point *point = layout->points; point < layout->points + layout->count; point++) {
        if (is_given(rows, point->row) != given)
            continue;
        int32_t class = class_of(rows, point->row);
        bool is_inferred = rows->predicted && !given && class != UNKNOWN;
        struct row_number number;
        fprintf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\" fill=\"%s\" opacity=\"%.2f\"><title>",
                MARGIN + SIDE * point->x, TITLE_BAND + SIDE * (1 - point->y), given ? radius + 2 : radius,
                class_colour(class).text, is_inferred ? 0.25 + 0.7 * rows->predicted->confidence[point->row] : 0.95);
        svg_escape(out, row_id(rows->ids, point->row, &number), LONGEST_ID);
        fputs("</title></circle>\n", out);
    }
    fputs("</g>\n", out);
}

static void draw_key_line(int64_t line, const char *fill, const char *stroke, const char *name, int64_t count,
                          FILE *out)
{
    double x = SIDE + 3 * MARGIN, y = TITLE_BAND + KEY_LINE * ((double)line + 0.5);
    char number[24];
    snprintf(number, sizeof number, "%" PRId64, count);
    fprintf(out, "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"5\" fill=\"%s\" stroke=\"%s\"/>\n", x, y, fill, stroke);
    svg_text(out, x + 12, y, "", name);
    svg_text(out, SIDE + KEY_WIDTH + MARGIN, y, "text-anchor=\"end\" fill=\"#666\"", number);
}

static void draw_key(const struct classed_rows *rows, const int64_t *count, FILE *out)
{
    const struct names *classes = classes_of(rows);
    int64_t line = 0, others = 0;
    for (int32_t c = 0; c < classes->count; c++)
        if (line < MOST_IN_KEY)
            draw_key_line(line++, class_colour(c).text, "none", names_at(classes, c), count[c], out);
        else
            others += count[c];
    if (classes->count > MOST_IN_KEY)
        draw_key_line(line++, "none", "none", "other classes", others, out);
    if (count[classes->count] > 0)
        draw_key_line(line++, class_colour(UNKNOWN).text, "none", rows->predicted ? "unreached" : "no label",
                      count[classes->count], out);
    if (rows->given)
        draw_key_line(line + 1, "white", "black", "given labels", labels_count(rows->given, 0, NULL), out);
}

bool draw_rows(const struct layout *layout, const struct classed_rows *rows, FILE *out, struct error *error)
{
    int64_t *count = count_by_class(rows, error);
    if (!count)
        return false;
    char sample[32] = "", title[128];
    if (layout->count < rows->rows)
        snprintf(sample, sizeof sample, "%" PRId64 " of ", layout->count);
    snprintf(title, sizeof title, "%s%" PRId64 " rows%s", sample, rows->rows,
             rows->predicted  ? " by predicted label; the paler, the less confident"
             : rows->labelled ? " by label"
                              : "");
    svg_begin(out, SIDE + KEY_WIDTH + 2 * MARGIN, TITLE_BAND + SIDE + MARGIN, title);
    draw_spots(layout, rows, false, out);
    draw_spots(layout, rows, true, out);
    draw_key(rows, count, out);
    svg_end(out);
    free(count);
    return true;
}

void draw_places(const struct layout *layout, const struct names *ids, FILE *out)
{
    fputs("id,x,y\n", out);
    for (const struct point *point = layout->points; point < layout->points + layout->count; point++) {
        struct row_number number;
        quote_cell(out, row_id(ids, point->row, &number));
        fprintf(out, ",%.5f,%.5f\n", point->x, point->y);
    }
}
