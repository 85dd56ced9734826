#include "review/server.h"

#include "base/numbers.h"
#include "review/api.h"
#include "review/scratch.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

enum { LARGEST_BODY = 1 << 20, LARGEST_HEAD = 1 << 16, MOST_CONNECTIONS = 64, IDLE_SECONDS = 30 };

static const char *const fixed_headers[][2] = {
    {"Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                                "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
                                "require-trusted-types-for 'script'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

static const struct route {
    const char *method, *name;
    bool (*handle)(struct exchange *);
    bool is_locked;
} routes[] = {
    {"GET", "state", api_state, true},      {"GET", "next", api_next, true},
    {"POST", "answer", api_answer, true},   {"POST", "rename", api_rename, true},
    {"POST", "undo", api_undo, true},       {"POST", "hunt", api_hunt, true},
    {"POST", "retry", api_retry, true},     {"GET", "row", api_row, false},
    {"GET", "class", api_class, false},     {"GET", "search", api_search, false},
    {"GET", "audit", api_audit, false},     {"GET", "map", api_map, false},
    {"GET", "picture", api_picture, false}, {"GET", "labelled.csv", api_download, false},
};

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Against DNS rebinding. Any port will do, since `ssh -L` may forward another. */
static bool is_loopback(const char *host)
{
    static const char *const names[] = {"127.0.0.1", "localhost", "[::1]"};
    for (int i = 0; host && i < COUNT_OF(names); i++)
        if (strncasecmp(host, names[i], strlen(names[i])) == 0) {
            const char *port = host + strlen(names[i]);
            return !*port || (*port == ':' && !port[1 + strspn(port + 1, "0123456789")]);
        }
    return false;
}

/* The path after the token, or NULL. The time taken does not tell how much of a guess was right. */
static const char *after_token(const struct server *server, const char *path)
{
    const size_t length = strlen(server->token);
    if (strlen(path) < length + 2 || path[0] != '/' || path[length + 1] != '/')
        return NULL;
    volatile int differs = 0;
    for (size_t i = 0; i < length; i++)
        differs |= path[i + 1] ^ server->token[i];
    return differs ? NULL : path + length + 2;
}

/* All that can be decided before the body is read. */
static bool admit(const struct server *server, struct MHD_Connection *connection, const char *method, const char *path,
                  struct exchange *x)
{
    const char *host = header(connection, "Host"), *origin = header(connection, "Origin");
    const char *length = header(connection, "Content-Length"), *type = header(connection, "Content-Type");
    if (!is_loopback(host) || (origin && (strncmp(origin, "http://", 7) != 0 || strcasecmp(origin + 7, host) != 0)))
        return REFUSE(x, MHD_HTTP_FORBIDDEN, "seep review answers only its own page, at 127.0.0.1 or localhost");
    if (!after_token(server, path))
        return REFUSE(x, MHD_HTTP_FORBIDDEN, "open the whole address that seep review printed; it is new each time");
    if (header(connection, "Transfer-Encoding"))
        return REFUSE(x, MHD_HTTP_LENGTH_REQUIRED, "a request must give its length");
    if (length && strtod(length, NULL) > LARGEST_BODY)
        return REFUSE(x, MHD_HTTP_CONTENT_TOO_LARGE, "a request may have at most %d bytes", LARGEST_BODY);
    return strcmp(method, "POST") != 0 || (type && strncasecmp(type, "application/json", 16) == 0) ||
           REFUSE(x, MHD_HTTP_UNSUPPORTED_MEDIA_TYPE, "a request must be application/json");
}

static enum MHD_Result add_argument(void *query, enum MHD_ValueKind kind, const char *name, const char *value)
{
    (void)kind;
    json_object_set_new(query, name, json_text(value ? value : ""));
    return MHD_YES;
}

static bool follow(const struct route *route, struct MHD_Connection *connection, const struct buffer *body,
                   struct exchange *x)
{
    const bool is_post = strcmp(route->method, "POST") == 0;
    json_t *asked = is_post ? json_loadb(buffer_text(body), (size_t)body->size, 0, NULL) : json_object();
    if (!is_post)
        MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add_argument, asked);
    x->asked = asked;
    if (route->is_locked)
        pthread_mutex_lock(&x->session->lock);
    const bool ok = (json_is_object(asked) || REFUSE(x, MHD_HTTP_BAD_REQUEST, "a request must be a JSON object")) &&
                    route->handle(x);
    if (route->is_locked)
        pthread_mutex_unlock(&x->session->lock);
    json_decref(asked);
    return ok;
}

static bool dispatch(const struct server *server, struct MHD_Connection *connection, const char *method,
                     const char *name, const struct buffer *body, struct exchange *x)
{
    const struct route *route = routes;
    while (route < routes + COUNT_OF(routes) && strcmp(route->name, name) != 0)
        route++;
    const bool is_route = route < routes + COUNT_OF(routes);
    const char *text = is_route ? NULL : assets_find(&server->assets, *name ? name : "index.html", &x->type);
    if (!is_route && !text)
        return REFUSE(x, MHD_HTTP_NOT_FOUND, "there is nothing at this address");
    if (strcmp(method, is_route ? route->method : "GET") != 0)
        return REFUSE(x, MHD_HTTP_METHOD_NOT_ALLOWED, "this address does not take that method");
    if (is_route)
        return follow(route, connection, body, x);
    buffer_add(&x->bytes, text, (int64_t)strlen(text));
    return true;
}

static int add_json(const char *text, size_t size, void *bytes)
{
    buffer_add(bytes, text, (int64_t)size);
    return 0;
}

/* A failure is a sentence in plain text, which suits both the page and a person who mistyped the address. */
static struct MHD_Response *make_response(struct exchange *x, bool *ok)
{
    struct stat file;
    if (*ok && x->file >= 0 && fstat(x->file, &file) == 0)
        return MHD_create_response_from_fd64((uint64_t)file.st_size, x->file);
    if (*ok && x->json) {
        x->type = "application/json";
        json_dump_callback(x->json, add_json, &x->bytes, JSON_COMPACT | JSON_REAL_PRECISION(6));
    }
    if ((*ok = *ok && buffer_check(&x->bytes, &x->error)))
        return MHD_create_response_from_buffer((size_t)x->bytes.size, x->bytes.bytes, MHD_RESPMEM_MUST_COPY);
    x->type = "text/plain; charset=utf-8";
    return MHD_create_response_from_buffer(strlen(x->error.text), x->error.text, MHD_RESPMEM_MUST_COPY);
}

static enum MHD_Result reply(struct MHD_Connection *connection, struct exchange *x, bool ok)
{
    struct MHD_Response *response = make_response(x, &ok);
    json_decref(x->json);
    buffer_free(&x->bytes);
    if (!response) {
        scratch_close(x->file);
        return MHD_NO;
    }
    MHD_add_response_header(response, "Content-Type", x->type ? x->type : "text/plain");
    for (int i = 0; i < COUNT_OF(fixed_headers); i++)
        MHD_add_response_header(response, fixed_headers[i][0], fixed_headers[i][1]);
    const enum MHD_Result result = MHD_queue_response(connection, ok ? MHD_HTTP_OK : x->status, response);
    MHD_destroy_response(response);
    return result;
}

/* Called once the head has come, then with each piece of the body, and then once more. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *piece, size_t *size,
                                  void **state)
{
    (void)version;
    const struct server *server = context;
    struct exchange x = {.session = server->session, .status = MHD_HTTP_INTERNAL_SERVER_ERROR, .file = -1};
    struct buffer *body = *state;
    if (!body && !admit(server, connection, method, path, &x))
        return reply(connection, &x, false);
    if (!body)
        return (*state = calloc(1, sizeof *body)) ? MHD_YES : MHD_NO;
    if (*size == 0)
        return reply(connection, &x, dispatch(server, connection, method, after_token(server, path), body, &x));
    buffer_add(body, piece, (int64_t)*size);
    *size = 0;
    return body->size <= LARGEST_BODY ? MHD_YES : MHD_NO;
}

static void on_end(void *context, struct MHD_Connection *connection, void **state, enum MHD_RequestTerminationCode why)
{
    (void)context, (void)connection, (void)why;
    if (*state)
        buffer_free(*state);
    free(*state);
    *state = NULL;
}

bool server_open(struct server *server, int port, struct error *error)
{
    uint8_t secret[TOKEN_BYTES];
    if (getrandom(secret, sizeof secret, 0) != sizeof secret)
        return FAIL(error, "cannot draw a random token: %s", strerror(errno));
    for (int64_t i = 0; i < TOKEN_BYTES; i++)
        snprintf(server->token + 2 * i, 3, "%02x", secret[i]);
    struct sockaddr_in address = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}, {0}};
    socklen_t size = sizeof address;
    server->socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (server->socket < 0 || setsockopt(server->socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(server->socket, (struct sockaddr *)&address, size) != 0 || listen(server->socket, MOST_CONNECTIONS) != 0 ||
        getsockname(server->socket, (struct sockaddr *)&address, &size) != 0)
        return FAIL(error, "cannot listen on port %d: %s; without --port a free one is taken", port, strerror(errno));
    server->port = ntohs(address.sin_port);
    return assets_load(&server->assets, error);
}

bool server_start(struct server *server, struct session *session, struct error *error)
{
    server->session = session;
    server->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, server->socket, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)LARGEST_HEAD,
        MHD_OPTION_NOTIFY_COMPLETED, on_end, NULL, MHD_OPTION_END);
    return server->daemon || FAIL(error, "cannot start the server");
}

void server_close(struct server *server)
{
    MHD_stop_daemon(server->daemon);
    assets_free(&server->assets);
}
