// The panels of overlays and of statistics.
#include "ui/panels.h"

static const char *colouring_name(int32_t index) { return throng_picture_colouring_name(index); }

static void control_name(const char *name)
{
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    wrapped(DIM, name);
    ImGui::TableNextColumn();
}

static void show_switch(ui &self, const char *name, bool *value, const char *help)
{
    control_name(name);
    ImGui::Checkbox(phrase("##%s", name), value);
    note_control(self, name);
    tooltip(help);
}

static void choose_field(ui &self)
{
    const throng_world *world = self.app->session.world;
    throng_target_id &chosen = self.app->overlays.field_target;
    throng_target_def def = throng_default_target_def();
    if (throng_target_get(world, chosen, &def, nullptr) != THRONG_OK) chosen = throng_target_id{};
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("", chosen.generation ? def.name : "automatic"))
        return tooltip("The field that the selected agent follows, or else the first target's.");
    if (ImGui::Selectable("automatic")) chosen = throng_target_id{};
    list_things(world, THRONG_KIND_TARGET, &self.subjects);
    for (size_t i = 0; i < self.subjects.count; i++) {
        throng_target_id each = {self.subjects.items[i].index, self.subjects.items[i].generation};
        throng_target_get(world, each, &def, nullptr);
        if (ImGui::Selectable(phrase("%s##%zu", def.name, i))) chosen = each;
    }
    ImGui::EndCombo();
}

static void show_overlay_row(ui &self, const throng_param *row)
{
    char *field = reinterpret_cast<char *>(&self.app->overlays) + row->offset;
    ImGui::PushID(row->name);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    wrapped(DIM, spoken(row->name));
    if (row_is_offered(row)) tooltip(row->help);
    ImGui::TableNextColumn();
    if (row_is_offered(row)) {
        edit_field(row, field, false);
        note_control(self, row->name);
        tooltip(row->help);
    } else {
        choose_field(self);
    }
    ImGui::PopID();
}

// The rows of the overlay def from one offset up to another, but for those that the viewer fills itself.
static void show_overlay_rows(ui &self, const char *title, size_t from, size_t to)
{
    if (!ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen) || !begin_rows(title)) return;
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(throng_param_table_find("overlay_def"), i)) != nullptr; i++) {
        bool is_wanted =
            row_is_offered(row) ? strncmp(row->name, "view_", 5) != 0 : strcmp(row->name, "field_target") == 0;
        if (is_wanted && row->offset >= from && row->offset < to) show_overlay_row(self, row);
    }
    ImGui::EndTable();
}

void show_overlays(ui &self)
{
    viewer &app = *self.app;
    show_overlay_rows(self, "Agents", 0, offsetof(throng_overlay_def, colliders));
    show_overlay_rows(self, "Level", offsetof(throng_overlay_def, colliders), sizeof(throng_overlay_def));
    if (!ImGui::CollapsingHeader("Picture", ImGuiTreeNodeFlags_DefaultOpen) || !begin_rows("picture")) return;
    control_name("colour by");
    choose(self, "colour", &app.options.colouring, colouring_name);
    show_switch(self, "target names", &app.names, nullptr);
    show_switch(self, "dim the unselected", &app.options.dim_unselected, "While an agent is selected.");
    show_switch(self, "silhouettes", &app.options.silhouettes, "Of bodies behind walls.");
    show_switch(self, "shadows", &app.options.shadows, nullptr);
    show_switch(self, "smooth edges", &app.options.smooth_edges, nullptr);
    control_name("crowd triangles");
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderFloat("##triangles", &app.options.triangle_budget, 1e4f, 5e7f, "%.0f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    tooltip("Past this many, the smallest bodies get cheaper shapes.");
    ImGui::EndTable();
}

static void show_passes(ui &self)
{
    session &shown = self.app->session;
    session_time_passes(&shown);
    const float *means = self.now.stats.mean_pass_ms;
    float total = 0;
    for (throng_pass each = 0; throng_pass_name(each); each++) total += means[each];
    row(self, "step", "whole", phrase("%.2f ms", shown.step_ms));
    for (throng_pass each = 0; throng_pass_name(each); each++) {
        row_name(throng_pass_name(each));
        ImVec2 at = ImGui::GetCursorScreenPos();
        float width = total > 0 ? ImGui::GetContentRegionAvail().x * means[each] / total : 0;
        if (width >= 1)
            ImGui::GetWindowDrawList()->AddRectFilled(at, ImVec2(at.x + width, at.y + ImGui::GetFontSize()),
                                                      ImGui::GetColorU32(ImGuiCol_PlotHistogram), 2);
        wrapped(BRIGHT, total > 0 ? phrase("%.3f ms", means[each]).text : "-");
    }
}

static void show_crowd(ui &self)
{
    const throng_stats &stats = self.now.stats;
    row(self, "crowd", "agents", phrase("%s of %s", counted(stats.agents).text, counted(stats.capacity).text));
    for (throng_lod_tier tier = 0; throng_lod_tier_name(tier); tier++)
        row(self, "crowd", phrase("%s tier", throng_lod_tier_name(tier)), counted(stats.agents_in_tier[tier]));
    row(self, "crowd", "dormant", counted(stats.dormant));
    row(self, "crowd", "surrendered", counted(stats.surrendered));
    row(self, "crowd", "targets chased", phrase("%d of %d", stats.active_targets, stats.targets));
    row(self, "crowd", "memory, with key frames", phrase("%.1f MB", static_cast<double>(stats.memory_bytes) / 1e6));
    char line[THRONG_MESSAGE_SIZE];
    if (throng_world_monitor_summary(self.app->session.world, line, sizeof line, nullptr) == THRONG_OK)
        row(self, "crowd", "handle monitor", line);
}

static void show_frame(ui &self)
{
    const viewer &app = *self.app;
    row(self, "frame", "whole", app.times.frame > 0 ? phrase("%.1f ms", app.times.frame).text : "-");
    row(self, "frame", "viewer", phrase("%.2f ms", app.times.own));
    row(self, "frame", "driver", phrase("%.2f ms", app.times.driver));
    row(self, "frame", "draw calls", counted(app.counts.draw_calls));
    row(self, "frame", "triangles", counted(app.counts.triangles));
    row(self, "frame", "characters", counted(static_cast<int64_t>(app.counts.fine)));
    row(self, "frame", "coarse figures", counted(static_cast<int64_t>(app.counts.coarse)));
    row(self, "frame", "dots", counted(static_cast<int64_t>(app.counts.dots)));
}

static void show_machine(ui &self)
{
    row(self, "machine", "processor", self.processor);
    row(self, "machine", "simulation",
        phrase("%d thread%s, %s", self.now.stats.threads, self.now.stats.threads == 1 ? "" : "s",
               throng_simd_name(self.now.stats.simd)));
    row(self, "machine", "graphics", renderer_name());
    row(self, "machine", "Throng", throng_version());
}

void show_statistics(ui &self)
{
    static const struct {
        const char *title;
        void (*show)(ui &);
    } groups[] = {{"Step", show_passes}, {"Crowd", show_crowd}, {"Frame", show_frame}, {"Machine", show_machine}};
    for (const auto &group : groups) {
        if (!ImGui::CollapsingHeader(group.title, ImGuiTreeNodeFlags_DefaultOpen) || !begin_rows(group.title)) continue;
        group.show(self);
        ImGui::EndTable();
    }
}
