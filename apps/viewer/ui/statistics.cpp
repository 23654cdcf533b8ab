// The Statistics panel.
#include "ui/panels.h"

#include "../../cli/recycler_counts.h"

static void show_passes(ui &self)
{
    const session &current = self.app->session;
    const float *means = self.readout.stats.mean_pass_ms;
    float total = 0;
    for (throng_pass each = 0; throng_pass_name(each); each++) total += means[each];
    text_row(self.report, "step", "whole", short_text("%.2f ms", current.step_ms));
    for (throng_pass each = 0; throng_pass_name(each); each++) {
        row_name(throng_pass_name(each));
        ImVec2 at = ImGui::GetCursorScreenPos();
        float width = total > 0 ? ImGui::GetContentRegionAvail().x * means[each] / total : 0;
        if (width >= 1)
            ImGui::GetWindowDrawList()->AddRectFilled(at, ImVec2(at.x + width, at.y + ImGui::GetFontSize()),
                                                      ImGui::GetColorU32(ImGuiCol_PlotHistogram), 2);
        short_text time = total > 0 ? short_text("%.3f ms", means[each]) : short_text("no step has run");
        wrapped_text(total > 0 ? BRIGHT : DIM, time);
        report_text(self.report, short_text("step.%s", throng_pass_name(each)), time);
    }
}

static void show_crowd(ui &self)
{
    const throng_stats &stats = self.readout.stats;
    text_row(self.report, "crowd", "agents",
             short_text("%s of %s", format_count(stats.agents).text, format_count(stats.capacity).text));
    for (throng_lod_tier tier = 0; throng_lod_tier_name(tier); tier++)
        text_row(self.report, "crowd", short_text("%s tier", throng_lod_tier_name(tier)),
                 format_count(stats.agents_in_tier[tier]));
    text_row(self.report, "crowd", "dormant", format_count(stats.dormant));
    text_row(self.report, "crowd", "surrendered", format_count(stats.surrendered));
    text_row(self.report, "crowd", "targets chased", short_text("%d of %d", stats.active_targets, stats.targets));
    text_row(self.report, "crowd", "memory, with key frames",
             short_text("%.1f MB", static_cast<double>(stats.memory_bytes) / 1e6));
    char line[THRONG_MESSAGE_SIZE];
    if (throng_world_monitor_summary(self.app->session.world, line, sizeof line, nullptr) == THRONG_OK)
        text_row(self.report, "crowd", "handle monitor", line);
}

static void show_recycler(ui &self)
{
    const recycler_counts recycler = read_recycler_counts(self.app->session.world);
    if (!recycler.count) text_row(self.report, "recycler", "ticks", "none");
    for (int i = 0; i < recycler.count; i++)
        text_row(self.report, "recycler", key_as_words(recycler.items[i].name),
                 format_count(static_cast<int64_t>(recycler.items[i].value)));
}

static void show_frame(ui &self)
{
    const viewer &app = *self.app;
    text_row(self.report, "frame", "whole", app.times.frame > 0 ? short_text("%.1f ms", app.times.frame).text : "-");
    text_row(self.report, "frame", "viewer", short_text("%.2f ms", app.times.viewer));
    text_row(self.report, "frame", "driver", short_text("%.2f ms", app.times.driver));
    text_row(self.report, "frame", "draw calls", format_count(app.counts.draw_calls));
    text_row(self.report, "frame", "triangles", format_count(app.counts.triangles));
    text_row(self.report, "frame", "characters", format_count(static_cast<int64_t>(app.counts.fine)));
    text_row(self.report, "frame", "coarse figures", format_count(static_cast<int64_t>(app.counts.coarse)));
    text_row(self.report, "frame", "dots", format_count(static_cast<int64_t>(app.counts.dots)));
}

static void show_machine(ui &self)
{
    text_row(self.report, "machine", "processor", self.processor);
    text_row(self.report, "machine", "simulation",
             short_text("%d thread%s, %s", self.readout.stats.threads, self.readout.stats.threads == 1 ? "" : "s",
                        throng_simd_name(self.readout.stats.simd)));
    text_row(self.report, "machine", "graphics", renderer_name());
    text_row(self.report, "machine", "Throng", throng_version());
}

void show_statistics(ui &self)
{
    static const struct {
        const char *title;
        void (*show)(ui &);
    } groups[] = {{"Step", show_passes},
                  {"Crowd", show_crowd},
                  {"Recycler", show_recycler},
                  {"Frame", show_frame},
                  {"Machine", show_machine}};
    for (const auto &group : groups) {
        if (!ImGui::CollapsingHeader(group.title, ImGuiTreeNodeFlags_DefaultOpen) || !begin_rows(group.title)) continue;
        group.show(self);
        ImGui::EndTable();
    }
}
