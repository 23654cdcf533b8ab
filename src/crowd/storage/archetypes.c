#include "crowd/storage/archetypes.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/simd/wide.h"

// The sixteenth root of 2, and its square root.
#define SIZE_STEP 1.0442737824274138
#define HALF_SIZE_STEP 1.0218971486541166
// In kilograms: far more than any archetype.
#define DRIVEN_MASS 1e15f

static bool grow(archetypes *archetypes, heap *heap, int32_t needed)
{
    return thg_heap_grow(heap, &archetypes->items, &archetypes->capacity, needed, sizeof(archetype)) &&
           thg_heap_grow(heap, &archetypes->shapes, &archetypes->shape_capacity, needed, sizeof(body_shape));
}

static void put_def(archetypes *archetypes, int32_t index, const throng_archetype_def *def)
{
    archetypes->items[index].def = *def;
    body_shape *shape = &archetypes->shapes[index];
    shape->radius = def->radius;
    shape->height = def->height;
    shape->inverse_mass = def->immovable ? 0 : 1 / def->mass;
    shape->flying = (uint32_t)def->flying;
    shape->layer_bit = 1u << def->layer;
    shape->collision_mask = def->collision_mask;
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

static void derive_def(archetypes *archetypes, int32_t index)
{
    archetype_variant own = archetypes->items[index].variant;
    throng_archetype_def def = archetypes->items[own.base].def;
    float scale = (float)scale_of_step(own.size_step);
    def.radius = clamp_float(def.radius * scale, MIN_AGENT_RADIUS, MAX_AGENT_RADIUS);
    def.height *= scale;
    def.mass = own.drive ? DRIVEN_MASS : def.mass * scale * scale * scale;
    def.attack.swing.reach *= scale;
    def.animation.stride *= scale;
    for (throng_hitbox *box = def.hitboxes; box < def.hitboxes + THRONG_MAX_HITBOXES; box++) {
        box->position = (throng_vec3){box->position.x * scale, box->position.y * scale, box->position.z * scale};
        box->radius *= scale;
    }
    if (own.drive) {
        def.attack.swing.enabled = def.attack.contact.enabled = def.attack.ranged.enabled = false;
        def.attack.hostile_mask = 0;
        def.immovable = own.drive != THRONG_DRIVE_VELOCITY;
        def.flying |= def.immovable;
    }
    put_def(archetypes, index, &def);
}

void thg_archetypes_set(archetypes *archetypes, int32_t index, const throng_archetype_def *def)
{
    put_def(archetypes, index, def);
    for (int32_t i = archetypes->declared_count; i < archetypes->count; i++)
        if (archetypes->items[i].variant.base == index) derive_def(archetypes, i);
}

bool thg_archetypes_add(archetypes *archetypes, heap *heap, const throng_archetype_def *def)
{
    if (!grow(archetypes, heap, archetypes->count + 1)) return false;
    int32_t index = archetypes->declared_count++, last = archetypes->count++;
    archetypes->items[last] = archetypes->items[index];
    archetypes->shapes[last] = archetypes->shapes[index];
    archetypes->items[index] = (archetype){.variant.base = index};
    put_def(archetypes, index, def);
    return true;
}

int32_t thg_archetypes_find_variant(const archetypes *archetypes, archetype_variant wanted)
{
    if (!wanted.size_step && !wanted.drive) return wanted.base;
    for (int32_t i = archetypes->declared_count; i < archetypes->count; i++)
        if (memcmp(&archetypes->items[i].variant, &wanted, sizeof wanted) == 0) return i;
    return -1;
}

// Whether no agent has a derived archetype, or will have it again when it is handed back.
static bool is_spare(const archetypes *archetypes, int32_t index)
{
    const archetype *own = &archetypes->items[index];
    bool spare = !own->population;
    for (const archetype *other = archetypes->items + archetypes->declared_count;
         spare && !own->variant.drive && other < archetypes->items + archetypes->count; other++)
        spare = !other->population || other->variant.base != own->variant.base ||
                other->variant.size_step != own->variant.size_step;
    return spare;
}

throng_status thg_archetypes_reserve_variants(archetypes *archetypes, heap *heap, int32_t more, throng_error *error)
{
    int32_t room = THRONG_MAX_ARCHETYPES - archetypes->count;
    for (int32_t i = archetypes->declared_count; room < more && i < archetypes->count; i++)
        room += is_spare(archetypes, i);
    if (room < more)
        return FAIL(error, THRONG_ERROR_LIMIT,
                    "a world holds at most %d archetypes, and each size or kind of drive in use counts as one",
                    THRONG_MAX_ARCHETYPES);
    if (grow(archetypes, heap, min_int(archetypes->count + more, THRONG_MAX_ARCHETYPES))) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the archetypes of scaled or driven agents");
}

int32_t thg_archetypes_add_variant(archetypes *archetypes, archetype_variant wanted)
{
    int32_t kept = wanted.drive
                       ? thg_archetypes_add_variant(archetypes, (archetype_variant){wanted.base, wanted.size_step, 0})
                       : -1;
    int32_t index = thg_archetypes_find_variant(archetypes, wanted);
    if (index >= 0) return index;
    for (index = archetypes->declared_count;
         index < archetypes->count && (index == kept || !is_spare(archetypes, index));)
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
                   ? thg_params_hash(hash, &thg_archetype_def_table, &archetypes->items[i].def)
                   : hash_bytes(hash, &archetypes->items[i].variant, sizeof(archetype_variant));
    return hash;
}

float thg_random_trait(throng_range range, uint32_t salt, uint32_t agent_index)
{
    return w_lerp(range.min, range.max, w_random((int32_t)agent_index, salt));
}
