#include "views/step_kinds.h"

#include "base/numbers.h"
#include "code/projection.h"
#include "code/scaling.h"
#include "code/spectral.h"
#include "code/used_columns.h"
#include "singlecell/expression.h"
#include "views/join.h"
#include "vision/replay.h"
#include "words/tf_idf.h"

#include <string.h>

static const struct step_kind kinds[] = {
    {.owns = scaling_owns_step, .in_place = scaling_replay},
    {.owns = projection_owns_step, .in_place = projection_replay},
    {.name = SPECTRAL_STEP, .from_matrix = spectral_replay},
    {.name = USED_COLUMNS_STEP, .in_place = used_columns_replay},
    {.name = EXPRESSION_STEP, .in_place = expression_replay},
    {.name = JOIN_STEP, .from_records = join_replay},
    {.name = TF_IDF_STEP, .from_text = tf_idf_replay},
    {.owns = vision_knows_step, .descriptor = vision_replay},
};

const struct step_kind *step_kind_of(const struct fit_step *step)
{
    for (const struct step_kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++)
        if (kind->name ? strcmp(kind->name, step->kind) == 0 : kind->owns(step))
            return kind;
    return NULL;
}
