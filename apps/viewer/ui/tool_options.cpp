// The card at the picture's top right, with the current tool's help and options; and the box that selects agents.
#include "ui/panels.h"

// The card's width, in the window's units before scaling.
static const float CARD_WIDTH = 270;

static short_text archetype_name(const throng_world *world, int32_t index)
{
    throng_archetype_def def = throng_default_archetype_def();
    throng_archetype_get(world, throng_archetype_id{static_cast<uint32_t>(index) + 1}, &def, nullptr);
    return short_text("%s", def.name);
}

// A row that lists the world's archetypes, if there are several. Returns the index of the one just chosen, or -1.
static int32_t choose_archetype(ui &self, const char *shown)
{
    const throng_world *world = self.app->session.world;
    int32_t chosen = -1, count = throng_archetype_count(world);
    if (count < 2) return chosen;
    control_name("archetype");
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##archetype", shown)) {
        report_control(self.report, "tool.archetype");
        return chosen;
    }
    for (int32_t i = 0; i < count; i++) {
        short_text name = archetype_name(world, i);
        if (ImGui::Selectable(short_text("##%d", i), strcmp(name, shown) == 0)) chosen = i;
        report_control(self.report, short_text("tool.archetype.%s", name.text));
        ImGui::SameLine();
        ImGui::TextUnformatted(name);
    }
    ImGui::EndCombo();
    return chosen;
}

// A row for a number of agents. Returns whether it has changed, which with `on_enter` waits for that key.
static bool count_row(ui &self, const char *name, int32_t *count, bool on_enter)
{
    control_name(name);
    ImGui::SetNextItemWidth(-1);
    bool changed = ImGui::InputInt("##count", count, 0, 0, on_enter ? ImGuiInputTextFlags_EnterReturnsTrue : 0);
    report_control(self.report, "tool.count");
    if (on_enter) tooltip("Type a number, and press Enter.");
    return changed;
}

static const char *link_path_name(int32_t path)
{
    return throng_param_find(throng_param_table_find("link_def"), "path", nullptr)->choices[path];
}

static const char *formation_name(int32_t shape)
{
    return throng_param_find(throng_param_table_find("order_def"), "formation.shape", nullptr)->choices[shape];
}

static void show_placement_options(ui &self, placement_kind kind)
{
    placement_options &options = self.app->tools.options;
    if (kind == PLACE_AGENTS || kind == PLACE_SPAWNER) {
        int32_t chosen = choose_archetype(self, archetype_name(self.app->session.world, options.archetype));
        if (chosen >= 0) options.archetype = chosen;
        count_row(self, kind == PLACE_AGENTS ? "count" : "most alive", &options.count, false);
        if (options.count < 1) options.count = 1;
    }
    if (kind == PLACE_SPAWNER) {
        control_name("a second");
        ImGui::SetNextItemWidth(-1);
        ImGui::InputFloat("##rate", &options.rate, 0, 0, "%g");
    }
    if (kind == PLACE_TARGET) {
        control_name("destination");
        ImGui::Checkbox("##destination", &options.is_destination);
        report_control(self.report, "tool.destination");
    }
    if (kind == PLACE_LINK) {
        control_name("path");
        enum_combo(self.report, "tool.path", &options.link_path, link_path_name);
    }
}

// A group has no def for the Parameters panel, so its count and its archetype are edited here.
static void show_group_options(ui &self, throng_ref group)
{
    session &current = self.app->session;
    const json_t *entry = session_entry(&current, group), *given = json_object_get(entry, "count");
    int32_t count = given ? static_cast<int32_t>(json_number_value(given))
                          : static_cast<int32_t>(json_array_size(json_object_get(entry, "positions")));
    int32_t chosen = choose_archetype(self, json_string_value(json_object_get(entry, "archetype")));
    if (count_row(self, "count", &count, true)) session_set_group_key(&current, group, "count", json_integer(count));
    if (chosen >= 0)
        session_set_group_key(&current, group, "archetype", json_string(archetype_name(current.world, chosen)));
}

static void show_selected_object(ui &self)
{
    const tools &state = self.app->tools;
    wrapped_text(WARNING, key_title(&state.selected_key));
    report_text(self.report, "selected", key_title(&state.selected_key));
    wrapped_text(DIM, state.selected.ref.kind > 0 ? "Drag it to move it. The Parameters panel has its settings."
                                                  : "Drag it to move it.");
    if (state.selected.ref.kind == KIND_GROUP && begin_rows("group", 0.4f)) {
        show_group_options(self, state.selected.ref);
        ImGui::EndTable();
    }
    if (button(self.report, "Delete", "Removes it from the scene. Delete")) tools_delete_selected(self.app);
}

static void show_orders(ui &self)
{
    static const char *const hints[] = {"Right-click where to go.",
                                        "Right-click whom to attack.",
                                        "Right-click where to patrol.",
                                        "Right-click whom to follow.",
                                        "They hold their positions. With Shift, it is queued.",
                                        "They drop their orders."};
    viewer &app = *self.app;
    throng_order_def &order = app.tools.order;
    size_t count = app.selection.agents.count;
    ImGui::Text("Orders for %s agent%s", format_count(static_cast<int64_t>(count)).text, count == 1 ? "" : "s");
    float width = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
    for (throng_order_kind kind = 0; kind <= THRONG_ORDER_STOP; kind++) {
        if (kind % 3) ImGui::SameLine();
        if (!button(self.report, throng_order_kind_name(kind), hints[kind], order.kind == kind, width)) continue;
        throng_order_def at_once = throng_default_order_def(v3(0, 0, 0));
        at_once.kind = kind;
        at_once.queue = ImGui::GetIO().KeyShift && kind == THRONG_ORDER_HOLD;
        if (kind >= THRONG_ORDER_HOLD)
            tools_give_order(&app, at_once);
        else
            order.kind = kind;
    }
    if (order.kind != THRONG_ORDER_ATTACK && begin_rows("order", 0.55f)) {
        control_name("formation");
        enum_combo(self.report, "formation", &order.formation.shape, formation_name);
        control_name("fight on the way");
        bool engages = order.engage;
        if (ImGui::Checkbox("##engage", &engages)) order.engage = engages;
        ImGui::EndTable();
    }
    wrapped_text(DIM, short_text("%s With Shift, it is queued.", hints[order.kind]));
}

void show_tool_options(ui &self)
{
    viewer &app = *self.app;
    tool current = app.tools.current;
    // An agent that was clicked is there to be inspected, so its orders appear only once it has company.
    bool has_orders = app.selection.agents.count > (app.selection.detailed ? 1u : 0u);
    if (current == TOOL_SELECT && !has_orders) return;
    float margin = 10 * self.scale;
    begin_card("tool", ImVec2(app.viewport.width - margin, app.viewport.top + margin), ImVec2(1, 0), 0.9f,
               CARD_WIDTH * self.scale, 0);
    if (current == TOOL_SELECT)
        show_orders(self);
    else if (current == TOOL_MOVE && app.tools.selected.ref.kind)
        show_selected_object(self);
    else
        wrapped_text(DIM, tool_infos[current].help);
    if (current >= TOOL_FIRST_PLACING && begin_rows("placement", 0.4f)) {
        show_placement_options(self, static_cast<placement_kind>(current - TOOL_FIRST_PLACING));
        ImGui::EndTable();
    }
    ImGui::End();
}

void show_selection_box(ui &self)
{
    const pointer_state &pointer = self.app->pointer;
    if (self.app->tools.drag != DRAG_BOX) return;
    ImVec2 min(fminf(pointer.pressed.x, pointer.last.x), fminf(pointer.pressed.y, pointer.last.y)),
        max(fmaxf(pointer.pressed.x, pointer.last.x), fmaxf(pointer.pressed.y, pointer.last.y));
    ImGui::GetBackgroundDrawList()->AddRectFilled(min, max, im_colour(faded(ACCENT, 0.15f)));
    ImGui::GetBackgroundDrawList()->AddRect(min, max, im_colour(ACCENT));
}
