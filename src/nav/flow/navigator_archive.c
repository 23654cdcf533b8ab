// Copying and saving a navigator.
#include "nav/bake/bake.h"
#include "nav/navigator.h"
#include "throng/order.h"
#include "throng/target.h"

static bool copy_rules(navigator *copy, const route_rules *original)
{
    route_rules *rules = &copy->rules;
    if (!LIST_RESERVE(&rules->masked_footprints, copy->heap, original->masked_footprints.count)) return false;
    for (; rules->masked_footprints.count < original->masked_footprints.count; rules->masked_footprints.count++)
        rules->masked_footprints.items[rules->masked_footprints.count] =
            original->masked_footprints.items[rules->masked_footprints.count];
    if (!original->congestion.densities) return true;
    if (!thg_congestion_allocate(&rules->congestion, copy->heap, copy->surface)) return false;
    memcpy(rules->congestion.densities, original->congestion.densities, thg_congestion_size(copy->surface));
    return true;
}

// Makes room for slots, whose fields are then all null.
static bool open_slots(navigator *own, int32_t slots)
{
    if (!thg_heap_grow(own->heap, &own->slots, &own->slot_capacity, slots, sizeof(goal_slot)) ||
        !thg_heap_grow(own->heap, &own->fields, &own->field_capacity, slots * own->class_count, sizeof(managed_field)))
        return false;
    own->slot_count = slots;
    return true;
}

navigator *thg_navigator_copy(const navigator *original)
{
    navigator *copy = thg_heap_allocate(original->heap, 1, sizeof *copy);
    if (!copy) return NULL;
    *copy = *original;
    copy->surface->extra_references++;
    copy->slots = NULL;
    copy->fields = NULL;
    copy->slot_count = copy->slot_capacity = copy->field_capacity = 0;
    copy->rules = (route_rules){original->rules.congestion, .links = original->rules.links};
    copy->rules.congestion.densities = NULL;
    copy->rules.congestion.loads = NULL;
    if (copy->rules.links) copy->rules.links->references++;
    bool copied = copy_rules(copy, &original->rules) && open_slots(copy, original->slot_count);
    for (int32_t i = 0; i < copy->slot_count; i++) copy->slots[i] = original->slots[i];
    for (int32_t i = 0; copied && i < navigator_field_count(copy); i++) {
        managed_field *kept = &copy->fields[i];
        *kept = original->fields[i];
        if (!kept->field) continue;
        copied = (kept->field = thg_field_copy(kept->field, copy->surface)) != NULL;
        if (copied) kept->field->rules = &copy->rules;
    }
    if (copied) return copy;
    thg_navigator_destroy(copy);
    return NULL;
}

static void write_surface(archive *self, const surface *surface)
{
    byte_stream *stream = &self->bytes;
    size_t size = 0;
    throng_surface_save(surface, NULL, 0, &size, NULL);
    stream_number(stream, size, 8);
    if (stream->sink) throng_surface_save(surface, stream->sink + stream->position, size, &size, NULL);
    stream->position += size;
}

static void read_surface(archive *self, navigator **created, const scheduler *scheduler)
{
    byte_stream *stream = &self->bytes;
    uint64_t size = stream_number(stream, 0, 8);
    if (!archive_check(self, size <= stream->size - stream->position)) return;
    surface *loaded = NULL;
    static const collider_set none;
    throng_status status = thg_load_surface(&(bake_request){&none, .heap = self->heap, .scheduler = scheduler},
                                            stream->source + stream->position, (size_t)size, &loaded, NULL);
    if (status == THRONG_OK) status = thg_navigator_create(self->heap, loaded, created, NULL);
    if (status != THRONG_OK) thg_surface_destroy(loaded);
    stream->position += (size_t)size;
    archive_check_allocation(self, status != THRONG_ERROR_MEMORY);
    archive_check(self, status == THRONG_OK);
}

static void archive_congestion(archive *self, congestion *measured, const surface *surface)
{
    if (!thg_archive_count(self, measured->densities != NULL, 1, thg_congestion_size(surface))) return;
    if (archive_reads(self) && !archive_check_allocation(self, thg_congestion_allocate(measured, self->heap, surface)))
        return;
    thg_archive_bytes(self, measured->densities, thg_congestion_size(surface));
    ARCHIVE(self, measured->extra_cost);
    ARCHIVE(self, measured->bias);
    ARCHIVE(self, measured->hash);
    archive_check(self, measured->extra_cost >= 0 && measured->extra_cost <= 100 && IS_WITHIN(measured->bias, 100));
}

static void archive_kept_field(archive *self, navigator *owner, int32_t number)
{
    managed_field *kept = &owner->fields[number];
    bool on_demand = owner->slots[number / owner->class_count].on_demand;
    if (on_demand) {
        ARCHIVE(self, kept->demand);
        ARCHIVE(self, kept->farthest_distance);
        archive_check(self, thg_validate_wavefront_focus(owner->surface, &kept->demand));
    }
    if (!thg_archive_count(self, kept->field != NULL, 1,
                           sizeof(flow_field_state) + (size_t)owner->surface->layer_count * sizeof(int32_t)))
        return;
    if (archive_reads(self)) {
        if (!archive_check_allocation(self, thg_field_create(owner->surface, self->heap,
                                                             on_demand ? FIELD_ON_DEMAND : FIELD_RESERVED,
                                                             THRONG_FLOW_GRID, 0, &kept->field, NULL) == THRONG_OK))
            return;
        kept->field->rules = &owner->rules;
    }
    int32_t routes = thg_archive_count(self, kept->freshness, ROUTES_REBUILDING, 0),
            recosted = thg_archive_count(self, kept->congestion_changed, 1, 0);
    if (archive_reads(self)) {
        kept->freshness = routes;
        kept->congestion_changed = recosted;
    }
    ARCHIVE(self, kept->latest_goal_signature);
    thg_field_archive(self, kept->field);
    archive_check(self, on_demand || kept->field->far.state.phase != WAVEFRONT_PAUSED);
}

static bool rules_are_sound(const navigator *own, int32_t classes)
{
    bool sound = own->wall_margin >= 0 && own->wall_margin <= 100;
    for (int32_t i = 0; i < classes; i++)
        sound = sound && IS_WITHIN(own->classes[i].radius, 100) && own->classes[i].agent_layer >= 0 &&
                own->classes[i].agent_layer < AGENT_LAYER_COUNT;
    for (int32_t i = 0; i < classes * classes; i++)
        sound = sound && (i / classes == i % classes ||
                          own->classes[i / classes].agent_layer != own->classes[i % classes].agent_layer ||
                          own->classes[i / classes].radius != own->classes[i % classes].radius);
    for (int32_t i = 0; i < own->rules.masked_footprints.count; i++)
        sound = sound && thg_validate_footprint(&own->rules.masked_footprints.items[i]);
    return sound;
}

void thg_navigator_archive(archive *self, navigator **pointer, const scheduler *scheduler)
{
    if (!thg_archive_count(self, *pointer != NULL, 1, 0)) return;
    if (self->mode == ARCHIVE_READ)
        read_surface(self, pointer, scheduler);
    else if (*pointer)
        write_surface(self, (*pointer)->surface);
    navigator *own = *pointer;
    if (!own || archive_failed(self)) return;
    bool holds_bodies = thg_archive_count(self, own->enforces_walls, 1, 0),
         has_links = thg_archive_count(self, own->has_links, 1, 0);
    int32_t classes = thg_archive_count(self, own->class_count, MAX_FIELD_CLASSES, sizeof(body_class));
    int32_t slots =
        thg_archive_count(self, own->slot_count, THRONG_MAX_ACTIVE_TARGETS + THRONG_MAX_ORDERS, sizeof(goal_slot));
    thg_archive_items(self, own->classes, 0, classes, sizeof(body_class));
    ARCHIVE(self, own->canonical_agent_layer);
    ARCHIVE_LIST(self, &own->rules.masked_footprints);
    ARCHIVE(self, own->wall_margin);
    ARCHIVE(self, own->round_robin);
    ARCHIVE(self, own->on_demand_round_robin);
    if (archive_reads(self) && archive_check(self, rules_are_sound(own, classes))) {
        own->enforces_walls = holds_bodies;
        own->has_links = has_links;
        own->class_count = classes;
        archive_check_allocation(self, open_slots(own, slots));
    }
    thg_archive_items(self, own->slots, 0, slots, sizeof(goal_slot));
    archive_congestion(self, &own->rules.congestion, own->surface);
    for (int32_t i = 0; i < slots && !archive_failed(self); i++)
        archive_check(self, place_is_valid(own->slots[i].goal));
    for (int32_t i = 0; i < slots * classes && !archive_failed(self); i++) archive_kept_field(self, own, i);
}
