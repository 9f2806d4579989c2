// Asking the user for a path.
#pragma once

#include "window/player.hpp"

namespace fragplay::player::ui {

class FileDialog {
public:
    /// Shows while the layout has a request.
    void compose(Player& player);

private:
    struct Entry {
        std::string name;
        bool is_folder = false;
    };

    void enter(const std::filesystem::path& folder);
    /// Gives whether the selected file was clicked again.
    bool compose_entries();
    std::filesystem::path chosen_path() const;

    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    /// A name in the folder, or a whole path. Empty stands for the folder itself.
    std::string name_;
};

}  // namespace fragplay::player::ui
