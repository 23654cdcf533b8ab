// The toolbar along the top of the window: a row for the file and the camera, and a row of tools.
#include "ui/panels.h"

// A button for undo or redo, whose tooltip names the action.
static bool history_button(ui &self, const char *label, const undo_stack &stack, const char *keys)
{
    ImGui::BeginDisabled(!stack.count);
    bool pressed =
        button(self.report, label,
               stack.count ? short_text("%s: %s. %s", label, stack.items[stack.count - 1].title, keys).text : keys);
    ImGui::EndDisabled();
    return pressed;
}

static void show_file_buttons(ui &self)
{
    viewer &app = *self.app;
    session &current = app.session;
    if (button(self.report, "Open", "A built-in scene, or a file. Ctrl+O")) app.chooser_open = true;
    ImGui::SameLine();
    ImGui::BeginDisabled(current.replay != nullptr);
    if (button(self.report, "Save", nullptr, session_has_changes(&current))) session_save(&current);
    if (ImGui::IsItemHovered()) {
        char *path = session_save_path(&current);
        tooltip(short_text("Writes your changes to %s. Ctrl+S", path));
        free(path);
    }
    ImGui::SameLine();
    if (history_button(self, "Undo", current.undo, "Ctrl+Z")) session_undo(&current);
    ImGui::SameLine();
    if (history_button(self, "Redo", current.redo, "Ctrl+Y")) session_redo(&current);
    wide_gap();
    bool playing = session_play_mode(&current)->active;
    if (button(self.report, playing ? "Stop playing" : "Play as the prey",
               "Run, shoot and blast your way through the horde. G", playing, 8.5f * ImGui::GetFontSize()))
        viewer_set_playing(&app, !playing);
    ImGui::EndDisabled();
}

static void show_cutaway(ui &self)
{
    viewer &app = *self.app;
    float height = cutaway_height(&app.cutaway);
    bool is_cut = height < INFINITY;
    if (button(self.report, "Cut", "Cut away roofs and upper floors. X", is_cut)) viewer_toggle_cutaway(&app);
    if (!is_cut) return;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(4 * ImGui::GetFontSize());
    if (ImGui::DragFloat("##cut", &height, 0.05f, 0, 0, "%.1f m")) cutaway_set_height(&app.cutaway, height);
    tooltip("The height of the cut. Drag it, or press Page Up and Page Down.");
}

static void show_file_name(ui &self)
{
    const session &current = self.app->session;
    const char *slash = strrchr(current.path, '/');
    bool has_changes = session_has_changes(&current);
    short_text name("%s%s", slash ? slash + 1 : current.path,
                    current.replay ? "  (a recording)"
                    : has_changes  ? " *"
                                   : "");
    ImGui::TextDisabled("%s", name.text);
    report_text(self.report, "file", name);
    if (has_changes) tooltip("It has changes that are not saved. Ctrl+S");
}

void show_toolbar(ui &self)
{
    viewer &app = *self.app;
    show_file_buttons(self);
    wide_gap();
    if (button(self.report, "Orbit", "A free camera. O", !app.camera.top_down && !app.following))
        viewer_set_camera(&app, CAMERA_ORBIT);
    ImGui::SameLine();
    if (button(self.report, "Top", "Straight down. T", app.camera.top_down)) viewer_set_camera(&app, CAMERA_TOP);
    ImGui::SameLine();
    if (button(self.report, "Follow", "The selected agent, or else the first target. F", app.following))
        viewer_set_camera(&app, CAMERA_FOLLOW);
    ImGui::SameLine();
    if (button(self.report, "All", "Zoom out to everything. Z")) viewer_set_camera(&app, CAMERA_ALL);
    ImGui::SameLine();
    show_cutaway(self);
    wide_gap();
    if (button(self.report, "Panels", "Show or hide them. Tab", !app.side_panel_hidden))
        app.side_panel_hidden = !app.side_panel_hidden;
    ImGui::SameLine();
    if (button(self.report, "Help", "The keys. F1", app.help_open)) app.help_open = !app.help_open;
    wide_gap();
    show_file_name(self);
}

void show_tools(ui &self)
{
    viewer &app = *self.app;
    for (tool each = 0; each < TOOL_COUNT; each++) {
        if (each == TOOL_MOVE) wide_gap();
        if (each == TOOL_FIRST_PLACING) {
            wide_gap();
            ImGui::TextDisabled("Place");
        }
        if (each && each != TOOL_MOVE) ImGui::SameLine();
        const tool_info &info = tool_infos[each];
        if (button(self.report, info.name, short_text("%s %c", info.help, info.key), app.tools.current == each))
            tools_choose(&app, each);
    }
}
