#include "view/window/file_chooser.hpp"

#include "formats/mesh/read_mesh.hpp"
#include "text/text.hpp"
#include "view/window/widgets.hpp"

#include <cstdlib>
#include <utility>

namespace carom::view {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_listed = 2000;

/// Dear ImGui would select all of the name, or keep the cursor of the last time.
int place_cursor(ImGuiInputTextCallbackData* field) {
    auto& selection_start = *static_cast<std::optional<std::size_t>*>(field->UserData);
    if (!selection_start) return 0;
    field->CursorPos = field->SelectionEnd = field->BufTextLen;
    field->SelectionStart = std::min(static_cast<int>(*selection_start), field->BufTextLen);
    selection_start.reset();
    return 0;
}

} // namespace

void FileChooser::begin(bool for_saving, const std::string& suggestion) {
    saving_ = for_saving;
    set_name(suggestion);
    select_from_ = suggestion.rfind('/') + 1; // Typing replaces the name, and keeps the folder.
    listed_.reset();
    to_replace_.clear();
}

void FileChooser::set_name(const std::string& name) {
    name_ = {};
    name.copy(name_.data(), name_.size() - 1);
    focus_name();
}

void FileChooser::focus_name() {
    wants_focus_ = true;
    select_from_ = name_.size();
}

fs::path FileChooser::path() const {
    const std::string_view typed = name_.data();
    const char* home = std::getenv("HOME");
    return typed.starts_with("~/") && home != nullptr ? home + std::string(typed.substr(1))
                                                      : std::string(typed);
}

void FileChooser::list_folder() {
    const fs::path folder = path().parent_path();
    if (listed_ == folder) return;
    listed_ = folder;
    listing_ = {"../"};
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != fs::directory_iterator() && listing_.size() < most_listed;
         entry.increment(error)) {
        const std::string name = entry->path().filename();
        std::error_code unknown;
        if (name.starts_with('.')) continue;
        if (entry->is_directory(unknown)) {
            listing_.push_back(name + '/');
        } else if (formats::format_of(name) || (!saving_ && formats::is_mesh_file(name))) {
            listing_.push_back(name);
        }
    }
    std::sort(listing_.begin() + 1, listing_.end(), [](const auto& a, const auto& b) {
        return a.back() == b.back() ? a < b : a.back() == '/';
    });
}

bool FileChooser::show_listing() {
    list_folder();
    bool chosen = false;
    ImGui::BeginChild("listing", {0, -ImGui::GetFrameHeightWithSpacing() - 8}, true);
    for (const std::string& name : listing_) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const bool is_folder = name.back() == '/';
        ImGui::PushID(&name);
        const bool named = !is_folder && path().filename() == name;
        if (ImGui::Selectable("##entry", named, ImGuiSelectableFlags_AllowDoubleClick)) {
            chosen = named && ImGui::IsMouseDoubleClicked(0);
            const fs::path whole = (path().parent_path() / name).lexically_normal();
            set_name(whole == "." ? "" : whole == ".." ? "../" : whole.string());
        }
        ImGui::PopID();
        text_at(corner, formats::printable(name), is_folder ? dim : TextStyle{});
    }
    ImGui::EndChild();
    return chosen;
}

bool FileChooser::submit(Sandbox& sandbox) {
    fs::path target = path();
    std::error_code unknown;
    focus_name();
    if (target.empty()) return false;
    // Without the slash, a folder could be mistaken for the built-in scene of the same name.
    if (!target.has_filename() && fs::is_directory(target, unknown)) return false;
    if (!saving_) {
        sandbox.open(target);
        return true;
    }
    if (!formats::format_of(target.string())) target += ".json";
    if (fs::exists(target, unknown) && std::exchange(to_replace_, target) != target) return false;
    sandbox.save(target);
    return true;
}

bool FileChooser::show(Sandbox& sandbox) {
    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    bool submitted = ImGui::InputTextWithHint(
        "##name", saving_ ? "A file name" : "A file, or the name of a built-in scene", name_.data(),
        name_.size(), ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways,
        place_cursor, &select_from_);
    if (ImGui::IsItemEdited() && !submitted) to_replace_.clear();
    submitted |= show_listing();
    ImGui::Spacing();
    const bool replacing = !to_replace_.empty();
    submitted |= button(!saving_ ? "Open" : replacing ? "Replace" : "Save", "", true, 90);
    ImGui::SameLine();
    const bool cancelled = button("Cancel", "", false, 90);
    if (replacing) {
        ImGui::SameLine(0, 12);
        text("That file exists. Enter replaces it.", {Font::body, draw::color::accent});
    }
    return cancelled || (submitted && submit(sandbox));
}

} // namespace carom::view
