/* Successive shortest paths (Tomizawa, 1971; Edmonds and Karp, 1972), from prices that are already nearly right. */
#include "matching/relaxation.h"

#include "base/numbers.h"
#include "matching/search_budget.h"

static const int64_t UNREACHED = INT64_MAX;

bool relaxation_create(struct relaxation *r, const struct graph *g, int64_t b, int64_t floor, struct error *error)
{
    int64_t n = g->nodes;
    *r = (struct relaxation){.vertices = n, .b = b, .queue.error = error, .arena.error = error};
    r->first_partner = ARENA_TAKE(&r->arena, int64_t, n + 1);
    r->floor = ARENA_TAKE(&r->arena, int64_t, n);
    r->reached = ARENA_TAKE(&r->arena, int64_t, 2 * n);
    if (r->arena.failed)
        return false;
    for (int64_t v = 0; v < n; v++) {
        r->first_partner[v + 1] = r->first_partner[v] + min64(b, graph_degree(g, v));
        r->floor[v] = floor;
    }
    for (struct side *side = r->sides; side < r->sides + 2; side++) {
        side->copies = ARENA_TAKE(&r->arena, struct copy, n);
        side->partners = ARENA_TAKE(&r->arena, struct partner, r->first_partner[n]);
    }
    for (int64_t v = 0; v < n && !r->arena.failed; v++)
        relaxation_guess(r, v, 0);
    return !r->arena.failed;
}

void relaxation_free(struct relaxation *r)
{
    arena_free(&r->arena);
    event_queue_free(&r->queue);
    *r = (struct relaxation){0};
}

void relaxation_guess(struct relaxation *r, int64_t v, int64_t price)
{
    r->sides[0].copies[v] = r->sides[1].copies[v] = (struct copy){price, UNREACHED, .partner_of = -1};
}

static struct partner *partners_of(const struct relaxation *r, int side, int64_t v)
{
    return r->sides[side].partners + r->first_partner[v];
}

static void add_partner(struct relaxation *r, int side, int64_t v, int64_t partner, int64_t weight)
{
    partners_of(r, side, v)[r->sides[side].copies[v].partners++] = (struct partner){weight, (int32_t)partner};
}

static void remove_partner(struct relaxation *r, int side, int64_t v, int64_t partner)
{
    struct partner *list = partners_of(r, side, v), *found = list;
    while (found->vertex != partner)
        found++;
    *found = list[--r->sides[side].copies[v].partners];
    r->sides[side].copies[v].partner_of = -1;
}

static void join(struct relaxation *r, int side, int64_t v, int64_t partner, int64_t weight)
{
    add_partner(r, side, v, partner, weight);
    add_partner(r, !side, partner, v, weight);
}

static void part(struct relaxation *r, int side, int64_t v, int64_t partner)
{
    remove_partner(r, side, v, partner);
    remove_partner(r, !side, partner, v);
}

static void mark_partners(struct relaxation *r, int side, int64_t v)
{
    const struct partner *list = partners_of(r, side, v);
    for (int32_t k = 0; k < r->sides[side].copies[v].partners; k++)
        r->sides[!side].copies[list[k].vertex].partner_of = (int32_t)v;
}

/* Choose v's arcs that pay while there is room, raise its left price to cover the rest, and drop any that then lose. */
static void cover_arcs(struct relaxation *r, const struct graph *g, int64_t v)
{
    struct copy *left = &r->sides[0].copies[v], *right = r->sides[1].copies;
    mark_partners(r, 0, v);
    for (int64_t arc = g->start[v]; arc < g->start[v + 1]; arc++) {
        int64_t u = g->neighbour[arc], weight = (int64_t)g->weight[arc];
        if (weight <= left->price + right[u].price || right[u].partner_of == v)
            continue;
        if (left->partners < r->b && right[u].partners < r->b)
            join(r, 0, v, u, weight);
        else
            left->price = weight - right[u].price;
    }
    const struct partner *list = partners_of(r, 0, v);
    for (int32_t k = left->partners - 1; k >= 0; k--)
        if (list[k].weight < left->price + right[list[k].vertex].price)
            part(r, 0, v, list[k].vertex);
}

/*
 * A search takes new arcs from the root's side, the near one, and chosen arcs back. It ends at a far copy with room,
 * or at a near one that reaches its floor and so may give up a partner. A copy is numbered 2 * vertex + side.
 */
struct search {
    int near;
    int64_t end, length;
};

static bool reach(struct relaxation *r, int side, int64_t v, int64_t distance, int64_t from)
{
    struct copy *copy = &r->sides[side].copies[v];
    if (distance >= copy->distance)
        return false;
    if (copy->distance == UNREACHED)
        r->reached[r->reached_count++] = 2 * v + side;
    copy->distance = distance;
    copy->reached_from = (int32_t)from;
    return true;
}

static void end_sooner(struct search *search, int side, int64_t v, int64_t length)
{
    if (length < search->length) {
        search->end = 2 * v + side;
        search->length = length;
    }
}

static void scan_near(struct relaxation *r, const struct graph *g, struct search *search, int64_t v)
{
    int far = !search->near;
    struct copy *others = r->sides[far].copies;
    int64_t offset = r->sides[search->near].copies[v].distance + r->sides[search->near].copies[v].price;
    end_sooner(search, search->near, v, offset - r->floor[v]);
    mark_partners(r, search->near, v);
    for (int64_t arc = g->start[v]; arc < g->start[v + 1]; arc++) {
        int32_t u = g->neighbour[arc];
        int64_t distance = offset + others[u].price - (int64_t)g->weight[arc];
        if (distance >= search->length || others[u].partner_of == v || !reach(r, far, u, distance, v))
            continue;
        others[u].reached_by = (int32_t)(arc - g->start[v]);
        if (others[u].partners < r->b)
            end_sooner(search, far, u, distance);
        else
            event_queue_add(&r->queue, distance, 2 * (int64_t)u + far);
    }
}

static void scan_far(struct relaxation *r, const struct search *search, int64_t u)
{
    const struct copy *copy = &r->sides[!search->near].copies[u], *others = r->sides[search->near].copies;
    const struct partner *list = partners_of(r, !search->near, u);
    for (int32_t k = 0; k < copy->partners; k++) {
        int64_t v = list[k].vertex, distance = copy->distance + list[k].weight - copy->price - others[v].price;
        if (distance < search->length && reach(r, search->near, v, distance, u))
            event_queue_add(&r->queue, distance, 2 * v + search->near);
    }
}

/* Make the shortest paths tight, and forget the distances. */
static void move_prices(struct relaxation *r, int near, int64_t length)
{
    while (r->reached_count > 0) {
        int64_t number = r->reached[--r->reached_count];
        struct copy *copy = &r->sides[number % 2].copies[number / 2];
        int64_t lead = max64(0, length - copy->distance);
        copy->price += number % 2 == near ? -lead : lead;
        copy->distance = UNREACHED;
    }
}

static void exchange_along_path(struct relaxation *r, const struct graph *g, const struct search *search, int64_t root)
{
    int near = search->near;
    const struct copy *nears = r->sides[near].copies, *fars = r->sides[!near].copies;
    int64_t u = search->end / 2;
    if (search->end % 2 == near) {
        if (u == root)
            return;
        part(r, near, u, nears[u].reached_from);
        u = nears[u].reached_from;
    }
    for (int64_t v = -1; v != root; u = nears[v].reached_from) {
        v = fars[u].reached_from;
        if (v != root)
            part(r, near, v, nears[v].reached_from);
        join(r, near, v, u, (int64_t)g->weight[g->start[v] + fars[u].reached_by]);
    }
}

/* Look for a path shorter than search->length. Returns the number of scans, which passes the budget if it gave up. */
static int64_t explore(struct relaxation *r, const struct graph *g, struct search *search, int64_t root, int64_t limit)
{
    int64_t scanned = 0;
    event_queue_clear(&r->queue);
    if (reach(r, search->near, root, 0, root))
        scan_near(r, g, search, root);
    for (int64_t next; scanned <= limit && event_queue_take(&r->queue, search->length, &next);) {
        if (r->queue.now != r->sides[next % 2].copies[next / 2].distance)
            continue;
        if (next % 2 != search->near)
            scan_far(r, search, next / 2);
        else if (++scanned <= limit)
            scan_near(r, g, search, next / 2);
    }
    return scanned;
}

static bool is_wanting(const struct relaxation *r, int side, int64_t v)
{
    const struct copy *copy = &r->sides[side].copies[v];
    return copy->partners < r->b && copy->price > r->floor[v] && !r->queue.failed;
}

/* Give v partners until it has b or is at its floor. False if a search was cut short. */
static bool fill_copy(struct relaxation *r, const struct graph *g, int side, int64_t v, struct search_budget *budget)
{
    bool is_cut_short = false;
    while (!is_cut_short && is_wanting(r, side, v)) {
        struct search search = {.near = side, .length = INT64_MAX};
        int64_t scanned = explore(r, g, &search, v, search_budget_limit(budget));
        is_cut_short = scanned > search_budget_limit(budget);
        move_prices(r, side, is_cut_short ? r->queue.now : search.length);
        if (!is_cut_short)
            exchange_along_path(r, g, &search, v);
        search_budget_account(budget, scanned, is_cut_short);
    }
    return !is_cut_short;
}

/*
 * Among equal weights most paths have length 0, and no change of price marks a dead end. So these searches keep what
 * they reach from one another, and together scan each copy once (Pothen and Fan, 1990). Returns how many succeeded.
 */
static int64_t take_tight_paths(struct relaxation *r, const struct graph *g, int side)
{
    int64_t found = 0;
    for (int64_t v = 0; v < r->vertices; v++) {
        if (!is_wanting(r, side, v))
            continue;
        struct search search = {.near = side, .length = 1};
        explore(r, g, &search, v, INT64_MAX);
        if (search.length == 0) {
            exchange_along_path(r, g, &search, v);
            found++;
        }
    }
    move_prices(r, side, 0);
    return found;
}

bool relaxation_solve(struct relaxation *r, const struct graph *g)
{
    for (int64_t v = 0; v < r->vertices; v++)
        cover_arcs(r, g, v);
    struct search_budget budget = search_budget_start(r->vertices);
    for (bool is_solved = false; !is_solved; search_budget_next_pass(&budget)) {
        is_solved = true;
        for (int side = 0; side < 2; side++) {
            while (take_tight_paths(r, g, side) > 1)
                continue;
            for (int64_t v = 0; v < r->vertices; v++)
                is_solved &= fill_copy(r, g, side, v, &budget);
        }
    }
    return !r->queue.failed;
}
