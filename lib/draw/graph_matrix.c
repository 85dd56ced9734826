/* The graph as a matrix, sorted by class: a good graph has its ink in blocks along the diagonal. */
#include "base/memory.h"
#include "base/numbers.h"
#include "draw/pictures.h"
#include "draw/svg.h"

#include <math.h>
#include <png.h>

enum { MOST_PIXELS = 1000, LINE_HEIGHT = 13 };

/* The pixel row of each node, with classes in order and rows of no class last. `next` starts as the class sizes. */
static void sort_nodes(const struct classed_rows *rows, int64_t side, int64_t *next, int32_t *pixel)
{
    int64_t classes = classes_of(rows)->count;
    for (int64_t c = 0, before = 0; c <= classes; c++) {
        int64_t size = next[c];
        next[c] = before;
        before += size;
    }
    for (int64_t i = 0; i < rows->rows; i++)
        pixel[i] = (int32_t)(next[class_of(rows, i) == UNKNOWN ? classes : class_of(rows, i)]++ * side / rows->rows);
}

/* Black is twice the mean ink of the pixels that have any, so that a few heavy edges do not bleach the rest. */
static void shade(const struct graph *w, const int32_t *pixel, int64_t side, double *ink, uint8_t *grey)
{
    double total = 0, inked = 0;
    for (int64_t i = 0; i < w->nodes; i++)
        for (int64_t e = w->start[i]; e < w->start[i + 1]; e++)
            ink[pixel[i] * side + pixel[w->neighbour[e]]] += fabs(w->weight[e]);
    for (int64_t p = 0; p < side * side; p++) {
        total += ink[p];
        inked += ink[p] > 0;
    }
    for (int64_t p = 0; p < side * side; p++)
        grey[p] = (uint8_t)(ink[p] > 0 ? 255 - 17 * round(15 * sqrt(fmin(ink[p] / (2 * total / inked), 1))) : 255);
}

static void write_base64(const uint8_t *bytes, size_t size, FILE *out)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t k = 0; k < 3; k++)
            group = group << 8 | (at + k < size ? bytes[at + k] : 0);
        for (size_t k = 0; k < 4; k++)
            putc(at + k <= size ? digits[group >> (18 - 6 * k) & 63] : '=', out);
    }
}

/* `ends` is where each class ends in the sorted order. */
static void frame_in_svg(const uint8_t *png, size_t size, const struct classed_rows *rows, const int64_t *ends,
                         FILE *out)
{
    const struct names *classes = classes_of(rows);
    svg_begin_table(out, classes,
                    classes->count ? "The graph's weights, with the rows sorted by class" : "The graph's weights");
    fprintf(out,
            "<g fill=\"none\">\n<image width=\"%d\" height=\"%d\" "
            "image-rendering=\"%s\" xlink:href=\"data:image/png;base64,",
            SIDE, SIDE, rows->rows <= SIDE / 2 ? "optimizeSpeed" : "auto");
    write_base64(png, size, out);
    fprintf(out, "\"/>\n<rect width=\"%d\" height=\"%d\" stroke=\"#888\"/>\n", SIDE, SIDE);
    double scale = (double)SIDE / (double)max64(rows->rows, 1), last_named = -LINE_HEIGHT;
    for (int32_t c = 0; c < classes->count; c++) {
        double from = scale * (double)(c ? ends[c - 1] : 0), length = scale * (double)ends[c] - from;
        fprintf(out, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" stroke=\"%s\"/>\n", from, from, length,
                length, class_colour(c).text);
    }
    fputs("</g>\n", out);
    for (int32_t c = 0; c < classes->count; c++) {
        double middle = scale * (double)((c ? ends[c - 1] : 0) + ends[c]) / 2;
        if (middle - last_named >= LINE_HEIGHT) {
            svg_name_left(out, middle, names_at(classes, c));
            svg_name_top(out, middle, names_at(classes, c));
            last_named = middle;
        }
    }
    svg_end_table(out);
}

bool draw_graph(const struct graph *w, const struct classed_rows *rows, bool as_png, FILE *out, struct error *error)
{
    int64_t side = min64(max64(w->nodes, 1), as_png ? MOST_PIXELS : SIDE);
    png_image image = {.version = PNG_IMAGE_VERSION, .width = side, .height = side, .format = PNG_FORMAT_GRAY};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);

    struct arena arena = {.error = error};
    int32_t *pixel = ARENA_TAKE(&arena, int32_t, w->nodes);
    double *ink = ARENA_TAKE(&arena, double, size_product(side, side));
    uint8_t *grey = ARENA_TAKE(&arena, uint8_t, size_product(side, side)), *png = ARENA_TAKE(&arena, uint8_t, size);
    int64_t *ends = arena.failed ? NULL : count_by_class(rows, error);
    if (ends) {
        sort_nodes(rows, side, ends, pixel);
        shade(w, pixel, side, ink, grey);
    }
    bool ok = ends && (png_image_write_to_memory(&image, png, &size, 0, grey, 0, NULL) ||
                       FAIL(error, "cannot make the PNG: %s", image.message));
    if (ok && as_png)
        fwrite(png, 1, size, out);
    else if (ok)
        frame_in_svg(png, size, rows, ends, out);
    free(ends);
    arena_free(&arena);
    return ok;
}
