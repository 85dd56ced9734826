/* IDX, the format of MNIST: two zeros, a type, the number of axes, their lengths and the values, all big-endian. */
#include "array/array_formats.h"
#include "array/stored.h"
#include "base/numbers.h"

static enum element find_type(uint8_t code)
{
    switch (code) {
    case 0x08:
        return ELEMENT_U8;
    case 0x09:
        return ELEMENT_I8;
    case 0x0b:
        return ELEMENT_I16;
    case 0x0c:
        return ELEMENT_I32;
    case 0x0d:
        return ELEMENT_F32;
    case 0x0e:
        return ELEMENT_F64;
    default:
        return ELEMENT_TYPES;
    }
}

static bool idx_recognise(const struct input *in)
{
    return in->size >= 4 && input_starts_with(in, "\0\0", 2) && find_type((uint8_t)in->bytes[2]) != ELEMENT_TYPES;
}

static bool idx_read(struct input *in, const struct array_request *request, struct array *out, struct error *error)
{
    const uint8_t *bytes = (const uint8_t *)in->bytes;
    struct stored_array stored = {.shape.axes = bytes[3], .matrix.type = find_type(bytes[2])};
    int64_t offset = 4 + 4 * (int64_t)stored.shape.axes, size = element_size(stored.matrix.type);
    if (stored.shape.axes > MOST_AXES)
        return FAIL(error, "the array holds more than four axes");
    if (in->size < offset)
        return FAIL(error, "the IDX header is cut short");
    for (int64_t i = 4; i < offset; i++)
        stored.shape.length[i / 4 - 1] = stored.shape.length[i / 4 - 1] << 8 | bytes[i];

    int64_t claimed = size_product(shape_count(&stored.shape), size);
    if (claimed != in->size - offset)
        return FAIL(error, "cut short or corrupt: an array of %s needs %" PRId64 " bytes, and the file has %" PRId64,
                    shape_text(&stored.shape).text, claimed, in->size - offset);
    stored.matrix.values = take_bytes(&in->bytes, offset, claimed, needs_swap(true) ? size : 1);
    return stored_deliver(&stored, request, out, error);
}

const struct array_format idx_format = {.recognise = idx_recognise, .read = idx_read};
