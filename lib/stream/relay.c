/* Moves the records of a relay from its input to its output, as relay_plan.c has arranged. */
#include "stream/relay.h"

#include "stream/spool.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct record_type *type_at(const struct relay *relay, int64_t place)
{
    return record_type_named(relay->all.entries[place].type);
}

bool relay_open(struct relay *relay, struct reader *reader, int64_t rows, struct error *error)
{
    *relay = (struct relay){.reader = reader, .all.rows = rows, .streamed = -1, .fit = -1, .input_ended = !reader};
    bool ok = !reader || contents_read(reader, &relay->all, error);
    relay->inputs = relay->all.count;
    return ok;
}

static void close_spool(struct relay_slot *slot)
{
    spool_close(slot->spool);
    slot->spool = NULL;
}

void relay_free(struct relay *relay)
{
    for (int64_t place = 0; place < relay->all.count; place++) {
        record_destroy(type_at(relay, place), relay->slots[place].value);
        close_spool(&relay->slots[place]);
        spool_close(relay->slots[place].stored.spool);
    }
    reader_free(relay->reader);
    writer_free(relay->writer);
    *relay = (struct relay){0};
}

static bool empty_spool(struct relay *relay, struct relay_slot *slot, struct error *error)
{
    if (!writer_check(slot->spool, error))
        return false;
    lseek(slot->spool->fd, 0, SEEK_SET);
    struct reader *reader = reader_open(slot->spool->fd, NULL, 0, error);
    if (!reader)
        return false;
    reader->copy = relay->writer;
    bool ok = reader_skip_record(reader, error);
    reader_free(reader);
    close_spool(slot);
    return ok;
}

static bool has_turn(const struct relay *relay, int64_t place)
{
    return relay->turn < relay->outputs && relay->order[relay->turn] == place && !relay->slots[place].spool;
}

/* Where an output record's bytes go now. */
static struct writer *destination(struct relay *relay, int64_t place, struct error *error)
{
    if (has_turn(relay, place))
        return relay->writer;
    if (!relay->slots[place].spool)
        relay->slots[place].spool = spool_open(error);
    return relay->slots[place].spool;
}

static bool complete_output(struct relay *relay, int64_t place, struct error *error)
{
    relay->complete |= record_at(place);
    for (; relay->turn < relay->outputs && relay->complete & record_at(relay->order[relay->turn]); relay->turn++) {
        struct relay_slot *slot = &relay->slots[relay->order[relay->turn]];
        if (slot->spool && !empty_spool(relay, slot, error))
            return false;
    }
    return writer_check(relay->writer, error);
}

static bool is_forwarded(const struct relay *relay, int64_t place)
{
    return relay->writer && !(relay->dropped & record_at(place));
}

static bool begin_input(struct relay *relay, struct error *error)
{
    relay->reader->store = relay->slots[relay->next_input].stored.spool;
    if (!is_forwarded(relay, relay->next_input))
        return true;
    relay->reader->copy = destination(relay, relay->next_input, error);
    return relay->reader->copy;
}

static bool end_input(struct relay *relay, struct error *error)
{
    int64_t place = relay->next_input++;
    relay->reader->copy = relay->reader->store = NULL;
    if (place == relay_last_needed(relay))
        relay->digest = relay->reader->digest;
    return !is_forwarded(relay, place) || complete_output(relay, place, error);
}

/* Load or skip every input up to and with `last`. */
static bool pass_inputs(struct relay *relay, int64_t last, struct error *error)
{
    while (relay->next_input <= last) {
        int64_t place = relay->next_input;
        if (!begin_input(relay, error) ||
            !(relay->loaded & record_at(place)
                  ? record_read(relay->reader, &relay->all, place, relay->slots[place].value, error)
                  : reader_skip_record(relay->reader, error)) ||
            !end_input(relay, error))
            return false;
    }
    return true;
}

/* Read on while nothing has to wait, so that a bad stream is usually refused before any work is done on it. */
static bool read_ahead(struct relay *relay, struct error *error)
{
    while (relay->next_input < relay->inputs) {
        if (is_forwarded(relay, relay->next_input) && !has_turn(relay, relay->next_input))
            return true;
        if (!pass_inputs(relay, relay->next_input, error))
            return false;
    }
    if (relay->input_ended)
        return true;
    relay->input_ended = true;
    return reader_end_stream(relay->reader, error);
}

static bool check_finite(const struct relay *relay, int64_t place, struct error *error)
{
    const struct record_type *type = type_at(relay, place);
    return !type->is_finite || type->is_finite(relay->slots[place].value) ||
           FAIL(error, "%s came out NaN or infinite; if the numbers are huge, scale them with normalize",
                relay->all.entries[place].name);
}

static bool write_made(struct relay *relay, int64_t place, struct error *error)
{
    const struct entry *entry = &relay->all.entries[place];
    const struct record_type *type = type_at(relay, place);
    struct relay_slot *slot = &relay->slots[place];
    if (slot->make)
        return slot->make(slot->context, relay->writer, error) && complete_output(relay, place, error);
    int64_t rows = slot->has_head ? slot->rows_written : type->rows ? type->rows(slot->value) : relay->all.rows;
    if (entry->axes != NO_ROW_AXIS && rows != relay->all.rows)
        return FAIL(error, "%s came out with %" PRId64 " rows in a stream of %" PRId64, entry->name, rows,
                    relay->all.rows);
    struct writer *writer = destination(relay, place, error);
    if (!writer || (!slot->has_head && !check_finite(relay, place, error)))
        return false;
    if (slot->has_head)
        record_write_end(writer);
    else
        record_write(writer, type, slot->value);
    return complete_output(relay, place, error);
}

static bool write_opening(struct relay *relay, const char *history, struct error *error)
{
    if (!relay_plan_output(relay, error))
        return false;
    struct contents output;
    contents_select(&relay->all, relay->order, relay->outputs, &output);
    contents_write(relay->writer, &output);

    int64_t old = relay_find(relay, "history");
    struct names *lines = relay->slots[relay->order[0]].value;
    return pass_inputs(relay, old, error) && (old < 0 || names_copy(relay->slots[old].value, lines, error)) &&
           names_add(lines, history, error) && write_made(relay, relay->order[0], error);
}

static bool is_in_blocks(const struct relay *relay)
{
    return relay->cursor.type && !relay->cursor.at_end;
}

bool relay_read(struct relay *relay, struct writer *writer, const char *history, struct error *error)
{
    relay->writer = writer;
    if (writer && !write_opening(relay, history, error))
        return false;
    /* If something needed lies beyond the streamed record, that one is loaded whole and served as a single block. */
    int64_t last = relay_last_needed(relay);
    if (last < 0 || last != relay->streamed)
        return pass_inputs(relay, last, error) && read_ahead(relay, error);
    return pass_inputs(relay, last - 1, error) && begin_input(relay, error) &&
           record_start_blocks(relay->reader, &relay->all, last, relay->slots[last].value, &relay->cursor, error);
}

bool relay_next_block(struct relay *relay, struct error *error)
{
    void *block = relay->slots[relay->streamed].value;
    if (is_in_blocks(relay))
        return record_next_block(relay->reader, &relay->cursor, block, error) &&
               (!relay->cursor.at_end || (end_input(relay, error) && read_ahead(relay, error)));
    relay->cursor.first = relay->cursor.next;
    relay->cursor.next = type_at(relay, relay->streamed)->rows(block);
    relay->cursor.at_end = relay->cursor.next <= relay->cursor.first;
    return true;
}

bool relay_put_block(struct relay *relay, const void *value, struct error *error)
{
    int64_t place = relay->inputs;
    while (relay->slots[place].value != value)
        place++;
    const struct record_type *type = type_at(relay, place);
    struct relay_slot *slot = &relay->slots[place];
    struct writer *writer = destination(relay, place, error);
    if (!writer || !check_finite(relay, place, error))
        return false;
    if (!slot->has_head)
        record_write_head(writer, type, value, -1);
    slot->has_head = true;
    slot->rows_written += type->rows(value);
    record_write_rows(writer, type, value);
    return writer_check(writer, error);
}

static bool continue_fit(struct relay *relay, struct error *error)
{
    int64_t old = relay_find(relay, "fit");
    if (!pass_inputs(relay, old, error))
        return false;
    struct fit none = {0}, *whole = old < 0 ? &none : relay->slots[old].value, *added = relay->slots[relay->fit].value;
    const char *records[MOST_RECORDS + 1] = {0};
    for (int64_t i = 0; i < relay->outputs; i++)
        records[i] = relay->all.entries[relay->order[i]].name;
    if (!fit_continue(whole, added, relay->fit_from, relay->fit_to, error) || !fit_prune(whole, records, error))
        return false;
    fit_free(added);
    *added = *whole;
    *whole = (struct fit){0};
    return true;
}

bool relay_finish(struct relay *relay, struct error *error)
{
    if (is_in_blocks(relay) && !(reader_skip_record(relay->reader, error) && end_input(relay, error)))
        return false;
    while (relay->turn < relay->outputs) {
        int64_t place = relay->order[relay->turn];
        if (place == relay->fit && !continue_fit(relay, error))
            return false;
        if (!(place < relay->inputs ? pass_inputs(relay, place, error) : write_made(relay, place, error)))
            return false;
    }
    if (!read_ahead(relay, error))
        return false;
    if (relay->writer)
        writer_end_stream(relay->writer);
    return !relay->writer || writer_check(relay->writer, error);
}
