#include "tune/plan.h"

#include "stream/record.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 1000 };

void plan_add_word(struct plan *plan, const char *word)
{
    struct error error;
    plan->failed = plan->failed || !names_add(&plan->stages[plan->count - 1], word, &error);
}

__attribute__((format(printf, 2, 0))) static void add_words(struct plan *plan, const char *format, va_list arguments)
{
    char *text, *rest = NULL;
    if (vasprintf(&text, format, arguments) < 0) {
        plan->failed = true;
        return;
    }
    for (const char *word = strtok_r(text, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        plan_add_word(plan, word);
    free(text);
}

void plan_add(struct plan *plan, const char *format, ...)
{
    plan->failed |= plan->count == MOST_STAGES;
    plan->count += !plan->failed;
    va_list arguments;
    va_start(arguments, format);
    add_words(plan, format, arguments);
    va_end(arguments);
}

void plan_extend(struct plan *plan, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_words(plan, format, arguments);
    va_end(arguments);
}

bool plan_check(const struct plan *plan, struct error *error)
{
    return !plan->failed ||
           (plan->count == MOST_STAGES ? FAIL(error, "a pipeline can have at most %d commands", MOST_STAGES)
                                       : FAIL(error, "out of memory"));
}

void plan_spell(const struct plan *plan, struct buffer *line)
{
    for (int i = 0; i < plan->count; i++) {
        buffer_print(line, "%sseep", line->size ? " | " : "");
        for (int64_t k = 0; k < plan->stages[i].count; k++)
            buffer_add_shell_word(line, names_at(&plan->stages[i], k));
    }
}

void plan_write(const struct plan *plan, struct writer *writer)
{
    put_count(writer, plan->predicts);
    put_count(writer, plan->count);
    for (int i = 0; i < plan->count; i++)
        put_names(writer, &plan->stages[i]);
    writer_end_record(writer);
}

bool plan_read(struct plan *plan, struct reader *reader, struct error *error)
{
    int64_t predicts = 0, count = 0;
    bool ok = get_count(reader, &predicts, 0, 1, "a plan's flag", error) &&
              get_count(reader, &count, 0, MOST_STAGES, "stages", error);
    plan->predicts = predicts;
    while (ok && plan->count < count)
        ok = get_names(reader, &plan->stages[plan->count++], MOST_WORDS, error);
    return ok && reader_end_record(reader, error);
}

void plan_free(struct plan *plan)
{
    buffer_free(&plan->learners);
    for (int i = 0; i < plan->count; i++)
        names_free(&plan->stages[i]);
    *plan = (struct plan){0};
}
