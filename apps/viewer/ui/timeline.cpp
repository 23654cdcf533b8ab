// The timeline along the bottom of the window.
#include "ui/panels.h"

// Draws the timeline. The part that has been simulated is tinted, and each edit has a mark, except the controls of play
// mode.
static void draw_track(const session &current, ImVec2 min, ImVec2 max, float length)
{
    ImDrawList *draw_list = ImGui::GetWindowDrawList();
    auto step_to_x = [&](int64_t step) {
        return min.x + (max.x - min.x) * fminf(static_cast<float>(step) / length, 1);
    };
    float middle = (min.y + max.y) / 2, half_height = (max.y - min.y) / 7,
          current_x = step_to_x(session_position(&current));
    draw_list->AddRectFilled(ImVec2(min.x, middle - half_height), ImVec2(max.x, middle + half_height),
                             im_colour(0x272c38ff), half_height);
    draw_list->AddRectFilled(
        ImVec2(min.x, middle - half_height),
        ImVec2(current.replay ? max.x : step_to_x(current.live.history.furthest_step), middle + half_height),
        im_colour(0x465064ff), half_height);
    draw_list->AddRectFilled(ImVec2(min.x, middle - half_height), ImVec2(current_x, middle + half_height),
                             im_colour(0x2d7abfff), half_height);
    float last_mark_x = -1;
    for (size_t i = 0; i < current.live.history.edits.count; i++) {
        const edit &each = current.live.history.edits.items[i];
        if (each.kind == EDIT_CONTROLS || step_to_x(each.step) < last_mark_x + 2) continue;
        last_mark_x = step_to_x(each.step);
        draw_list->AddLine(ImVec2(last_mark_x, middle - 2.4f * half_height),
                           ImVec2(last_mark_x, middle + 2.4f * half_height), im_colour(WARNING), 1.5f);
    }
    draw_list->AddCircleFilled(ImVec2(current.seek_step >= 0 ? step_to_x(current.seek_step) : current_x, middle),
                               2.1f * half_height, im_colour(BRIGHT));
}

static void show_track(ui &self, float width)
{
    session &current = self.app->session;
    ImGui::InvisibleButton("track", ImVec2(fmaxf(width, 20), ImGui::GetFrameHeight()));
    report_control(self.report, "timeline");
    ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
    float length = fmaxf(static_cast<float>(session_length(&current)), 1);
    int64_t hovered_step = llroundf(length * clamped((ImGui::GetIO().MousePos.x - min.x) / (max.x - min.x), 0, 1));
    if (ImGui::IsItemActive() &&
        (hovered_step != session_position(&current) || !current.paused || current.seek_step >= 0))
        session_seek(&current, hovered_step);
    tooltip(short_text("Go to step %s", format_count(hovered_step).text));
    draw_track(current, min, max, length);
}

void show_timeline(ui &self)
{
    session &current = self.app->session;
    float em = ImGui::GetFontSize();
    int64_t position = session_position(&current);
    if (button(self.report, "Restart", "Back to the start, with your changes to the scene. R"))
        viewer_restart(self.app);
    ImGui::SameLine();
    if (button(self.report, "<", "One step back. Left; with Shift, 60")) session_seek(&current, position - 1);
    ImGui::SameLine();
    if (button(self.report, current.paused ? "Run" : "Pause", "Space, or P", current.paused, 4 * em))
        current.paused = !current.paused;
    ImGui::SameLine();
    if (button(self.report, ">", "One step on. Right; with Shift, 60")) session_seek(&current, position + 1);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(5.5f * em);
    ImGui::SliderFloat("##speed", &current.speed, 1.0f / 16, 16, "x %.2f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) current.speed = 1;
    report_control(self.report, "speed");
    tooltip("The time scale. Right-click for 1.");
    wide_gap();
    show_track(self, ImGui::GetContentRegionAvail().x - 23 * em);
    wide_gap();
    ImGui::Text("step %s", format_count(position).text);
    ImGui::SameLine();
    ImGui::TextDisabled("%.1f s", world_seconds(current.world));
    if (!current.paused || current.seek_step >= 0 || self.readout.revision != current.revision) return;
    const char *hash = self.readout.hash.digits;
    ImGui::SameLine(ImGui::GetWindowWidth() - ImGui::CalcTextSize(hash).x - ImGui::GetStyle().WindowPadding.x);
    ImGui::TextDisabled("%s", hash);
    tooltip("The world's hash. Click to copy it.");
    if (ImGui::IsItemClicked()) ImGui::SetClipboardText(hash);
    report_text(self.report, "hash", hash);
}
