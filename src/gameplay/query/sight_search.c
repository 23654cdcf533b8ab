// Takes the agents of a tree a few at a time, nearest first, and casts a ray at each that is in no known shadow.
#include "gameplay/query/sight_search.h"

enum {
    NEAREST_RAYS = 4, // A search casts this many before it skips to where the last one stopped.
    MIN_RAYS = 16,
    MESH_RAY_COST = 4,  // After the nearest, a ray that meets a mesh or a heightfield counts as this many.
    MAX_CANDIDATES = 8, // How many agents one walk of the tree collects.
    MAX_SHADOWS = 24,   // Further shadows replace the oldest, which only costs rays.
};

typedef struct search_state {
    const agent_tree *tree;
    const sight_search *request;
    // A key has an agent's distance in its high half, and its index in its low half. A walk collects the lowest keys
    // from `min_key` up to, but not including, `end_key`.
    uint64_t min_key, end_key;
    int32_t candidate_count, wanted_count;
    struct candidate {
        uint64_t key;
        const tree_agent *agent;
    } candidates[MAX_CANDIDATES];
    int32_t rays; // The cost of those cast so far.
    int32_t shadows_made;
    shadow shadows[MAX_SHADOWS];
} search_state;

static uint64_t make_key(float distance, uint32_t index) { return (uint64_t)float_bits(distance) << 32 | index; }

static float distance_of_key(uint64_t key)
{
    uint32_t bits = (uint32_t)(key >> 32);
    float distance;
    memcpy(&distance, &bits, sizeof distance);
    return distance;
}

static vec3 offset_from_eye(const search_state *self, world_pos point)
{
    vec2 offset = world_pos_delta(self->request->eye, point);
    return (vec3){offset.x, point.y - self->request->eye.y, offset.z};
}

// Whether one shadow covers the whole of a box.
static bool is_in_shadow(const search_state *self, world_pos min, world_pos max)
{
    if (!self->shadows_made) return false;
    bounds box = {offset_from_eye(self, min), offset_from_eye(self, max)};
    vec3 centre = bounds_centre(box), half_extents = bounds_half_extents(box);
    for (int32_t i = 0; i < min_int(self->shadows_made, MAX_SHADOWS); i++)
        if (shadow_contains_box(&self->shadows[i], centre, half_extents)) return true;
    return false;
}

// No agent of a node is nearer than this. It is infinite for a node with no agent on the search's layers.
static float min_distance_to_node(const search_state *self, const agent_node *node)
{
    world_pos eye = self->request->eye,
              nearest = {clamp_int(eye.x, node->min.x, node->max.x), clamp_int(eye.z, node->min.z, node->max.z), 0};
    return node->layers & self->request->layers ? vec2_length(world_pos_delta(eye, nearest)) - node->max_radius
                                                : INFINITY;
}

// Whether every agent of a node is nearer than those that are still to be tried.
static bool is_already_searched(const search_state *self, const agent_node *node)
{
    if (!self->min_key) return false;
    vec3 low = vec3_abs(offset_from_eye(self, node->min)), high = vec3_abs(offset_from_eye(self, node->max));
    vec3 furthest = {max_float(low.x, high.x), self->request->ignores_height ? 0 : max_float(low.y, high.y),
                     max_float(low.z, high.z)};
    return vec3_length(furthest) < distance_of_key(self->min_key);
}

static void consider_agent(search_state *self, const tree_agent *agent)
{
    const sight_search *request = self->request;
    vec3 offset = offset_from_eye(self, agent->centre);
    offset.y = request->ignores_height ? 0 : max_float(fabsf(offset.y) - agent->half_length, 0);
    uint64_t key = make_key(max_float(vec3_length(offset) - agent->radius, 0), agent->index);
    if (key >= self->end_key || key < self->min_key || is_in_shadow(self, agent->centre, agent->centre)) return;
    int32_t at = self->candidate_count < self->wanted_count ? self->candidate_count++ : self->wanted_count - 1;
    for (; at > 0 && self->candidates[at - 1].key > key; at--) self->candidates[at] = self->candidates[at - 1];
    self->candidates[at] = (struct candidate){key, agent};
    if (self->candidate_count == self->wanted_count) self->end_key = self->candidates[self->wanted_count - 1].key;
}

// Walks the tree, nearer child first, for the next `wanted_count` agents that are in no shadow.
static void collect_candidates(search_state *self)
{
    const agent_node *nodes = self->tree->nodes.items, *root = &nodes[self->tree->nodes.count - 1];
    struct pending_node {
        const agent_node *node;
        float distance;
    } stack[AGENT_TREE_MAX_DEPTH];
    stack[0] = (struct pending_node){root, min_distance_to_node(self, root)};
    self->candidate_count = 0;
    self->end_key = make_key(self->request->max_distance, UINT32_MAX);
    for (int32_t depth = 1; depth;) {
        const agent_node *node = stack[--depth].node;
        if (stack[depth].distance > distance_of_key(self->end_key) || is_already_searched(self, node) ||
            is_in_shadow(self, node->min, node->max))
            continue;
        if (node->is_leaf) {
            for (int32_t i = node->first; i >= 0; i = self->tree->agents.items[i].next)
                consider_agent(self, &self->tree->agents.items[i]);
            continue;
        }
        struct pending_node first = {&nodes[node->first], min_distance_to_node(self, &nodes[node->first])},
                            second = {&nodes[node->second], min_distance_to_node(self, &nodes[node->second])};
        bool first_is_nearer = first.distance < second.distance;
        stack[depth + first_is_nearer] = first;
        stack[depth + !first_is_nearer] = second;
        depth += 2;
    }
}

// Casts a ray at an agent. If the ray is blocked, the shadow of what blocks it is kept.
static bool is_in_sight(search_state *self, const scenery *scenery, const tree_agent *agent)
{
    occluder blocker;
    shadow cast;
    if (!thg_find_occluder(scenery, world_pos_to_vec3(self->request->eye), world_pos_to_vec3(agent->centre),
                           self->request->cover_mask, &blocker))
        return true;
    if (blocker.corner_count == 3 && self->rays >= NEAREST_RAYS) self->rays += MESH_RAY_COST - 1;
    if (thg_shadow_init(&cast, &blocker)) self->shadows[self->shadows_made++ % MAX_SHADOWS] = cast;
    return false;
}

int32_t thg_rays_per_search(int32_t rays_per_step, int32_t search_count)
{
    return max_int(rays_per_step / max_int(search_count, 1), MIN_RAYS);
}

sight_result thg_find_nearest_in_sight(const crowd *crowd, const scenery *scenery, const agent_tree *tree,
                                       const sight_search *search)
{
    const sight_result nobody = {-1, 0};
    if (!tree->nodes.count || !(search->max_distance > 0)) return nobody;
    const id_pool *ids = &crowd->agents.ids;
    const uint64_t resume_key = make_key(search->resume_distance, 0);
    // The arrays are left unset, because most searches end at their first agent.
    search_state self;
    self.tree = tree;
    self.request = search;
    self.min_key = 0;
    self.shadows_made = 0;
    self.rays = 0;
    float last_distance = 0;
    for (self.wanted_count = 1;; self.wanted_count = min_int(2 * self.wanted_count, MAX_CANDIDATES)) {
        collect_candidates(&self);
        for (const struct candidate *next = self.candidates; next < self.candidates + self.candidate_count; next++) {
            const tree_agent *agent = next->agent;
            if (next->key < self.min_key) continue;
            self.min_key = next->key + 1;
            int32_t slot = (int32_t)ids->links[agent->index];
            if (!id_pool_in_use(ids, agent->index) || slot == search->ignored_slot ||
                is_in_shadow(&self, agent->centre, agent->centre))
                continue;
            float distance = distance_of_key(next->key);
            if (self.rays >= search->max_rays && distance > last_distance) return (sight_result){-1, distance};
            if (is_in_sight(&self, scenery, agent) && (!search->accepts || search->accepts(search, slot)))
                return (sight_result){slot, 0};
            last_distance = distance;
            if (++self.rays == NEAREST_RAYS && resume_key > self.min_key) self.min_key = resume_key;
        }
        if (self.candidate_count < self.wanted_count) return nobody;
    }
}
