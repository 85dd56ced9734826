#include "pool/learner.h"

#include <stdio.h>
#include <string.h>

/* Past this, one learner's prior weight would round to nothing beside another's. */
static const double MOST_PRIOR = 100;

bool learner_parse(const char *text, struct learner *learner, struct error *error)
{
    const char *colon = strchrnul(text, ':'), *equals = strchrnul(colon, '=');
    char method[NAME_SIZE], *end = (char *)equals;
    *learner = (struct learner){.prior = *equals ? strtod(equals + 1, &end) : 0};
    if (equals - colon < 2 || equals - colon > NAME_SIZE || *end || end == equals + 1 ||
        !(fabs(learner->prior) <= MOST_PRIOR))
        return FAIL(error, "a learner is METHOD:RECORD or METHOD:RECORD=PRIOR, with a prior within %g of 0, not '%s'",
                    MOST_PRIOR, text);
    snprintf(method, sizeof method, "%.*s", (int)(colon - text), text);
    snprintf(learner->record, sizeof learner->record, "%.*s", (int)(equals - colon - 1), colon + 1);
    learner->classifier = classifier_named(method);
    learner->method = strcmp(method, "poisson") == 0     ? BY_POISSON
                      : strcmp(method, "diffusion") == 0 ? BY_DIFFUSION
                                                         : NOT_ON_A_GRAPH;
    return learner->classifier || learner->method ||
           FAIL(error, "there is no method '%s'; seep-pool(1) lists them", method);
}

const char *learner_method(const struct learner *learner)
{
    return learner->classifier ? learner->classifier->name : learner->method == BY_POISSON ? "poisson" : "diffusion";
}
