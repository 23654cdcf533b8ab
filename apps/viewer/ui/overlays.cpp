// The Overlays panel, which also holds the options of the picture.
#include "ui/panels.h"

static void show_switch(ui_report &report, const char *name, bool *value, const char *help)
{
    control_name(name);
    ImGui::Checkbox(short_text("##%s", name), value);
    report_control(report, name);
    tooltip(help);
}

// The combo box that chooses whose flow field the overlays show.
static void choose_field_target(ui &self)
{
    const throng_world *world = self.app->session.world;
    throng_target_id &chosen = self.app->overlays.field_target;
    throng_target_def def = throng_default_target_def();
    if (throng_target_get(world, chosen, &def, nullptr) != THRONG_OK) chosen = throng_target_id{};
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("", chosen.generation ? def.name : "automatic"))
        return tooltip("The field that the selected agent follows, or else the first target's.");
    if (ImGui::Selectable("automatic")) chosen = throng_target_id{};
    list_entities(world, THRONG_KIND_TARGET, &self.objects);
    for (size_t i = 0; i < self.objects.count; i++) {
        throng_target_id each = {self.objects.items[i].index, self.objects.items[i].generation};
        throng_target_get(world, each, &def, nullptr);
        if (ImGui::Selectable(short_text("%s##%zu", def.name, i))) chosen = each;
    }
    ImGui::EndCombo();
}

static void show_overlay_row(ui &self, const throng_param *row)
{
    char *field = reinterpret_cast<char *>(&self.app->overlays) + row->offset;
    ImGui::PushID(row->name);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    wrapped_text(DIM, key_as_words(row->name));
    if (param_is_editable(row)) tooltip(row->help);
    ImGui::TableNextColumn();
    if (param_is_editable(row)) {
        param_control(row, field, false);
        report_control(self.report, row->name);
        tooltip(row->help);
    } else {
        choose_field_target(self);
    }
    ImGui::PopID();
}

// Shows the rows of the overlay def that are about agents, or else the others, except those that the viewer fills
// itself.
static void show_overlay_rows(ui &self, const char *title, bool about_agents)
{
    if (!ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen) || !begin_rows(title)) return;
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(throng_param_table_find("overlay_def"), i)) != nullptr; i++) {
        bool is_wanted =
            param_is_editable(row) ? strncmp(row->name, "view_", 5) != 0 : strcmp(row->name, "field_target") == 0;
        bool is_about_agents = row->offset < offsetof(throng_overlay_def, colliders) ||
                               row->offset == offsetof(throng_overlay_def, stance) ||
                               row->offset == offsetof(throng_overlay_def, heights);
        if (is_wanted && is_about_agents == about_agents) show_overlay_row(self, row);
    }
    ImGui::EndTable();
}

void show_overlays(ui &self)
{
    viewer &app = *self.app;
    show_overlay_rows(self, "Agents", true);
    show_overlay_rows(self, "Level", false);
    if (!ImGui::CollapsingHeader("Picture", ImGuiTreeNodeFlags_DefaultOpen) || !begin_rows("picture")) return;
    control_name("colour by");
    enum_combo(self.report, "colour", &app.render_options.colouring, throng_picture_colouring_name);
    show_switch(self.report, "target names", &app.show_target_names, nullptr);
    show_switch(self.report, "dim the unselected", &app.render_options.dim_unselected, "While an agent is selected.");
    show_switch(self.report, "silhouettes", &app.render_options.silhouettes, "Of bodies behind walls.");
    show_switch(self.report, "cut away indoors", &app.cutaway.follows,
                "Cuts away the roof over whatever the camera follows.");
    show_switch(self.report, "shadows", &app.render_options.shadows, nullptr);
    show_switch(self.report, "smooth edges", &app.render_options.smooth_edges, nullptr);
    control_name("crowd triangles");
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderFloat("##triangles", &app.render_options.triangle_budget, 1e4f, 5e7f, "%.0f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    tooltip("Past this many, the smallest bodies get cheaper shapes.");
    ImGui::EndTable();
}
