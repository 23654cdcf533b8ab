// The toolbar along the top of the window.
#include "ui/panels.h"

static void show_tools(ui &self)
{
    static const char *const tools[TOOL_COUNT][2] = {{"Select", "Click an agent to inspect it, or drag a target. 1"},
                                                     {"Wall", "Drag to drop a wall, and click one to take it away. 2"},
                                                     {"Blast", "Click to set off a blast. 3"}};
    viewer &app = *self.app;
    bool playing = session_play_mode(&app.session)->active;
    ImGui::BeginDisabled(app.session.replay != nullptr);
    if (button(self.report, playing ? "Stop playing" : "Play as the prey",
               "Run, shoot and blast your way through the horde. G", playing, 8.5f * ImGui::GetFontSize()))
        viewer_set_playing(&app, !playing);
    wide_gap();
    for (int each = 0; each < TOOL_COUNT; each++) {
        if (each) ImGui::SameLine();
        if (button(self.report, tools[each][0], tools[each][1], app.tool == each)) app.tool = static_cast<tool>(each);
    }
    ImGui::EndDisabled();
}

void show_toolbar(ui &self)
{
    viewer &app = *self.app;
    show_tools(self);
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
    wide_gap();
    if (button(self.report, "Panels", "Show or hide them. Tab", !app.side_panel_hidden))
        app.side_panel_hidden = !app.side_panel_hidden;
    ImGui::SameLine();
    if (button(self.report, "Help", "The keys. F1", app.help_open)) app.help_open = !app.help_open;
    wide_gap();
    const char *slash = strrchr(app.session.path, '/');
    session_list_changes(&app.session, &self.changes);
    ImGui::TextDisabled("%s%s", slash ? slash + 1 : app.session.path,
                        app.session.replay   ? "  (a recording)"
                        : self.changes.count ? " *"
                                             : "");
    if (self.changes.count) tooltip("It has changes that are not saved. Ctrl+S");
}
