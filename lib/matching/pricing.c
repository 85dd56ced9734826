/* Identical rows tie with one another on every pair, so the scan sees one row of each group, which stands for all. */
#include "matching/pricing.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/report.h"
#include "matching/best_offers.h"
#include "matrix/copies.h"

bool pricer_open(struct pricer *pricer, const struct space *space, struct fixed_point scale, struct error *error)
{
    *pricer = (struct pricer){.space = space, .scale = scale, .scanner = scanner_open(space, error)};
    return pricer->scanner && ALLOCATE(pricer->first_twin, space->rows, error) &&
           copies_split_by_matrix(&space->part[0], pricer->first_twin, error);
}

void pricer_free(struct pricer *pricer)
{
    scanner_free(pricer->scanner);
    free(pricer->first_twin);
    *pricer = (struct pricer){0};
}

struct priced_row {
    int64_t price;
    int32_t group, row;
};

/* A run of the members, cheapest first. Only the first row of a group has one with any size. */
struct duplicate_group {
    int32_t start, size;
    int32_t cheapest; /* how many share the lowest price */
};

struct pricing_pass {
    const struct pricer *pricer;
    const struct pricing_request *request;
    const struct graph *candidates;
    struct priced_row *members;
    struct duplicate_group *groups;
    struct best_offers *offers;
    double *price, *bar; /* of each group, for the scan */
    int64_t shift;       /* moved from every price to every bar */
    int32_t *base;
    int64_t group_count;
    double half_unit;
};

/* Nothing less profitable than this can be picked for row i. */
static int64_t present_level(const struct pricing_pass *pass, int64_t i)
{
    return pass->offers[i].count == pass->request->most ? pass->offers[i].heap[0].profit : pass->request->level[i];
}

/* A real number safely under a whole one, whatever was lost in rounding the weights or is lost here. */
static double just_under(const struct pricing_pass *pass, int64_t halves)
{
    return ((double)halves - 2 - fabs((double)halves) * 0x1p-50) * pass->half_unit;
}

static int64_t covered(const struct pricing_pass *pass, int64_t i, int64_t j)
{
    return pass->request->sets ? 2 * odd_sets_shared(pass->request->sets, i, j) : 0;
}

/* Offer a group to the member at `place`. Each starts at a different one of the cheapest, so that none is a hub. */
static void offer_group(struct pricing_pass *pass, int64_t place, struct duplicate_group group, int64_t weight)
{
    const struct pricing_request *request = pass->request;
    int64_t i = pass->members[place].row;
    for (int64_t k = 0, offered = 0; k < group.size && offered < request->most; k++) {
        struct priced_row other = pass->members[group.start + (k < group.cheapest ? (place + k) % group.cheapest : k)];
        int64_t profit = 2 * weight - other.price, j = other.row;
        if (other.price == PRICE_NONE || profit <= request->level[i] || profit < present_level(pass, i))
            break;
        profit -= covered(pass, i, j);
        if (j == i || profit <= request->level[i] || graph_find(pass->candidates, i, j) >= 0)
            continue;
        uint32_t tie_break = (uint32_t)mix_bits((uint64_t)min64(i, j) << 32 | (uint64_t)max64(i, j));
        best_offers_add(&pass->offers[i], request->most, (struct offer){profit, weight, tie_break, other.row});
        offered++;
    }
}

static void set_bar(struct pricing_pass *pass, int64_t i)
{
    struct duplicate_group group = pass->groups[i];
    int64_t level = LEVEL_NONE;
    for (int64_t place = group.start; place < group.start + group.size; place++)
        level = min64(level, present_level(pass, pass->members[place].row));
    pass->bar[i] = level == LEVEL_ANY    ? -INFINITY
                   : level == LEVEL_NONE ? INFINITY
                                         : just_under(pass, level + pass->shift);
}

static void meet(struct pricing_pass *pass, int64_t i, int64_t j)
{
    int64_t weight = fixed_point_round(pass->pricer->scale, space_similarity(pass->pricer->space, i, j));
    struct duplicate_group ours = pass->groups[i];
    for (int64_t place = ours.start; place < ours.start + ours.size; place++)
        offer_group(pass, place, pass->groups[j], weight);
    set_bar(pass, i);
}

static void visit(void *context, int64_t i, int64_t j, double upper)
{
    struct pricing_pass *pass = context;
    if (pass->groups[j].size == 0)
        return;
    if (pass->groups[i].size == 1 && pass->groups[j].size == 1) {
        double cost = just_under(pass, pass->request->price[j] + covered(pass, i, j) - pass->shift);
        if (upper - cost < pass->bar[i] || graph_find(pass->candidates, i, j) >= 0)
            return;
    }
    meet(pass, i, j);
}

static int compare_members(const void *left, const void *right)
{
    const struct priced_row *a = left, *b = right;
    if (a->group != b->group)
        return compare_int32s(&a->group, &b->group);
    return a->price != b->price ? compare_int64s(&a->price, &b->price) : compare_int32s(&a->row, &b->row);
}

static void gather_groups(struct pricing_pass *pass)
{
    int64_t n = pass->candidates->nodes;
    for (int32_t i = 0; i < n; i++) {
        pass->members[i] = (struct priced_row){pass->request->price[i], pass->pricer->first_twin[i], i};
        pass->price[i] = just_under(pass, pass->request->price[i]);
    }
    qsort(pass->members, n, sizeof *pass->members, compare_members);
    for (int32_t place = 0; place < n; place++) {
        struct priced_row member = pass->members[place];
        struct duplicate_group *group = &pass->groups[member.group];
        if (group->size++ == 0) {
            group->start = place;
            pass->group_count++;
        }
        group->cheapest += member.price == pass->members[group->start].price;
    }
}

static void scan_rows(struct pricing_pass *pass, struct row_set queries, struct row_set base)
{
    int64_t n = pass->candidates->nodes;
    struct scan scan = {pass->price, pass->bar, pass->request->most, .visit = visit, .context = pass};
    if (!pass->request->sets && base.count == pass->group_count && queries.count * base.count > n * n / 2)
        scan_all(pass->pricer->scanner, &scan);
    else if (queries.count > 0 && base.count > 0)
        scan_between(pass->pricer->scanner, &scan, queries, base);
}

/* The groups that may be picked, with their prices less any part that rows `low` and `high` both have covered. */
static struct row_set list_base(struct pricing_pass *pass, int64_t low, int64_t high, int64_t least_cover,
                                int64_t most_cover)
{
    struct row_set base = {.list = pass->base};
    for (int32_t j = 0; j < pass->candidates->nodes; j++) {
        struct duplicate_group group = pass->groups[j];
        int64_t price = PRICE_NONE, cover = 0;
        for (const struct priced_row *m = pass->members + group.start; m < pass->members + group.start + group.size;
             m++) {
            int64_t its_cover = min64(covered(pass, low, m->row), covered(pass, high, m->row));
            if (m->price + its_cover < price) {
                price = m->price + its_cover;
                cover = its_cover;
            }
        }
        if (price != PRICE_NONE && cover >= least_cover && cover <= most_cover) {
            pass->price[j] = just_under(pass, price - pass->shift);
            pass->base[base.count++] = j;
        }
    }
    return base;
}

/*
 * A large odd set can cover nearly all the weight of millions of pairs, which the scan should not stop at. Queries that
 * are close in the order of the sets share most of that cover, so it can go into the prices. The rows inside are
 * scanned apart, with the cover split between price and bar, because the bound on a distance is best when those agree.
 */
static void scan_block(struct pricing_pass *pass, struct row_set queries)
{
    const int32_t *set = pass->request->sets->innermost;
    int64_t low = queries.list[0], high = low;
    for (int64_t q = 0; q < queries.count; q++) {
        struct duplicate_group group = pass->groups[queries.list[q]];
        for (int64_t place = group.start; place < group.start + group.size; place++) {
            int64_t row = pass->members[place].row;
            low = set[row] < set[low] ? row : low;
            high = set[row] > set[high] ? row : high;
        }
    }
    int64_t half = covered(pass, low, high) / 2;
    for (int is_inside = 1; is_inside >= 0; is_inside--) {
        pass->shift = is_inside ? half : 0;
        for (int64_t q = 0; q < queries.count; q++)
            set_bar(pass, queries.list[q]);
        scan_rows(pass, queries, list_base(pass, low, high, pass->shift, is_inside ? INT64_MAX : half - 1));
    }
}

static int compare_by_set(const void *a, const void *b, void *innermost)
{
    const int32_t *set = innermost;
    return compare_int32s(&set[*(const int32_t *)a], &set[*(const int32_t *)b]);
}

/* asking is scratch. */
static void scan_groups(struct pricing_pass *pass, int32_t *asking)
{
    int64_t n = pass->candidates->nodes, block = max64(256, n / 64);
    struct row_set queries = {.list = asking};
    for (int32_t i = 0; i < n; i++) {
        set_bar(pass, i);
        if (pass->bar[i] < INFINITY)
            asking[queries.count++] = i;
        if (pass->groups[i].size > 1)
            meet(pass, i, i);
    }
    if (!pass->request->sets) {
        scan_rows(pass, queries, list_base(pass, 0, 0, 0, 0));
        return;
    }
    struct progress progress;
    progress_start(&progress, "checking all pairs", queries.count);
    qsort_r(asking, queries.count, sizeof *asking, compare_by_set, pass->request->sets->innermost);
    for (int64_t from = 0; from < queries.count; from += block) {
        scan_block(pass, row_set_slice(queries, from, block));
        progress_add(&progress, min64(block, queries.count - from));
    }
    progress_end(&progress);
}

static bool merge_picks(const struct pricing_pass *pass, struct graph *candidates, struct error *error)
{
    int64_t n = candidates->nodes, picked = 0, count = 0;
    for (int64_t i = 0; i < n; i++)
        picked += pass->offers[i].count;
    if (picked == 0)
        return true;
    struct edge *edges;
    if (!ALLOCATE(edges, graph_edges(candidates) + picked, error))
        return false;
    for (int32_t i = 0; i < n; i++) {
        for (int64_t arc = candidates->start[i]; arc < candidates->start[i + 1]; arc++)
            if (candidates->neighbour[arc] > i)
                edges[count++] = (struct edge){i, candidates->neighbour[arc], candidates->weight[arc]};
        for (int64_t k = 0; k < pass->offers[i].count; k++)
            edges[count++] = (struct edge){i, pass->offers[i].heap[k].row, (double)pass->offers[i].heap[k].weight};
        pass->request->level[i] = present_level(pass, i);
    }
    graph_free(candidates);
    bool ok = graph_from_edges(n, edges, count, MERGE_LARGEST, candidates, error);
    free(edges);
    return ok;
}

bool pricer_add_edges(const struct pricer *pricer, const struct pricing_request *request, struct graph *candidates,
                      struct error *error)
{
    int64_t n = candidates->nodes, rows_asking = 0;
    for (int64_t i = 0; i < n; i++)
        rows_asking += request->level[i] != LEVEL_NONE;
    struct arena arena = {.error = error};
    struct pricing_pass pass = {
        .pricer = pricer,
        .request = request,
        .candidates = candidates,
        .members = ARENA_TAKE(&arena, struct priced_row, n),
        .groups = ARENA_TAKE(&arena, struct duplicate_group, n),
        .offers = ARENA_TAKE(&arena, struct best_offers, n),
        .price = ARENA_TAKE(&arena, double, n),
        .bar = ARENA_TAKE(&arena, double, n),
        .base = ARENA_TAKE(&arena, int32_t, n),
        .half_unit = ldexp(0.5, pricer->scale.exponent),
    };
    struct offer *room = ARENA_TAKE(&arena, struct offer, rows_asking * request->most);
    int32_t *asking = ARENA_TAKE(&arena, int32_t, n);
    if (arena.failed)
        return arena_free(&arena);
    for (int64_t i = 0; i < n; i++) {
        pass.offers[i].heap = room;
        room += request->level[i] != LEVEL_NONE ? request->most : 0;
    }
    gather_groups(&pass);
    scan_groups(&pass, asking);
    bool ok = merge_picks(&pass, candidates, error);
    return arena_free(&arena) && ok;
}
