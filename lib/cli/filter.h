/*
 * The life of a command that reads a stream:
 *
 *     struct filter *io = filter_open("harmonic", argc, argv, options);
 *     const struct graph *w = filter_needs_graph(io, "W");
 *     struct scores *f = filter_makes_scores(io, "F");
 *     filter_read(io);                                       now w is filled
 *     if (!solve(w, f, &error))
 *         filter_fail(io, &error);
 *     return filter_finish(io);                              writes f, forwards the rest, frees everything
 *
 * The filter owns every value that it hands out. What it makes has what it needs as parents. Nothing here returns on
 * failure. A command that prints text makes nothing and writes to command_text_output(io->command); its filter_read
 * has checked the whole stream by the time it returns.
 */
#ifndef SEEP_CLI_FILTER_H
#define SEEP_CLI_FILTER_H

#include "cli/command.h"
#include "matrix/graph.h"
#include "matrix/images.h"
#include "matrix/scores.h"
#include "stream/relay.h"

struct filter {
    struct command *command;
    struct relay relay;
    const char *source; /* the input's name in messages; NULL for stdin */
    int own_fd;
    const struct images *pixels; /* if the vectors are these, pixel_view shows them */
    const struct names *pixel_ids;
    struct matrix pixel_view;
    bool (*read_files)(struct filter *io, struct error *error); /* fills linked_pixels; see pixels.h */
    struct images linked_pixels;
};

/* Start the command, and read the contents of its STREAM operand or of stdin. */
struct filter *filter_open(const char *name, int argc, char **argv, const struct option_spec *options);

/* The second half of that, for a command that checks its options first or has other operands. NULL or "-" is stdin. */
struct filter *filter_start(struct command *command, const char *path);

/* The same on a reader that is already open, which it takes; or, with NULL, for a new stream of `rows` rows. */
struct filter *filter_start_reader(struct command *command, struct reader *reader, const char *source, int64_t rows);

/* Known before filter_read. */
int64_t filter_rows(const struct filter *io);
bool filter_has(const struct filter *io, const char *name);

/* Fail, naming the commands that make the record, unless the input has it. */
void filter_require(struct filter *io, const char *name);

/* A record to load whole, whose value the command may change or move. A wanted one is no parent, and NULL if absent. */
void *filter_needs(struct filter *io, const char *name, const struct record_type *type);
void *filter_wants(struct filter *io, const char *name, const struct record_type *type);

/* An empty value to fill. It replaces any record of that name, and that record's descendants are dropped. */
void *filter_makes(struct filter *io, const char *name, const struct record_type *type);

/* The same for one that does not run over the stream's rows, such as `columns`. */
void *filter_makes_rowless(struct filter *io, const char *name, const struct record_type *type);

/* A record too large to hold, which filter_finish has `maker` write when its turn comes. */
void filter_makes_by(struct filter *io, const char *name, const struct record_type *type, record_maker *maker,
                     void *context);

/* An empty list for the steps that make record `to` from record `from`; they are joined to the stream's `fit`. */
struct fit *filter_makes_fit(struct filter *io, const char *from, const char *to);

/* After making a graph, say from which record and by which metric its edges were chosen. */
void filter_records_metric(struct filter *io, const char *graph, const char *vectors, const char *metric);
struct names *filter_makes_graph_metric(struct filter *io, const char *graph); /* the same record, empty */

void filter_drops(struct filter *io, const char *name);

/* A made value does not depend on this needed record, and stays when that is replaced. */
void filter_outlives(struct filter *io, const void *value, const char *name);

/* A made value describes another made value, and is dropped when that is replaced. */
void filter_goes_with(struct filter *io, const void *value, const void *other);

/* The record that holds the vectors: `from` unless that is NULL, else Z, X or image. */
const char *filter_vectors_name(struct filter *io, const char *from);
const struct matrix *filter_needs_vectors(struct filter *io, const char *from);

/* The vectors that a graph of the input was built from, or NULL. */
const char *filter_graph_source(struct filter *io, const char *graph);

void filter_read(struct filter *io);

/* Free a loaded value early. */
void filter_release(struct filter *io, const void *value);

int filter_finish(struct filter *io);

/* In place of filter_read and filter_finish, for a command that has read the stream to its end by itself. */
int filter_close(struct filter *io);

_Noreturn void filter_fail(struct filter *io, const struct error *error);

/*
 * Constant memory, for one matrix or images record in and any number out:
 *
 *     const struct images *in = filter_needs_blocks(io, "image", &images_record);
 *     struct matrix *out = filter_makes_blocks(io, "X", &matrix_record, ROW_AXIS);
 *     filter_read(io);                        in has its type and width, and other records are loaded
 *     while (filter_next_block(io)) {         in holds the rows from filter_block_start(io), about a MiB of them
 *         describe(in, out);
 *         filter_put_block(io, out);          writes out's rows, then frees and zeroes it
 *     }
 */
void *filter_needs_blocks(struct filter *io, const char *name, const struct record_type *type);
void *filter_makes_blocks(struct filter *io, const char *name, const struct record_type *type, enum row_axes axes);
bool filter_next_block(struct filter *io);
int64_t filter_block_start(const struct filter *io);
void filter_put_block(struct filter *io, void *value);

/* filter_needs_graph, filter_wants_graph, filter_makes_graph, and so on for each type. */
#define FILTER_ACCESSORS(type)                                                                                         \
    static inline const struct type *filter_needs_##type(struct filter *io, const char *name)                          \
    {                                                                                                                  \
        return filter_needs(io, name, &type##_record);                                                                 \
    }                                                                                                                  \
    static inline const struct type *filter_wants_##type(struct filter *io, const char *name)                          \
    {                                                                                                                  \
        return filter_wants(io, name, &type##_record);                                                                 \
    }                                                                                                                  \
    static inline struct type *filter_makes_##type(struct filter *io, const char *name)                                \
    {                                                                                                                  \
        return filter_makes(io, name, &type##_record);                                                                 \
    }

FILTER_ACCESSORS(matrix)
FILTER_ACCESSORS(images)
FILTER_ACCESSORS(names)
FILTER_ACCESSORS(labels)
FILTER_ACCESSORS(graph)
FILTER_ACCESSORS(scores)

#endif
