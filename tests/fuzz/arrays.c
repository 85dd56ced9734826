/* The array readers: whatever they accept must be a valid array. */
#include "array/array_file.h"
#include "array/matlab_framing.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int64_t field(const char *at, int bytes)
{
    uint32_t value = 0;
    memcpy(&value, at, (size_t)bytes);
    return value;
}

/* Give each stored member of a zip archive its right checksum, or no change to one would get past libzip. */
static void mend_checksums(const struct input *in)
{
    for (char *entry = in->bytes; entry + 46 <= in->bytes + in->size; entry++) {
        int64_t header = field(entry + 42, 4), size = field(entry + 20, 4);
        if (memcmp(entry, "PK\1\2", 4) != 0 || field(entry + 10, 2) != 0 || header + 30 > in->size)
            continue;
        int64_t start = header + 30 + field(in->bytes + header + 26, 2) + field(in->bytes + header + 28, 2);
        if (start + size <= in->size)
            memcpy(entry + 16, &(uint32_t){crc32(0, (uint8_t *)in->bytes + start, (unsigned)size)}, 4);
    }
}

static void check_matrix(const struct matrix *m)
{
    struct error error;
    if (m->rows < 1 || m->columns < 1 || (!matrix_check(m, &error) && !strstr(error.text, "NaN")))
        abort();
}

static void check_array(const struct array *array)
{
    struct matrix pixels;
    struct error error;
    if (array->kind == ARRAY_MATRIX)
        check_matrix(&array->matrix);
    else if (array->kind == ARRAY_IMAGES && images_view_as_matrix(&array->images, NULL, &pixels, &error))
        check_matrix(&pixels);
    else if (array->kind != ARRAY_TEXT)
        abort();
    int64_t rows = array->kind == ARRAY_MATRIX ? array->matrix.rows : array->images.count;
    if (array->labels.count > 0 && array->labels.count != rows)
        abort();
}

/* Past its framing, a MATLAB file is parsed by libmatio and HDF5, which are not this target's to test. */
static void try_input(struct input *in, const struct array_request *request)
{
    struct error error;
    struct array array;
    int64_t bytes;
    if (matlab_version(in) != MATLAB_NONE) {
        if (matlab_check_framing(in, &error)) {
            matlab_measure(in, request->role + request->transpose, &bytes, &error);
            struct matlab_object object;
            for (int64_t offset = 0; matlab_next_object(in, &offset, &object);)
                if (!*object.name)
                    abort();
        }
    } else if (array_read(in, request, &array, &error)) {
        check_array(&array);
        array_free(&array);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct array_request requests[] = {{.role = ARRAY_FEATURES},
                                             {.role = ARRAY_FEATURES, .transpose = true},
                                             {.role = ARRAY_GRAPH},
                                             {.role = ARRAY_NAMES}};
    for (int64_t i = 0; i < COUNT_OF(requests); i++) {
        struct error error;
        struct input in;
        if (!input_from_memory("input", data, (int64_t)size, &in, &error))
            return 0;
        mend_checksums(&in);
        try_input(&in, &requests[i]);
        input_free(&in);
    }
    return 0;
}
