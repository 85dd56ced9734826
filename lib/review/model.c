#include "review/model.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "review/ledger.h"
#include "review/scratch.h"
#include "stream/bundle.h"

#include <math.h>

static void keep_likeliest(const struct scores *f, int64_t row, struct guess *best, int64_t width)
{
    const double *scores = scores_row(f, 0, row);
    for (int64_t k = 0; k < scores_width(f); k++) {
        int64_t at = min64(k, width);
        for (; at > 0 && scores[k] > scores_at(f, 0, row, best[at - 1].class); at--)
            if (at < width)
                best[at] = best[at - 1];
        if (at < width)
            best[at] = (struct guess){scores_class(f, 0, row, k), (float)scores[k]};
    }
}

static bool take_guesses(struct model *model, const struct scores *f, struct error *error)
{
    model->width = min64(scores_width(f), MOST_GUESSES);
    if (!names_copy(&f->classes, &model->classes, error) ||
        !ALLOCATE(model->guesses, size_product(f->rows, model->width), error))
        return false;
    for (int64_t i = 0; i < f->rows; i++) {
        struct guess *best = model->guesses + i * model->width;
        if (f->reached[i])
            keep_likeliest(f, i, best, model->width);
        else
            best->class = UNKNOWN;
    }
    return true;
}

bool model_load(struct model *model, int run, struct error *error)
{
    struct bundle bundle = {0};
    *model = (struct model){.run = run};
    bool ok = run >= 0 && bundle_load(&bundle, scratch_name(run).text, (const char *const[]){"F", NULL}, error);
    if (ok && contents_find(&bundle.contents, "F") >= 0) {
        const struct scores *f = bundle_get(&bundle, "F", &scores_record, error);
        ok = f && (f->classes.count == 0 || take_guesses(model, f, error));
    }
    bundle_free(&bundle);
    if (!ok)
        model_free(model);
    return ok;
}

void model_free(struct model *model)
{
    scratch_close(model->run);
    names_free(&model->classes);
    free(model->guesses);
    *model = (struct model){.run = -1};
}

static bool call_for_text(const struct call *call, struct buffer *text, struct error *error)
{
    const int output = call_run(call, error);
    const bool ok = output >= 0 && read_whole(output, text, error);
    scratch_close(output);
    return ok;
}

static bool add_listed(const struct splitter *s, const struct id_lookup *ids, struct row_list *list,
                       struct names *third, struct error *error)
{
    struct listed_row line = {.score = NAN};
    const struct cell name = cell_unguarded(s->cells[2]);
    cell_read(s->cells[1], &line.x);
    cell_read(s->cells[2], &line.y);
    if (s->count > 3)
        cell_read(s->cells[3], &line.score);
    if (!find_written_id(ids, s->cells[0], &line.row, error) ||
        !GROW(list->at, list->capacity, list->count + 1, error) ||
        (third && !names_add_bytes(third, name.text, name.length, error)))
        return false;
    list->at[list->count++] = line;
    return true;
}

bool call_for_rows(const struct call *call, const struct id_lookup *ids, struct row_list *list, struct names *third,
                   struct error *error)
{
    struct buffer text = {0};
    bool ok = call_for_text(call, &text, error);
    struct splitter s = {.next = {buffer_text(&text), 1}, .separator = ','};
    for (bool is_header = true; ok && splitter_next(&s, error); is_header = false)
        ok = is_header || ((s.count >= 3 || FAIL(error, "%s printed a short line", call->words[0])) &&
                           add_listed(&s, ids, list, third, error));
    ok = ok && !s.failed;
    splitter_free(&s);
    buffer_free(&text);
    return ok;
}

json_t *call_for_json(const struct call *call, struct error *error)
{
    struct buffer text = {0};
    json_error_t fault;
    json_t *value = NULL;
    if (call_for_text(call, &text, error) && !(value = json_loads(buffer_text(&text), 0, &fault)))
        error_set(error, "cannot read what %s printed: %s", call->words[0], fault.text);
    buffer_free(&text);
    return value;
}
