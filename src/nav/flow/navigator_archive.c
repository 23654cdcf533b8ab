// Copying a navigator for a snapshot, and saving it.
//
// A save has the surface, and one section of plain bytes for all that is derived from it: the flow fields and the
// congestion. Only the rules that wrote those bytes read them, so their layout may change with THG_RULES_VERSION.
#include "nav/bake/bake.h"
#include "nav/bake/surface_file.h"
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
static bool reserve_slots(navigator *navigator, int32_t slots)
{
    if (!thg_heap_grow(navigator->heap, &navigator->slots, &navigator->slot_capacity, slots, sizeof(goal_slot)) ||
        !thg_heap_grow(navigator->heap, &navigator->fields, &navigator->field_capacity, slots * navigator->class_count,
                       sizeof(managed_field)))
        return false;
    navigator->slot_count = slots;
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
    bool copied = copy_rules(copy, &original->rules) && reserve_slots(copy, original->slot_count);
    for (int32_t i = 0; i < copy->slot_count; i++) copy->slots[i] = original->slots[i];
    for (int32_t i = 0; copied && i < navigator_field_count(copy); i++) {
        managed_field *managed = &copy->fields[i];
        *managed = original->fields[i];
        if (!managed->field) continue;
        copied = (managed->field = thg_field_copy(managed->field, copy->surface)) != NULL;
        if (copied) managed->field->rules = &copy->rules;
    }
    if (copied) return copy;
    thg_navigator_destroy(copy);
    return NULL;
}

static void archive_congestion(archive *self, congestion *congestion, const surface *surface)
{
    if (!thg_archive_count(self, congestion->densities != NULL, 1, thg_congestion_size(surface))) return;
    if (archive_reads(self) &&
        !archive_check_allocation(self, thg_congestion_allocate(congestion, self->heap, surface)))
        return;
    thg_archive_bytes(self, congestion->densities, thg_congestion_size(surface));
    ARCHIVE(self, congestion->extra_cost);
    ARCHIVE(self, congestion->bias);
    ARCHIVE(self, congestion->hash);
    archive_check(self,
                  congestion->extra_cost >= 0 && congestion->extra_cost <= 100 && IS_WITHIN(congestion->bias, 100));
}

static void archive_managed_field(archive *self, navigator *navigator, int32_t number)
{
    managed_field *managed = &navigator->fields[number];
    bool on_demand = navigator->slots[number / navigator->class_count].on_demand;
    if (on_demand) {
        ARCHIVE(self, managed->demand);
        ARCHIVE(self, managed->farthest_distance);
        archive_check(self, thg_validate_wavefront_focus(navigator->surface, &managed->demand));
    }
    if (!thg_archive_count(self, managed->field != NULL, 1,
                           sizeof(flow_field_state) + (size_t)navigator->surface->layer_count * sizeof(int32_t)))
        return;
    if (archive_reads(self)) {
        if (!archive_check_allocation(self, thg_field_create(navigator->surface, self->heap,
                                                             on_demand ? FIELD_ON_DEMAND : FIELD_RESERVED,
                                                             THRONG_FLOW_GRID, 0, &managed->field, NULL) == THRONG_OK))
            return;
        managed->field->rules = &navigator->rules;
    }
    int32_t freshness = thg_archive_count(self, managed->freshness, ROUTES_REBUILDING, 0),
            congestion_changed = thg_archive_count(self, managed->congestion_changed, 1, 0);
    if (archive_reads(self)) {
        managed->freshness = freshness;
        managed->congestion_changed = congestion_changed;
    }
    ARCHIVE(self, managed->latest_goal_signature);
    thg_field_archive(self, managed->field);
    archive_check(self, on_demand || managed->field->far.state.phase != WAVEFRONT_PAUSED);
}

static void archive_masked_footprints(archive *self, route_rules *rules)
{
    int32_t count = thg_archive_count(self, rules->masked_footprints.count, INT32_MAX, sizeof(modifier_footprint));
    if (archive_reads(self) &&
        archive_check_allocation(self, LIST_RESERVE(&rules->masked_footprints, self->heap, count)))
        rules->masked_footprints.count = count;
    thg_archive_bytes(self, rules->masked_footprints.items, (size_t)count * sizeof(modifier_footprint));
}

// Checks the wall margin, the masked footprints and the body classes, of which no two may be equal.
static bool rules_are_valid(const navigator *navigator, int32_t classes)
{
    bool is_valid = navigator->wall_margin >= 0 && navigator->wall_margin <= 100;
    for (int32_t i = 0; i < classes; i++)
        is_valid = is_valid && IS_WITHIN(navigator->classes[i].radius, 100) && navigator->classes[i].agent_layer >= 0 &&
                   navigator->classes[i].agent_layer < AGENT_LAYER_COUNT;
    for (int32_t i = 0; i < classes * classes; i++)
        is_valid =
            is_valid && (i / classes == i % classes ||
                         navigator->classes[i / classes].agent_layer != navigator->classes[i % classes].agent_layer ||
                         navigator->classes[i / classes].radius != navigator->classes[i % classes].radius);
    for (int32_t i = 0; i < navigator->rules.masked_footprints.count; i++)
        is_valid = is_valid && thg_validate_footprint(&navigator->rules.masked_footprints.items[i]);
    return is_valid;
}

// Walks all of a navigator but its surface, as plain bytes.
static void archive_flow_fields(archive *self, navigator *navigator)
{
    bool enforces_walls = thg_archive_count(self, navigator->enforces_walls, 1, 0),
         has_links = thg_archive_count(self, navigator->has_links, 1, 0);
    int32_t classes = thg_archive_count(self, navigator->class_count, MAX_FIELD_CLASSES, sizeof(body_class));
    int32_t slots = thg_archive_count(self, navigator->slot_count, THRONG_MAX_ACTIVE_TARGETS + THRONG_MAX_ORDERS,
                                      sizeof(goal_slot));
    thg_archive_bytes(self, navigator->classes, (size_t)classes * sizeof(body_class));
    ARCHIVE(self, navigator->canonical_agent_layer);
    archive_masked_footprints(self, &navigator->rules);
    ARCHIVE(self, navigator->wall_margin);
    ARCHIVE(self, navigator->round_robin);
    ARCHIVE(self, navigator->on_demand_round_robin);
    if (archive_reads(self) && archive_check(self, rules_are_valid(navigator, classes))) {
        navigator->enforces_walls = enforces_walls;
        navigator->has_links = has_links;
        navigator->class_count = classes;
        archive_check_allocation(self, reserve_slots(navigator, slots));
    }
    thg_archive_bytes(self, navigator->slots, (size_t)slots * sizeof(goal_slot));
    archive_congestion(self, &navigator->rules.congestion, navigator->surface);
    for (int32_t i = 0; i < slots && !archive_failed(self); i++)
        archive_check(self, place_is_valid(navigator->slots[i].goal));
    for (int32_t i = 0; i < slots * classes && !archive_failed(self); i++) archive_managed_field(self, navigator, i);
}

static void write_navigator(archive *self, navigator *navigator)
{
    byte_stream *stream = &self->bytes;
    size_t surface_size = thg_save_surface(navigator->surface, NULL, 0);
    thg_section_begin(stream, "surface", BYTE_RECORD, surface_size);
    if (stream->sink) thg_save_surface(navigator->surface, stream->sink + stream->position, surface_size);
    stream->position += surface_size;

    archive counter = {ARCHIVE_WRITE, .file = NULL};
    archive_flow_fields(&counter, navigator);
    thg_section_begin(stream, "flow_fields", BYTE_RECORD, counter.bytes.position);
    if (stream->sink) archive_flow_fields(&(archive){ARCHIVE_WRITE, .bytes = *stream}, navigator);
    stream->position += counter.bytes.position;
}

static throng_status read_surface(byte_stream file, heap *heap, const scheduler *scheduler, navigator **created)
{
    static const collider_set no_colliders;
    surface *loaded = NULL;
    throng_status status = thg_load_surface(&(bake_request){&no_colliders, .heap = heap, .scheduler = scheduler},
                                            file.source, file.size, &loaded, NULL);
    if (status == THRONG_OK) status = thg_navigator_create(heap, loaded, created, NULL);
    if (status != THRONG_OK) thg_surface_destroy(loaded);
    return status;
}

static void read_navigator(archive *self, navigator **created, const scheduler *scheduler)
{
    section_index *sections = &self->file->sections;
    byte_stream surface_file = thg_sections_bytes(sections, thg_archive_section_name(self, "surface"));
    if (!surface_file.size) {
        archive_check(self, !thg_sections_length(sections, "surface") && !thg_sections_length(sections, "flow_fields"));
        return;
    }
    if (!archive_check_status(self, read_surface(surface_file, self->heap, scheduler, created))) return;
    const char *name = thg_archive_section_name(self, "flow_fields");
    if (self->file->is_from_other_rules) {
        thg_sections_skip(sections, name);
        return;
    }
    archive reader = {ARCHIVE_READ, thg_sections_bytes(sections, name), .heap = self->heap};
    archive_flow_fields(&reader, *created);
    archive_check_allocation(self, !reader.out_of_memory);
    archive_check(self, !reader.damaged && !stream_left(&reader.bytes));
}

void thg_navigator_archive(archive *self, navigator **pointer, const scheduler *scheduler)
{
    if (archive_reads(self)) read_navigator(self, pointer, scheduler);
    if (self->mode == ARCHIVE_WRITE && *pointer) write_navigator(self, *pointer);
}
