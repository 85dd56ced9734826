#include "review/history.h"

#include "base/memory.h"

static void step_free(struct history_step *step)
{
    free(step->back);
    json_decref(step->summary);
}

bool history_commit(struct history *history, struct ledger *ledger, const struct change *changes, int64_t count,
                    json_t *summary, struct error *error)
{
    struct history_step step = {.count = count, .summary = summary};
    bool ok = GROW(history->steps, history->capacity, history->count + 1, error) && ALLOCATE(step.back, count, error);
    for (int64_t k = 0; ok && k < count; k++)
        step.back[k] = (struct change){changes[k].row, ledger->rows[changes[k].row]};
    if (!ok || !ledger_commit(ledger, changes, count, error)) {
        step_free(&step);
        return false;
    }
    json_object_set_new(summary, "step", json_integer(++history->serial));
    history->steps[history->count++] = step;
    return true;
}

json_t *history_last(const struct history *history)
{
    return history->count > 0 ? history->steps[history->count - 1].summary : NULL;
}

bool history_undo(struct history *history, struct ledger *ledger, struct error *error)
{
    struct history_step *step = &history->steps[history->count - 1];
    if (!ledger_commit(ledger, step->back, step->count, error))
        return false;
    step_free(step);
    history->count--;
    return true;
}

void history_clear(struct history *history)
{
    while (history->count > 0)
        step_free(&history->steps[--history->count]);
    free(history->steps);
    *history = (struct history){.serial = history->serial};
}
