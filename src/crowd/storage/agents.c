// Allocating, adding, removing and hashing agents. Each function goes through the lists of arrays in agents.h.
#include "crowd/storage/agents.h"

#include "base/hash.h"

static void free_arrays(agents *agents, heap *heap)
{
#define FREE_SORTED(type, name) thg_heap_free(heap, agents->now.name), thg_heap_free(heap, agents->before.name);
#define FREE_INDEXED(type, name) thg_heap_free(heap, agents->name);
    SORTED_AGENT_ARRAYS(FREE_SORTED)
    INDEXED_AGENT_ARRAYS(FREE_INDEXED)
    OPTIONAL_AGENT_ARRAYS(FREE_INDEXED)
}

// Allocates an array, and copies the first `kept` elements of the old one. On failure it clears `*succeeded`, after
// which further calls do nothing.
static void *copy_array(heap *heap, const void *old, int32_t kept, int32_t capacity, size_t size, bool *succeeded)
{
    void *array = *succeeded ? thg_heap_allocate(heap, (size_t)capacity, size) : NULL;
    if (array && kept) memcpy(array, old, (size_t)kept * size);
    *succeeded = array != NULL;
    return array;
}

bool thg_agents_reserve(agents *agents, heap *heap, int32_t capacity)
{
    struct agents grown = {.count = agents->count, .capacity = capacity};
    bool succeeded = true;
#define GROW_SORTED(type, name)                                                                             \
    grown.now.name = copy_array(heap, agents->now.name, agents->count, capacity, sizeof(type), &succeeded); \
    grown.before.name = copy_array(heap, NULL, 0, capacity, sizeof(type), &succeeded);
#define GROW_INDEXED(type, name) \
    grown.name = copy_array(heap, agents->name, agents->ids.used, capacity, sizeof(type), &succeeded);
#define GROW_OPTIONAL(type, name) \
    if (agents->name) GROW_INDEXED(type, name)
    SORTED_AGENT_ARRAYS(GROW_SORTED)
    INDEXED_AGENT_ARRAYS(GROW_INDEXED)
    OPTIONAL_AGENT_ARRAYS(GROW_OPTIONAL)
    if (!succeeded || !thg_id_pool_reserve(&agents->ids, heap, capacity)) {
        free_arrays(&grown, heap);
        return false;
    }
    grown.ids = agents->ids;
    free_arrays(agents, heap);
    *agents = grown;
    return true;
}

bool thg_agents_allocate_extras(agents *agents, heap *heap)
{
    // The id pool's capacity never shrinks, whereas restoring a snapshot can lower the agents' capacity.
    if (!agents->extras) agents->extras = thg_heap_allocate(heap, (size_t)agents->ids.capacity, sizeof(agent_extras));
    return agents->extras != NULL;
}

bool thg_agents_allocate_aerial_states(agents *agents, heap *heap)
{
    if (!agents->aerial_states)
        agents->aerial_states = thg_heap_allocate(heap, (size_t)agents->ids.capacity, sizeof(aerial_state));
    return agents->aerial_states != NULL;
}

int32_t thg_agents_items_in_use(const agents *agents, const void *array, size_t item_size)
{
    static const union {
        agent_extras extras;
        aerial_state aerial;
    } zeros;
    int32_t count = array ? agents->ids.used : 0;
    while (count && memcmp((const char *)array + (size_t)(count - 1) * item_size, &zeros, item_size) == 0) count--;
    return count;
}

void thg_agents_destroy(agents *agents, heap *heap)
{
    free_arrays(agents, heap);
    thg_id_pool_destroy(&agents->ids, heap);
}

int32_t thg_agents_add(agents *agents)
{
    int32_t slot = agents->count++;
#define CLEAR_SORTED(type, name) memset(&agents->now.name[slot], 0, sizeof(type));
    SORTED_AGENT_ARRAYS(CLEAR_SORTED)
    uint32_t index = thg_id_pool_acquire(&agents->ids);
    agents->ids.links[index] = (uint32_t)slot;
    agents->now.bodies[slot].index = index;
    return slot;
}

void thg_agents_remove(agents *agents, int32_t slot)
{
    uint32_t index = agents->now.bodies[slot].index;
    int32_t last = --agents->count;
#define MOVE_SORTED(type, name) agents->now.name[slot] = agents->now.name[last];
#define CLEAR_INDEXED(type, name) memset(&agents->name[index], 0, sizeof(type));
#define CLEAR_OPTIONAL(type, name) \
    if (agents->name) CLEAR_INDEXED(type, name)
    SORTED_AGENT_ARRAYS(MOVE_SORTED)
    INDEXED_AGENT_ARRAYS(CLEAR_INDEXED)
    OPTIONAL_AGENT_ARRAYS(CLEAR_OPTIONAL)
    agents->ids.links[agents->now.bodies[slot].index] = (uint32_t)slot;
    thg_id_pool_release(&agents->ids, index);
}

uint64_t thg_agents_hash(uint64_t hash, const agents *agents)
{
#define HASH_SORTED(type, name) hash = hash_bytes(hash, agents->now.name, (size_t)agents->count * sizeof(type));
#define HASH_INDEXED(type, name) hash = hash_bytes(hash, agents->name, (size_t)agents->ids.used * sizeof(type));
#define HASH_OPTIONAL(type, name)         \
    hash = hash_bytes(hash, agents->name, \
                      (size_t)thg_agents_items_in_use(agents, agents->name, sizeof(type)) * sizeof(type));
    SORTED_AGENT_ARRAYS(HASH_SORTED)
    INDEXED_AGENT_ARRAYS(HASH_INDEXED)
    OPTIONAL_AGENT_ARRAYS(HASH_OPTIONAL)
    return thg_id_pool_hash(hash, &agents->ids);
}
