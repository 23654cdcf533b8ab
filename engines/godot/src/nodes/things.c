// The calls of the C API that make, change, read and destroy a thing, chosen by its kind.
#include "nodes/entity.h"

#define THING_KINDS(X)    \
    X(TARGET, target)     \
    X(MODIFIER, modifier) \
    X(PROP, prop) X(TRIGGER, trigger) X(TURRET, turret) X(SPAWNER, spawner) X(DIRECTOR, director) X(LINK, link)

throng_status thing_create(throng_world *sim, throng_kind kind, const void *def, throng_ref *thing)
{
#define CREATE_THING(KIND, name)                                                       \
    if (kind == THRONG_KIND_##KIND) {                                                  \
        throng_##name##_id id;                                                         \
        throng_status status = throng_##name##_create(sim, def, &id);                  \
        if (status == THRONG_OK) *thing = (throng_ref){kind, id.index, id.generation}; \
        return status;                                                                 \
    }
    THING_KINDS(CREATE_THING)
    return THRONG_ERROR_ARGUMENT;
}

throng_status thing_set(throng_world *sim, throng_ref thing, const void *def)
{
#define SET_THING(KIND, name) \
    if (thing.kind == THRONG_KIND_##KIND) return throng_##name##_set(sim, ID_OF(name, thing), def);
    THING_KINDS(SET_THING)
    return THRONG_ERROR_STALE_ID;
}

throng_status thing_get(const throng_world *sim, throng_ref thing, void *def)
{
#define GET_THING(KIND, name) \
    if (thing.kind == THRONG_KIND_##KIND) return throng_##name##_get(sim, ID_OF(name, thing), def, NULL);
    THING_KINDS(GET_THING)
    return THRONG_ERROR_STALE_ID;
}

// A thing may have gone already, with its carrier or its director, so a refusal is no error.
void thing_destroy(throng_world *sim, throng_ref thing)
{
#define DESTROY_THING(KIND, name) \
    if (thing.kind == THRONG_KIND_##KIND) throng_##name##_destroy(sim, ID_OF(name, thing));
    THING_KINDS(DESTROY_THING)
    if (thing.kind == THRONG_KIND_COLLIDER) throng_world_remove_collider(sim, ID_OF(collider, thing));
}
