#include "array/array_file.h"

#include "array/array_formats.h"
#include "base/numbers.h"

#include <stddef.h>

static const struct array_format *find_format(const struct input *in)
{
    const struct array_format *formats[] = {&npy_format,           &npz_format,    &matlab_format,  &idx_format,
                                            &matrix_market_format, &octave_format, &svmlight_format};
    for (int64_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i]->recognise(in))
            return formats[i];
    return NULL;
}

bool array_recognise(const struct input *in)
{
    return find_format(in) != NULL;
}

bool array_read(struct input *in, const struct array_request *request, struct array *out, struct error *error)
{
    *out = (struct array){0};
    const struct array_format *format = find_format(in);
    if (!format)
        return FAIL(error, "%s is in none of the array formats", in->name);
    if (request->name && !format->has_names)
        return FAIL(error, "%s holds one array, which has no name; leave out :%s", in->name, request->name);
    if (format->read(in, request, out, error))
        return true;
    array_free(out);
    return FAIL_IN(error, "%s", in->name);
}
