// What lies over the picture: labels, the summary, notices and the help.
#include "ui/panels.h"

enum { MOST_LEGEND_ROWS = 8, MOST_NUDGES = 8 };
// In seconds.
static const double NEWS_TIME = 4, ERROR_TIME = 10;

// In the window's units: how far a label keeps from the agent whose arrow it names.
static const float LABEL_CLEARANCE = 24;

// The middle of a label of this size, and the way that it moves to find room.
static ImVec2 place_label(const lens &camera, const label &each, throng_pixel seen, ImVec2 size, ImVec2 *way)
{
    throng_pixel from;
    float length = lens_project(&camera, each.from, &from) ? hypotf(seen.x - from.x, seen.y - from.y) : 0;
    bool is_above = length < 1e-3f;
    *way = is_above ? ImVec2(0, -1) : ImVec2((seen.x - from.x) / length, (seen.y - from.y) / length);
    float edge = fminf(size.x / (fabsf(way->x) + 1e-6f), size.y / (fabsf(way->y) + 1e-6f)) / 2,
          reach = edge + 4 + (is_above ? 0 : fmaxf(LABEL_CLEARANCE - length, 0));
    return ImVec2(seen.x + reach * way->x, seen.y + reach * way->y);
}

// Each is a quarter whiter than its arrow, to be legible. One that would cover another moves on, or is left out.
void show_labels(ui &self)
{
    const viewer &app = *self.app;
    ImDrawList *canvas = ImGui::GetBackgroundDrawList();
    ImVector<ImVec4> taken;
    for (size_t i = 0; i < app.shapes.labels.count; i++) {
        const label &each = app.shapes.labels.items[i];
        throng_pixel seen;
        if (!lens_project(&app.lens, each.at, &seen) || seen.x < 0 || seen.y < 0 || seen.x > app.lens.width ||
            seen.y > app.lens.height)
            continue;
        ImVec2 size = ImGui::CalcTextSize(each.text), way;
        float width = size.x + 8, height = size.y + 2;
        ImVec2 middle = place_label(app.lens, each, seen, ImVec2(width, height), &way);
        float left = roundf(clamped(middle.x - width / 2, 0, app.lens.width - width));
        for (int nudge = 0; nudge < MOST_NUDGES; nudge++) {
            float top =
                roundf(app.top + middle.y - height / 2 + copysignf(static_cast<float>(nudge) * (height + 1), way.y));
            bool is_free = top >= app.top;
            for (const ImVec4 &other : taken)
                is_free = is_free &&
                          (left >= other.z || left + width <= other.x || top >= other.w || top + height <= other.y);
            if (!is_free) continue;
            taken.push_back(ImVec4(left, top, left + width, top + height));
            canvas->AddRectFilled(ImVec2(left, top), ImVec2(left + width, top + height), im_colour(0x10131ae8), 3);
            canvas->AddText(ImVec2(left + 4, top + 1),
                            im_colour(((each.colour >> 1 & 0x7f7f7f00) + (each.colour >> 2 & 0x3f3f3f00)) + 0x404040ff),
                            each.text);
            note_text(self, phrase("label.%s", each.text), each.text);
            break;
        }
    }
}

static void begin_card(const char *id, ImVec2 corner, ImVec2 pivot, float opacity, float width = 0)
{
    ImGui::SetNextWindowBgAlpha(opacity);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().FrameRounding);
    begin_fixed(id, corner, ImVec2(width, 0), ImGuiWindowFlags_NoInputs, pivot);
    ImGui::PopStyleVar();
}

void show_summary(ui &self)
{
    const viewer &app = *self.app;
    float margin = 10 * self.scale;
    begin_card("summary", ImVec2(margin, app.top + margin), ImVec2(0, 0), 0.82f);
    int32_t agents = throng_agent_count(app.session.world);
    ImGui::Text("%s agent%s", counted(agents).text, agents == 1 ? "" : "s");
    if (app.session.step_ms > 0) ImGui::TextDisabled("%.2f ms a step", app.session.step_ms);
    char name[THRONG_NAME_SIZE];
    for (int32_t i = 0; i < MOST_LEGEND_ROWS && crowd_class_name(app.session.world, app.options.colouring, i, name);
         i++) {
        bool is_own = app.options.colouring == THRONG_COLOUR_ARCHETYPE || app.options.colouring == THRONG_COLOUR_TARGET;
        swatch(crowd_colour(&app.session, app.options.colouring, i));
        ImGui::TextDisabled("%s", is_own ? name : spoken(name).text);
    }
    ImGui::End();
}

void show_notices(ui &self)
{
    const viewer &app = *self.app;
    const session &shown = app.session;
    throng_isolation isolation = self.now.inspection.isolation;
    bool is_fresh =
        shown.notice_time > 0 && seconds_now() - shown.notice_time < (shown.notice.status ? ERROR_TIME : NEWS_TIME);
    // The report keeps it after it has faded, for a reader that is slow.
    note_text(self, "notice", shown.notice.message);
    if (!is_fresh && !shown.broken.status && !isolation) return;
    begin_card(
        "notices",
        ImVec2(app.lens.width / 2, app.top + app.lens.height - (session_game(&shown)->on ? 90 : 10) * self.scale),
        ImVec2(0.5f, 1), 0.94f, fminf(620 * self.scale, app.lens.width - 20));
    auto say = [&](const char *name, uint32_t colour, const char *text) {
        wrapped(colour, text);
        note_text(self, name, text);
    };
    if (isolation)
        say("isolation", WARNING,
            phrase("Behaviour isolation is on (%s): the whole crowd runs differently from the game.",
                   spoken(throng_isolation_name(isolation)).text));
    if (shown.broken.status) {
        say("broken", BAD, shown.broken.message);
        wrapped(DIM, "This is the last version that loaded. Mend the file, and it will load again.");
    }
    if (is_fresh) wrapped(shown.notice.status ? BAD : GOOD, shown.notice.message);
    ImGui::End();
}

void show_help(ui &self)
{
    static const char *const keys[][2] = {{"Click, Shift-click", "Inspect an agent; add one"},
                                          {"Drag", "Turn the camera, or move a target"},
                                          {"Right drag, W A S D", "Pan"},
                                          {"Wheel", "Zoom"},
                                          {"O  T  F  Z", "Orbit, top, follow, see all"},
                                          {"1  2  3", "Select, drop a wall, set off a blast"},
                                          {"Space, P", "Pause"},
                                          {"Left, Right", "One step; with Shift, 60"},
                                          {"R", "Restart"},
                                          {"G", "Play as the prey"},
                                          {"Tab", "Show or hide the panels"},
                                          {"Escape", "Select nobody; stop playing"},
                                          {"Ctrl+S, Ctrl+Q", "Save the parameters; quit"}};
    const viewer &app = *self.app;
    begin_card("help", ImVec2(app.lens.width / 2, app.top + app.lens.height / 2), ImVec2(0.5f, 0.5f), 0.96f,
               fminf(28 * ImGui::GetFontSize(), app.lens.width - 20));
    if (begin_rows("keys", 0.38f)) {
        for (const auto &key : keys) row(self, "help", key[0], key[1]);
        ImGui::EndTable();
    }
    ImGui::End();
}
