#include "cli/filter.h"

#include "base/memory.h"
#include "cli/record_name.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

void filter_fail(struct filter *io, const struct error *error)
{
    struct error located = *error;
    if (io->source)
        error_locate(&located, "%s", io->source);
    command_fail(&located);
}

/* A failure of the stream itself names the file, unless it was the output that failed. */
static void check_stream(struct filter *io, bool ok, const struct error *error)
{
    if (!ok && io->relay.writer && io->relay.writer->failure)
        command_fail(error);
    if (!ok)
        filter_fail(io, error);
}

struct filter *filter_start_reader(struct command *command, struct reader *reader, const char *source, int64_t rows)
{
    struct error error;
    struct filter *io;
    if (!ALLOCATE(io, 1, &error))
        command_fail(&error);
    io->command = command;
    io->source = source;
    io->own_fd = -1;
    check_stream(io, relay_open(&io->relay, reader, rows, &error), &error);
    if (filter_has(io, "part") && strcmp(command->info->name, "describe") != 0) {
        error_set(&error, "this stream is one shard of a job; join the shards with stitch first");
        filter_fail(io, &error);
    }
    return io;
}

struct filter *filter_start(struct command *command, const char *path)
{
    struct error error;
    command_expect_stream(command, path);
    if (path && strcmp(path, "-") == 0)
        path = NULL;
    int fd = path ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (fd < 0)
        error_set(&error, "%s: %s", path, strerror(errno));
    struct reader *reader = fd < 0 ? NULL : reader_open(fd, NULL, 0, &error);
    if (!reader)
        command_fail(&error);
    struct filter *io = filter_start_reader(command, reader, path, 0);
    io->own_fd = path ? fd : -1;
    return io;
}

struct filter *filter_open(const char *name, int argc, char **argv, const struct option_spec *options)
{
    struct command *command = command_start(name, argc, argv, options);
    return filter_start(command, command->operands[0]);
}

int64_t filter_rows(const struct filter *io)
{
    return io->relay.all.rows;
}

bool filter_has(const struct filter *io, const char *name)
{
    return relay_find(&io->relay, name) >= 0;
}

void filter_require(struct filter *io, const char *name)
{
    struct error error;
    if (!filter_has(io, name)) {
        explain_missing_record(name, &error);
        filter_fail(io, &error);
    }
}

static void *load(struct filter *io, const char *name, const struct record_type *type, bool in_blocks, bool is_parent)
{
    struct error error;
    void *value = relay_loads(&io->relay, name, type, in_blocks, &error);
    check_stream(io, value, &error);
    if (is_parent)
        io->relay.parents |= record_at(relay_find(&io->relay, name));
    return value;
}

void *filter_needs(struct filter *io, const char *name, const struct record_type *type)
{
    return load(io, name, type, false, true);
}

void *filter_needs_blocks(struct filter *io, const char *name, const struct record_type *type)
{
    return load(io, name, type, true, true);
}

void *filter_wants(struct filter *io, const char *name, const struct record_type *type)
{
    return filter_has(io, name) ? load(io, name, type, false, false) : NULL;
}

static void *make(struct filter *io, const char *name, const struct record_type *type, enum row_axes axes,
                  bool in_blocks)
{
    struct error error;
    if (!record_name_check(&io->relay.all, name, type, &error))
        command_usage(io->command, "%s", error.text);
    /* A graph that is made from its forerunner keeps that one's metric. */
    if (type == &graph_record && !(io->relay.parents & record_at(relay_find(&io->relay, name))))
        filter_drops(io, graph_metric_name(name).text);
    void *value = relay_makes(&io->relay, name, type, axes, in_blocks, &error);
    check_stream(io, value, &error);
    return value;
}

void *filter_makes(struct filter *io, const char *name, const struct record_type *type)
{
    return make(io, name, type, type->axes, false);
}

void *filter_makes_rowless(struct filter *io, const char *name, const struct record_type *type)
{
    return make(io, name, type, NO_ROW_AXIS, false);
}

void *filter_makes_blocks(struct filter *io, const char *name, const struct record_type *type, enum row_axes axes)
{
    return make(io, name, type, axes, true);
}

struct fit *filter_makes_fit(struct filter *io, const char *from, const char *to)
{
    struct error error;
    struct fit *steps = relay_makes_fit(&io->relay, from, to, &error);
    check_stream(io, steps, &error);
    return steps;
}

struct names *filter_makes_graph_metric(struct filter *io, const char *graph)
{
    struct error error;
    struct names *words =
        relay_makes(&io->relay, graph_metric_name(graph).text, &names_record, NO_ROW_AXIS, false, &error);
    check_stream(io, words, &error);
    return words;
}

void filter_records_metric(struct filter *io, const char *graph, const char *vectors, const char *metric)
{
    struct error error;
    struct names *words = filter_makes_graph_metric(io, graph);
    check_stream(io, names_add(words, vectors, &error) && names_add(words, metric, &error), &error);
}

static int64_t place_of_made(const struct filter *io, const void *value)
{
    int64_t place = io->relay.inputs;
    while (io->relay.slots[place].value != value)
        place++;
    return place;
}

void filter_makes_by(struct filter *io, const char *name, const struct record_type *type, record_maker *maker,
                     void *context)
{
    struct relay_slot *slot = &io->relay.slots[place_of_made(io, filter_makes(io, name, type))];
    slot->make = maker;
    slot->context = context;
}

void filter_outlives(struct filter *io, const void *value, const char *name)
{
    io->relay.slots[place_of_made(io, value)].fewer_parents |= record_at(relay_find(&io->relay, name));
}

void filter_goes_with(struct filter *io, const void *value, const void *other)
{
    io->relay.slots[place_of_made(io, value)].more_parents |= record_at(place_of_made(io, other));
}

void filter_drops(struct filter *io, const char *name)
{
    relay_drops(&io->relay, name);
}

const char *filter_vectors_name(struct filter *io, const char *from)
{
    struct contents input = io->relay.all;
    input.count = io->relay.inputs;
    const char *name = from ? from : contents_vectors(&input);
    filter_require(io, name ? name : "X");
    if (input.entries[contents_find(&input, name)].axes == NO_ROW_AXIS)
        command_usage(io->command, "%s does not hold a vector for each row", name);
    return name;
}

const char *filter_graph_source(struct filter *io, const char *graph)
{
    filter_require(io, graph);
    return contents_graph_source(&io->relay.all, graph);
}

void filter_read(struct filter *io)
{
    struct error error;
    struct buffer history = {0};
    command_history(io->command, &history);
    struct writer *writer = io->command->info->writes_stream ? command_stream_output(io->command) : NULL;
    check_stream(io, relay_read(&io->relay, writer, buffer_text(&history), &error), &error);
    buffer_free(&history);
    check_stream(io, !io->read_files || io->read_files(io, &error), &error);
    if (io->pixels && !images_view_as_matrix(io->pixels, io->pixel_ids, &io->pixel_view, &error))
        command_fail(&error);
    verbose("%" PRId64 " row%s", filter_rows(io), plural(filter_rows(io)));
}

void filter_release(struct filter *io, const void *value)
{
    if (value == &io->pixel_view) {
        io->pixel_view = (struct matrix){0};
        images_free(&io->linked_pixels);
        value = io->pixels;
    }
    for (int64_t place = 0; value && place < io->relay.all.count; place++)
        if (io->relay.slots[place].value == value)
            record_type_named(io->relay.all.entries[place].type)->free(io->relay.slots[place].value);
}

bool filter_next_block(struct filter *io)
{
    struct error error;
    check_stream(io, relay_next_block(&io->relay, &error), &error);
    return !io->relay.cursor.at_end;
}

int64_t filter_block_start(const struct filter *io)
{
    return io->relay.cursor.first;
}

void filter_put_block(struct filter *io, void *value)
{
    struct error error;
    if (!relay_put_block(&io->relay, value, &error))
        command_fail(&error);
    filter_release(io, value);
}

int filter_finish(struct filter *io)
{
    struct error error;
    check_stream(io, relay_finish(&io->relay, &error), &error);
    return filter_close(io);
}

int filter_close(struct filter *io)
{
    struct command *command = io->command;
    relay_free(&io->relay);
    images_free(&io->linked_pixels);
    if (io->own_fd >= 0)
        close(io->own_fd);
    free(io);
    return command_finish(command);
}
