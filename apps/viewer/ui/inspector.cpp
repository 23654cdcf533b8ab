// The Inspect panel. It shows the same JSON that `throng inspect` prints, so a new field needs no code here.
#include "ui/panels.h"

static const uint32_t FINAL_STEERING_COLOUR = 0xffe14dff;

static short_text value_text(const json_t *value)
{
    if (json_is_string(value)) return short_text("%s", json_string_value(value));
    if (json_is_integer(value)) return short_text("%lld", static_cast<long long>(json_integer_value(value)));
    if (json_is_real(value))
        return short_text("%.2f", fabs(json_real_value(value)) < 0.005 ? 0 : json_real_value(value));
    if (json_is_boolean(value)) return short_text(json_is_true(value) ? "yes" : "no");
    short_text list("-");
    for (size_t i = 0; i < json_array_size(value); i++)
        list = short_text("%s%s%s", i ? list.text : "", i ? ", " : "", value_text(json_array_get(value, i)).text);
    return json_is_real(json_array_get(value, 0)) ? short_text("(%s)", list.text) : list;
}

// A field's value as text. Names from the scene stay as they are, and the library's own get spaces for underscores.
static short_text field_text(const char *key, const json_t *value)
{
    bool is_name = strcmp(key, "target") == 0 || strcmp(key, "archetype") == 0 || strstr(key, "_profile");
    // Small values get four decimals, since millimetres decide whether an agent sleeps.
    if (json_is_real(value) && fabs(json_real_value(value)) < 0.1 && json_real_value(value) != 0)
        return short_text("%.4f", json_real_value(value));
    return is_name ? value_text(value) : key_as_words(value_text(value));
}

static void show_contribution(ui_report &report, const char *key, const json_t *contribution)
{
    uint32_t colour = strcmp(key, "result") == 0 ? FINAL_STEERING_COLOUR : 0;
    for (throng_behaviour each = 0; throng_behaviour_name(each); each++)
        if (strcmp(key, throng_behaviour_name(each)) == 0) colour = throng_behaviour_colour(each);
    const json_t *silence = json_object_get(contribution, "silence");
    short_text text(
        "%s   %s", value_text(json_object_get(contribution, "magnitude")).text,
        key_as_words(value_text(json_is_string(silence) ? silence : json_object_get(contribution, "direction"))).text);
    ImGui::TableNextColumn();
    swatch(colour);
    wrapped_text(DIM, colour == FINAL_STEERING_COLOUR ? "final steering" : key_as_words(key).text);
    const throng_param *behaviour =
        throng_param_find(throng_param_table_find("archetype_def"), short_text("behaviour.%s", key), nullptr);
    tooltip(behaviour ? behaviour->help : inspector_row_help(short_text("steering.%s", key)).help);
    ImGui::TableNextColumn();
    wrapped_text(json_is_string(silence) ? DIM : BRIGHT, text);
    report_text(report, short_text("steering.%s", key), text);
}

static void show_cell_links(const json_t *rows)
{
    float side = ImGui::GetFontSize();
    row_name("links, with -Z up");
    ImVec2 corner = ImGui::GetCursorScreenPos();
    for (size_t z = 0; z < 3; z++)
        for (size_t x = 0; x < 3; x++) {
            char link = json_string_value(json_array_get(rows, z))[x];
            ImVec2 min(corner.x + side * static_cast<float>(x), corner.y + side * static_cast<float>(z));
            ImGui::GetWindowDrawList()->AddRectFilled(min, ImVec2(min.x + side - 2, min.y + side - 2),
                                                      im_colour(link == '@'   ? DIM
                                                                : link == '.' ? GOOD
                                                                              : BAD),
                                                      2);
        }
    ImGui::Dummy(ImVec2(3 * side, 3 * side));
    tooltip("Green is open, and red is closed.");
}

static void show_target(ui_report &report, const json_t *target)
{
    const json_t *slot = json_object_get(target, "slot");
    const char *name = json_string_value(json_object_get(target, "name"));
    short_text state = json_is_integer(slot)
                           ? short_text("chased, slot %s", value_text(slot).text)
                           : short_text(json_is_true(json_object_get(target, "enabled")) ? "not chased" : "disabled");
    row_name(name && *name ? name : "(no name)", ACCENT);
    wrapped_text(json_is_integer(slot) ? BRIGHT : DIM, state);
    tooltip(short_text("At %s, with priority %s%s", value_text(json_object_get(target, "position")).text,
                       value_text(json_object_get(target, "priority")).text,
                       json_is_true(json_object_get(target, "destination")) ? "; a destination" : ""));
    report_text(report, short_text("targets.%s", name ? name : ""), state);
}

// Shows one row. Other agents are named by index, as in the search box and the library's sentences: the JSON has their
// spawn numbers, which a recording lacks.
static void show_field(ui_report &report, const throng_inspection &inspection, const char *group, const char *key,
                       const json_t *value)
{
    row_help description = inspector_row_help(short_text("%s.%s", group, key));
    short_text text = field_text(key, value);
    bool is_blocker = strcmp(key, "blocker") == 0, is_spawn_number = strcmp(key, "agent") == 0;
    if (is_spawn_number && json_is_null(value)) return;
    if (is_blocker || strcmp(key, "hostile") == 0) {
        throng_agent_id other = is_blocker ? inspection.steering.blocker : inspection.intent.hostile;
        text = other.generation ? short_text("agent %u", other.index) : short_text("-");
    }
    if (strcmp(key, "attacker") == 0 && inspection.stance.attacker.kind == THRONG_KIND_AGENT)
        text = short_text("agent %u", inspection.stance.attacker.index);
    if (*description.unit && !json_is_null(value)) text = short_text("%s %s", text.text, description.unit);
    text_row(report, group, is_spawn_number ? "spawn_number" : key, text.text[0] ? text.text : "(no name)",
             description.help);
}

static void show_rows(ui_report &report, const throng_inspection &inspection, const char *group, json_t *rows)
{
    const char *key;
    json_t *value;
    json_object_foreach(rows, key, value)
    {
        if (json_object_get(value, "magnitude")) {
            show_contribution(report, key, value);
        } else if (json_is_object(value)) {
            ImGui::TableNextColumn();
            bool open = ImGui::TreeNodeEx(key, ImGuiTreeNodeFlags_DefaultOpen);
            ImGui::TableNextColumn();
            if (!open) continue;
            show_rows(report, inspection, short_text("%s.%s", group, key), value);
            ImGui::TreePop();
        } else if (strcmp(key, "links") == 0 && json_is_array(value)) {
            show_cell_links(value);
        } else if (strcmp(key, "list") == 0) {
            for (size_t i = 0; i < json_array_size(value); i++) show_target(report, json_array_get(value, i));
        } else {
            show_field(report, inspection, group, key, value);
        }
    }
}

// Shows a sentence above a group of rows, where the rows alone could mislead.
static void show_remark(const throng_inspection &inspection, const char *group)
{
    if (strcmp(group, "surrender") == 0 && inspection.surrender.surrendered)
        wrapped_text(WARNING, "The crowd carries it. Contacts, attacks and knockback still apply in full.");
    if (strcmp(group, "steering") == 0 && !inspection.traced)
        wrapped_text(WARNING, "No step to show yet: run one to fill the panels.");
    else if (strcmp(group, "steering") == 0)
        wrapped_text(DIM, inspection.coasted ? "It skipped the last update; this is what one would find."
                                             : "This is what the last step computed.");
    if (strcmp(group, "flow") != 0) return;
    if (!inspection.flow.bake_version)
        wrapped_text(DIM, "The level has no baked surface, so it steers straight.");
    else if (inspection.flow.cell < 0)
        wrapped_text(WARNING, "It is not on a walkable cell.");
    else if (inspection.flow.field_slot < 0)
        wrapped_text(WARNING, "It follows no field: it has no target, or the first field is still being built.");
}

static void show_agent_search(ui &self)
{
    viewer &app = *self.app;
    const throng_inspection &inspection = self.readout.inspection;
    for (int by_slot = 0; by_slot < 2; by_slot++) {
        const char *name = by_slot ? "slot" : "index";
        char typed[16] = "";
        if (inspection.has_agent)
            snprintf(typed, sizeof typed, "%u",
                     by_slot ? static_cast<uint32_t>(inspection.intent.storage_slot) : inspection.intent.agent.index);
        if (by_slot) ImGui::SameLine();
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled(by_slot ? "or storage slot" : "Agent index");
        ImGui::SameLine();
        ImGui::SetNextItemWidth(5.2f * ImGui::GetFontSize());
        bool entered = ImGui::InputText(short_text("##%s", name), typed, sizeof typed,
                                        ImGuiInputTextFlags_CharsDecimal | ImGuiInputTextFlags_EnterReturnsTrue |
                                            ImGuiInputTextFlags_AutoSelectAll);
        report_control(self.report, name);
        tooltip(by_slot ? "Its place in storage order now. The selection then stays with the agent."
                        : "The index of its id. Type one, and press Enter.");
        if (!entered) continue;
        char *end;
        long long number = strtoll(typed, &end, 10);
        throng_agent_id found = {};
        if (*typed && !*end && number >= 0 && number < THRONG_MAX_AGENTS)
            found = by_slot ? agent_in_slot(app.session.world, static_cast<int32_t>(number))
                            : agent_with_index(app.session.world, static_cast<uint32_t>(number));
        if (*typed && !found.generation)
            session_notify(&app.session, THRONG_ERROR_NOT_FOUND, "No living agent has the %s %s.", name, typed);
        if (!*typed || found.generation) selection_set(&app.selection, found, false);
    }
}

// Shows the library's sentence on what the agent is doing, and a button for each agent that it names.
static void show_why(ui &self)
{
    const throng_inspection &inspection = self.readout.inspection;
    selection &selected = self.app->selection;
    short_text why =
        inspection.has_agent ? short_text("%s", inspection.why)
        : self.readout.agent.generation
            ? short_text("Agent %u is not alive at this step. The timeline can go to one where it is.",
                         self.readout.agent.index)
            : short_text(
                  "Click an agent to see what it is doing, and why. Shift-drag selects many, to give them orders.");
    if (inspection.has_agent) {
        ImGui::AlignTextToFramePadding();
        ImGui::Text("Agent %u", inspection.intent.agent.index);
        for (size_t i = 0; i < selected.named_count; i++) {
            throng_agent_id named = selected.named[i];
            ImGui::SameLine();
            if (button(self.report, short_text("Go to agent %u", named.index), "The sentence names this agent."))
                selection_set(&selected, named, false);
        }
    }
    // Room for three lines, so that the rows below keep still as the sentence changes.
    float rows_y = ImGui::GetCursorPosY() + 3 * ImGui::GetTextLineHeight() + ImGui::GetStyle().ItemSpacing.y;
    wrapped_text(inspection.has_agent ? ACCENT : DIM, why);
    report_text(self.report, "why", why);
    ImGui::SetCursorPosY(fmaxf(rows_y, ImGui::GetCursorPosY()));
}

// Shows one group of rows under a header. Only the steering starts open, or the targets when no agent is selected.
static void show_group(ui &self, const char *key, json_t *rows)
{
    const throng_inspection &inspection = self.readout.inspection;
    short_text title = key_as_words(key);
    title.text[0] = static_cast<char>(title.text[0] - 'a' + 'A');
    bool leads = strcmp(key, inspection.has_agent ? "steering" : "targets") == 0;
    bool open =
        ImGui::CollapsingHeader(short_text("%s##%d", title.text, leads), leads ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    report_control(self.report, key);
    if (!open) return;
    show_remark(inspection, key);
    if (!begin_rows(key)) return;
    show_rows(self.report, inspection, key, rows);
    ImGui::EndTable();
}

static const char *isolation_name(int32_t isolation)
{
    return isolation == THRONG_ISOLATE_NOTHING ? "off" : throng_isolation_name(isolation);
}

static void show_isolation(ui &self)
{
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("Behaviour isolation");
    tooltip("Runs the whole crowd with one behaviour alone, or with all but one. It is never saved.");
    ImGui::SameLine();
    edit change = {};
    change.kind = EDIT_ISOLATE;
    change.number = self.readout.inspection.isolation;
    ImGui::BeginDisabled(self.app->session.replay != nullptr);
    if (enum_combo(self.report, "isolation", &change.number, isolation_name)) session_edit(&self.app->session, change);
    ImGui::EndDisabled();
}

void show_inspector(ui &self)
{
    show_why(self);
    ImGui::BeginChild("panels", ImVec2(0, -2 * ImGui::GetFrameHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y));
    json_t *value = json_object_get(self.readout.json, "steering");
    if (json_is_object(value)) show_group(self, "steering", value);
    const char *key;
    json_object_foreach(self.readout.json, key, value)
    {
        if (json_is_object(value) && strcmp(key, "steering") != 0) show_group(self, key, value);
    }
    ImGui::EndChild();
    ImGui::Separator();
    show_agent_search(self);
    show_isolation(self);
}
