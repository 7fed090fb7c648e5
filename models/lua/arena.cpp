#include "models/lua/arena.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <utility>

namespace wargauge::lua {
namespace {

struct SizeClass {
  std::size_t number;
  std::size_t bytes;  // with the header
};

// In steps of 16 bytes, and then four to each doubling.
SizeClass class_of(std::size_t size) {
  constexpr std::size_t kStep = 16;
  constexpr std::size_t kSmall = 256;
  const std::size_t last = size + sizeof(std::uint64_t) - 1;
  if (last < kSmall) return {last / kStep, (last / kStep + 1) * kStep};
  const std::size_t shift = std::bit_width(last) - 3;
  return {4 * shift + (last >> shift) - 12, ((last >> shift) + 1) << shift};
}

}  // namespace

void* Arena::allocate(std::size_t size, bool is_object) {
  if (size > size_) return nullptr;
  const auto [number, bytes] = class_of(size);
  Header* header = usage_.free[number];
  if (header != nullptr) {
    usage_.free[number] = header->next_free;
  } else if (bytes <= size_ - usage_.top) {
    header = reinterpret_cast<Header*>(&memory_[std::exchange(usage_.top, usage_.top + bytes)]);
  } else {
    return nullptr;
  }
  header->serial = is_object ? ++usage_.objects : 0;
  return header + 1;
}

void* Arena::resize(void* block, std::size_t old_size, std::size_t size) {
  if (size > size_) return nullptr;
  const std::size_t old_bytes = class_of(old_size).bytes;
  const std::size_t bytes = class_of(size).bytes;
  if (bytes == old_bytes) return block;
  const std::size_t start = static_cast<std::byte*>(block) - memory_.get() - sizeof(Header);
  if (start + old_bytes == usage_.top && start + bytes <= size_) {
    usage_.top = start + bytes;
    return block;
  }
  void* moved = allocate(size, false);
  if (moved == nullptr) return nullptr;
  std::memcpy(moved, block, std::min(old_size, size));
  release(block, old_size);
  return moved;
}

void Arena::release(void* block, std::size_t size) {
  Header* header = static_cast<Header*>(block) - 1;
  header->next_free = std::exchange(usage_.free[class_of(size).number], header);
}

std::uint64_t Arena::serial_of(const void* object) const {
  const std::less<const void*> before;
  return before(memory_.get(), object) && before(object, memory_.get() + size_)
             ? (static_cast<const Header*>(object) - 1)->serial
             : 0;
}

Arena::Image Arena::image() const {
  Image image;
  image.usage_ = usage_;
  image.bytes_.assign(memory_.get(), memory_.get() + usage_.top);
  return image;
}

void Arena::restore(const Image& image) {
  usage_ = image.usage_;
  std::ranges::copy(image.bytes_, memory_.get());
}

}  // namespace wargauge::lua
