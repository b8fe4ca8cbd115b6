// A pool of one, in place of core/thread_pool.cpp. It keeps the C++ library's threads out of the
// modules, and with their errors `printf`.
#include "core/thread_pool.hpp"

namespace carom::detail {

class ThreadPool::Workers {};

ThreadPool::ThreadPool() = default;
ThreadPool::ThreadPool(const ThreadPool& /*other*/) : ThreadPool() {}
// NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns nothing.
ThreadPool& ThreadPool::operator=(const ThreadPool& /*other*/) { return *this; }
ThreadPool::~ThreadPool() = default;

void ThreadPool::allow(unsigned /*threads*/) {}
void ThreadPool::dismiss() {}

} // namespace carom::detail
