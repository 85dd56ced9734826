#include "cli/summary.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/components.h"
#include "matrix/fit.h"
#include "matrix/images.h"
#include "matrix/part.h"
#include "matrix/scores.h"

#include <math.h>
#include <string.h>

/* Users' text, on one line and unable to drive the terminal. */
static void add_visible(struct buffer *text, const char *words, int64_t most)
{
    int64_t k = 0;
    for (; words[k] && (k < most || (words[k] & 0xc0) == 0x80); k++)
        buffer_add(text, (unsigned char)words[k] < ' ' || words[k] == '\177' ? " " : &words[k], 1);
    if (words[k])
        buffer_print(text, "...");
}

static void summarise_names(const struct names *names, const char *noun, struct buffer *text)
{
    enum { SHOWN = 4, WIDTH = 24 };
    buffer_print(text, "%" PRId64 " %s", names->count, noun);
    for (int64_t i = 0; i < min64(names->count, SHOWN); i++) {
        buffer_print(text, i ? ", " : " (");
        add_visible(text, names_at(names, i), WIDTH);
    }
    buffer_print(text, "%s", names->count > SHOWN ? ", ...)" : names->count > 0 ? ")" : "");
}

static void summarise_classes(const struct names *classes, int64_t trials, struct buffer *text)
{
    if (trials > 1)
        buffer_print(text, "%" PRId64 " trials; ", trials);
    summarise_names(classes, classes->count == 1 ? "class" : "classes", text);
}

static void summarise_labels(const struct labels *y, struct buffer *text)
{
    summarise_classes(&y->classes, y->trials, text);
    buffer_print(text, "; %" PRId64 " known%s", labels_count(y, 0, NULL), y->trials > 1 ? " in the first" : "");
}

static void summarise_scores(const struct scores *f, struct buffer *text)
{
    int64_t unreached = 0;
    for (int64_t i = 0; i < f->rows * f->trials; i++)
        unreached += !f->reached[i];
    summarise_classes(&f->classes, f->trials, text);
    buffer_print(text, "; %" PRId64 " unreached", unreached);
}

static void summarise_fit(const struct fit *fit, struct buffer *text)
{
    buffer_print(text, "%" PRId64 " step%s", fit->count, plural(fit->count));
    for (int64_t i = 0; i < fit->count; i++)
        buffer_print(text, "%s%s", i ? ", " : ": ", fit->steps[i].kind);
}

static bool summarise_graph(const struct graph *g, struct buffer *text, struct error *error)
{
    int32_t *component;
    if (!ALLOCATE(component, g->nodes, error))
        return false;
    int64_t components = graph_components(g, EVERY_EDGE, component);
    int64_t joined_by_weight = graph_components(g, NONZERO_EDGES, component);
    free(component);

    int64_t least = g->nodes, most = 0;
    for (int64_t i = 0; i < g->nodes; i++) {
        least = min64(least, graph_degree(g, i));
        most = max64(most, graph_degree(g, i));
    }
    long double total = 0;
    double lightest = INFINITY, heaviest = -INFINITY;
    for (int64_t e = 0; e < g->start[g->nodes]; e++) {
        total += g->weight[e] / 2;
        lightest = fmin(lightest, g->weight[e]);
        heaviest = fmax(heaviest, g->weight[e]);
    }
    buffer_print(text, "%" PRId64 " edge%s; degrees %" PRId64 " to %" PRId64 ", mean %.2f; %" PRId64 " component%s",
                 graph_edges(g), plural(graph_edges(g)), least, most,
                 (double)g->start[g->nodes] / (double)max64(g->nodes, 1), components, plural(components));
    if (joined_by_weight != components)
        buffer_print(text, " (%" PRId64 " without the zero weights)", joined_by_weight);
    if (graph_edges(g) > 0)
        buffer_print(text, "; weights %.4g to %.4g", lightest, heaviest);
    buffer_print(text, "; total weight %.12Lg", total);
    return true;
}

static bool summarise_matrix(struct reader *reader, struct block_cursor *cursor, struct matrix *block,
                             struct buffer *text, struct error *error)
{
    int64_t entries = 0;
    for (; !cursor->at_end; entries += matrix_entries(block))
        if (!record_next_block(reader, cursor, block, error))
            return false;
    buffer_print(text, "%" PRId64 " x %" PRId64 " %s, ", cursor->next, block->columns, element_name(block->type));
    if (matrix_is_sparse(block))
        buffer_print(text, "sparse, %" PRId64 " entries", entries);
    else
        buffer_print(text, "dense");
    return true;
}

static bool summarise_images(struct reader *reader, struct block_cursor *cursor, struct images *block,
                             struct buffer *text, struct error *error)
{
    struct image_shape least = {0}, most = {0};
    while (!cursor->at_end) {
        if (!record_next_block(reader, cursor, block, error))
            return false;
        for (int64_t i = 0; i < block->count; i++) {
            struct image_shape shape = block->at[i].shape;
            if (cursor->first + i == 0 || image_size(shape) < image_size(least))
                least = shape;
            if (image_size(shape) >= image_size(most))
                most = shape;
        }
    }
    buffer_print(text, "%" PRId64 " of %s, width x height x channels %dx%dx%d", cursor->next, element_name(block->type),
                 least.width, least.height, least.channels);
    if (memcmp(&least, &most, sizeof least) != 0)
        buffer_print(text, " to %dx%dx%d", most.width, most.height, most.channels);
    return true;
}

static void summarise_part(const struct part *part, struct buffer *text)
{
    buffer_print(text, "shard %" PRId64 "/%" PRId64 " of %s: %" PRId64 " row%s from row %" PRId64, part->index,
                 part->count, part->record, part->rows, plural(part->rows), part->first + 1);
}

static bool summarise_record(struct reader *reader, const struct contents *contents, int64_t place, void *value,
                             struct buffer *text, struct error *error)
{
    const struct record_type *type = record_type_named(contents->entries[place].type);
    struct block_cursor cursor;
    if (type == &opaque_record) {
        buffer_print(text, "of a type that this version only forwards");
        return reader_skip_record(reader, error);
    }
    if (type == &matrix_record || type == &images_record)
        return record_start_blocks(reader, contents, place, value, &cursor, error) &&
               (type == &matrix_record ? summarise_matrix(reader, &cursor, value, text, error)
                                       : summarise_images(reader, &cursor, value, text, error));
    if (!record_read(reader, contents, place, value, error))
        return false;
    if (type == &names_record)
        summarise_names(value, "names", text);
    else if (type == &labels_record)
        summarise_labels(value, text);
    else if (type == &scores_record)
        summarise_scores(value, text);
    else if (type == &fit_record)
        summarise_fit(value, text);
    else if (type == &part_record)
        summarise_part(value, text);
    return type != &graph_record || summarise_graph(value, text, error);
}

static void add_heading(const struct contents *contents, int64_t place, struct buffer *text)
{
    const struct entry *entry = &contents->entries[place];
    struct buffer parents = {0};
    for (int64_t i = 0; i < contents->count; i++)
        if (entry->parents & record_at(i))
            buffer_print(&parents, "%s%s", parents.size ? "," : "", contents->entries[i].name);
    buffer_print(text, "%-8s %-7s %-7s ", entry->name, entry->type, parents.size ? buffer_text(&parents) : "-");
    buffer_free(&parents);
}

bool summarise_stream(struct reader *reader, const struct contents *contents, struct buffer *text, struct error *error)
{
    struct names history = {0};
    bool ok = true;
    buffer_print(text, "%" PRId64 " row%s\n\nrecord   type    from    holds\n", contents->rows, plural(contents->rows));
    for (int64_t place = 0; ok && place < contents->count; place++) {
        const struct record_type *type = record_type_named(contents->entries[place].type);
        if (type == &names_record && strcmp(contents->entries[place].name, "history") == 0) {
            ok = record_read(reader, contents, place, &history, error);
            continue;
        }
        void *value = record_create(type, error);
        add_heading(contents, place, text);
        ok = value && summarise_record(reader, contents, place, value, text, error);
        buffer_print(text, "\n");
        record_destroy(type, value);
    }
    buffer_print(text, "\nhistory\n");
    for (int64_t i = 0; ok && i < history.count; i++) {
        add_visible(text, names_at(&history, i), MOST_TEXT);
        buffer_print(text, "\n");
    }
    names_free(&history);
    return ok && reader_end_stream(reader, error) && buffer_check(text, error);
}
