// For dialects in which a pass names other files as its inputs. Each file runs once, after those that it names.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "project/directives.hpp"

namespace fragplay {

class PassFiles {
public:
    /// Fills in a pass's inputs from its directives. It may call `input_from`.
    using Wire = std::function<void(Pass& pass, const std::vector<Directive>& directives, PassFiles& others)>;

    PassFiles(SourceFiles& files, Wire wire) : files_(files), wire_(std::move(wire)) {}

    Project read(const SourceText& image, ExpandedCode expanded);

    /// Reads that file as a buffer, unless it is a pass already. In a cycle, the pass that runs first gets the
    /// other's last frame.
    Input input_from(int channel, const std::filesystem::path& file, std::optional<Size> size = {});
    /// A pass's own last frame.
    static Input own_last_frame(int channel, const Pass& pass);

private:
    void add(Pass pass, ExpandedCode expanded);

    SourceFiles& files_;
    Wire wire_;
    std::filesystem::path image_;
    std::map<std::filesystem::path, int> buffers_;
    std::vector<Pass> passes_;
};

}  // namespace fragplay
