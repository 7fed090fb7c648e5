// Replaces operator new, to count its calls.
#include <cstdlib>
#include <new>

namespace wargauge::test {
namespace {
thread_local std::size_t calls = 0;
}

std::size_t allocations() { return calls; }

}  // namespace wargauge::test

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++wargauge::test::calls;
  return std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
