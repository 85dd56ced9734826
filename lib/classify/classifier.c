#include "classify/classifier.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

static const struct classifier *const classifiers[] = {
    &ridge_classifier,       &laplacian_ridge_classifier, &gaussian_ridge_classifier, &qda_classifier,
    &extra_trees_classifier, &forest_classifier,          &self_training_classifier,
};

const struct classifier *classifier_named(const char *name)
{
    for (int k = 0; k < COUNT_OF(classifiers); k++)
        if (strcmp(classifiers[k]->name, name) == 0)
            return classifiers[k];
    return NULL;
}

bool parameters_create(struct parameters *model, int64_t count, struct error *error)
{
    model->count = count;
    return ALLOCATE(model->at, count, error);
}
