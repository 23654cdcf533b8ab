// Reads the crowd's instances, chooses each one's level of detail and tint, and sorts them into batches.
#include "render/crowd.h"

// The least heights on screen at which a body is drawn as its own character, and as the coarse figure.
enum { MIN_FINE_PIXELS = 24, MIN_COARSE_PIXELS = 7, SIZE_BUCKETS = 256 };
// The radius of a person, for each metre of height.
#define RADIUS_PER_HEIGHT (0.4f / 1.8f)
#define ASLEEP_COLOUR 0x6478ffffu
#define NAMED_COLOUR 0x58b8ffffu
#define DIM_COLOUR 0x565c68ffu

// How the agents of one archetype are drawn.
typedef struct archetype_style {
    body_instance body;
    size_t batch;
    float triangles;
    rgba fine_tint; // The tint when the body is drawn as its own character.
} archetype_style;

bool has_own_colours(const throng_character *character)
{
    for (int32_t i = 0; i < character->vertex_count; i++)
        if (character->colours[i][3] < UINT8_MAX) return false;
    return true;
}

static body_instance body_of_size(float radius, float height, uint32_t colour)
{
    return (body_instance){
        .tint = rgba_of(colour), .width = sqrtf(height * radius / RADIUS_PER_HEIGHT), .height = height};
}

static inline body_instance with_pose(body_instance body, const throng_instance *instance)
{
    body.position = instance->position;
    body.yaw = instance->yaw;
    body.tint.alpha = (uint8_t)(255 * instance->flash);
    body.pose = (float)instance->animation + instance->phase / 2;
    return body;
}

// Estimates, from a sample, what fraction of the last frame's instances is on screen.
static float fraction_on_screen(const crowd *self, const viewport *viewport)
{
    enum { SAMPLES = 64 };
    int on_screen = 0;
    for (size_t i = 0; self->instances.count && i < SAMPLES; i++) {
        throng_pixel at;
        on_screen += viewport_project(
                         viewport, self->instances.items[i * self->instances.count / SAMPLES].instance.position, &at) &&
                     at.x >= 0 && at.x <= viewport->width && at.y >= 0 && at.y <= viewport->height;
    }
    return (float)on_screen / SAMPLES;
}

static void read_instances(crowd *self, const crowd_request *request)
{
    throng_instance_def def = throng_default_instance_def();
    def.stride = sizeof(scaled_instance);
    def.scale_offset = offsetof(scaled_instance, scale);
    def.view = request->viewport->view;
    if (!request->interpolate) def.interpolation = THRONG_NO_INTERPOLATION, def.smoothing = 0;
    int32_t count = throng_agent_count(request->world);
    // Culling costs more than it saves when nearly all of the last frame's crowd is still in view.
    def.cull = fraction_on_screen(self, request->viewport) * (float)self->instances.count < 0.9f * (float)count;
    do LIST_RESERVE(self->instances, (size_t)count + 1);
    while (throng_write_instances(request->world, &def, self->instances.items, (int32_t)self->instances.capacity,
                                  &count, NULL) == THRONG_PARTIAL);
    self->instances.count = (size_t)count < self->instances.capacity ? (size_t)count : 0;
}

// Drops the instances that stand above the cutaway. Those below it are drawn whole.
static void drop_instances_above(crowd *self, float height)
{
    size_t kept = 0;
    for (size_t i = 0; i < self->instances.count; i++)
        if (self->instances.items[i].instance.position.y < height)
            self->instances.items[kept++] = self->instances.items[i];
    self->instances.count = kept;
}

static void read_archetype_styles(const crowd_request *request, archetype_style *styles, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        throng_archetype_def def = throng_default_archetype_def();
        throng_archetype_get(request->world, (throng_archetype_id){(uint32_t)i + 1}, &def, NULL);
        size_t batch_index = BATCH_FIRST_ARCHETYPE + (size_t)i;
        if (batch_index >= request->batch_count || !request->characters[batch_index]) batch_index = BATCH_BUILT_IN;
        const throng_character *character = request->characters[batch_index];
        uint32_t colour = colouring_class_colour(request->appearance, THRONG_COLOUR_ARCHETYPE, i);
        bool is_untinted =
            batch_index != BATCH_BUILT_IN && !request->appearance->colours.items[i] && has_own_colours(character);
        styles[i] = (archetype_style){body_of_size(def.radius, def.height, colour), batch_index,
                                      (float)character->triangle_count, rgba_of(is_untinted ? 0xffffffff : colour)};
    }
}

// Admits bodies from the largest on screen down, while their triangles fit the budget, and returns the smallest size
// admitted. `costs` holds the triangles at each size, and the budget is reduced by those used. The largest bucket is
// always admitted.
static int min_size_within_budget(const float *costs, int largest, int smallest, float *budget)
{
    int size = largest;
    while (size > smallest && (size == SIZE_BUCKETS || costs[size - 1] <= *budget)) *budget -= costs[--size];
    return size;
}

// Chooses each instance's level of detail, and finds where each batch begins. Characters get half of the triangle
// budget, and coarse figures the rest.
static void choose_detail(crowd *self, const crowd_request *request, const archetype_style *styles)
{
    float fine_costs[SIZE_BUCKETS] = {0}, coarse_costs[SIZE_BUCKETS] = {0};
    float coarse_triangles = (float)request->characters[BATCH_COARSE]->triangle_count;
    const scaled_instance *instances = self->instances.items;
    const viewport viewport = *request->viewport;
    LIST_RESIZE(self->sizes, self->instances.count);
    uint8_t *sizes = self->sizes.items;
    for (size_t i = 0; i < self->instances.count; i++) {
        const archetype_style *style = &styles[instances[i].instance.archetype.index - 1];
        sizes[i] =
            (uint8_t)clamped(style->body.height * instances[i].scale /
                                 (fabsf(viewport_pixel_size_at(&viewport, instances[i].instance.position)) + 1e-9f),
                             0, SIZE_BUCKETS - 1);
        if (sizes[i] < MIN_COARSE_PIXELS) continue;
        fine_costs[sizes[i]] += style->triangles;
        coarse_costs[sizes[i]] += coarse_triangles;
    }
    float budget = request->triangle_budget / 2;
    int fine = min_size_within_budget(fine_costs, SIZE_BUCKETS, MIN_FINE_PIXELS, &budget);
    budget = fmaxf(budget, 0) + request->triangle_budget / 2;
    int coarse = min_size_within_budget(coarse_costs, fine, MIN_COARSE_PIXELS, &budget);

    batch *batches = self->batches.items;
    size_t mesh_count = 0;
    for (size_t i = 0; i < self->instances.count; i++) {
        sizes[i] = sizes[i] >= fine ? BATCH_BUILT_IN : sizes[i] >= coarse ? BATCH_COARSE : BATCH_DOTS;
        if (sizes[i] == BATCH_DOTS) continue;
        batches[sizes[i] == BATCH_COARSE ? BATCH_COARSE : styles[instances[i].instance.archetype.index - 1].batch]
            .count++;
        mesh_count++;
    }
    batches[BATCH_DOTS].count = self->instances.count - mesh_count;
    batches[BATCH_BUILT_IN].count += request->shapes->figures.count;
    for (size_t i = 0, first = 0; i < self->batches.count; i++) {
        size_t count = batches[i].count;
        batches[i] = (batch){first, 0};
        first += count;
    }
}

// Darkens a tint a little by a hash of the agent's index, so that neighbours can be told apart.
static inline rgba vary_shade(rgba tint, uint32_t index)
{
    uint32_t shade = 256 - (index * 0x9e3779b9u >> 26);
    return (rgba){(uint8_t)(tint.red * shade >> 8), (uint8_t)(tint.green * shade >> 8),
                  (uint8_t)(tint.blue * shade >> 8), 0};
}

// Blends a tint toward a colour, by a weight from 0 to 256.
static inline rgba blend(rgba tint, uint32_t colour, uint32_t weight)
{
    rgba other = rgba_of(colour);
    return (rgba){(uint8_t)((tint.red * (256 - weight) + other.red * weight) >> 8),
                  (uint8_t)((tint.green * (256 - weight) + other.green * weight) >> 8),
                  (uint8_t)((tint.blue * (256 - weight) + other.blue * weight) >> 8), 0};
}

static inline rgba apply_marks(rgba tint, const shapes *frame_shapes, const throng_instance *instance)
{
    bool listed = instance->id.index < frame_shapes->marks.count && instance->animation != THRONG_ANIMATION_DEATH;
    uint8_t mark = listed ? frame_shapes->marks.items[instance->id.index] : 0;
    if (mark & MARK_ASLEEP) tint = blend(tint, ASLEEP_COLOUR, 220);
    if (mark & MARK_NAMED) return blend(tint, NAMED_COLOUR, 220);
    return mark & MARK_SELECTED       ? blend(tint, 0xffffffff, 100)
           : frame_shapes->dims_crowd ? blend(tint, DIM_COLOUR, 130)
                                      : tint;
}

void crowd_build_batches(crowd *self, const crowd_request *request)
{
    int32_t archetype_count = throng_archetype_count(request->world);
    archetype_style *styles = check_alloc(calloc((size_t)archetype_count + 1, sizeof *styles));
    read_archetype_styles(request, styles, archetype_count);
    read_instances(self, request);
    if (request->viewport->cut_height < INFINITY) drop_instances_above(self, request->viewport->cut_height);
    bool by_class = request->colouring != THRONG_COLOUR_ARCHETYPE;
    if (by_class) colouring_classify(request->world, request->colouring, &self->classes);
    LIST_RESIZE(self->batches, request->batch_count);
    memset(self->batches.items, 0, self->batches.count * sizeof(batch));
    choose_detail(self, request, styles);

    LIST_RESIZE(self->bodies, self->instances.count + request->shapes->figures.count);
    for (size_t i = 0; i < self->instances.count; i++) {
        const throng_instance *instance = &self->instances.items[i].instance;
        const archetype_style *style = &styles[instance->archetype.index - 1];
        body_instance body = style->body;
        body.width *= self->instances.items[i].scale;
        body.height *= self->instances.items[i].scale;
        body.tint =
            by_class && instance->id.index < self->classes.count && instance->animation != THRONG_ANIMATION_DEATH
                ? rgba_of(colouring_class_colour(request->appearance, request->colouring,
                                                 self->classes.items[instance->id.index]))
                : vary_shade(self->sizes.items[i] == BATCH_BUILT_IN ? style->fine_tint : body.tint, instance->id.index);
        if (request->shapes->marks.count) body.tint = apply_marks(body.tint, request->shapes, instance);
        batch *into =
            &self->batches.items[self->sizes.items[i] == BATCH_BUILT_IN ? style->batch : self->sizes.items[i]];
        self->bodies.items[into->first + into->count++] = with_pose(body, instance);
    }
    batch *into = &self->batches.items[BATCH_BUILT_IN];
    for (size_t i = 0; i < request->shapes->figures.count; i++) {
        const target_figure *figure = &request->shapes->figures.items[i];
        self->bodies.items[into->first + into->count++] =
            with_pose(body_of_size(figure->radius, figure->height, figure->colour), &figure->instance);
    }
    free(styles);
}

void crowd_free(crowd *self)
{
    free(self->bodies.items);
    free(self->batches.items);
    free(self->instances.items);
    free(self->sizes.items);
    free(self->classes.items);
}
