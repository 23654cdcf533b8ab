// The table of the kinds of entity, and all that is done alike to every kind.
#ifndef THRONG_GAMEPLAY_ENTITIES_H
#define THRONG_GAMEPLAY_ENTITIES_H

#include "base/serialize/archive.h"
#include "gameplay/entity_kind.h"

// The rows of the table, in order. Null past the last.
const entity_kind *thg_entity_kind_at(int32_t index);

// Null unless `kind` is a kind of entity.
const entity_kind *thg_find_entity_kind(throng_kind kind);

// The lower-case name of any throng_kind, whether it is an entity's or not. Null past the last.
const char *thg_kind_name(throng_kind kind);

// The slot map that holds the entities of a kind. `kind` must be a kind of entity, here and below.
const slot_map *thg_entities_of_kind(const struct gameplay *gameplay, throng_kind kind);

// Reports a null or stale id.
throng_status thg_check_entity(const struct gameplay *gameplay, throng_ref entity, throng_error *error);

// The item of a live entity.
const void *thg_entity_item(const struct gameplay *gameplay, throng_ref entity);

// Each takes a full-sized def that has passed its table, and changes nothing if it fails.
throng_status thg_create_entity(struct gameplay *gameplay, const entity_host *host, throng_kind kind, const void *def,
                                throng_ref *created, throng_error *error);
throng_status thg_set_entity(struct gameplay *gameplay, const entity_host *host, throng_ref entity, const void *def,
                             throng_error *error);
throng_status thg_destroy_entity(struct gameplay *gameplay, const entity_host *host, throng_ref entity,
                                 throng_error *error);

// Each of these covers the entities of every kind.
void thg_entities_archive(archive *self, struct gameplay *gameplay);
bool thg_entities_validate(const struct gameplay *gameplay, const crowd *crowd);
void thg_entities_shift_origin(struct gameplay *gameplay, origin_shift *shift);
void thg_entities_draw(const struct gameplay *gameplay, const crowd *crowd, const debug_draw *draw);
void thg_entities_free(struct gameplay *gameplay, heap *heap);

#endif
