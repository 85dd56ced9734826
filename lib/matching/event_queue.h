/*
 * Events, earliest first, in a clock that never runs back. Those added for the present go to a plain queue and skip
 * the heap, so that among equal weights a search is breadth first and its paths are short.
 * Start from {.error = error}.
 */
#ifndef SEEP_MATCHING_EVENT_QUEUE_H
#define SEEP_MATCHING_EVENT_QUEUE_H

#include "base/memory.h"

struct event {
    int64_t time, item;
};

struct event_queue {
    int64_t now; /* the time of the last event taken */
    struct event *heap;
    int64_t count, capacity;
    int64_t *due; /* items at that time */
    int64_t due_taken, due_count, due_capacity;
    struct error *error;
    bool failed; /* an event was lost for want of memory */
};

/* Empty, at time 0. */
static inline void event_queue_clear(struct event_queue *queue)
{
    queue->now = queue->count = queue->due_taken = queue->due_count = 0;
}

static inline void event_queue_free(struct event_queue *queue)
{
    free(queue->heap);
    free(queue->due);
}

static inline void event_queue_add(struct event_queue *queue, int64_t time, int64_t item)
{
    if (time == queue->now && GROW(queue->due, queue->due_capacity, queue->due_count + 1, queue->error)) {
        queue->due[queue->due_count++] = item;
    } else if (GROW(queue->heap, queue->capacity, queue->count + 1, queue->error)) {
        struct event *heap = queue->heap;
        int64_t at = queue->count++;
        for (; at > 0 && heap[(at - 1) / 2].time > time; at = (at - 1) / 2)
            heap[at] = heap[(at - 1) / 2];
        heap[at] = (struct event){time, item};
    } else {
        queue->failed = true;
    }
}

/* Move the clock to the earliest event and take its item, if it comes before the deadline. */
static inline bool event_queue_take(struct event_queue *queue, int64_t deadline, int64_t *item)
{
    if (queue->due_taken < queue->due_count) {
        *item = queue->due[queue->due_taken++];
        return queue->now < deadline;
    }
    struct event *heap = queue->heap;
    if (queue->count == 0 || heap[0].time >= deadline)
        return false;
    queue->due_taken = queue->due_count = 0;
    queue->now = heap[0].time;
    *item = heap[0].item;
    int64_t count = --queue->count, at = 0;
    struct event last = heap[count];
    for (int64_t child = 1; child < count; child = 2 * at + 1) {
        child += heap[child + 1].time < heap[child].time;
        if (heap[child].time >= last.time)
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return true;
}

#endif
