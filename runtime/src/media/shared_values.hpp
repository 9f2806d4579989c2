// Lets inputs that read the same file share what it decodes to.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace fragplay::media {

/// Differs between files, and changes when a file is saved.
inline std::string file_identity(const std::filesystem::path& path) {
    std::error_code absent;
    return std::filesystem::absolute(path, absent).string() + '\n' +
           std::to_string(std::filesystem::file_size(path, absent)) + '\n' +
           std::to_string(std::filesystem::last_write_time(path, absent).time_since_epoch().count()) + '\n';
}

/// Remembers each value only while someone else holds it. Any thread; two never make the same value at once.
template <typename Value>
class SharedValues {
public:
    template <typename Make>
    std::shared_ptr<Value> find_or_make(const std::string& key, Make make) {
        const std::shared_ptr<Slot> slot = slot_for(key);
        const std::lock_guard lock(slot->mutex);
        std::shared_ptr<Value> value = slot->value.lock();
        if (!value) slot->value = value = make();
        return value;
    }

private:
    struct Slot {
        std::mutex mutex;
        std::weak_ptr<Value> value;
    };

    std::shared_ptr<Slot> slot_for(const std::string& key) {
        const std::lock_guard lock(mutex_);
        std::erase_if(slots_, [](const auto& entry) { return is_unused(entry.second); });
        return slots_.try_emplace(key, std::make_shared<Slot>()).first->second;
    }

    static bool is_unused(const std::shared_ptr<Slot>& slot) {
        if (slot.use_count() > 1) return false;
        const std::lock_guard lock(slot->mutex);
        return slot->value.expired();
    }

    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<Slot>> slots_;
};

}  // namespace fragplay::media
