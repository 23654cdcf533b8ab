// Sorts bodies into classes that share a field: those that fit through the same gaps, and heed the same modifiers and
// links.
#include "nav/navigator.h"

// The largest body of a band has at most this many times the radius of the smallest.
#define MAX_BAND_RATIO 1.5f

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

// The class of one body. Bodies of equal clearance are of one size, and so are all those that fit everywhere.
static field_class class_of_body(const navigator *navigator, body_class body)
{
    body.radius = max_float(body.radius, navigator->surface->frame.clearance_radius);
    const surface *surface = surface_of_class(navigator, body);
    int32_t min_clearance =
        surface->modified_layer_count || navigator->rules.masked_footprints.count ? 0 : surface->index.min_clearance;
    return (field_class){body, .clearance = max_int(thg_surface_clearance_for(surface, body.radius), min_clearance)};
}

static bool comes_before(const field_class *a, const field_class *b)
{
    if (a->largest.agent_layer != b->largest.agent_layer) return a->largest.agent_layer < b->largest.agent_layer;
    return a->clearance < b->clearance;
}

// The index in `next_classes` of the class that equals `wanted`. If there is none, it is -1 minus the index to add it
// at.
static int32_t find_next_class(const navigator *navigator, const field_class *wanted)
{
    const field_class *classes = navigator->next_classes.items;
    int32_t at = 0;
    for (int32_t end = navigator->next_classes.count; at < end;) {
        int32_t middle = (at + end) / 2;
        if (comes_before(&classes[middle], wanted))
            at = middle + 1;
        else
            end = middle;
    }
    for (; at < navigator->next_classes.count && !comes_before(wanted, &classes[at]); at++)
        if (surface_of_class(navigator, classes[at].largest) == surface_of_class(navigator, wanted->largest)) return at;
    return -1 - at;
}

static void add_next_class(navigator *navigator, field_class added)
{
    field_class *classes = navigator->next_classes.items;
    int32_t at = find_next_class(navigator, &added);
    if (at < 0) {
        at = -1 - at;
        memmove(classes + at + 1, classes + at, (size_t)(navigator->next_classes.count++ - at) * sizeof *classes);
        classes[at] = added;
    }
    classes[at].largest.radius = max_float(classes[at].largest.radius, added.largest.radius);
    classes[at].largest.height = max_float(classes[at].largest.height, added.largest.height);
    classes[at].needs_whole_fields |= added.needs_whole_fields;
}

// Moves each field to the class of `next_classes` that its bodies are now in, and frees those that have none.
static void move_fields_to_next_classes(navigator *navigator)
{
    for (int32_t slot = 0; slot < navigator->slots.count; slot++) {
        int32_t first = navigator->slots.items[slot].first_field;
        for (int32_t i = first; i != NO_FIELD; i = navigator->fields.items[i].next) {
            managed_field *managed = &navigator->fields.items[i];
            field_class last = class_of_body(navigator, navigator->classes.items[managed->schedule.body_class].largest);
            int32_t next = max_int(find_next_class(navigator, &last), -1);
            // Two classes may have become one.
            for (int32_t other = first; other != i; other = navigator->fields.items[other].next)
                if (navigator->fields.items[other].schedule.body_class == next) next = -1;
            managed->schedule.body_class = next;
            if (next < 0) continue;
            body_class body = navigator->next_classes.items[next].largest;
            managed->field->state.radius = body.radius;
            managed->field->state.clearance = thg_surface_clearance_for(surface_of_class(navigator, body), body.radius);
        }
    }
    thg_navigator_remove_marked_fields(navigator);
}

// Groups the classes into bands.
static void find_bands(navigator *navigator)
{
    field_class *classes = navigator->classes.items;
    for (int32_t first = 0, last; first < navigator->classes.count; first = last + 1) {
        body_class smallest = classes[first].largest;
        for (last = first; last + 1 < navigator->classes.count; last++) {
            body_class next = classes[last + 1].largest;
            if (next.agent_layer != smallest.agent_layer || next.radius > smallest.radius * MAX_BAND_RATIO ||
                surface_of_class(navigator, next) != surface_of_class(navigator, smallest))
                break;
        }
        for (int32_t i = first; i <= last; i++) {
            bool borrows = i != first && i != last && !classes[i].needs_whole_fields;
            classes[i].band_first = borrows ? first : -1;
            classes[i].band_last = borrows ? last : -1;
        }
    }
}

static bool is_same_class(const field_class *a, const field_class *b)
{
    return a->largest.radius == b->largest.radius && a->largest.height == b->largest.height &&
           a->largest.agent_layer == b->largest.agent_layer && a->clearance == b->clearance;
}

bool thg_navigator_update_classes(navigator *navigator, const route_inputs *inputs)
{
    uint8_t canonical[AGENT_LAYER_COUNT] = {0};
    navigator->next_classes.count = 0;
    if (!update_route_rules(navigator, inputs, canonical) ||
        !LIST_RESERVE(&navigator->next_classes, navigator->heap, inputs->body_count) ||
        !LIST_RESERVE(&navigator->classes, navigator->heap, inputs->body_count - navigator->classes.count))
        return false;
    memcpy(navigator->canonical_agent_layer, canonical, sizeof canonical);
    for (int32_t i = 0; i < inputs->body_count; i++) {
        field_class added = class_of_body(navigator, inputs->bodies[i]);
        added.largest.agent_layer = canonical[added.largest.agent_layer];
        added.needs_whole_fields = inputs->needs_whole_fields && inputs->needs_whole_fields[i];
        add_next_class(navigator, added);
    }
    int32_t count = navigator->next_classes.count;
    bool is_same = count == navigator->classes.count;
    for (int32_t i = 0; is_same && i < count; i++)
        is_same = is_same_class(&navigator->next_classes.items[i], &navigator->classes.items[i]);
    if (!is_same) move_fields_to_next_classes(navigator);
    for (int32_t i = 0; i < count; i++) navigator->classes.items[i] = navigator->next_classes.items[i];
    navigator->classes.count = count;
    find_bands(navigator);
    thg_navigator_rebind_surface(navigator, navigator->surface);
    return true;
}

int32_t thg_navigator_find_class(const navigator *navigator, body_class body)
{
    // A body that was not among the last inputs gets the next larger class, or else the largest.
    int32_t agent_layer = navigator->canonical_agent_layer[body.agent_layer], fallback = -1;
    const surface *own = surface_of_class(navigator, body);
    for (int32_t i = 0; i < navigator->classes.count; i++) {
        body_class largest = navigator->classes.items[i].largest;
        if (largest.agent_layer != agent_layer) continue;
        if (largest.radius >= body.radius && surface_of_class(navigator, largest) == own) return i;
        if (fallback < 0 || navigator->classes.items[fallback].largest.radius < body.radius) fallback = i;
    }
    return fallback;
}

body_class thg_navigator_default_class(const navigator *navigator, float radius)
{
    return (body_class){radius, navigator->classes.count ? navigator->classes.items[0].largest.agent_layer : 0, 0};
}
