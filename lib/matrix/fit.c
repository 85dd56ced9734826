#include "matrix/fit.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

struct fit_step *fit_add(struct fit *fit, const char *kind, int64_t numbers, struct error *error)
{
    struct fit_step step = {.count = numbers};
    snprintf(step.kind, sizeof step.kind, "%s", kind);
    if (!GROW(fit->steps, fit->capacity, fit->count + 1, error) || !ALLOCATE(step.numbers, numbers, error))
        return NULL;
    fit->steps[fit->count] = step;
    return &fit->steps[fit->count++];
}

static void step_free(struct fit_step *step)
{
    names_free(&step->words);
    free(step->numbers);
}

bool fit_continue(struct fit *fit, struct fit *added, const char *from, const char *to, struct error *error)
{
    if (!GROW(fit->steps, fit->capacity, fit->count + added->count, error))
        return false;
    for (int64_t i = 0; i < added->count; i++) {
        struct fit_step *step = &fit->steps[fit->count++];
        *step = added->steps[i];
        if (!*from && step->to[0]) /* taken over from a saved run */
            continue;
        snprintf(step->from, sizeof step->from, "%s", i == 0 || !*from ? from : to);
        snprintf(step->to, sizeof step->to, "%s", to);
    }
    added->count = 0;
    return true;
}

static bool step_reads(const struct fit_step *step, const char *record)
{
    return strcmp(step->from, record) == 0 ||
           (strcmp(step->kind, JOIN_STEP) == 0 && names_find(&step->words, record) >= 0);
}

bool fit_is_used(const struct fit *fit, int64_t k, const char *record, const bool *is_needed, const char *const *wanted)
{
    while (++k < fit->count) {
        if (is_needed[k] && step_reads(&fit->steps[k], record))
            return true;
        if (fit->steps[k].from[0] && strcmp(fit->steps[k].to, record) == 0)
            return false;
    }
    while (*wanted && strcmp(*wanted, record) != 0)
        wanted++;
    return *wanted;
}

bool *fit_find_needed(const struct fit *fit, const char *const *wanted, struct error *error)
{
    bool *is_needed;
    if (ALLOCATE(is_needed, fit->count, error))
        for (int64_t k = fit->count - 1; k >= 0; k--)
            is_needed[k] = fit_is_used(fit, k, fit->steps[k].to, is_needed, wanted);
    return is_needed;
}

bool fit_prune(struct fit *fit, const char *const *records, struct error *error)
{
    bool *is_needed = fit_find_needed(fit, records, error);
    if (!is_needed)
        return false;
    int64_t kept = 0;
    for (int64_t k = 0; k < fit->count; k++)
        if (is_needed[k] || !fit->steps[k].from[0])
            fit->steps[kept++] = fit->steps[k];
        else
            step_free(&fit->steps[k]);
    fit->count = kept;
    free(is_needed);
    return true;
}

void fit_free(struct fit *fit)
{
    for (int64_t k = 0; k < fit->count; k++)
        step_free(&fit->steps[k]);
    free(fit->steps);
    *fit = (struct fit){0};
}
