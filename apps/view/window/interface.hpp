#pragma once

#include "view/window/file_chooser.hpp"
#include "view/window/gallery.hpp"
#include "view/window/panels.hpp"

namespace carom::view {

/// Lays out the bars, the side panel and the dialogs round the scene.
class Interface {
public:
    /// Also gives the sandbox its viewport.
    void show(Sandbox& sandbox, double scale);

    void open_dialog(Dialog dialog, const Sandbox& sandbox);
    void close_dialog() { dialog_ = Dialog::none; }
    [[nodiscard]] Dialog dialog() const { return dialog_; }
    /// Whether a dialog or a menu has the mouse, wherever it is.
    [[nodiscard]] bool covers_scene() const { return dialog_ != Dialog::none || popup_open_; }
    /// Whether it changes by itself.
    [[nodiscard]] bool busy() const { return dialog_ == Dialog::gallery && gallery_.busy(); }

private:
    void show_dialog(Sandbox& sandbox, double scale);

    Dialog dialog_ = Dialog::none;
    bool popup_open_ = false;
    Gallery gallery_;
    FileChooser files_;
};

} // namespace carom::view
