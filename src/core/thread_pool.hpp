#pragma once

#include <cstddef>
#include <memory>

namespace carom::detail {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr unsigned most_threads = 1;
#else
inline constexpr unsigned most_threads = 256;
#endif

/// Shares jobs among threads. The threads start with the first jobs that can use them, and end
/// with `dismiss`, so none outlives an advance and a world may be forked or left idle.
class ThreadPool {
public:
    ThreadPool();
    /// A copy has no threads, and works alone.
    ThreadPool(const ThreadPool& other);
    ThreadPool& operator=(const ThreadPool& other);
    ~ThreadPool();

    /// How many threads may work, the caller's among them. 0 is one for each core.
    void allow(unsigned threads);
    [[nodiscard]] unsigned size() const { return size_; }
    void dismiss();

    /// Calls `job(index, worker)` for each index below `count`, and returns when all are done.
    /// `worker` is below `size()`, and no two calls with one worker overlap. What a job throws is
    /// thrown here.
    template <class Job> void run(std::size_t count, const Job& job) {
        if (most_threads == 1 || size_ == 1 || count <= 1) {
            for (std::size_t index = 0; index < count; ++index) job(index, 0U);
            return;
        }
        share(count, &job, [](const void* own, std::size_t index, unsigned worker) {
            (*static_cast<const Job*>(own))(index, worker);
        });
    }

private:
    using Call = void (*)(const void* job, std::size_t index, unsigned worker);
    class Workers;

    void share(std::size_t count, const void* job, Call call);

    std::unique_ptr<Workers> workers_;
    unsigned size_ = 1;
};

} // namespace carom::detail
