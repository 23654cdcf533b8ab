// The debugger's panels. They show the same JSON that `throng inspect` prints, so a new field needs no code here.
#include "ui/panels.h"

static const uint32_t FINAL_STEERING = 0xffe14dff;

static phrase value_text(const json_t *value)
{
    if (json_is_string(value)) return phrase("%s", json_string_value(value));
    if (json_is_integer(value)) return phrase("%lld", static_cast<long long>(json_integer_value(value)));
    if (json_is_real(value)) return phrase("%.2f", fabs(json_real_value(value)) < 0.005 ? 0 : json_real_value(value));
    if (json_is_boolean(value)) return phrase(json_is_true(value) ? "yes" : "no");
    phrase list("-");
    for (size_t i = 0; i < json_array_size(value); i++)
        list = phrase("%s%s%s", i ? list.text : "", i ? ", " : "", value_text(json_array_get(value, i)).text);
    return json_is_real(json_array_get(value, 0)) ? phrase("(%s)", list.text) : list;
}

// Names from the scene stay as they are. The library's own are spelt as words.
static phrase field_text(const char *key, const json_t *value)
{
    bool is_name = strcmp(key, "target") == 0 || strcmp(key, "archetype") == 0 || strstr(key, "_profile");
    // Millimetres decide whether an agent sleeps.
    if (json_is_real(value) && fabs(json_real_value(value)) < 0.1 && json_real_value(value) != 0)
        return phrase("%.4f", json_real_value(value));
    return is_name ? value_text(value) : spoken(value_text(value));
}

static void show_contribution(ui &self, const char *key, const json_t *pull)
{
    uint32_t colour = strcmp(key, "result") == 0 ? FINAL_STEERING : 0;
    for (throng_behaviour each = 0; throng_behaviour_name(each); each++)
        if (strcmp(key, throng_behaviour_name(each)) == 0) colour = throng_behaviour_colour(each);
    const json_t *silence = json_object_get(pull, "silence");
    phrase text("%s   %s", value_text(json_object_get(pull, "magnitude")).text,
                spoken(value_text(json_is_string(silence) ? silence : json_object_get(pull, "direction"))).text);
    ImGui::TableNextColumn();
    swatch(colour);
    wrapped(DIM, colour == FINAL_STEERING ? "final steering" : spoken(key).text);
    const throng_param *behaviour =
        throng_param_find(throng_param_table_find("archetype_def"), phrase("behaviour.%s", key), nullptr);
    tooltip(behaviour ? behaviour->help : meaning_of(phrase("steering.%s", key)).help);
    ImGui::TableNextColumn();
    wrapped(json_is_string(silence) ? DIM : BRIGHT, text);
    note_text(self, phrase("steering.%s", key), text);
}

static void show_links(const json_t *rows)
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

static void show_target(ui &self, const json_t *target)
{
    const json_t *slot = json_object_get(target, "slot");
    const char *name = json_string_value(json_object_get(target, "name"));
    phrase state = json_is_integer(slot)
                       ? phrase("chased, slot %s", value_text(slot).text)
                       : phrase(json_is_true(json_object_get(target, "enabled")) ? "not chased" : "disabled");
    row_name(name && *name ? name : "(no name)", ACCENT);
    wrapped(json_is_integer(slot) ? BRIGHT : DIM, state);
    tooltip(phrase("At %s, with priority %s%s", value_text(json_object_get(target, "position")).text,
                   value_text(json_object_get(target, "priority")).text,
                   json_is_true(json_object_get(target, "destination")) ? "; a destination" : ""));
    note_text(self, phrase("targets.%s", name ? name : ""), state);
}

// Other agents go by their indices here, as in the finder and the library's sentences. The JSON has their numbers,
// which a recording lacks.
static void show_field(ui &self, const char *group, const char *key, const json_t *value)
{
    const throng_inspection &panels = self.now.inspection;
    meaning about = meaning_of(phrase("%s.%s", group, key));
    phrase text = field_text(key, value);
    bool is_blocker = strcmp(key, "blocker") == 0, is_number = strcmp(key, "agent") == 0;
    if (is_number && json_is_null(value)) return;
    if (is_blocker || strcmp(key, "hostile") == 0) {
        throng_agent_id other = is_blocker ? panels.steering.blocker : panels.intent.hostile;
        text = other.generation ? phrase("agent %u", other.index) : phrase("-");
    }
    if (*about.unit && !json_is_null(value)) text = phrase("%s %s", text.text, about.unit);
    row(self, group, is_number ? "spawn_number" : key, text.text[0] ? text.text : "(no name)", about.help);
}

static void show_rows(ui &self, const char *group, json_t *rows)
{
    const char *key;
    json_t *value;
    json_object_foreach(rows, key, value)
    {
        if (json_object_get(value, "magnitude")) {
            show_contribution(self, key, value);
        } else if (json_is_object(value)) {
            ImGui::TableNextColumn();
            bool open = ImGui::TreeNodeEx(key, ImGuiTreeNodeFlags_DefaultOpen);
            ImGui::TableNextColumn();
            if (!open) continue;
            show_rows(self, phrase("%s.%s", group, key), value);
            ImGui::TreePop();
        } else if (strcmp(key, "links") == 0 && json_is_array(value)) {
            show_links(value);
        } else if (strcmp(key, "list") == 0) {
            for (size_t i = 0; i < json_array_size(value); i++) show_target(self, json_array_get(value, i));
        } else {
            show_field(self, group, key, value);
        }
    }
}

static void show_remark(const throng_inspection &panels, const char *group)
{
    if (strcmp(group, "surrender") == 0 && panels.surrender.surrendered)
        wrapped(WARNING, "The crowd carries it. Contacts, attacks and knockback still apply in full.");
    if (strcmp(group, "flow") != 0) return;
    if (!panels.flow.bake_version)
        wrapped(DIM, "The level has no baked surface, so it steers straight.");
    else if (panels.flow.cell < 0)
        wrapped(WARNING, "It is not on a walkable cell.");
    else if (panels.flow.field_slot < 0)
        wrapped(WARNING, "It follows no field: it has no target, or the first field is still being built.");
}

static void show_finder(ui &self)
{
    viewer &app = *self.app;
    const throng_inspection &panels = self.now.inspection;
    for (int by_slot = 0; by_slot < 2; by_slot++) {
        const char *name = by_slot ? "slot" : "index";
        char typed[16] = "";
        if (panels.has_agent)
            snprintf(typed, sizeof typed, "%u",
                     by_slot ? static_cast<uint32_t>(panels.intent.storage_slot) : panels.intent.agent.index);
        if (by_slot) ImGui::SameLine();
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled(by_slot ? "or storage slot" : "Agent index");
        ImGui::SameLine();
        ImGui::SetNextItemWidth(5.2f * ImGui::GetFontSize());
        bool entered = ImGui::InputText(phrase("##%s", name), typed, sizeof typed,
                                        ImGuiInputTextFlags_CharsDecimal | ImGuiInputTextFlags_EnterReturnsTrue |
                                            ImGuiInputTextFlags_AutoSelectAll);
        note_control(self, name);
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
        if (!*typed || found.generation) viewer_select(&app, found, false);
    }
}

static void show_why(ui &self)
{
    const throng_inspection &panels = self.now.inspection;
    phrase why =
        panels.has_agent ? phrase("%s", panels.why)
        : self.now.agent.generation
            ? phrase("Agent %u is not alive at this step. The timeline can go to one where it is.",
                     self.now.agent.index)
            : phrase("Click an agent to see what it is doing, and why. Shift-click adds more to the overlays.");
    // Room for three lines, so that the rows below keep still as the sentence changes.
    float below = ImGui::GetCursorPosY() + 3 * ImGui::GetTextLineHeight() + ImGui::GetStyle().ItemSpacing.y;
    wrapped(panels.has_agent ? ACCENT : DIM, why);
    note_text(self, "why", why);
    if (!panels.has_agent) return;
    ImGui::SetCursorPosY(fmaxf(below, ImGui::GetCursorPosY()));
    wrapped(panels.traced ? DIM : WARNING, !panels.traced   ? "No step to show yet: run one to fill the panels."
                                           : panels.coasted ? "It skipped the last update; this is what one would find."
                                                            : "This is what the last step computed.");
}

static const char *isolation_name(int32_t isolation)
{
    return isolation == THRONG_ISOLATE_NOTHING ? "off" : throng_isolation_name(isolation);
}

void show_inspector(ui &self)
{
    show_finder(self);
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("Behaviour isolation");
    tooltip("Runs the whole crowd with one behaviour alone, or with all but one. It is never saved.");
    ImGui::SameLine();
    edit change = {};
    change.kind = EDIT_ISOLATE;
    change.number = self.now.inspection.isolation;
    ImGui::BeginDisabled(self.app->session.replay != nullptr);
    if (choose(self, "isolation", &change.number, isolation_name)) session_edit(&self.app->session, change);
    ImGui::EndDisabled();
    ImGui::Separator();
    show_why(self);
    ImGui::BeginChild("panels");
    const char *key;
    json_t *value;
    json_object_foreach(self.now.panels, key, value)
    {
        if (!json_is_object(value) && !json_is_null(value)) continue;
        phrase title = spoken(key);
        title.text[0] = static_cast<char>(title.text[0] - 'a' + 'A');
        bool open = ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen);
        note_control(self, key);
        if (!open) continue;
        show_remark(self.now.inspection, key);
        if (!begin_rows(key)) continue;
        show_rows(self, key, value);
        ImGui::EndTable();
    }
    ImGui::EndChild();
}
