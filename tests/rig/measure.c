#include "rig/measure.h"

typedef struct square {
    int x, z;
} square;

static square square_of(point at, double side) { return (square){(int)floor(at.x / side), (int)floor(at.z / side)}; }

static int bucket_of(square square, int buckets)
{
    return (int)(((uint32_t)square.x + (uint32_t)square.z * 7919u) % (uint32_t)buckets);
}

void visit_pairs(const rig *rig, group agents, double reach, pair_fn *visit, void *context)
{
    // Each bucket is a list of agents. Links hold an agent's place plus one, so that zero ends a list.
    int buckets = 2 * agents.count + 1;
    int *heads = allocate(buckets, sizeof *heads), *links = allocate(rig->count, sizeof *links);
    square *squares = allocate(rig->count, sizeof *squares);
    FOR_EACH(i, agents) {
        squares[i] = square_of(rig->agents[i].at, reach);
        int *head = &heads[bucket_of(squares[i], buckets)];
        links[i] = *head;
        *head = i + 1;
    }
    FOR_EACH(i, agents) {
        for (int around = 0; around < 9; around++) {
            square near = {squares[i].x + around % 3 - 1, squares[i].z + around / 3 - 1};
            for (int other = heads[bucket_of(near, buckets)] - 1; other >= 0; other = links[other] - 1)
                if (other != i && squares[other].x == near.x && squares[other].z == near.z &&
                    distance(rig->agents[i].at, rig->agents[other].at) <= reach)
                    visit(rig, i, other, context);
        }
    }
    free(squares);
    free(links);
    free(heads);
}

static int compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double percentile(double *values, int count, double share)
{
    if (!count) return NAN;
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return values[(int)fmax(ceil(share * count - 1e-9), 1) - 1];
}

static void deepen_overlap(const rig *rig, int agent, int other, void *context)
{
    double *overlaps = context;
    const watched *a = &rig->agents[agent], *b = &rig->agents[other];
    overlaps[agent] = fmax(overlaps[agent], 1 - distance(a->at, b->at) / (a->radius + b->radius));
}

double overlap_percentile(const rig *rig, group agents, double share)
{
    double *overlaps = allocate(rig->count, sizeof *overlaps), largest = 0;
    FOR_EACH(i, agents) largest = fmax(largest, rig->agents[i].radius);
    visit_pairs(rig, agents, 2 * largest, deepen_overlap, overlaps);
    double overlap = percentile(overlaps + agents.first, agents.count, share);
    free(overlaps);
    return overlap;
}

int count_within(const rig *rig, group agents, point centre, double radius)
{
    int count = 0;
    FOR_EACH(i, agents) count += distance(rig->agents[i].at, centre) <= radius;
    return count;
}

int count_with(const rig *rig, group agents, throng_agent_field field, int32_t value)
{
    int count = 0;
    FOR_EACH(i, agents) count += rig_int(rig, i, field) == value;
    return count;
}

int count_with_arrivals(const rig *rig, group agents, int arrivals)
{
    int count = 0;
    FOR_EACH(i, agents) count += rig->agents[i].arrivals == arrivals;
    return count;
}

double nearest_distance(const rig *rig, group agents, point from)
{
    double nearest = INFINITY;
    FOR_EACH(i, agents) nearest = fmin(nearest, distance(rig->agents[i].at, from));
    return nearest;
}

double furthest_distance(const rig *rig, group agents, point from)
{
    double furthest = 0;
    FOR_EACH(i, agents) furthest = fmax(furthest, distance(rig->agents[i].at, from));
    return furthest;
}

double furthest_strayed(const rig *rig, group agents)
{
    double furthest = 0;
    FOR_EACH(i, agents) furthest = fmax(furthest, rig->agents[i].strayed);
    return furthest;
}

double drift(rig *rig, group agents)
{
    rig_mark(rig);
    rig_run(rig, STILL_TIME);
    return furthest_strayed(rig, agents);
}

// Discs on a hexagonal lattice cover 90.7% of the ground.
double packed_radius(int count) { return throng_default_archetype_def().radius * sqrt(count / 0.907); }
