/* A pipeline as data: tune builds one, label runs it, and either can print it. */
#ifndef SEEP_TUNE_PLAN_H
#define SEEP_TUNE_PLAN_H

#include "matrix/names.h"
#include "stream/reader.h"

enum { MOST_STAGES = 64 };

/* Start from {0}; add freely, and ask plan_check once whether all of it fitted. */
struct plan {
    struct names stages[MOST_STAGES]; /* each a command's name, then its arguments */
    int count;
    struct buffer learners; /* gathered for the stage that pools them */
    bool predicts;          /* it ends with class scores */
    bool failed;
};

/* Append a stage, as in plan_add(plan, "knn -k %d", k). The words are split at spaces. */
void plan_add(struct plan *plan, const char *format, ...) PRINTF_LIKE(2);

/* Add more such words to the last stage. */
void plan_extend(struct plan *plan, const char *format, ...) PRINTF_LIKE(2);

/* Add one word to it, which may hold anything, such as a file's name. */
void plan_add_word(struct plan *plan, const char *word);

bool plan_check(const struct plan *plan, struct error *error);

/* Add the stages to a line of shell, after a "|" unless it is empty. */
void plan_spell(const struct plan *plan, struct buffer *line);

/* As one record, in which it passes from tune to label. */
void plan_write(const struct plan *plan, struct writer *writer);
bool plan_read(struct plan *plan, struct reader *reader, struct error *error);

void plan_free(struct plan *plan);

#endif
