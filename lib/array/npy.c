#include "array/npy.h"

#include "array/array_formats.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

#define MAGIC "\x93NUMPY"

/* Only the header of a structured array, which is refused anyway, can be longer. */
enum { LONGEST_HEADER = 1024 };

static const struct number_type {
    char letter;
    int size;
    enum element element;
    enum stored_kind kind;
} number_types[] = {
    {'f', 8, ELEMENT_F64, STORED_NUMBERS}, {'f', 4, ELEMENT_F32, STORED_NUMBERS},
    {'f', 2, ELEMENT_F16, STORED_NUMBERS}, {'f', sizeof(long double), ELEMENT_F64, STORED_NUMBERS},
    {'b', 1, ELEMENT_U8, STORED_NUMBERS},  {'u', 1, ELEMENT_U8, STORED_NUMBERS},
    {'i', 1, ELEMENT_I8, STORED_NUMBERS},  {'u', 2, ELEMENT_U16, STORED_NUMBERS},
    {'i', 2, ELEMENT_I16, STORED_NUMBERS}, {'u', 4, ELEMENT_U32, STORED_NUMBERS},
    {'i', 4, ELEMENT_I32, STORED_NUMBERS}, {'u', 8, ELEMENT_F64, STORED_UINT64},
    {'i', 8, ELEMENT_F64, STORED_INT64},
};

static const struct number_type *find_number_type(const struct npy_header *header)
{
    for (int64_t i = 0; i < COUNT_OF(number_types); i++)
        if (number_types[i].letter == header->type && number_types[i].size == header->item_size)
            return &number_types[i];
    return NULL;
}

/* The header is a Python dictionary. Returns where the key's value starts, or an empty text. */
static const char *value_of(const char *dictionary, const char *key)
{
    const char *at = strstr(dictionary, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\": ") : "";
}

static void parse_type(const char *text, struct npy_header *header)
{
    header->is_big_endian = *text == '>';
    text += strspn(text, "<>|=");
    header->type = *text;
    header->item_size = *text ? size_product(strtoll(text + 1, NULL, 10), *text == 'U' ? 4 : 1) : 0;
    if (*text == '[' || *text == 'V')
        header->obstacle = "records with named fields; save the numbers as a plain array";
    else if (*text == 'O')
        header->obstacle = "pickled Python objects; convert them with astype(float) or astype(str) before saving";
    else if (*text == 'c')
        header->obstacle = "complex numbers";
    else if (*text == 'M' || *text == 'm')
        header->obstacle = "dates or times";
    else if (*text == 'U' || *text == 'S' ? header->item_size == 0 : !find_number_type(header))
        header->obstacle = "an unknown type of element";
}

static bool parse_shape(const char *text, struct npy_header *header)
{
    if (*text++ != '(')
        return false;
    for (text += strspn(text, " "); *text >= '0' && *text <= '9'; text += strspn(text, "L, ")) {
        char *end;
        int64_t length = strtoll(text, &end, 10);
        text = end;
        if (header->shape.axes < MOST_AXES)
            header->shape.length[header->shape.axes++] = length;
        else
            header->obstacle = "more than four axes";
    }
    return *text == ')';
}

bool npy_read_header(const char *bytes, int64_t size, struct npy_header *header, struct error *error)
{
    *header = (struct npy_header){0};
    if (size < 12 || memcmp(bytes, MAGIC, 6) != 0)
        return FAIL(error, "the .npy header is missing or cut short");
    if (bytes[6] < 1 || bytes[6] > 3)
        return FAIL(error, ".npy version %d is unknown; seep reads 1 to 3", (uint8_t)bytes[6]);
    int64_t start = bytes[6] == 1 ? 10 : 12, length = 0;
    for (int64_t i = start - 1; i >= 8; i--)
        length = length << 8 | (uint8_t)bytes[i];
    header->data_offset = start + length;

    char dictionary[LONGEST_HEADER + 1] = {0};
    memcpy(dictionary, bytes + start, (size_t)min64(min64(length, size - start), LONGEST_HEADER));
    const char *type = value_of(dictionary, "descr"), *order = value_of(dictionary, "fortran_order");
    parse_type(type, header);
    header->column_major = strncmp(order, "True", 4) == 0;
    bool has_order = header->column_major || strncmp(order, "False", 5) == 0;
    if (*type == '[' || (*type && has_order && parse_shape(value_of(dictionary, "shape"), header)))
        return true;
    return FAIL(error, "the .npy header is corrupt or cut short");
}

static bool load_text(const struct npy_header *header, const char *data, struct stored_array *out, struct error *error)
{
    out->kind = STORED_TEXT;
    bool ok = true;
    for (int64_t i = 0, count = shape_count(&header->shape), size = header->item_size; ok && i < count; i++) {
        const char *item = data + i * size;
        ok = header->type == 'U' ? stored_add_text(out, (const void *)item, size / 4, 1, error)
                                 : names_add_bytes(&out->text, item, (int64_t)strnlen(item, (size_t)size), error);
    }
    return ok;
}

/* The file does not say whose long double it holds; like NumPy, take it for this machine's. */
static void narrow_long_doubles(char *data, int64_t count, bool swap)
{
    for (size_t i = 0; i < (size_t)count; i++) {
        char bytes[sizeof(long double)];
        for (size_t b = 0; b < sizeof bytes; b++)
            bytes[b] = data[i * sizeof bytes + (swap ? sizeof bytes - 1 - b : b)];
        long double wide;
        memcpy(&wide, bytes, sizeof wide);
        double value = (double)wide;
        memcpy(data + i * sizeof value, &value, sizeof value);
    }
}

bool npy_load(char **block, int64_t size, struct stored_array *out, struct error *error)
{
    struct npy_header header;
    *out = (struct stored_array){0};
    if (!npy_read_header(*block, size, &header, error))
        return false;
    if (header.obstacle)
        return FAIL(error, "the array holds %s", header.obstacle);
    int64_t count = shape_count(&header.shape), claimed = size_product(count, header.item_size);
    int64_t present = size - header.data_offset;
    if (claimed > present)
        return FAIL(error, "cut short or corrupt: an array of %s needs %s, and the file has %s",
                    shape_text(&header.shape).text, size_text((double)claimed).text,
                    size_text((double)max64(present, 0)).text);
    if (claimed < present)
        return FAIL(error,
                    "%" PRId64 " bytes follow the array of %s; save each array in a file of its own, or use savez",
                    present - claimed, shape_text(&header.shape).text);

    bool swap = needs_swap(header.is_big_endian) && header.type != 'S';
    char *data = take_bytes(block, header.data_offset, claimed, !swap ? 1 : header.type == 'U' ? 4 : header.item_size);
    const struct number_type *type = find_number_type(&header);
    *out = (struct stored_array){.shape = header.shape, .column_major = header.column_major, .matrix.values = data};
    if (!type)
        return load_text(&header, data, out, error);
    out->kind = type->kind;
    out->is_boolean = header.type == 'b';
    out->matrix.type = type->element;
    if (type->size > 8)
        narrow_long_doubles(data, count, swap);
    return true;
}

static bool npy_recognise(const struct input *in)
{
    return input_starts_with(in, MAGIC, 6);
}

static bool npy_read(struct input *in, const struct array_request *request, struct array *out, struct error *error)
{
    struct stored_array stored;
    bool ok = npy_load(&in->bytes, in->size, &stored, error) && stored_deliver(&stored, request, out, error);
    stored_free(&stored);
    return ok;
}

const struct array_format npy_format = {.recognise = npy_recognise, .read = npy_read};
