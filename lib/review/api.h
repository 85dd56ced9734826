/* What the page may ask of the session. server.c has the addresses. Rows are numbered from 0. */
#ifndef SEEP_REVIEW_API_H
#define SEEP_REVIEW_API_H

#include "review/session.h"

#include <microhttpd.h>

/* One request and its reply. A handler fills one of json, bytes and file; or fails, with an error. */
struct exchange {
    struct session *session;
    const json_t *asked; /* the body of a POST, or the query of a GET as strings */
    unsigned status;     /* of a failure: 500 unless it is set */
    struct error error;
    json_t *json;
    struct buffer bytes;
    int file;
    const char *type; /* of bytes or a file */
};

#define REFUSE(x, code, ...) ((x)->status = (code), FAIL(&(x)->error, __VA_ARGS__))

/* A member of the request that is text, or else NULL. */
static inline const char *asked_text(const struct exchange *x, const char *name)
{
    return json_string_value(json_object_get(x->asked, name));
}

/* api_state.c, with the lock held. */
bool api_state(struct exchange *x);
bool api_next(struct exchange *x);

/* api_answers.c, with the lock held. Each replies as api_state does. */
bool api_answer(struct exchange *x);
bool api_rename(struct exchange *x);
bool api_undo(struct exchange *x);
bool api_hunt(struct exchange *x);
bool api_retry(struct exchange *x);

/* api_rows.c, without it. */
bool api_row(struct exchange *x);
bool api_class(struct exchange *x);
bool api_search(struct exchange *x);
bool api_audit(struct exchange *x);
bool api_map(struct exchange *x);
bool api_picture(struct exchange *x);
bool api_download(struct exchange *x);

/* api_state.c, with the lock held: a row with its label and likeliest classes; in brief, for a grid, or in full. */
json_t *row_card(const struct session *s, int64_t row, bool in_full);

/* A class's name, or null for UNKNOWN. */
json_t *class_json(const struct session *s, int32_t class);

#endif
