#include "render/crowd.h"

// Heights on screen in pixels, from which a body gets its own character and the coarse one.
enum { FINE_SIZE = 24, COARSE_SIZE = 7, SIZES = 256 };
// The radius of a person, for each metre of height.
#define PERSON_RADIUS (0.4f / 1.8f)
#define ASLEEP_COLOUR 0x6478ffffu
#define DIM_COLOUR 0x565c68ffu

// What the agents of an archetype share.
typedef struct kind {
    body body;
    size_t batch;
    float triangles;
    rgba fine_tint;
} kind;

bool has_own_colours(const throng_character *character)
{
    for (int32_t i = 0; i < character->vertex_count; i++)
        if (character->colours[i][3] < UINT8_MAX) return false;
    return true;
}

static body body_of_size(float radius, float height, uint32_t colour)
{
    return (body){.tint = rgba_of(colour), .width = sqrtf(height * radius / PERSON_RADIUS), .height = height};
}

static inline body posed(body look, const throng_instance *seen)
{
    look.position = seen->position;
    look.yaw = seen->yaw;
    look.tint.alpha = (uint8_t)(255 * seen->flash);
    look.pose = (float)seen->animation + seen->phase / 2;
    return look;
}

// By a sample of the instances.
static float share_on_screen(const crowd *self, const lens *lens)
{
    enum { SAMPLES = 64 };
    int on_screen = 0;
    for (size_t i = 0; self->instances.count && i < SAMPLES; i++) {
        throng_pixel at;
        on_screen +=
            lens_project(lens, self->instances.items[i * self->instances.count / SAMPLES].seen.position, &at) &&
            at.x >= 0 && at.x <= lens->width && at.y >= 0 && at.y <= lens->height;
    }
    return (float)on_screen / SAMPLES;
}

static void read_instances(crowd *self, const crowd_request *request)
{
    throng_instance_def def = throng_default_instance_def();
    def.stride = sizeof(scaled_instance);
    def.scale_offset = offsetof(scaled_instance, scale);
    def.view = request->lens->view;
    if (!request->interpolate) def.interpolation = THRONG_NO_INTERPOLATION, def.smoothing = 0;
    int32_t count = throng_agent_count(request->session->world);
    // Culling costs more than it saves when nearly all of the last frame's crowd is still in view.
    def.cull = share_on_screen(self, request->lens) * (float)self->instances.count < 0.9f * (float)count;
    do LIST_RESERVE(self->instances, (size_t)count + 1);
    while (throng_write_instances(request->session->world, &def, self->instances.items,
                                  (int32_t)self->instances.capacity, &count, NULL) == THRONG_PARTIAL);
    self->instances.count = (size_t)count < self->instances.capacity ? (size_t)count : 0;
}

static void describe_kinds(const crowd_request *request, kind *kinds, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        throng_archetype_def def = throng_default_archetype_def();
        throng_archetype_get(request->session->world, (throng_archetype_id){(uint32_t)i + 1}, &def, NULL);
        size_t own = BATCH_NAMED + (size_t)i;
        if (own >= request->batch_count || !request->characters[own]) own = BATCH_BUILT_IN;
        const throng_character *character = request->characters[own];
        uint32_t colour = crowd_colour(request->session, THRONG_COLOUR_ARCHETYPE, i);
        bool is_untinted =
            own != BATCH_BUILT_IN && !request->session->live.colours.items[i] && has_own_colours(character);
        kinds[i] = (kind){body_of_size(def.radius, def.height, colour), own, (float)character->triangle_count,
                          rgba_of(is_untinted ? 0xffffffff : colour)};
    }
}

// The least size from which all that are larger fit a budget, which they are taken from.
static int least_size_within(const float *costs, int largest, int smallest, float *budget)
{
    int size = largest;
    while (size > smallest && (size == SIZES || costs[size - 1] <= *budget)) *budget -= costs[--size];
    return size;
}

// Turns each instance's size into its level of detail, and finds where each batch begins.
static void choose_detail(crowd *self, const crowd_request *request, const kind *kinds)
{
    float fine_costs[SIZES] = {0}, coarse_costs[SIZES] = {0};
    float coarse_triangles = (float)request->characters[BATCH_COARSE]->triangle_count;
    const scaled_instance *instances = self->instances.items;
    const lens lens = *request->lens;
    LIST_RESIZE(self->sizes, self->instances.count);
    uint8_t *sizes = self->sizes.items;
    for (size_t i = 0; i < self->instances.count; i++) {
        const kind *own = &kinds[instances[i].seen.archetype.index - 1];
        sizes[i] = (uint8_t)clamped(own->body.height * instances[i].scale /
                                        (fabsf(lens_pixel_at(&lens, instances[i].seen.position)) + 1e-9f),
                                    0, SIZES - 1);
        if (sizes[i] < COARSE_SIZE) continue;
        fine_costs[sizes[i]] += own->triangles;
        coarse_costs[sizes[i]] += coarse_triangles;
    }
    float budget = request->triangle_budget / 2;
    int fine = least_size_within(fine_costs, SIZES, FINE_SIZE, &budget);
    budget = fmaxf(budget, 0) + request->triangle_budget / 2;
    int coarse = least_size_within(coarse_costs, fine, COARSE_SIZE, &budget);

    batch *batches = self->batches.items;
    size_t meshes = 0;
    for (size_t i = 0; i < self->instances.count; i++) {
        sizes[i] = sizes[i] >= fine ? BATCH_BUILT_IN : sizes[i] >= coarse ? BATCH_COARSE : BATCH_DOTS;
        if (sizes[i] == BATCH_DOTS) continue;
        batches[sizes[i] == BATCH_COARSE ? BATCH_COARSE : kinds[instances[i].seen.archetype.index - 1].batch].count++;
        meshes++;
    }
    batches[BATCH_DOTS].count = self->instances.count - meshes;
    batches[BATCH_BUILT_IN].count += request->shapes->actors.count;
    for (size_t i = 0, first = 0; i < self->batches.count; i++) {
        size_t count = batches[i].count;
        batches[i] = (batch){first, 0};
        first += count;
    }
}

// No two neighbours are quite the same shade.
static inline rgba varied(rgba tint, uint32_t index)
{
    uint32_t shade = 256 - (index * 0x9e3779b9u >> 26);
    return (rgba){(uint8_t)(tint.red * shade >> 8), (uint8_t)(tint.green * shade >> 8),
                  (uint8_t)(tint.blue * shade >> 8), 0};
}

static inline rgba mixed(rgba tint, uint32_t colour, uint32_t share)
{
    rgba other = rgba_of(colour);
    return (rgba){(uint8_t)((tint.red * (256 - share) + other.red * share) >> 8),
                  (uint8_t)((tint.green * (256 - share) + other.green * share) >> 8),
                  (uint8_t)((tint.blue * (256 - share) + other.blue * share) >> 8), 0};
}

static inline rgba marked(rgba tint, const shapes *loose, const throng_instance *seen)
{
    bool listed = seen->id.index < loose->marks.count && seen->animation != THRONG_ANIMATION_DEATH;
    uint8_t mark = listed ? loose->marks.items[seen->id.index] : 0;
    if (mark & MARK_ASLEEP) tint = mixed(tint, ASLEEP_COLOUR, 220);
    return mark & MARK_SELECTED ? mixed(tint, 0xffffffff, 100)
           : loose->dims_crowd  ? mixed(tint, DIM_COLOUR, 130)
                                : tint;
}

void crowd_gather(crowd *self, const crowd_request *request)
{
    int32_t kind_count = throng_archetype_count(request->session->world);
    kind *kinds = must_have(calloc((size_t)kind_count + 1, sizeof *kinds));
    describe_kinds(request, kinds, kind_count);
    read_instances(self, request);
    bool by_class = request->colouring != THRONG_COLOUR_ARCHETYPE;
    if (by_class) crowd_classify(self, request->session->world, request->colouring);
    LIST_RESIZE(self->batches, request->batch_count);
    memset(self->batches.items, 0, self->batches.count * sizeof(batch));
    choose_detail(self, request, kinds);

    LIST_RESIZE(self->bodies, self->instances.count + request->shapes->actors.count);
    for (size_t i = 0; i < self->instances.count; i++) {
        const throng_instance *seen = &self->instances.items[i].seen;
        const kind *own = &kinds[seen->archetype.index - 1];
        body look = own->body;
        look.width *= self->instances.items[i].scale;
        look.height *= self->instances.items[i].scale;
        look.tint =
            by_class && seen->id.index < self->classes.count && seen->animation != THRONG_ANIMATION_DEATH
                ? rgba_of(crowd_colour(request->session, request->colouring, self->classes.items[seen->id.index]))
                : varied(self->sizes.items[i] == BATCH_BUILT_IN ? own->fine_tint : look.tint, seen->id.index);
        if (request->shapes->marks.count) look.tint = marked(look.tint, request->shapes, seen);
        batch *into = &self->batches.items[self->sizes.items[i] == BATCH_BUILT_IN ? own->batch : self->sizes.items[i]];
        self->bodies.items[into->first + into->count++] = posed(look, seen);
    }
    batch *into = &self->batches.items[BATCH_BUILT_IN];
    for (size_t i = 0; i < request->shapes->actors.count; i++) {
        const actor *prey = &request->shapes->actors.items[i];
        self->bodies.items[into->first + into->count++] =
            posed(body_of_size(prey->radius, prey->height, prey->colour), &prey->instance);
    }
    free(kinds);
}

void crowd_free(crowd *self)
{
    free(self->bodies.items);
    free(self->batches.items);
    free(self->instances.items);
    free(self->sizes.items);
    free(self->classes.items);
}
