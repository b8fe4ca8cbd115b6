#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <vector>

namespace carom {

namespace detail {
class TriangleTree;
} // namespace detail

/// A list whose copies share their items until one of them is changed. So a copy of a mesh, or of a
/// world that holds one, costs next to nothing.
template <class T> class SharedList {
public:
    using value_type = T;

    SharedList() noexcept = default;
    SharedList(std::vector<T> items) { edit() = std::move(items); } // NOLINT(*-explicit-*)
    SharedList(std::initializer_list<T> items) : SharedList(std::vector<T>(items)) {}

    [[nodiscard]] std::size_t size() const { return shared_ ? shared_->items.size() : 0; }
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] const T* data() const { return shared_ ? shared_->items.data() : nullptr; }
    [[nodiscard]] const T* begin() const { return data(); }
    [[nodiscard]] const T* end() const { return data() + size(); }
    const T& operator[](std::size_t index) const { return shared_->items[index]; }

    void push_back(const T& item) { edit().push_back(item); }
    /// The items, to be changed. The reference holds until the list is next copied.
    std::vector<T>& edit() {
        if (!shared_ || shared_.use_count() > 1)
            shared_ = std::make_shared<Shared>(Shared{std::vector<T>(begin(), end())});
        shared_->tree.reset();
        return shared_->items;
    }

    bool operator==(const SharedList& other) const {
        if (empty() || other.empty()) return size() == other.size();
        return shared_ == other.shared_ || shared_->items == other.shared_->items;
    }

private:
    friend class detail::TriangleTree;

    struct Shared {
        std::vector<T> items;
        /// What the engine has derived from a list of triangles.
        std::shared_ptr<const detail::TriangleTree> tree{};
    };
    std::shared_ptr<Shared> shared_;
};

} // namespace carom
