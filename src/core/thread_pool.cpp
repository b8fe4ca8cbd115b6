#include "core/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace carom::detail {
namespace {

/// Jobs follow each other within microseconds, and waking a thread takes longer than that.
constexpr int yields_before_sleep = 2000;
/// The solver's jobs follow each other sooner than a yield returns.
constexpr int looks_between_yields = 1000;

/// Whether the count soon passes the test. If not, it yields.
bool comes_soon(const std::atomic<unsigned>& count, const auto& passes) {
    for (int look = 0; look < looks_between_yields; ++look) {
        if (passes(count.load(std::memory_order_relaxed)) && passes(count.load())) return true;
    }
    std::this_thread::yield();
    return false;
}

} // namespace

class ThreadPool::Workers {
public:
    explicit Workers(unsigned size) : taken_(size) {
        threads_.reserve(size);
        try {
            for (unsigned worker = 1; worker < size; ++worker)
                threads_.emplace_back([this, worker] { serve(worker); });
        } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch)
            // The threads that did start take the others' jobs.
        }
    }
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers() {
        dismissed_ = true;
        announce();
        for (std::thread& thread : threads_) thread.join();
    }

    void share(std::size_t count, const void* job, Call call) {
        count_ = count;
        job_ = job;
        call_ = call;
        for (Counter& taken : taken_) taken.value = 0;
        open_ = true;
        announce();
        work(0);
        // Every job is now taken. A thread that comes late finds the round closed.
        open_ = false;
        while (!comes_soon(busy_, [](unsigned busy) { return busy == 0; })) {
        }
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    }

private:
    struct alignas(64) Counter {
        std::atomic<std::size_t> value = 0;
    };

    void announce() {
        ++round_;
        if (sleeping_ == 0) return;
        const std::lock_guard lock(mutex_);
        wakeup_.notify_all();
    }

    void serve(unsigned worker) {
        for (unsigned seen = 0; !dismissed_;) {
            const auto has_news = [seen](unsigned round) { return round != seen; };
            for (int i = 0; i < yields_before_sleep && !comes_soon(round_, has_news);) ++i;
            if (round_ == seen) {
                std::unique_lock lock(mutex_);
                ++sleeping_;
                wakeup_.wait(lock, [&] { return has_news(round_); });
                --sleeping_;
            }
            seen = round_;
            ++busy_;
            if (open_) work(worker);
            --busy_;
        }
    }

    // A worker starts with the same stretch of jobs in every round, whose data its cache still
    // holds.
    void work(unsigned worker) {
        const std::size_t size = taken_.size();
        for (std::size_t step = 0; step < size; ++step) {
            const std::size_t owner = (worker + step) % size;
            const std::size_t first = (count_ * owner + size - 1) / size;
            const std::size_t end = (count_ * (owner + 1) + size - 1) / size;
            for (std::size_t index = 0; (index = first + taken_[owner].value++) < end;) {
                try {
                    call_(job_, index, worker);
                } catch (...) {
                    const std::lock_guard lock(mutex_);
                    failure_ = std::current_exception();
                }
            }
        }
    }

    std::vector<std::thread> threads_;
    std::vector<Counter> taken_; ///< Of each worker's stretch.
    std::size_t count_ = 0;
    const void* job_ = nullptr;
    Call call_ = nullptr;
    std::exception_ptr failure_;

    std::atomic<unsigned> round_ = 0;
    std::atomic<unsigned> busy_ = 0;
    std::atomic<unsigned> sleeping_ = 0;
    std::atomic<bool> open_ = false;
    std::atomic<bool> dismissed_ = false;
    std::mutex mutex_;
    std::condition_variable wakeup_;
};

ThreadPool::ThreadPool() = default;
ThreadPool::ThreadPool(const ThreadPool& /*other*/) : ThreadPool() {}
// NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns nothing.
ThreadPool& ThreadPool::operator=(const ThreadPool& /*other*/) { return *this; }
ThreadPool::~ThreadPool() = default;

void ThreadPool::allow(unsigned threads) {
    if (threads == 0) threads = std::thread::hardware_concurrency();
    threads = std::clamp(threads, 1U, most_threads);
    if (threads != size_) dismiss();
    size_ = threads;
}

void ThreadPool::dismiss() { workers_.reset(); }

void ThreadPool::share(std::size_t count, const void* job, Call call) {
    if (!workers_) workers_ = std::make_unique<Workers>(size_);
    workers_->share(count, job, call);
}

} // namespace carom::detail
