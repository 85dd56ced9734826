#include "pack/file_batches.h"

#include "array/array_file.h"
#include "base/numbers.h"
#include "table/table.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

/* A header ends within the first hundred rows, so the first batch has at least FEWEST_FIRST_ROWS. */
enum { READ_BYTES = 1 << 18, FEWEST_FIRST_ROWS = 200 };

static int64_t held(const struct file_batches *f)
{
    return f->unread.size - f->used;
}

/* Hold at least so many unread bytes, or all that are left. */
static bool read_ahead(struct file_batches *f, int64_t wanted, struct error *error)
{
    char bytes[READ_BYTES];
    if (held(f) < wanted && f->used > 0) {
        memmove(f->unread.bytes, f->unread.bytes + f->used, (size_t)held(f));
        buffer_truncate(&f->unread, held(f));
        f->used = 0;
    }
    while (held(f) < wanted && !f->is_drained) {
        int status;
        const int count = gzread(f->file, bytes, sizeof bytes);
        gzerror(f->file, &status);
        if (status != Z_OK)
            return FAIL(error, "%s: %s", f->name,
                        status == Z_ERRNO ? strerror(errno) : "the gzip data is corrupt or cut short");
        buffer_add(&f->unread, bytes, count);
        f->is_drained = count < READ_BYTES;
        if (!buffer_check(&f->unread, error))
            return FAIL_IN(error, "%s", f->name);
    }
    return true;
}

static void choose_cut(struct file_batches *f)
{
    struct error other_format;
    const struct input opening = {.name = f->name, .bytes = f->unread.bytes, .size = f->unread.size};
    const char *text = buffer_text(&f->unread);
    const char first = text[strspn(text, "\xef\xbb\xbf \t\r\n")];
    if (npy_read_header(text, opening.size, &f->npy, &other_format)) {
        const bool is_matrix = !f->npy.obstacle && !f->npy.column_major && f->npy.shape.axes == 2 &&
                               f->npy.type != 'U' && f->npy.data_offset <= opening.size;
        f->cut = is_matrix ? CUT_NPY : CUT_NOTHING;
        f->used = is_matrix ? f->npy.data_offset : 0;
    } else if (first && first != '[' && first != '{' && (int64_t)strlen(text) == opening.size &&
               !array_recognise(&opening)) {
        f->cut = CUT_TEXT;
    }
}

bool file_batches_open(struct file_batches *f, const char *word, struct error *error)
{
    const bool is_stdin = strcmp(word, "-") == 0;
    *f = (struct file_batches){.word = word, .name = is_stdin ? "standard input" : word};
    struct stat status = {0};
    if (!is_stdin && (stat(word, &status) != 0 || S_ISDIR(status.st_mode)))
        return true;
    const int fd = is_stdin ? dup(STDIN_FILENO) : open(word, O_RDONLY | O_CLOEXEC);
    if (fd < 0 || !(f->file = gzdopen(fd, "rb")))
        return FAIL(error, "%s: %s", f->name, strerror(errno));
    if (!read_ahead(f, 1, error))
        return false;
    choose_cut(f);
    return f->cut != CUT_NOTHING || S_ISREG(status.st_mode) ||
           FAIL(error, "%s: through a pipe, --batch reads only a table in text or a .npy matrix", f->name);
}

void file_batches_close(struct file_batches *f)
{
    if (f->file)
        gzclose(f->file);
    buffer_free(&f->unread);
    buffer_free(&f->opening);
    buffer_free(&f->batch_name);
    *f = (struct file_batches){0};
}

static void take(struct file_batches *f, int64_t size, struct buffer *batch)
{
    buffer_add(batch, f->unread.bytes + f->used, size);
    f->used += size;
}

static bool cut_npy(struct file_batches *f, int64_t rows, struct buffer *batch, struct error *error)
{
    enum { HEAD = 128, BEFORE_DICTIONARY = 10 };
    const struct npy_header *npy = &f->npy;
    rows = min64(rows, npy->shape.length[0] - f->done);
    buffer_add(batch, (const char[]){'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, HEAD - BEFORE_DICTIONARY, 0},
               BEFORE_DICTIONARY);
    buffer_print(batch, "{'descr': '%c%c%" PRId64 "', 'fortran_order': False, 'shape': (%" PRId64 ", %" PRId64 ")}",
                 npy->is_big_endian ? '>' : '<', npy->type, npy->item_size, rows, npy->shape.length[1]);
    buffer_print(batch, "%*s\n", (int)(HEAD - 1 - batch->size), "");
    for (int64_t left = size_product(size_product(rows, npy->shape.length[1]), npy->item_size); left > 0;) {
        if (!read_ahead(f, 1, error) || !buffer_check(batch, error))
            return false;
        if (held(f) == 0)
            return FAIL(error, "%s: cut short: it has less than its array of %s", f->name,
                        shape_text(&npy->shape).text);
        const int64_t size = min64(left, held(f));
        take(f, size, batch);
        left -= size;
    }
    buffer_print(&f->batch_name, f->done ? "%s, after row %" PRId64 : "%s", f->name, f->done);
    f->done += rows;
    f->at_end = f->done == npy->shape.length[0];
    return read_ahead(f, 1, error) &&
           (!f->at_end || held(f) == 0 ||
            FAIL(error, "%s: more follows the array; save each array in a file of its own", f->name));
}

/* Whether a quoted cell is open after this line. A quote opens one only at a cell's start; two in a row are one. */
static bool ends_in_quotes(const char *line, const char *end, bool is_quoted)
{
    const char *closed = NULL;
    for (const char *p = line; (p = memchr(p, '"', (size_t)(end - p))); p++) {
        const bool opens = p == line || p - 1 == closed || strchr(",;|\t ", p[-1]) || p[-1] == '\xbf';
        closed = is_quoted ? p : NULL;
        is_quoted = !is_quoted && opens;
    }
    return is_quoted;
}

/* The length of the next line with its end, and 0 after the last. */
static bool find_line(struct file_batches *f, int64_t *size, struct error *error)
{
    for (int64_t seen = 0;; seen = held(f)) {
        if (!read_ahead(f, seen + 1, error))
            return false;
        const char *line = f->unread.bytes + f->used, *end = memchr(line + seen, '\n', (size_t)(held(f) - seen));
        *size = end ? end + 1 - line : held(f);
        if (end || held(f) == seen)
            return true;
    }
}

static void repeat_head(const struct file_batches *f, struct buffer *batch)
{
    const char *start = buffer_text(&f->opening), *end = start;
    for (int64_t line = 0; line < f->head_lines && strchr(end, '\n'); line++)
        end = strchr(end, '\n') + 1;
    buffer_add(batch, start, end - start);
}

static bool names_totals(const char *line)
{
    line += *line == '"';
    const int64_t length = (int64_t)strcspn(line, ",;|\t\"\n");
    return line[length] && line[length] != '\n' &&
           cell_is_among(cell_trimmed((struct cell){line, length}), TOTAL_WORDS);
}

/*
 * A table's reader passes over rows of empty cells at its end, and refuses a table that has nothing else. So a cut
 * falls only between two lines that hold something.
 */
static bool cut_text(struct file_batches *f, int64_t rows, struct buffer *batch, struct error *error)
{
    bool is_quoted = false, was_empty = false, was_totals = false;
    rows = f->batches ? rows : max64(rows, FEWEST_FIRST_ROWS);
    repeat_head(f, batch);
    for (int64_t size, taken = 0; find_line(f, &size, error); f->done++) {
        const char *line = f->unread.bytes + f->used;
        const bool is_empty = (int64_t)strspn(line, ",;|\t\r\"") + 1 >= size && strchr(",;|\t\r\"\n", *line);
        f->at_end = size == 0;
        if (f->at_end && f->batches > 0 && was_totals)
            return FAIL(error, "%s: its last row may be totals, which --batch cannot check; delete or rename it",
                        f->name);
        if (f->at_end || (taken >= rows && !is_quoted && !was_empty && !is_empty && *line != '#'))
            return true;
        if (f->batches == 0 && taken < FEWEST_FIRST_ROWS)
            buffer_add(&f->opening, line, size);
        was_totals = is_empty || is_quoted ? was_totals : names_totals(line);
        is_quoted = ends_in_quotes(line, line + size, is_quoted);
        was_empty = is_empty;
        taken += !is_quoted;
        take(f, size, batch);
    }
    return false;
}

bool file_batches_next(struct file_batches *f, int64_t rows, struct source *source, struct error *error)
{
    if (f->cut == CUT_NOTHING) {
        f->at_end = true;
        return source_open(f->word, source, error);
    }
    struct buffer batch = {0};
    *source = (struct source){.path = strdup(f->word), .fd = -1, .lines_left_out = f->done - f->head_lines};
    buffer_truncate(&f->batch_name, 0);
    const bool ok = (f->cut == CUT_NPY ? cut_npy : cut_text)(f, rows, &batch, error) && buffer_check(&batch, error) &&
                    buffer_check(&f->opening, error) && (source->path || FAIL(error, "out of memory"));
    source->in = (struct input){
        .name = f->batch_name.size ? f->batch_name.bytes : f->name, .bytes = batch.bytes, .size = batch.size};
    f->batches++;
    return ok;
}
