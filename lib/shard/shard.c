#include "shard/shard.h"

#include "cli/record_name.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool parse_count(const char **text, char after, int64_t *count)
{
    char *end;
    *count = strtoll(*text, &end, 10);
    const bool ok = isdigit((unsigned char)**text) && *end == after && *count >= 1 && *count <= MOST_SHARDS;
    *text = end + (after != '\0');
    return ok;
}

void shard_parse(struct shard *shard, const struct command *command)
{
    const char *text = shard->option;
    shard->index = shard->count = 1;
    if (text && !(parse_count(&text, '/', &shard->index) && parse_count(&text, '\0', &shard->count) &&
                  shard->index <= shard->count))
        command_usage(command, "--shard %s should be I/N, such as 3/8, with I from 1 to N and N at most %d",
                      shard->option, MOST_SHARDS);
}

void shard_find_rows(struct shard *shard, int64_t all_rows)
{
    shard->first = shard_first_row(shard->index, shard->count, all_rows);
    shard->rows = shard_first_row(shard->index + 1, shard->count, all_rows) - shard->first;
}

struct filter *shard_open(struct shard *shard, struct command *command)
{
    shard_parse(shard, command);
    shard->graph_name = "W";
    struct filter *io = shard->io = filter_start(command, command->operands[0]);
    shard_find_rows(shard, filter_rows(io));
    if (!shard->option)
        return io;

    /* The history is that of the whole job: `part` says which shard this is. */
    shard->option = NULL;
    shard->part = filter_makes(io, "part", &part_record);
    *shard->part = (struct part){shard->index, shard->count, shard->first, shard->rows, .digest = 0};
    command_history(command, &shard->part->options);
    for (int64_t place = 0; shard->index > 1 && place < io->relay.inputs; place++)
        io->relay.dropped |= record_at(place);
    return io;
}

void shard_makes_graph(struct shard *shard, enum merge merge)
{
    shard->merge = merge;
    if (!shard->part) {
        shard->graph = filter_makes_graph(shard->io, shard->graph_name);
        return;
    }
    struct error error;
    if (!record_name_check(&shard->io->relay.all, shard->graph_name, &graph_record, &error))
        command_usage(shard->io->command, "%s", error.text);
    snprintf(shard->part->record, sizeof shard->part->record, "%s", shard->graph_name);
    filter_drops(shard->io, shard->graph_name);
    filter_drops(shard->io, graph_metric_name(shard->graph_name).text);
}

void *shard_makes_blocks(struct shard *shard, const char *name, const struct record_type *type)
{
    if (shard->part)
        snprintf(shard->part->record, sizeof shard->part->record, "%s", name);
    return filter_makes_blocks(shard->io, name, type, shard->part ? NO_ROW_AXIS : ROW_AXIS);
}

int shard_finish(struct shard *shard)
{
    struct error error;
    struct filter *io = shard->io;
    const struct edge_list edges = shard->edges;
    if (shard->part) {
        shard->part->digest = (int64_t)(shard->other_input >> 1) << 32 | io->relay.digest;
        shard->part->merge = shard->merge;
        shard->part->edges = edges;
        return filter_finish(io);
    }
    if (shard->graph &&
        !graph_from_edges(filter_rows(io), edges.edges, edges.count, shard->merge, shard->graph, &error))
        filter_fail(io, &error);
    free(edges.edges);
    return filter_finish(io);
}
