/* HTTP, on the loopback address alone: who may ask, how much, and which handler answers. */
#ifndef SEEP_REVIEW_SERVER_H
#define SEEP_REVIEW_SERVER_H

#include "review/assets.h"
#include "review/session.h"

enum { TOKEN_BYTES = 16 };

/* Start from {0}. */
struct server {
    struct session *session;
    struct assets assets;
    char token[2 * TOKEN_BYTES + 1]; /* the first part of every path */
    int socket, port;
    struct MHD_Daemon *daemon;
};

/* Take the port, or any free one for 0, and load the page. */
bool server_open(struct server *server, int port, struct error *error);

/* Begin to answer, on a thread for each connection. */
bool server_start(struct server *server, struct session *session, struct error *error);

/* Wait for the requests in hand. */
void server_close(struct server *server);

#endif
