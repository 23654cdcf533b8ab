// The panel of parameters, made from their tables.
#include "ui/panels.h"

#include <strings.h>

namespace
{

struct editing {
    ui &panels;
    any_def def, initial;
};

bool mentions(const char *text, const char *part)
{
    for (size_t length = strlen(part); *text; text++)
        if (strncasecmp(text, part, length) == 0) return true;
    return false;
}

void show_field(editing &self, const throng_param *row, const char *path, const char *name, uint32_t offset)
{
    session &shown = self.panels.app->session;
    char *field = reinterpret_cast<char *>(&self.def) + offset;
    const char *initial = reinterpret_cast<const char *>(&self.initial) + offset;
    ImGui::PushID(path);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    wrapped(memcmp(field, initial, row->size) != 0 ? BRIGHT : DIM, spoken(name));
    if (ImGui::IsItemHovered()) tooltip(phrase("%s\nRight-click to reset it.", describe_row(row, initial).text));
    bool reset = ImGui::IsItemClicked(ImGuiMouseButton_Right) && !shown.replay;
    if (reset) memcpy(field, initial, row->size);
    ImGui::TableNextColumn();
    ImGui::BeginDisabled(shown.replay != nullptr);
    bool changed = edit_field(row, field, self.panels.subject.kind == KIND_BAKE);
    ImGui::EndDisabled();
    note_control(self.panels, path);
    if (ImGui::IsItemHovered()) tooltip(describe_row(row, initial));
    if (changed || reset) session_set_parameter(&shown, self.panels.subject, &self.def, path);
    ImGui::PopID();
}

// The entries of an array that are not in use.
bool is_spare(const editing &self, const char *prefix, int32_t index)
{
    if (strcmp(prefix, "mix.") == 0) return !self.def.director.mix[index].archetype.index;
    return strcmp(prefix, "points.") == 0 && index >= self.def.spawner.point_count;
}

// With a search, the rows that fit it are listed under their whole paths.
void show_group(editing &self, const throng_param_table *table, const char *prefix, uint32_t offset)
{
    const char *search = self.panels.search;
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(table, i)) != nullptr; i++) {
        if (!row_is_offered(row) || is_spare(self, prefix, i)) continue;
        phrase path("%s%s", prefix, row->name);
        if (row->type != THRONG_PARAM_GROUP) {
            if (!*search || mentions(spoken(path), spoken(search)))
                show_field(self, row, path, *search ? path.text : row->name, offset + row->offset);
            continue;
        }
        if (!*search) {
            ImGui::TableNextColumn();
            ImGui::AlignTextToFramePadding();
            bool open = ImGui::TreeNodeEx(path, ImGuiTreeNodeFlags_SpanFullWidth, "%s", spoken(row->name).text);
            note_control(self.panels, path);
            tooltip(row->help);
            ImGui::TableNextColumn();
            if (!open) continue;
        }
        show_group(self, row->table, phrase("%s.", path.text), offset + row->offset);
        if (!*search) ImGui::TreePop();
    }
}

phrase title_of(const session &shown, throng_ref subject)
{
    throng_scene_place title = subject_title(shown.world, shown.live.history.stage, subject);
    return phrase("%s%s%s", title.key, *title.name ? " " : "", title.name);
}

// A name is drawn beside an empty label, since Dear ImGui reads "##" in one.
void choose_subject(ui &self)
{
    const session &shown = self.app->session;
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.55f);
    if (!ImGui::BeginCombo("##subject", title_of(shown, self.subject), ImGuiComboFlags_HeightLarge)) {
        note_control(self, "subject");
        return;
    }
    subjects_list(shown.world, &self.subjects);
    for (size_t i = 0; i < self.subjects.count; i++) {
        throng_ref each = self.subjects.items[i];
        if (shown.replay && each.kind == KIND_BAKE) continue;
        phrase title = title_of(shown, each);
        if (ImGui::Selectable(phrase("##%zu", i), is_ref(each, self.subject))) self.subject = each;
        note_control(self, title);
        ImGui::SameLine();
        ImGui::TextUnformatted(title);
    }
    ImGui::EndCombo();
}

void show_changes(ui &self)
{
    session &shown = self.app->session;
    ImGui::Separator();
    if (shown.replay) return wrapped(DIM, "A recording cannot be changed.");
    if (!self.changes.count)
        return wrapped(DIM, "Drag a value, or click it to type. Changes apply at once, and can then be saved.");
    ImGui::BeginChild("changes", ImVec2(0, -ImGui::GetFrameHeightWithSpacing()));
    const char *forgotten = nullptr;
    for (size_t i = 0; i < self.changes.count; i++) {
        if (ImGui::SmallButton(phrase("x##%zu", i))) forgotten = self.changes.items[i];
        tooltip("Leave this out of what is saved.");
        ImGui::SameLine();
        wrapped(WARNING, self.changes.items[i]);
        note_text(self, phrase("change.%zu", i), self.changes.items[i]);
    }
    ImGui::EndChild();
    if (forgotten) session_forget_change(&shown, forgotten);
    char *path = session_save_path(&shown);
    if (button(self, "Save to the scene", phrase("Writes these values into %s, and nothing else. Ctrl+S", path), true))
        session_save(&shown);
    free(path);
    ImGui::SameLine();
    if (button(self, "Discard and reload", "Loads the scene again without them.")) session_reload(&shown, false);
}

} // namespace

void show_parameters(ui &self)
{
    session &shown = self.app->session;
    const throng_bake_def *bake = shown.replay ? nullptr : &shown.live.history.state.bake;
    choose_subject(self);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##search", "search", self.search, sizeof self.search);
    note_control(self, "search");

    editing edited = {self, {}, {}};
    while (!subject_get(shown.world, bake, self.subject, &edited.def)) self.subject = throng_ref{KIND_SETTINGS, 0, 0};
    const throng_param_table *table = subject_table(self.subject);
    throng_params_init(table, &edited.initial, throng_param_table_size(table));
    session_changes(&shown, &self.changes);
    float footer = ImGui::GetFrameHeightWithSpacing() *
                   (1.6f + fminf(static_cast<float>(self.changes.count), 3) + (self.changes.count ? 0.4f : 0));
    ImGui::BeginChild("rows", ImVec2(0, -footer));
    if (begin_rows("rows", 0.54f)) {
        show_group(edited, table, "", 0);
        ImGui::EndTable();
    }
    ImGui::EndChild();
    session_changes(&shown, &self.changes);
    show_changes(self);
}
