#include "crowd/archetypes.h"

#include "base/wide.h"

bool archetypes_add(archetypes *archetypes, heap *heap, const throng_archetype_def *def)
{
    int32_t needed = archetypes->count + 1;
    if (!heap_grow(heap, &archetypes->items, &archetypes->capacity, needed, sizeof(archetype)) ||
        !heap_grow(heap, &archetypes->shapes, &archetypes->shape_capacity, needed, sizeof(shape)))
        return false;
    archetypes_set(archetypes, archetypes->count++, def);
    return true;
}

void archetypes_set(archetypes *archetypes, int32_t index, const throng_archetype_def *def)
{
    archetypes->items[index].def = *def;
    shape *shape = &archetypes->shapes[index];
    shape->radius = def->radius;
    shape->height = def->height;
    shape->inverse_mass = def->immovable ? 0 : 1 / def->mass;
    shape->flying = (uint32_t)def->flying;
    shape->layer_bit = 1u << def->layer;
    shape->collision_mask = def->collision_mask;
    shape->reach = def->radius;
    for (const throng_hitbox *box = def->hitboxes; box < def->hitboxes + THRONG_MAX_HITBOXES; box++)
        if (box->tag)
            shape->reach = max_float(shape->reach, vec2_length((vec2){box->position.x, box->position.z}) + box->radius);
    archetypes->longest_reach = max_float(archetypes->longest_reach, shape->reach);
}

void archetypes_destroy(archetypes *archetypes, heap *heap)
{
    heap_free(heap, archetypes->items);
    heap_free(heap, archetypes->shapes);
}

uint64_t archetypes_hash(uint64_t hash, const archetypes *archetypes)
{
    for (int32_t i = 0; i < archetypes->count; i++)
        hash = params_hash(hash, &archetype_def_table, &archetypes->items[i].def);
    return hash;
}

float draw_trait(throng_range range, uint32_t salt, uint32_t agent_index)
{
    return w_lerp(range.min, range.max, w_random((int32_t)agent_index, salt));
}
