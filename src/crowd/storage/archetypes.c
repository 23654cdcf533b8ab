// Declaring archetypes, and deriving the variants that scaled or driven agents use.
#include "crowd/storage/archetypes.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/simd/wide.h"
#include "crowd/steering/behaviours.h"

// The ratio of one size step, which is the sixteenth root of 2, and of half a step.
#define SIZE_STEP 1.0442737824274138
#define HALF_SIZE_STEP 1.0218971486541166
// The mass of a driven agent, in kilograms. It is far more than any archetype's, so that the crowd gives way.
#define DRIVEN_MASS 1e15f

static bool reserve_archetypes(archetypes *archetypes, heap *heap, int32_t needed)
{
    return thg_heap_grow(heap, &archetypes->items, &archetypes->capacity, needed, sizeof(archetype)) &&
           thg_heap_grow(heap, &archetypes->shapes, &archetypes->shape_capacity, needed, sizeof(body_shape));
}

// An agent sees at least as far ahead as it runs in this many seconds, up to its own diameter.
#define SIGHT_SECONDS 0.057f

static float sight_gap_of(const throng_archetype_def *def)
{
    const throng_personal_space_behaviour *space = &def->behaviour.personal_space;
    float diameter = 2 * def->radius;
    float to_stop = clamp_float(def->movement.max_speed.max * SIGHT_SECONDS, diameter / 8, diameter);
    return max_float(to_stop, space->enabled && space->weight > 0 ? (space->radius - 1) * diameter : 0);
}

// Archetypes may share a batch if they differ only in their bodies and in the ranges of their movement profiles.
static uint64_t batch_key_of(const archetype *archetype)
{
    const throng_archetype_def *def = &archetype->def;
    const uint32_t words[] = {(uint32_t)def->movement.orientation,       float_bits(def->movement.goal_weight),
                              float_bits(def->movement.velocity_weight), (uint32_t)def->flying,
                              (uint32_t)def->climbing.enabled,           (uint32_t)def->passive,
                              (uint32_t)def->attack.ranged.enabled,      (uint32_t)def->immovable,
                              (uint32_t)archetype->variant.drive};
    return thg_params_hash(hash_bytes(0, words, sizeof words), &thg_behaviour_profile_table, &def->behaviour);
}

// Stores a def at an index, with the body shape that follows from it.
static void store_def(archetypes *archetypes, int32_t index, const throng_archetype_def *def)
{
    archetypes->items[index].def = *def;
    body_shape *shape = &archetypes->shapes[index];
    shape->radius = def->radius;
    shape->height = def->height;
    shape->inverse_mass = def->immovable ? 0 : 1 / def->mass;
    shape->flying = (uint32_t)def->flying;
    shape->layer_bit = 1u << def->layer;
    shape->collision_mask = def->collision_mask;
    shape->hostile_mask = def->attack.hostile_mask;
    shape->sight_gap = sight_gap_of(def);
    shape->batch_key = batch_key_of(&archetypes->items[index]);
    shape->enabled_behaviours = thg_enabled_behaviours(&def->behaviour);
    shape->bounding_radius = def->radius;
    for (const throng_hitbox *box = def->hitboxes; box < def->hitboxes + THRONG_MAX_HITBOXES; box++)
        if (box->tag)
            shape->bounding_radius =
                max_float(shape->bounding_radius, vec2_length((vec2){box->position.x, box->position.z}) + box->radius);
    archetypes->max_bounding_radius = max_float(archetypes->max_bounding_radius, shape->bounding_radius);
}

static double scale_of_step(int32_t step)
{
    double scale = 1;
    for (int32_t i = 0; i < step; i++) scale *= SIZE_STEP;
    for (int32_t i = 0; i > step; i--) scale /= SIZE_STEP;
    return scale;
}

int32_t thg_size_step_of(float scale)
{
    int32_t step = -MAX_SIZE_STEP;
    for (double bound = scale_of_step(step) * HALF_SIZE_STEP; step < MAX_SIZE_STEP && scale > bound; step++)
        bound *= SIZE_STEP;
    return step;
}

// Works out the def of the variant at an index from its base's.
static void derive_def(archetypes *archetypes, int32_t index)
{
    archetype_variant variant = archetypes->items[index].variant;
    throng_archetype_def def = archetypes->items[variant.base].def;
    float scale = (float)scale_of_step(variant.size_step);
    def.radius = clamp_float(def.radius * scale, MIN_AGENT_RADIUS, MAX_AGENT_RADIUS);
    def.height *= scale;
    def.mass = variant.drive ? DRIVEN_MASS : def.mass * scale * scale * scale;
    def.attack.swing.reach *= scale;
    def.animation.stride *= scale;
    for (throng_hitbox *box = def.hitboxes; box < def.hitboxes + THRONG_MAX_HITBOXES; box++) {
        box->position = (throng_vec3){box->position.x * scale, box->position.y * scale, box->position.z * scale};
        box->radius *= scale;
    }
    if (variant.drive) {
        def.attack.swing.enabled = def.attack.contact.enabled = def.attack.ranged.enabled = false;
        def.attack.hostile_mask = 0;
        def.immovable = variant.drive != THRONG_DRIVE_VELOCITY;
        def.flying |= def.immovable;
    }
    store_def(archetypes, index, &def);
}

void thg_archetypes_set(archetypes *archetypes, int32_t index, const throng_archetype_def *def)
{
    store_def(archetypes, index, def);
    for (int32_t i = archetypes->declared_count; i < archetypes->count; i++)
        if (archetypes->items[i].variant.base == index) derive_def(archetypes, i);
}

bool thg_archetypes_add(archetypes *archetypes, heap *heap, const throng_archetype_def *def)
{
    if (!reserve_archetypes(archetypes, heap, archetypes->count + 1)) return false;
    int32_t index = archetypes->declared_count++, last = archetypes->count++;
    archetypes->items[last] = archetypes->items[index];
    archetypes->shapes[last] = archetypes->shapes[index];
    archetypes->items[index] = (archetype){.variant.base = index};
    store_def(archetypes, index, def);
    return true;
}

int32_t thg_archetypes_first_destroyed(const archetypes *archetypes)
{
    for (int32_t i = 0; i < archetypes->declared_count; i++)
        if (archetypes->items[i].is_destroyed) return i;
    return -1;
}

int32_t thg_archetypes_population(const archetypes *archetypes, int32_t index)
{
    int32_t population = 0;
    for (int32_t i = 0; i < archetypes->count; i++)
        if (archetypes->items[i].variant.base == index) population += archetypes->items[i].population;
    return population;
}

int32_t thg_archetypes_find_variant(const archetypes *archetypes, archetype_variant wanted)
{
    if (!wanted.size_step && !wanted.drive) return wanted.base;
    for (int32_t i = archetypes->declared_count; i < archetypes->count; i++)
        if (same_variant(archetypes->items[i].variant, wanted)) return i;
    return -1;
}

// Whether a variant's place can be reused: no agent has it, and no driven agent will return to it when handed back.
static bool is_unused(const archetypes *archetypes, int32_t index)
{
    const archetype *candidate = &archetypes->items[index];
    bool unused = !candidate->population;
    for (const archetype *other = archetypes->items + archetypes->declared_count;
         unused && !candidate->variant.drive && other < archetypes->items + archetypes->count; other++)
        unused = !other->population || other->variant.base != candidate->variant.base ||
                 other->variant.size_step != candidate->variant.size_step;
    return unused;
}

throng_status thg_archetypes_reserve_variants(archetypes *archetypes, heap *heap, int32_t more, throng_error *error)
{
    int32_t room = THRONG_MAX_ARCHETYPES - archetypes->count;
    for (int32_t i = archetypes->declared_count; room < more && i < archetypes->count; i++)
        room += is_unused(archetypes, i);
    if (room < more)
        return FAIL(error, THRONG_ERROR_LIMIT,
                    "a world holds at most %d archetypes, and each size or kind of drive in use counts as one",
                    THRONG_MAX_ARCHETYPES);
    if (reserve_archetypes(archetypes, heap, min_int(archetypes->count + more, THRONG_MAX_ARCHETYPES)))
        return THRONG_OK;
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the archetypes of scaled or driven agents");
}

int32_t thg_archetypes_add_variant(archetypes *archetypes, archetype_variant wanted)
{
    int32_t undriven =
        wanted.drive ? thg_archetypes_add_variant(archetypes, (archetype_variant){wanted.base, wanted.size_step, 0})
                     : -1;
    int32_t index = thg_archetypes_find_variant(archetypes, wanted);
    if (index >= 0) return index;
    for (index = archetypes->declared_count;
         index < archetypes->count && (index == undriven || !is_unused(archetypes, index));)
        index++;
    archetypes->count = max_int(archetypes->count, index + 1);
    archetypes->items[index] = (archetype){.variant = wanted};
    archetypes->shapes[index].size_class = 0;
    derive_def(archetypes, index);
    return index;
}

void thg_archetypes_destroy(archetypes *archetypes, heap *heap)
{
    thg_heap_free(heap, archetypes->items);
    thg_heap_free(heap, archetypes->shapes);
}

uint64_t thg_archetypes_hash(uint64_t hash, const archetypes *archetypes)
{
    for (int32_t i = 0; i < archetypes->count; i++)
        hash = i < archetypes->declared_count
                   ? thg_params_hash(hash + (uint64_t)archetypes->items[i].is_destroyed, &thg_archetype_def_table,
                                     &archetypes->items[i].def)
                   : hash_bytes(hash, &archetypes->items[i].variant, sizeof(archetype_variant));
    return hash;
}

float thg_random_trait(throng_range range, uint32_t salt, uint32_t agent_index)
{
    return w_lerp(range.min, range.max, w_random((int32_t)agent_index, salt));
}

throng_status thg_archetypes_check_id(const archetypes *archetypes, throng_archetype_id id, throng_error *error)
{
    if (id.index >= 1 && id.index <= (uint32_t)archetypes->declared_count)
        return archetypes->items[id.index - 1].is_destroyed
                   ? FAIL(error, THRONG_ERROR_STALE_ID, "archetype %u has been destroyed", id.index)
                   : THRONG_OK;
    return FAIL(error, THRONG_ERROR_STALE_ID, "archetype %u is not one of this world's %d, which count from 1",
                id.index, archetypes->declared_count);
}
