/* The thread that keeps the model up with the answers. Answers that come during a round share the next. */
#ifndef SEEP_REVIEW_LEARNER_H
#define SEEP_REVIEW_LEARNER_H

#include "review/session.h"

bool learner_start(struct session *s, pthread_t *thread, struct error *error);

/* This also ends any command that a request is waiting for. */
void learner_stop(struct session *s, pthread_t thread);

/*
 * Without the lock: run `label` on the run and the answers so far, with the words of `more`, which ends with NULL.
 * Gives a scratch file with its output, or -1, and the ledger's revision.
 */
int label_with_answers(struct session *s, const char *const *more, int64_t *revision, struct error *error);

#endif
