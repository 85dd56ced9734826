#include "array/array.h"

#include "matrix/name_index.h"
#include "text/number.h"

#include <math.h>
#include <string.h>

bool array_merge_equal_numbers(struct names *labels, struct error *error)
{
    struct names numbers = {0}, first_spellings = {0}, merged = {0};
    struct name_index index = {0};
    bool ok = true;
    for (int64_t i = 0; ok && i < labels->count; i++) {
        const char *label = names_at(labels, i);
        char number[NUMBER_SIZE];
        double value;
        int64_t place;
        /* Larger integers that differ may round to one double. Adding 0 turns -0 into 0. */
        if (number_parse(label, (int64_t)strlen(label), '.', &value) && fabs(value) < 0x1p53) {
            ok = name_index_intern(&index, &numbers, number, number_spell(value + 0.0, number), &place, error) &&
                 (place != first_spellings.count || names_add(&first_spellings, label, error));
            label = ok && first_spellings.count > 0 ? names_at(&first_spellings, place) : label;
        }
        ok = ok && names_add(&merged, label, error);
    }
    names_free(&numbers);
    names_free(&first_spellings);
    name_index_free(&index);
    names_free(labels);
    *labels = merged;
    return ok;
}

void array_free(struct array *array)
{
    matrix_free(&array->matrix);
    images_free(&array->images);
    names_free(&array->text);
    names_free(&array->labels);
    *array = (struct array){0};
}
