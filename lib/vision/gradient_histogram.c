#include "vision/gradient_histogram.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "laplacian/lanes.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* A pixel lies between the centres of cell and cell + 1, and gives the second this share. */
struct cell_position {
    int32_t cell;
    float share;
};

/* A pixel's gradient lies between the directions bin and bin + 1, and gives each a part of its length. */
struct gradient_line {
    float *padded; /* the pixels, with the first and last repeated */
    int32_t *bin;
    float *to_bin, *to_next;
};

INLINED struct cell_position locate(int64_t pixel, int64_t pixels, int64_t cells, double side)
{
    double position = ((double)pixel + 0.5 - (double)pixels / 2) / side + (double)(cells - 1) / 2;
    double below = floor(position);
    return (struct cell_position){(int32_t)below, (float)(position - below)};
}

/*
 * atan2(y, x) in turns, from 0 to 1. The polynomial (Abramowitz and Stegun, 4.4.47) is good to 1e-5 radians, and unlike
 * a call to atan2f it lets the compiler use vector instructions. Its last term is nudged so that the axes come out
 * right.
 */
INLINED float direction(float x, float y)
{
    float wide = fabsf(x), high = fabsf(y);
    float t = (high - wide) / (high + wide + FLT_MIN), s = t * t;
    float radians = t * (0.9998660F + s * (-0.3302995F + s * (0.1801410F + s * (-0.0851330F + s * 0.0208237F))));
    float first_quadrant = 0.125F + radians * 0.15915494F;
    float upper_half = 0.25F - copysignf(0.25F - first_quadrant, x);
    return 0.5F - copysignf(0.5F - upper_half, y);
}

INLINED void line_gradients(const struct plane *plane, int64_t y, const struct cell_grid *grid,
                            const struct gradient_line *line)
{
    int64_t width = plane->width;
    const float *above = plane->pixels + max64(y - 1, 0) * width;
    const float *below = plane->pixels + min64(y + 1, plane->height - 1) * width;
    float *padded = line->padded, *to_bin = line->to_bin, *to_next = line->to_next;
    memcpy(padded + 1, plane->pixels + y * width, (size_t)width * sizeof *padded);
    padded[0] = padded[1];
    padded[width + 1] = padded[width];

    int32_t bins = (int32_t)grid->bins, *bin = line->bin;
    float bins_a_turn = (float)(grid->full_circle ? bins : 2 * bins);
#pragma omp simd
    for (int64_t x = 0; x < width; x++) {
        float dx = padded[x + 2] - padded[x], dy = below[x] - above[x];
        float length = sqrtf(dx * dx + dy * dy), position = direction(dx, dy) * bins_a_turn;
        int32_t whole = (int32_t)position;
        to_next[x] = length * (position - (float)whole);
        to_bin[x] = length - to_next[x];
        whole -= whole >= bins ? bins : 0;
        bin[x] = whole - (whole >= bins ? bins : 0);
    }
}

/*
 * Add a line to the strips of the cells above and below it. A strip has a histogram for each column of pixels, with a
 * spare bin that stands for bin 0. Neighbouring pixels thus never wait for one another's sums. The strips of the even
 * and the odd row of cells are interleaved, so a pixel's four parts are one vector.
 */
INLINED void add_line(const struct gradient_line *line, int64_t width, int64_t bins, float to_even, float to_odd,
                      float *restrict strips)
{
    typedef float quad __attribute__((vector_size(4 * sizeof(float))));
    const quad shares = {to_even, to_odd, to_even, to_odd};
    for (int64_t x = 0; x < width; x++) {
        float *at = strips + 2 * (x * (bins + 1) + line->bin[x]);
        quad sums;
        memcpy(&sums, at, sizeof sums);
        sums += shares * (quad){line->to_bin[x], line->to_bin[x], line->to_next[x], line->to_next[x]};
        memcpy(at, &sums, sizeof sums);
    }
}

INLINED void add_column(const float *restrict column, int64_t bins, float share, float *restrict histogram)
{
#pragma omp simd
    for (int64_t b = 0; b < bins; b++)
        histogram[b] += share * column[b];
}

/* Share a finished strip among the cells of its row, and empty it. `strip` is scratch. */
INLINED void close_strip(float *restrict strips, float *restrict strip, const struct cell_position *place,
                         int64_t width, const struct cell_grid *grid, int64_t bins, int64_t row, float *cells)
{
    const float kept[] = {row & 1, !(row & 1)};
    for (int64_t e = 0; e < width * (bins + 1); e++) {
        strip[e] = strips[2 * e] * kept[1] + strips[2 * e + 1] * kept[0];
        strips[2 * e] *= kept[0];
        strips[2 * e + 1] *= kept[1];
    }
    for (int64_t x = 0; x < width; x++)
        strip[x * (bins + 1)] += strip[x * (bins + 1) + bins];
    for (int64_t x = 0; row >= 0 && row < grid->down && x < width; x++)
        for (int64_t cell = max64(place[x].cell, 0); cell <= min64(place[x].cell + 1, grid->across - 1); cell++)
            add_column(strip + x * (bins + 1), bins, cell == place[x].cell ? 1 - place[x].share : place[x].share,
                       cells + (row * grid->across + cell) * bins);
}

INLINED void add_lines(const struct plane *plane, const struct cell_grid *grid, int64_t bins,
                       const struct gradient_line *line, const struct cell_position *place, float *strips, float *cells)
{
    const int64_t width = plane->width;
    float *strip = strips + 2 * width * (bins + 1);
    int64_t row = locate(0, plane->height, grid->down, grid->height).cell;
    for (int64_t y = 0; y < plane->height; y++) {
        struct cell_position here = locate(y, plane->height, grid->down, grid->height);
        for (; row < here.cell; row++)
            close_strip(strips, strip, place, width, grid, bins, row, cells);
        line_gradients(plane, y, grid, line);
        add_line(line, width, bins, row & 1 ? here.share : 1 - here.share, row & 1 ? 1 - here.share : here.share,
                 strips);
    }
    for (const int64_t last = row + 1; row <= last; row++)
        close_strip(strips, strip, place, width, grid, bins, row, cells);
}

/* The usual number of bins fills one register, if the compiler knows it. */
VECTORISED static void fill_cells(const struct plane *plane, const struct cell_grid *grid,
                                  const struct gradient_line *line, const struct cell_position *place, float *strips,
                                  float *cells)
{
    if (grid->bins == 8)
        add_lines(plane, grid, 8, line, place, strips, cells);
    else
        add_lines(plane, grid, grid->bins, line, place, strips, cells);
}

bool cell_histograms(const struct plane *plane, const struct cell_grid *grid, float *cells, struct error *error)
{
    int64_t width = plane->width;
    struct arena arena = {.error = error};
    struct gradient_line line = {ARENA_TAKE(&arena, float, width + 2), ARENA_TAKE(&arena, int32_t, width),
                                 ARENA_TAKE(&arena, float, width), ARENA_TAKE(&arena, float, width)};
    struct cell_position *place = ARENA_TAKE(&arena, struct cell_position, width);
    float *strips = ARENA_TAKE(&arena, float, size_product(3 * width, grid->bins + 1));
    if (arena.failed)
        return arena_free(&arena);

    memset(cells, 0, (size_t)(grid->down * grid->across * grid->bins) * sizeof *cells);
    for (int64_t x = 0; x < width; x++)
        place[x] = locate(x, width, grid->across, grid->width);
    fill_cells(plane, grid, &line, place, strips, cells);
    return arena_free(&arena);
}

double histogram_length(const float *values, int64_t count)
{
    double sum = 0;
    for (int64_t i = 0; i < count; i++)
        sum += (double)values[i] * values[i];
    return sqrt(sum);
}

void histogram_divide(float *values, int64_t count, double divisor)
{
    for (int64_t i = 0; i < count; i++)
        values[i] /= (float)divisor;
}
