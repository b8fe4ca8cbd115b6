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
        while (busy_ != 0) std::this_thread::yield();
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
            for (int i = 0; i < yields_before_sleep && round_ == seen; ++i)
                std::this_thread::yield();
            if (round_ == seen) {
                std::unique_lock lock(mutex_);
                ++sleeping_;
                wakeup_.wait(lock, [&] { return round_ != seen; });
                --sleeping_;
            }
            seen = round_;
            ++busy_;
            if (open_) work(worker);
            --busy_;
        }
    }

    // A worker starts with the same jobs in every round, whose data its cache still holds.
    void work(unsigned worker) {
        const std::size_t size = taken_.size();
        for (std::size_t step = 0; step < size; ++step) {
            const std::size_t owner = (worker + step) % size;
            for (std::size_t index = 0; (index = owner + size * taken_[owner].value++) < count_;) {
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
    std::vector<Counter> taken_; ///< Of the jobs whose index leaves this remainder.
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
