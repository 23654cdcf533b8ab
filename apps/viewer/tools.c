// Carries out each tool's clicks and drags, and previews them.
#include "outlines.h"
#include "picking.h"
#include "viewer.h"

// In metres: the shortest drag that places something, and the length of a wall or a barricade that a click places.
#define MIN_DRAG_LENGTH 0.5f
#define CLICKED_WALL_LENGTH 3.0f
#define PREVIEW_COLOUR 0xffffffd0u
#define SELECTED_COLOUR 0xffc14dffu
#define AREA_COLOUR 0xc8d2e4a0u

const tool_info tool_infos[TOOL_COUNT] = {
    {"Select", '1', "Click an agent to inspect it, Shift-drag a box to give orders, or drag a target about."},
    {"Blast", '3', "Click to set off a blast."},
    {"Move", 'M', "Click an object of the scene to select it, and drag it to move it. Delete removes it."},
    {"Agents", '4', "Click to place a group of agents, or drag out its radius."},
    {"Target", '5', "Click to place prey for agents to chase, or a destination to gather at."},
    {"Spawner", '6', "Click to place a spawner, which keeps adding agents, or drag out its radius."},
    {"Wall", '2', "Drag to draw a wall, which agents go round. Click one to take it away."},
    {"Barricade", '7', "Drag to draw a barricade, which agents that can attack break down."},
    {"Crate", '8', "Click to place a crate, which the crowd pushes along."},
    {"Turret", '9', "Click to place a turret, which shoots the nearest agent in sight."},
    {"Link", '0', "Drag from one piece of ground to another to join them with a ladder, a jump or a portal."},
};

void tools_reset(tools *self)
{
    *self = (tools){
        .options = {.count = 100, .rate = 5}, .order = throng_default_order_def(v3(0, 0, 0)), .objects = self->objects};
}

static placement_kind kind_placed_by(tool placing) { return (placement_kind)(placing - TOOL_FIRST_PLACING); }

static void select_object(viewer *app, scene_object object)
{
    app->tools.selected = object;
    app->tools.selected_key = session_locate(&app->session, object.ref);
    if (object.ref.kind > 0) app->parameters_of = object.ref;
}

void tools_choose(viewer *app, tool chosen)
{
    if (app->session.replay) return;
    app->tools.current = chosen;
    if (chosen < TOOL_MOVE)
        select_object(app, (scene_object){0});
    else
        selection_clear(&app->selection);
}

void tools_refresh(viewer *app)
{
    tools *self = &app->tools;
    const session *current = &app->session;
    if (self->world_serial != current->world_serial) {
        self->world_serial = current->world_serial;
        self->drag = DRAG_NONE;
        self->pressed = (scene_object){0};
        app->effects.list.count = 0;
        if (self->options.archetype >= throng_archetype_count(current->world)) self->options.archetype = 0;
        if (*self->selected_key.path) select_object(app, session_find_object(current, self->selected_key.path));
    }
    if (self->selected.ref.kind && !session_refresh_object(current, &self->selected))
        select_object(app, (scene_object){0});
}

// The object under a point of the window. A group is also picked by any of its agents.
static scene_object object_at(viewer *app, throng_pixel at)
{
    const session *current = &app->session;
    session_list_objects(current, &app->tools.objects);
    scene_object found = pick_object(&app->tools.objects, &app->viewport, at);
    return found.ref.kind ? found : session_group_of(current, pick_agent(current->world, &app->viewport, at));
}

// Where the current tool would put something. Turrets and walls go under the pointer, and the rest on walkable ground.
static vec3 point_at(const viewer *app, throng_pixel at)
{
    tool current = app->tools.current;
    const throng_world *world = app->session.world;
    if (current < TOOL_FIRST_PLACING || kind_placed_by(current) == PLACE_TURRET)
        return pick_ground(world, &app->viewport, at);
    placement_kind kind = kind_placed_by(current);
    vec3 walkable = pick_walkable(world, &app->viewport, at);
    if (kind != PLACE_WALL && kind != PLACE_BARRICADE) return walkable;
    // A wall that starts at a wall of the level still stands on the floor.
    return ray_at_height(pick_ray(&app->viewport, at), walkable.y);
}

void tools_press(viewer *app)
{
    tools *self = &app->tools;
    const session *current = &app->session;
    throng_pixel at = app->pointer.pressed;
    self->anchor = point_at(app, at);
    self->pressed = (scene_object){0};
    if (self->current == TOOL_MOVE) self->pressed = object_at(app, at);
    if (self->current == TOOL_SELECT && !current->replay && !session_play_mode(current)->active)
        self->pressed.ref = pick_target(current->world, &app->viewport, viewer_render_lag(app), at);
}

// What a click at a point would place.
static placement clicked_placement(const viewer *app, vec3 point)
{
    placement what = {kind_placed_by(app->tools.current), point, point, app->tools.options};
    if (what.kind != PLACE_WALL && what.kind != PLACE_BARRICADE) return what;
    what.from = add_scaled(point, app->viewport.right, -CLICKED_WALL_LENGTH / 2);
    what.to = add_scaled(point, app->viewport.right, CLICKED_WALL_LENGTH / 2);
    return what;
}

// What the drag so far would place. Only a link's second end can be on another floor.
static placement dragged_placement(const viewer *app)
{
    const tools *self = &app->tools;
    placement what = {kind_placed_by(self->current), self->anchor, self->anchor, self->options};
    what.to = what.kind == PLACE_LINK ? point_at(app, app->pointer.last)
                                      : ray_at_height(pick_ray(&app->viewport, app->pointer.last), self->anchor.y);
    return what;
}

static void place(viewer *app, placement what)
{
    scene_key key;
    if (session_place(&app->session, &what, &key)) select_object(app, session_find_object(&app->session, key.path));
}

// The wall that the wall tool would take away at a point of the window, or the null reference.
static throng_ref wall_at(const viewer *app, throng_pixel at)
{
    throng_ref found = pick_obstacle(app->session.world, &app->viewport, at);
    any_def def;
    bool is_wall = found.kind == THRONG_KIND_PROP && editable_get(app->session.world, NULL, found, &def) &&
                   def.prop.kind == THRONG_PROP_KINEMATIC;
    return is_wall ? found : (throng_ref){0};
}

static void click_to_place(viewer *app)
{
    placement what = clicked_placement(app, app->tools.anchor);
    throng_ref wall = what.kind == PLACE_WALL ? wall_at(app, app->pointer.pressed) : (throng_ref){0};
    if (wall.kind)
        session_delete_object(&app->session, wall);
    else if (what.kind == PLACE_LINK)
        session_notify(&app->session, THRONG_OK, "Hold the button down, and drag to the link's other end.");
    else
        place(app, what);
}

void tools_click(viewer *app)
{
    tools *self = &app->tools;
    session *current = &app->session;
    switch (self->current) {
    case TOOL_SELECT:
        selection_set(&app->selection, pick_agent(current->world, &app->viewport, app->pointer.pressed),
                      app->pointer.modifiers & GLFW_MOD_SHIFT);
        if (!app->selection.agents.count) return;
        app->side_panel_hidden = false;
        if (app->panel == PANEL_PARAMETERS && app->parameters_of.kind > 0) app->panel = PANEL_INSPECT;
        break;
    case TOOL_BLAST:
        if (session_edit(current, (edit){.kind = EDIT_BLAST, .to = self->anchor}))
            effects_add_blast(&app->effects, current->world, self->anchor, BLAST_RADIUS);
        break;
    case TOOL_MOVE:
        select_object(app, self->pressed);
        if (self->pressed.ref.kind > 0 && app->panel != PANEL_NONE) app->panel = PANEL_PARAMETERS;
        break;
    default: click_to_place(app);
    }
}

void tools_give_order(viewer *app, throng_order_def order)
{
    const selection *selected = &app->selection;
    agent_order *given = check_alloc(malloc(sizeof *given));
    *given = (agent_order){order, check_alloc(calloc(selected->agents.count + 1, sizeof *given->agents)), 0};
    for (size_t i = 0; i < selected->agents.count; i++)
        if (throng_agent_alive(app->session.world, selected->agents.items[i]))
            given->agents[given->count++] = selected->agents.items[i];
    if (order.kind != THRONG_ORDER_MOVE && order.kind != THRONG_ORDER_PATROL && order.kind != THRONG_ORDER_FOLLOW)
        given->def.formation.shape = THRONG_FORMATION_NONE;
    int32_t count = given->count;
    if (!session_edit(&app->session, (edit){.kind = EDIT_ORDER, .order = given})) return;
    app->overlays.play = true;
    session_notify(&app->session, THRONG_OK, "Ordered %d agent%s to %s%s.", count, count == 1 ? "" : "s",
                   throng_order_kind_name(order.kind), order.queue ? ", after their other orders" : "");
}

// The target, agent or prop under the pointer, in that order; or the null reference.
static throng_ref victim_at(const viewer *app, throng_pixel at)
{
    const throng_world *world = app->session.world;
    throng_ref target = pick_target(world, &app->viewport, viewer_render_lag(app), at);
    if (target.kind) return target;
    throng_agent_id agent = pick_agent(world, &app->viewport, at);
    if (agent.generation) return throng_agent_ref(agent);
    throng_ref obstacle = pick_obstacle(world, &app->viewport, at);
    return obstacle.kind == THRONG_KIND_PROP ? obstacle : (throng_ref){0};
}

void tools_right_click(viewer *app)
{
    if (app->tools.current != TOOL_SELECT || !app->selection.agents.count) return;
    throng_order_def order = app->tools.order;
    order.queue = (app->pointer.modifiers & GLFW_MOD_SHIFT) != 0;
    order.position = pick_walkable(app->session.world, &app->viewport, app->pointer.pressed);
    bool needs_victim = order.kind == THRONG_ORDER_ATTACK || order.kind == THRONG_ORDER_FOLLOW;
    if (needs_victim) order.victim = victim_at(app, app->pointer.pressed);
    if (needs_victim && !order.victim.kind)
        session_notify(&app->session, THRONG_ERROR_NOT_FOUND, "Right-click an agent, a target or a prop to %s it.",
                       throng_order_kind_name(order.kind));
    else
        tools_give_order(app, order);
}

bool tools_take_drag(viewer *app)
{
    tools *self = &app->tools;
    self->drag = DRAG_NONE;
    if (self->current == TOOL_SELECT && app->pointer.modifiers & GLFW_MOD_SHIFT) {
        self->drag = DRAG_BOX;
    } else if (self->pressed.ref.kind) {
        self->drag = self->current == TOOL_SELECT ? DRAG_TARGET : DRAG_OBJECT;
    } else if (self->current >= TOOL_FIRST_PLACING) {
        placement_kind kind = kind_placed_by(self->current);
        if (kind != PLACE_TARGET && kind != PLACE_CRATE && kind != PLACE_TURRET) self->drag = DRAG_PLACEMENT;
    }
    if (self->drag == DRAG_OBJECT) select_object(app, self->pressed);
    return self->drag != DRAG_NONE;
}

void tools_drag(viewer *app)
{
    if (app->tools.drag != DRAG_TARGET) return;
    vec3 ground = pick_walkable(app->session.world, &app->viewport, app->pointer.last);
    session_edit(&app->session, (edit){.kind = EDIT_DRAG_TARGET, .object = app->tools.pressed.ref, .to = ground});
}

// Where the dragged object would stand. Its foot keeps its place beside the pointer, and finds the ground there. A
// collider is part of that ground, so it keeps its height.
static vec3 dragged_foot(const viewer *app)
{
    const scene_object *object = &app->tools.pressed;
    const pointer_state *pointer = &app->pointer;
    const viewport *view = &app->viewport;
    throng_pixel foot;
    bool is_visible = viewport_project(view, object->foot, &foot);
    if (!is_visible || object->ref.kind == KIND_SCENE_COLLIDER)
        return add(object->foot, sub(ray_at_height(pick_ray(view, pointer->last), app->tools.anchor.y),
                                     ray_at_height(pick_ray(view, pointer->pressed), app->tools.anchor.y)));
    foot = (throng_pixel){foot.x + pointer->last.x - pointer->pressed.x,
                          foot.y + view->top + pointer->last.y - pointer->pressed.y};
    return (object->ref.kind == THRONG_KIND_TURRET ? pick_ground : pick_walkable)(app->session.world, view, foot);
}

void tools_finish_drag(viewer *app)
{
    tools *self = &app->tools;
    if (self->drag == DRAG_BOX)
        selection_set_box(&app->selection, app->session.world, &app->viewport, app->pointer.pressed, app->pointer.last);
    // The object may have moved on since the press, if the scene is running.
    if (self->drag == DRAG_OBJECT && self->selected.ref.kind)
        session_move_object(&app->session, &self->selected, dragged_foot(app));
    if (self->drag == DRAG_PLACEMENT) {
        placement what = dragged_placement(app);
        if (vec3_length(sub(what.to, what.from)) >= MIN_DRAG_LENGTH)
            place(app, what);
        else
            click_to_place(app);
    }
    tools_cancel_drag(app);
}

void tools_cancel_drag(viewer *app)
{
    if (app->tools.drag == DRAG_TARGET)
        session_edit(&app->session, (edit){.kind = EDIT_RELEASE_TARGET, .object = app->tools.pressed.ref});
    app->tools.drag = DRAG_NONE;
}

void tools_delete_selected(viewer *app)
{
    if (app->tools.selected.ref.kind && session_delete_object(&app->session, app->tools.selected.ref))
        select_object(app, (scene_object){0});
}

// Outlines an object and names it. A target has its name already.
static void draw_named_object(viewer *app, const scene_object *object, float width, uint32_t colour)
{
    outline_draw(object, width, colour, &app->shapes);
    if (object->ref.kind == THRONG_KIND_TARGET && app->show_target_names) return;
    scene_key key = session_locate(&app->session, object->ref);
    outline_label(object, cross(v3(0, 1, 0), app->viewport.right), key_title(&key), colour | 0xff, &app->shapes);
}

// Groups and spawners are only areas, so they are always outlined. Other objects are when selected or pointed at.
static void draw_objects(viewer *app)
{
    tools *self = &app->tools;
    bool is_pointing = self->current == TOOL_MOVE && !app->pointer.over_panels && app->pointer.gesture == GESTURE_NONE;
    scene_object pointed = is_pointing ? object_at(app, app->window.pointer) : (scene_object){0};
    if (!is_pointing) session_list_objects(&app->session, &self->objects);
    for (size_t i = 0; i < self->objects.count; i++) {
        const scene_object *object = &self->objects.items[i];
        if (object->foot.y >= app->viewport.cut_height) continue;
        if (refs_equal(object->ref, self->selected.ref))
            draw_named_object(app, object, 2.5f, SELECTED_COLOUR);
        else if (refs_equal(object->ref, pointed.ref))
            draw_named_object(app, object, 2, PREVIEW_COLOUR);
        else if (object->half_extents.y == 0)
            draw_named_object(app, object, 1.5f, AREA_COLOUR);
    }
}

static void draw_placement(viewer *app, placement what)
{
    if (what.kind != PLACE_LINK) {
        scene_object outline = placement_outline(&what);
        outline_draw_filled(&outline, PREVIEW_COLOUR, &app->shapes);
        return;
    }
    for (int end = 0; end < 2; end++)
        outline_draw_filled(&(scene_object){.foot = end ? what.to : what.from, .radius = 0.75f}, PREVIEW_COLOUR,
                            &app->shapes);
    shapes_line(&app->shapes, what.from, what.to, 3, PREVIEW_COLOUR);
}

void tools_draw(viewer *app)
{
    tools *self = &app->tools;
    if (self->current >= TOOL_MOVE) draw_objects(app);
    if (self->drag == DRAG_PLACEMENT) draw_placement(app, dragged_placement(app));
    if (self->drag == DRAG_OBJECT) {
        scene_object moved = self->pressed;
        moved.foot = dragged_foot(app);
        outline_draw_filled(&moved, SELECTED_COLOUR, &app->shapes);
    }
    if (app->pointer.over_panels || app->pointer.gesture > GESTURE_PRESS) return;
    throng_pixel at = app->window.pointer;
    if (self->current == TOOL_BLAST) shapes_circle(&app->shapes, point_at(app, at), BLAST_RADIUS, 2, PREVIEW_COLOUR);
    if (self->current >= TOOL_FIRST_PLACING && !(kind_placed_by(self->current) == PLACE_WALL && wall_at(app, at).kind))
        draw_placement(app, clicked_placement(app, point_at(app, at)));
}
