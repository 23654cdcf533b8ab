// The cards that lie over the picture: the summary with its legend, notices, and the help.
#include "ui/panels.h"

enum { MAX_LEGEND_ROWS = 8 };
// How many seconds a notice and an error stay on screen.
static const double NOTICE_TIME = 4, ERROR_TIME = 10;

void show_summary(ui &self)
{
    const viewer &app = *self.app;
    float margin = 10 * self.scale;
    begin_card("summary", ImVec2(margin, app.viewport.top + margin), ImVec2(0, 0), 0.82f);
    int32_t agents = throng_agent_count(app.session.world);
    ImGui::Text("%s agent%s", format_count(agents).text, agents == 1 ? "" : "s");
    if (app.session.step_ms > 0) ImGui::TextDisabled("%.2f ms a step", app.session.step_ms);
    char name[THRONG_NAME_SIZE];
    for (int32_t i = 0;
         i < MAX_LEGEND_ROWS && colouring_class_name(app.session.world, app.render_options.colouring, i, name); i++) {
        bool names_are_from_scene = app.render_options.colouring == THRONG_COLOUR_ARCHETYPE ||
                                    app.render_options.colouring == THRONG_COLOUR_TARGET;
        swatch(colouring_class_colour(&app.session.live.appearance, app.render_options.colouring, i));
        ImGui::TextDisabled("%s", names_are_from_scene ? name : key_as_words(name).text);
    }
    ImGui::End();
}

void show_notices(ui &self)
{
    const viewer &app = *self.app;
    const session &current = app.session;
    throng_isolation isolation = self.readout.inspection.isolation;
    bool is_fresh = current.notice_time > 0 &&
                    seconds_now() - current.notice_time < (current.notice.status ? ERROR_TIME : NOTICE_TIME);
    // The report keeps the notice after it has left the screen, so that a slow reader does not miss it.
    report_text(self.report, "notice", current.notice.message);
    if (!is_fresh && !current.load_error.status && !isolation) return;
    begin_card("notices",
               ImVec2(app.viewport.width / 2, app.viewport.top + app.viewport.height -
                                                  (session_play_mode(&current)->active ? 90 : 10) * self.scale),
               ImVec2(0.5f, 1), 0.94f, fminf(620 * self.scale, app.viewport.width - 20));
    auto show_notice = [&](const char *name, uint32_t colour, const char *text) {
        wrapped_text(colour, text);
        report_text(self.report, name, text);
    };
    if (isolation)
        show_notice("isolation", WARNING,
                    short_text("Behaviour isolation is on (%s): the whole crowd runs differently from the game.",
                               key_as_words(throng_isolation_name(isolation)).text));
    if (current.load_error.status) {
        show_notice("broken", BAD, current.load_error.message);
        wrapped_text(DIM, "This is the last version that loaded. Mend the file, and it will load again.");
    }
    if (is_fresh) wrapped_text(current.notice.status ? BAD : GOOD, current.notice.message);
    ImGui::End();
}

void show_help(ui &self)
{
    static const char *const keys[][2] = {{"Click, Shift-click", "Inspect an agent; add one"},
                                          {"Shift-drag, Ctrl+A", "Select agents with a box; select all"},
                                          {"Right-click", "Give an order; with Shift, queue it"},
                                          {"Drag", "Turn the camera; with a tool, hold Ctrl"},
                                          {"Right drag, W A S D", "Pan"},
                                          {"Wheel", "Zoom"},
                                          {"O  T  F  Z", "Orbit, top, follow, see all"},
                                          {"X, Page Up, Page Down", "Cut away roofs; move the cut"},
                                          {"1 to 0", "Pick a tool; point at its button for its key"},
                                          {"M, Delete", "Move what is placed; delete it"},
                                          {"Ctrl+Z, Ctrl+Y", "Undo; redo"},
                                          {"Space, P", "Pause"},
                                          {"Left, Right", "One step; with Shift, 60"},
                                          {"R, G", "Restart; play as the prey"},
                                          {"Tab", "Show or hide the panels"},
                                          {"Escape", "Put the tool away; deselect; stop playing"},
                                          {"Ctrl+O, Ctrl+S, Ctrl+Q", "Open; save; quit"}};
    const viewer &app = *self.app;
    begin_card("help", ImVec2(app.viewport.width / 2, app.viewport.top + app.viewport.height / 2), ImVec2(0.5f, 0.5f),
               0.96f, fminf(32 * ImGui::GetFontSize(), app.viewport.width - 20));
    if (begin_rows("keys", 0.38f)) {
        for (const auto &key : keys) text_row(self.report, "help", key[0], key[1]);
        ImGui::EndTable();
    }
    ImGui::End();
}
