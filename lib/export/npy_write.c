#include "export/npy_write.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <iconv.h>
#include <string.h>

static void write_header(FILE *out, const char *type, struct npy_shape shape)
{
    enum { PREFIX = 10, ALIGNMENT = 64 };
    char text[256];
    int length = snprintf(text, sizeof text, "{'descr': '%s', 'fortran_order': False, 'shape': (", type);
    for (int axis = 0; axis < shape.axes; axis++)
        length += snprintf(text + length, sizeof text - (size_t)length, "%" PRId64 ", ", shape.size[axis]);
    length += snprintf(text + length, sizeof text - (size_t)length, "), }");
    int padded = (int)ceil_div(PREFIX + length + 1, ALIGNMENT) * ALIGNMENT - PREFIX;
    fprintf(out, "\x93NUMPY\x01%c%c%c%-*s\n", 0, padded & 0xff, padded >> 8, padded - 1, text);
}

bool npy_write_matrix(FILE *out, const struct matrix *m, struct npy_shape shape, struct error *error)
{
    size_t size = (size_t)element_size(m->type);
    char type[8], *row = allocate(m->columns, size, error);
    if (!row)
        return false;
    snprintf(type, sizeof type, "<%c%zu", element_name(m->type)[0], size);
    write_header(out, type, shape);
    if (!matrix_is_sparse(m))
        fwrite(m->values, size, (size_t)matrix_entries(m), out);
    for (int64_t i = 0; matrix_is_sparse(m) && i < m->rows && !ferror(out); i++) {
        memset(row, 0, size * (size_t)m->columns);
        for (int64_t e = m->start[i]; e < m->start[i + 1]; e++)
            memcpy(element_at(m->type, row, m->column[e]), element_at(m->type, m->values, e), size);
        fwrite(row, size, (size_t)m->columns, out);
    }
    free(row);
    return true;
}

static int64_t count_characters(const char *text)
{
    int64_t count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

static bool write_text(FILE *out, iconv_t converter, const char *text, char *room, size_t size, struct error *error)
{
    char *from = (char *)text, *to = memset(room, 0, size);
    size_t left = strlen(text), free_room = size;
    if (iconv(converter, &from, &left, &to, &free_room) == (size_t)-1)
        return FAIL(error, "a name is not UTF-8, so it cannot go in a .npy file");
    fwrite(room, 1, size, out);
    return true;
}

bool npy_write_texts(FILE *out, const struct names *names, const int32_t *chosen, struct npy_shape shape,
                     struct error *error)
{
    int64_t longest = 1, count = 1;
    for (int64_t i = 0; i < names->count; i++)
        longest = max64(longest, count_characters(names_at(names, i)));
    for (int axis = 0; axis < shape.axes; axis++)
        count *= shape.size[axis];
    iconv_t converter = iconv_open("UTF-32LE", "UTF-8");
    if ((intptr_t)converter == -1)
        return FAIL(error, "iconv cannot write UTF-32");
    char type[32], *room = allocate(longest, sizeof(uint32_t), error);
    snprintf(type, sizeof type, "<U%" PRId64, longest);
    bool ok = room;
    if (ok)
        write_header(out, type, shape);
    for (int64_t i = 0; ok && i < count; i++) {
        int64_t name = chosen ? chosen[i] : i;
        ok = write_text(out, converter, name < 0 ? "" : names_at(names, name), room, (size_t)longest * sizeof(uint32_t),
                        error);
    }
    free(room);
    iconv_close(converter);
    return ok;
}
