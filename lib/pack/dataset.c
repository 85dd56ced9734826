#include "pack/dataset.h"

#include <stdlib.h>

void dataset_free(struct dataset *data)
{
    matrix_free(&data->x);
    images_free(&data->images);
    names_free(&data->files);
    names_free(&data->skipped);
    free(data->sound_rows);
    names_free(&data->text);
    names_free(&data->source);
    names_free(&data->source_rows);
    names_free(&data->documents);
    names_free(&data->ids);
    names_free(&data->other_ids);
    names_free(&data->columns);
    fit_free(&data->fit);
    graph_free(&data->w);
    labels_free(&data->y);
    labels_free(&data->truth);
    labels_free(&data->asked);
    names_free(&data->own_labels);
    *data = (struct dataset){0};
}
