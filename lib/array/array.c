#include "array/array.h"

void array_free(struct array *array)
{
    matrix_free(&array->matrix);
    images_free(&array->images);
    names_free(&array->text);
    names_free(&array->labels);
    *array = (struct array){0};
}
