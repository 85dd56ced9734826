#include "review/pixel_table.h"

#include "base/memory.h"
#include "table/column_step.h"
#include "text/cell.h"
#include "vision/hog.h"

#include <math.h>
#include <string.h>

bool pixel_table_find(const struct fit *fit, int64_t columns, struct pixel_table *out, struct error *error)
{
    if (!fit || fit->count < 2 || strcmp(fit->steps[0].kind, COLUMN_STEP) != 0 ||
        strcmp(fit->steps[1].kind, hog_descriptor.name) != 0)
        return true;
    struct hog_options hog = {0};
    struct fitted_columns fitted = {0};
    const bool ok = hog_descriptor.recall(&fit->steps[1], &hog, error) &&
                    column_step_read(fit->steps, &fitted, error) && ALLOCATE(out->is_pixel, columns, error);
    int64_t pixels = 0, features = 0;
    for (int64_t c = 0; ok && c < fitted.count; c++) {
        features += fitted.at[c].features;
        if (c < columns && fitted.at[c].features == 1)
            pixels += out->is_pixel[c] = true;
    }
    if (ok && hog.width > 0 && pixels > 0 && pixels == features && pixels % hog.width == 0) {
        out->shape = (struct image_shape){(int32_t)(pixels / hog.width), (int32_t)hog.width, 1};
    } else {
        free(out->is_pixel);
        out->is_pixel = NULL;
    }
    free(fitted.at);
    return ok;
}

bool pixel_table_picture(const struct pixel_table *table, const struct names *cells, struct picture *out,
                         struct error *error)
{
    double *values;
    if (!ALLOCATE(values, image_size(table->shape), error))
        return false;
    for (int64_t c = 0, k = 0; c < cells->count; c++)
        if (table->is_pixel[c]) {
            double value = 0;
            cell_read(cell_of(names_at(cells, c)), &value);
            values[k++] = isfinite(value) ? value : 0;
        }
    *out = (struct picture){table->shape, ELEMENT_F64, values};
    return true;
}
