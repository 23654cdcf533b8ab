// Copying and saving a navigator.
#include "nav/bake.h"
#include "nav/navigator.h"
#include "throng/target.h"

static bool copy_slot(navigator *copy, goal_slot *slot, const goal_slot *original)
{
    *slot = *original;
    bool copied = true;
    for (kept_field *kept = slot->fields; kept < slot->fields + MAX_FIELD_SIZES; kept++) {
        if (!kept->field) continue;
        kept->field = copied ? field_copy(kept->field, copy->surface) : NULL;
        copied = kept->field != NULL;
        if (copied) kept->field->congestion = &copy->congestion;
    }
    return copied;
}

navigator *navigator_copy(const navigator *original)
{
    navigator *copy = heap_allocate(original->heap, 1, sizeof *copy);
    if (!copy) return NULL;
    *copy = *original;
    copy->surface->sharers++;
    copy->slots = NULL;
    copy->slot_count = copy->slot_capacity = 0;
    copy->congestion.levels = NULL;
    copy->congestion.loads = NULL;
    bool copied = heap_grow(copy->heap, &copy->slots, &copy->slot_capacity, original->slot_count, sizeof(goal_slot));
    for (int32_t i = 0; copied && i < original->slot_count; i++)
        copied = copy_slot(copy, &copy->slots[copy->slot_count++], &original->slots[i]);
    if (copied && original->congestion.levels) {
        copied = congestion_open(&copy->congestion, copy->heap, copy->surface);
        if (copied) memcpy(copy->congestion.levels, original->congestion.levels, congestion_size(copy->surface));
    }
    if (copied) return copy;
    navigator_destroy(copy);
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
    throng_status status = load_surface(&(bake_request){&none, .heap = self->heap, .scheduler = scheduler},
                                        stream->source + stream->position, (size_t)size, &loaded, NULL);
    if (status == THRONG_OK) status = navigator_create(self->heap, loaded, created, NULL);
    if (status != THRONG_OK) surface_destroy(loaded);
    stream->position += (size_t)size;
    archive_grant(self, status != THRONG_ERROR_MEMORY);
    archive_check(self, status == THRONG_OK);
}

static void archive_congestion(archive *self, congestion *measured, const surface *surface)
{
    if (!archive_count(self, measured->levels != NULL, 1, congestion_size(surface))) return;
    if (archive_reads(self) && !archive_grant(self, congestion_open(measured, self->heap, surface))) return;
    archive_bytes(self, measured->levels, congestion_size(surface));
    ARCHIVE(self, measured->extra_cost);
    ARCHIVE(self, measured->bias);
    ARCHIVE(self, measured->hash);
    archive_check(self, measured->extra_cost >= 0 && measured->extra_cost <= 100 && IS_WITHIN(measured->bias, 100));
}

static void archive_slot(archive *self, navigator *owner, goal_slot *slot)
{
    ARCHIVE(self, slot->key);
    ARCHIVE(self, slot->route_version);
    for (kept_field *kept = slot->fields; kept < slot->fields + MAX_FIELD_SIZES; kept++) {
        if (!archive_count(self, kept->field != NULL, 1,
                           sizeof(field_state) + (size_t)owner->surface->sheet_count * sizeof(int32_t)))
            continue;
        if (archive_reads(self)) {
            if (!archive_grant(self, field_create(owner->surface, self->heap, false, THRONG_FLOW_GRID, 0, &kept->field,
                                                  NULL) == THRONG_OK))
                return;
            kept->field->congestion = &owner->congestion;
        }
        int32_t routes = archive_count(self, kept->routes, ROUTES_RENEWING, 0),
                recosted = archive_count(self, kept->recosted, 1, 0);
        if (archive_reads(self)) *kept = (kept_field){kept->field, routes, recosted, NO_CELL, NULL};
        ARCHIVE(self, kept->latest_goal_cell);
        field_archive(self, kept->field);
    }
}

void navigator_archive(archive *self, navigator **pointer, const scheduler *scheduler)
{
    if (!archive_count(self, *pointer != NULL, 1, 0)) return;
    if (self->mode == ARCHIVE_READ)
        read_surface(self, pointer, scheduler);
    else if (*pointer)
        write_surface(self, (*pointer)->surface);
    navigator *own = *pointer;
    if (!own || archive_failed(self)) return;
    bool holds_bodies = archive_count(self, own->holds_bodies, 1, 0);
    int32_t classes = archive_count(self, own->class_count, MAX_FIELD_SIZES, sizeof(float));
    int32_t slots = archive_count(self, own->slot_count, THRONG_MAX_ACTIVE_TARGETS, sizeof(uint64_t));
    archive_items(self, own->class_radii, 0, classes, sizeof(float));
    ARCHIVE(self, own->wall_margin);
    ARCHIVE(self, own->turn);
    if (archive_reads(self) &&
        archive_check(self, own->wall_margin >= 0 && own->wall_margin <= 100 && IS_WITHIN(own->class_radii, 100)) &&
        archive_grant(self, heap_grow(self->heap, &own->slots, &own->slot_capacity, slots, sizeof(goal_slot)))) {
        own->holds_bodies = holds_bodies;
        own->class_count = classes;
        own->slot_count = slots;
    }
    archive_congestion(self, &own->congestion, own->surface);
    for (int32_t i = 0; i < slots && !archive_failed(self); i++) archive_slot(self, own, &own->slots[i]);
}
