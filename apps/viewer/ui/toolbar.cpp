// The toolbar along the top, and the timeline along the bottom.
#include "ui/panels.h"

static void gap() { ImGui::SameLine(0, 1.2f * ImGui::GetFontSize()); }

static void show_tools(ui &self)
{
    static const char *const tools[TOOL_COUNT][2] = {{"Select", "Click an agent to inspect it, or drag a target. 1"},
                                                     {"Wall", "Drag to drop a wall, and click one to take it away. 2"},
                                                     {"Blast", "Click to set off a blast. 3"}};
    viewer &app = *self.app;
    bool playing = session_game(&app.session)->on;
    ImGui::BeginDisabled(app.session.replay != nullptr);
    if (button(self, playing ? "Stop playing" : "Play as the prey",
               "Run, shoot and blast your way through the horde. G", playing, 8.5f * ImGui::GetFontSize()))
        viewer_set_playing(&app, !playing);
    gap();
    for (int each = 0; each < TOOL_COUNT; each++) {
        if (each) ImGui::SameLine();
        if (button(self, tools[each][0], tools[each][1], app.tool == each)) app.tool = static_cast<tool>(each);
    }
    ImGui::EndDisabled();
}

void show_toolbar(ui &self)
{
    viewer &app = *self.app;
    show_tools(self);
    gap();
    if (button(self, "Orbit", "A free camera. O", !app.camera.top_down && !app.following))
        viewer_set_camera(&app, CAMERA_ORBIT);
    ImGui::SameLine();
    if (button(self, "Top", "Straight down. T", app.camera.top_down)) viewer_set_camera(&app, CAMERA_TOP);
    ImGui::SameLine();
    if (button(self, "Follow", "The selected agent, or else the first target. F", app.following))
        viewer_set_camera(&app, CAMERA_FOLLOW);
    ImGui::SameLine();
    if (button(self, "All", "Zoom out to everything. Z")) viewer_set_camera(&app, CAMERA_ALL);
    gap();
    if (button(self, "Panels", "Show or hide them. Tab", !app.side_hidden)) app.side_hidden = !app.side_hidden;
    ImGui::SameLine();
    if (button(self, "Help", "The keys. F1", app.help)) app.help = !app.help;
    gap();
    const char *slash = strrchr(app.session.path, '/');
    session_changes(&app.session, &self.changes);
    ImGui::TextDisabled("%s%s", slash ? slash + 1 : app.session.path,
                        app.session.replay   ? "  (a recording)"
                        : self.changes.count ? " *"
                                             : "");
    if (self.changes.count) tooltip("It has changes that are not saved. Ctrl+S");
}

// The part that has been simulated is tinted, and each edit but a game's controls has a mark.
static void draw_track(const session &shown, ImVec2 min, ImVec2 max, float length)
{
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    auto x_of = [&](int64_t step) { return min.x + (max.x - min.x) * fminf(static_cast<float>(step) / length, 1); };
    float middle = (min.y + max.y) / 2, half = (max.y - min.y) / 7, now = x_of(session_position(&shown));
    canvas->AddRectFilled(ImVec2(min.x, middle - half), ImVec2(max.x, middle + half), im_colour(0x272c38ff), half);
    canvas->AddRectFilled(ImVec2(min.x, middle - half),
                          ImVec2(shown.replay ? max.x : x_of(shown.live.history.end), middle + half),
                          im_colour(0x465064ff), half);
    canvas->AddRectFilled(ImVec2(min.x, middle - half), ImVec2(now, middle + half), im_colour(0x2d7abfff), half);
    float marked = -1;
    for (size_t i = 0; i < shown.live.history.edits.count; i++) {
        const edit &each = shown.live.history.edits.items[i];
        if (each.kind == EDIT_CONTROLS || x_of(each.step) < marked + 2) continue;
        marked = x_of(each.step);
        canvas->AddLine(ImVec2(marked, middle - 2.4f * half), ImVec2(marked, middle + 2.4f * half), im_colour(WARNING),
                        1.5f);
    }
    canvas->AddCircleFilled(ImVec2(shown.goal >= 0 ? x_of(shown.goal) : now, middle), 2.1f * half, im_colour(BRIGHT));
}

static void show_track(ui &self, float width)
{
    session &shown = self.app->session;
    ImGui::InvisibleButton("track", ImVec2(fmaxf(width, 20), ImGui::GetFrameHeight()));
    note_control(self, "timeline");
    ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
    float length = fmaxf(static_cast<float>(session_length(&shown)), 1);
    int64_t pointed = llroundf(length * clamped((ImGui::GetIO().MousePos.x - min.x) / (max.x - min.x), 0, 1));
    if (ImGui::IsItemActive() && (pointed != session_position(&shown) || !shown.paused || shown.goal >= 0))
        session_seek(&shown, pointed);
    tooltip(phrase("Go to step %s", counted(pointed).text));
    draw_track(shown, min, max, length);
}

void show_timeline(ui &self)
{
    session &shown = self.app->session;
    float em = ImGui::GetFontSize();
    int64_t position = session_position(&shown);
    if (button(self, "Restart", "Back to the start, with your parameters. R")) viewer_restart(self.app);
    ImGui::SameLine();
    if (button(self, "<", "One step back. Left; with Shift, 60")) session_seek(&shown, position - 1);
    ImGui::SameLine();
    if (button(self, shown.paused ? "Run" : "Pause", "Space, or P", shown.paused, 4 * em)) shown.paused = !shown.paused;
    ImGui::SameLine();
    if (button(self, ">", "One step on. Right; with Shift, 60")) session_seek(&shown, position + 1);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(5.5f * em);
    ImGui::SliderFloat("##speed", &shown.speed, 1.0f / 16, 16, "x %.2f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) shown.speed = 1;
    note_control(self, "speed");
    tooltip("The time scale. Right-click for 1.");
    gap();
    show_track(self, ImGui::GetContentRegionAvail().x - 23 * em);
    gap();
    ImGui::Text("step %s", counted(position).text);
    ImGui::SameLine();
    ImGui::TextDisabled("%.1f s", world_seconds(shown.world));
    if (!shown.paused || shown.goal >= 0 || self.now.revision != shown.revision) return;
    const char *hash = self.now.hash.digits;
    ImGui::SameLine(ImGui::GetWindowWidth() - ImGui::CalcTextSize(hash).x - ImGui::GetStyle().WindowPadding.x);
    ImGui::TextDisabled("%s", hash);
    tooltip("The world's hash. Click to copy it.");
    if (ImGui::IsItemClicked()) ImGui::SetClipboardText(hash);
    note_text(self, "hash", hash);
}
