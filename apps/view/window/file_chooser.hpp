#pragma once

#include "view/sandbox.hpp"

#include <array>
#include <filesystem>

namespace carom::view {

/// A name to type, over the scenes and folders that lie beside it.
class FileChooser {
public:
    void begin(bool for_saving, const std::string& suggestion);
    /// Returns whether it has finished.
    bool show(Sandbox& sandbox);

private:
    void set_name(const std::string& name);
    [[nodiscard]] std::filesystem::path path() const;
    void focus_name();
    void list_folder();
    /// Returns whether a file was chosen for good, with a double click.
    bool show_listing();
    bool submit(Sandbox& sandbox);

    bool saving_ = false;
    std::array<char, 4096> name_{};
    bool wants_focus_ = false;
    std::optional<std::size_t> select_from_; ///< To the end, once the name has the focus.
    std::optional<std::filesystem::path> listed_;
    std::vector<std::string> listing_; ///< A folder's name ends in a slash.
    std::filesystem::path to_replace_; ///< The user has been told that it exists.
};

} // namespace carom::view
