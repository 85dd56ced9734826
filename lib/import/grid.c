#include "import/grid.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/limits.h"
#include "text/splitter.h"

#include <string.h>

static int64_t full_width(const struct grid *grid)
{
    return max64(grid->width, grid->header.count);
}

/* Empty cells and shared strings cost a file nothing, so a small one can stand for a vast table. */
static bool check_size(const struct grid *grid, struct error *error)
{
    double size = (double)(grid->count + 1) * (double)full_width(grid) +
                  (double)(grid->text.size + grid->staged.size + grid->header.text.size);
    return size <= (double)INFLATE_ALLOWANCE + INFLATE_RATIO * (double)grid->file_size ||
           FAIL(error,
                "as a table of %" PRId64 " rows and %" PRId64 " columns it is past the limit of %s plus %d times "
                "the file's size; look for a stray cell or field, or save it as CSV",
                grid->count + 1, full_width(grid), size_text((double)INFLATE_ALLOWANCE).text, INFLATE_RATIO);
}

bool grid_put(struct grid *grid, int64_t column, struct cell text, struct error *error)
{
    if (column >= MOST_CELLS)
        return FAIL(error, "there are more columns than the limit of %d", MOST_CELLS);
    if (text.length > MOST_TEXT)
        return FAIL(error, "a cell is longer than the limit of %s", size_text(MOST_TEXT).text);
    if (text.length == 0)
        return check_size(grid, error);
    if (!GROW(grid->spans, grid->span_capacity, column + 1, error))
        return false;
    while (grid->span_count <= column)
        grid->spans[grid->span_count++] = (struct grid_span){0};
    if (grid->spans[column].length > 0)
        return FAIL(error, "there are two values for one cell");
    grid->spans[column] = (struct grid_span){grid->staged.size, text.length};
    buffer_add(&grid->staged, text.text, text.length);
    grid->margin = grid->width == 0 ? column : min64(grid->margin, column);
    grid->width = max64(grid->width, column + 1);
    return buffer_check(&grid->staged, error) && check_size(grid, error);
}

/* Padding is left outside quotes, where the reader drops it, as it would from a spreadsheet's own CSV. */
static bool needs_quotes(struct cell cell)
{
    for (int64_t i = 0; i < cell.length; i++)
        if (cell.text[i] == ',' || cell.text[i] == '"' || cell.text[i] == '\n' || cell.text[i] == '\r')
            return true;
    cell = cell_trimmed(cell);
    return cell.length > 0 && strchr("#%@", cell.text[0]); /* a comment, or ARFF */
}

static void add_cell(struct buffer *csv, struct cell cell)
{
    if (!needs_quotes(cell)) {
        buffer_add(csv, cell.text, cell.length);
        return;
    }
    const char *at = cell.text, *end = cell.text + cell.length;
    buffer_add(csv, "\"", 1);
    for (const char *quote; (quote = memchr(at, '"', (size_t)(end - at))); at = quote + 1) {
        buffer_add(csv, at, quote + 1 - at);
        buffer_add(csv, "\"", 1);
    }
    buffer_add(csv, at, end - at);
    buffer_add(csv, "\"", 1);
}

bool grid_end_row(struct grid *grid, int64_t place, struct error *error)
{
    if (!check_size(grid, error) || !GROW(grid->rows, grid->capacity, grid->count + 1, error))
        return false;
    for (int64_t c = 0; c < grid->span_count; c++) {
        buffer_add(&grid->text, ",", c > 0);
        add_cell(&grid->text, (struct cell){buffer_text(&grid->staged) + grid->spans[c].start, grid->spans[c].length});
    }
    grid->rows[grid->count++] = (struct grid_row){grid->text.size, max64(grid->span_count - 1, 0), place};
    grid->span_count = 0;
    buffer_truncate(&grid->staged, 0);
    return buffer_check(&grid->text, error);
}

static void add_row(const struct grid *grid, int64_t i, int64_t left, bool is_trailing, struct buffer *csv)
{
    const struct grid_row *row = &grid->rows[i];
    int64_t start = i > 0 ? row[-1].end : 0, cut = min64(left, row->commas), width = full_width(grid) - left;
    buffer_add(csv, buffer_text(&grid->text) + start + cut, row->end - start - cut);
    for (int64_t commas = row->commas - cut; commas < width - 1 && !is_trailing; commas++)
        buffer_add(csv, ",", 1);
    if (width == 1 && row->end == start && !is_trailing)
        buffer_add(csv, "\"\"", 2);
    buffer_add(csv, "\n", 1);
}

bool grid_finish(const struct grid *grid, int64_t left, struct conversion how, struct input *in, struct error *error)
{
    struct buffer csv = {0};
    input_free(in);
    in->conversion = how;
    if (!ALLOCATE(in->conversion.origins, grid->count, error))
        return false;
    in->conversion.rows = grid->count;
    for (int64_t c = 0; c < grid->header.count; c++) {
        add_cell(&csv, cell_of(names_at(&grid->header, c)));
        buffer_add(&csv, c + 1 < grid->header.count ? "," : "\n", 1);
    }
    /* Under the last value of a sheet, rows that have only been formatted are blank lines. */
    int64_t used = grid->count;
    while (how.header == CONVERTED_MAYBE_HEADED && used > 0 &&
           grid->rows[used - 1].end == (used > 1 ? grid->rows[used - 2].end : 0))
        used--;
    for (int64_t i = 0; i < grid->count; i++) {
        in->conversion.origins[i] = (struct row_origin){csv.size, grid->rows[i].place};
        add_row(grid, i, left, i >= used, &csv);
    }
    buffer_add(&csv, "", 0);
    in->bytes = csv.bytes;
    in->size = csv.size;
    return buffer_check(&csv, error);
}

void grid_free(struct grid *grid)
{
    names_free(&grid->header);
    free(grid->rows);
    free(grid->spans);
    buffer_free(&grid->text);
    buffer_free(&grid->staged);
}
