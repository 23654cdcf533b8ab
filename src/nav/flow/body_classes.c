// Sorts bodies into classes that share a field: those that fit through the same gaps, and heed the same modifiers and
// links.
#include "nav/navigator.h"

// Splits each group of agent layers that a mask tells apart. A group is named by its lowest layer.
static void split_agent_layers(uint8_t canonical[AGENT_LAYER_COUNT], uint32_t mask)
{
    if (!mask || !~mask) return;
    int8_t split_to[AGENT_LAYER_COUNT];
    memset(split_to, -1, sizeof split_to);
    for (int agent_layer = 0; agent_layer < AGENT_LAYER_COUNT; agent_layer++) {
        uint8_t lowest = canonical[agent_layer];
        if ((mask >> agent_layer & 1) == (mask >> lowest & 1)) continue;
        if (split_to[lowest] < 0) split_to[lowest] = (int8_t)agent_layer;
        canonical[agent_layer] = (uint8_t)split_to[lowest];
    }
}

// Copies the masked footprints, builds the link table if it is out of date, and groups the agent layers by their masks.
// Returns false when out of memory.
static bool update_route_rules(navigator *navigator, const route_inputs *inputs, uint8_t canonical[AGENT_LAYER_COUNT])
{
    route_rules *rules = &navigator->rules;
    int32_t masked_count = 0;
    for (int32_t i = 0; i < inputs->footprint_count; i++) masked_count += footprint_is_masked(&inputs->footprints[i]);
    if (!LIST_RESERVE(&rules->masked_footprints, navigator->heap, masked_count - rules->masked_footprints.count))
        return false;
    if (!navigator->link_table_is_current &&
        !thg_link_table_create(navigator->heap, navigator->surface, inputs->links, &rules->links))
        return false;
    navigator->link_table_is_current = true;
    navigator->has_links = rules->links != NULL;
    rules->masked_footprints.count = 0;
    for (int32_t i = 0; rules->masked_footprints.count < masked_count; i++) {
        if (!footprint_is_masked(&inputs->footprints[i])) continue;
        rules->masked_footprints.items[rules->masked_footprints.count++] = inputs->footprints[i];
        split_agent_layers(canonical, inputs->footprints[i].exempt_layers);
    }
    for (int32_t i = 0; rules->links && i < rules->links->directed_links.count; i++)
        split_agent_layers(canonical, rules->links->directed_links.items[i].mask);
    return true;
}

// Merges the two classes of one agent layer whose radii have the closest ratio, and keeps the larger. A negative
// `agent_layer` allows any; with more classes than agent layers, some layer has two.
static void merge_closest(body_class *classes, int32_t count, int32_t agent_layer)
{
    int32_t closest = -1;
    for (int32_t i = 0; i + 1 < count; i++)
        if (classes[i].agent_layer == classes[i + 1].agent_layer &&
            (agent_layer < 0 || classes[i].agent_layer == agent_layer) &&
            (closest < 0 ||
             classes[i + 1].radius * classes[closest].radius < classes[closest + 1].radius * classes[i].radius))
            closest = i;
    memmove(classes + closest, classes + closest + 1, (size_t)(count - 1 - closest) * sizeof *classes);
}

// Adds a body to a sorted list of classes, and returns the new count. Bodies of equal clearance are of one size, and so
// are all those that fit everywhere.
static int32_t add_class(const navigator *navigator, body_class *classes, int32_t count, body_class added)
{
    const surface *surface = navigator->surface;
    int32_t min_clearance =
        surface->modified_layer_count || navigator->rules.masked_footprints.count ? 0 : surface->index.min_clearance;
    int32_t at = 0, sizes = 1, clearance = max_int(thg_surface_clearance_for(surface, added.radius), min_clearance);
    for (int32_t i = 0; i < count; i++) {
        int32_t other = max_int(thg_surface_clearance_for(surface, classes[i].radius), min_clearance);
        bool same_agent_layer = classes[i].agent_layer == added.agent_layer;
        if (same_agent_layer && other == clearance) {
            classes[i].radius = max_float(classes[i].radius, added.radius);
            return count;
        }
        sizes += same_agent_layer;
        at += same_agent_layer ? other < clearance : classes[i].agent_layer < added.agent_layer;
    }
    memmove(classes + at + 1, classes + at, (size_t)(count++ - at) * sizeof *classes);
    classes[at] = added;
    if (sizes > MAX_FIELD_SIZES || count > MAX_FIELD_CLASSES)
        merge_closest(classes, count--, sizes > MAX_FIELD_SIZES ? added.agent_layer : -1);
    return count;
}

static bool same_class(body_class a, body_class b) { return a.radius == b.radius && a.agent_layer == b.agent_layer; }

// Replaces the navigator's classes. Fields whose class remains are kept, and the rest are freed. Returns false when out
// of memory.
static bool rearrange_fields(navigator *navigator, const body_class *classes, int32_t count)
{
    int32_t capacity = navigator->slot_capacity * count;
    managed_field *fields = thg_heap_allocate(navigator->heap, (size_t)capacity, sizeof *fields);
    if (!fields) return false;
    for (int32_t i = 0; i < navigator_field_count(navigator); i++) {
        int32_t same = 0;
        while (same < count && !same_class(classes[same], navigator->classes[i % navigator->class_count])) same++;
        if (same < count)
            fields[i / navigator->class_count * count + same] = navigator->fields[i];
        else
            thg_field_destroy(navigator->fields[i].field);
    }
    thg_heap_free(navigator->heap, navigator->fields);
    navigator->fields = fields;
    navigator->field_capacity = capacity;
    navigator->class_count = count;
    memcpy(navigator->classes, classes, (size_t)count * sizeof *classes);
    return true;
}

bool thg_navigator_update_classes(navigator *navigator, const route_inputs *inputs, throng_flow_quality quality)
{
    uint8_t canonical[AGENT_LAYER_COUNT] = {0};
    if (!update_route_rules(navigator, inputs, canonical)) return false;
    body_class classes[MAX_FIELD_CLASSES + 1];
    int32_t count = 0;
    for (int32_t i = 0; i < inputs->body_count; i++) {
        body_class body = inputs->bodies[i];
        count = add_class(navigator, classes, count,
                          (body_class){max_float(body.radius, navigator->surface->frame.clearance_radius),
                                       canonical[body.agent_layer]});
    }
    bool is_same = count == navigator->class_count;
    for (int32_t i = 0; is_same && i < count; i++) is_same = same_class(classes[i], navigator->classes[i]);
    if (!is_same && !rearrange_fields(navigator, classes, count)) return false;
    memcpy(navigator->canonical_agent_layer, canonical, sizeof canonical);
    for (int32_t i = 0; i < navigator_field_count(navigator); i++) {
        managed_field *managed = &navigator->fields[i];
        if (!managed->field || managed->field->state.quality == quality) continue;
        thg_field_destroy(managed->field);
        *managed = (managed_field){0};
    }
    return true;
}

managed_field *thg_navigator_find_field(const navigator *navigator, int32_t slot, body_class body)
{
    if (slot < 0 || slot >= navigator->slot_count || !navigator->slots[slot].key) return NULL;
    managed_field *found = NULL;
    for (int32_t i = 0; i < navigator->class_count; i++) {
        if (navigator->classes[i].agent_layer != navigator->canonical_agent_layer[body.agent_layer]) continue;
        found = &navigator->fields[slot * navigator->class_count + i];
        if (navigator->classes[i].radius >= body.radius) break;
    }
    return found;
}

body_class thg_navigator_default_class(const navigator *navigator, float radius)
{
    return (body_class){radius, navigator->class_count ? navigator->classes[0].agent_layer : 0};
}
