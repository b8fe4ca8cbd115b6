// For worlds too large for the caches, where waiting for memory is most of the time.
#pragma once

#include <cstddef>
#include <new>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace carom::detail {

inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
    // Without a side effect, GCC drops every call of a function that only prefetches.
    asm volatile("");
#endif
}

/// Puts a large array on huge pages, so that random reads of it miss the TLB less.
template <class T> struct HugePageAllocator {
    using value_type = T;

    HugePageAllocator() = default;
    template <class U> explicit HugePageAllocator(const HugePageAllocator<U>& /*other*/) {}
    bool operator==(const HugePageAllocator&) const = default;

    T* allocate(std::size_t count) {
        void* memory = ::operator new(count * sizeof(T), alignment(count));
#ifdef MADV_HUGEPAGE
        if (count * sizeof(T) >= huge_page) madvise(memory, count * sizeof(T), MADV_HUGEPAGE);
#endif
        return static_cast<T*>(memory);
    }
    void deallocate(T* memory, std::size_t count) { ::operator delete(memory, alignment(count)); }

private:
    static constexpr std::size_t huge_page = std::size_t{2} << 20U;
    static constexpr std::size_t cache_line = 64;

    static std::align_val_t alignment(std::size_t count) {
        return std::align_val_t{count * sizeof(T) >= huge_page ? huge_page : cache_line};
    }
};

template <class T> using LargeVector = std::vector<T, HugePageAllocator<T>>;

/// Working memory, which a copy of its owner does without.
template <class T> struct Scratch : T {
    Scratch() = default;
    Scratch(const Scratch& /*other*/) : T() {}
    Scratch(Scratch&&) noexcept = default;
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns nothing.
    Scratch& operator=(const Scratch& /*other*/) { return *this; }
    Scratch& operator=(Scratch&&) noexcept = default;
    ~Scratch() = default;
};

} // namespace carom::detail
