// The labels of targets and overlays, placed so that none covers another.
#include "ui/panels.h"

// How many other places a label tries before it is left out.
enum { MAX_NUDGES = 8 };
// In the window's units: how far a label keeps from the agent whose arrow it names.
static const float LABEL_CLEARANCE = 24;

// Returns the centre of a label of this size, and sets the direction in which it moves to find room.
static ImVec2 place_label(const viewport &view, const label &item, throng_pixel anchor, ImVec2 size, ImVec2 *direction)
{
    throng_pixel from;
    float length = viewport_project(&view, item.from, &from) ? hypotf(anchor.x - from.x, anchor.y - from.y) : 0;
    bool is_above = length < 1e-3f;
    *direction = is_above ? ImVec2(0, -1) : ImVec2((anchor.x - from.x) / length, (anchor.y - from.y) / length);
    float edge = fminf(size.x / (fabsf(direction->x) + 1e-6f), size.y / (fabsf(direction->y) + 1e-6f)) / 2,
          offset = edge + 4 + (is_above ? 0 : fmaxf(LABEL_CLEARANCE - length, 0));
    return ImVec2(anchor.x + offset * direction->x, anchor.y + offset * direction->y);
}

// Each label's colour is a quarter of the way to white, to be legible. A label that would cover another is moved, or
// left out.
void show_labels(ui &self)
{
    const viewer &app = *self.app;
    ImDrawList *draw_list = ImGui::GetBackgroundDrawList();
    ImVector<ImVec4> placed_rects;
    for (size_t i = 0; i < app.shapes.labels.count; i++) {
        const label &item = app.shapes.labels.items[i];
        throng_pixel anchor;
        if (!viewport_project(&app.viewport, item.at, &anchor) || anchor.x < 0 || anchor.y < 0 ||
            anchor.x > app.viewport.width || anchor.y > app.viewport.height)
            continue;
        ImVec2 size = ImGui::CalcTextSize(item.text), direction;
        float width = size.x + 8, height = size.y + 2;
        ImVec2 middle = place_label(app.viewport, item, anchor, ImVec2(width, height), &direction);
        float left = roundf(clamped(middle.x - width / 2, 0, app.viewport.width - width));
        for (int nudge = 0; nudge < MAX_NUDGES; nudge++) {
            float top = roundf(app.viewport.top + middle.y - height / 2 +
                               copysignf(static_cast<float>(nudge) * (height + 1), direction.y));
            bool is_free = top >= app.viewport.top;
            for (const ImVec4 &other : placed_rects)
                is_free = is_free &&
                          (left >= other.z || left + width <= other.x || top >= other.w || top + height <= other.y);
            if (!is_free) continue;
            placed_rects.push_back(ImVec4(left, top, left + width, top + height));
            draw_list->AddRectFilled(ImVec2(left, top), ImVec2(left + width, top + height), im_colour(0x10131ae8), 3);
            draw_list->AddText(
                ImVec2(left + 4, top + 1),
                im_colour(((item.colour >> 1 & 0x7f7f7f00) + (item.colour >> 2 & 0x3f3f3f00)) + 0x404040ff), item.text);
            report_text(self.report, short_text("label.%s", item.text), item.text);
            break;
        }
    }
}
