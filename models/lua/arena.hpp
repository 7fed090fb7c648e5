#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace wargauge::lua {

// All of one interpreter's memory, in a single piece. So it can be saved, and put back exactly as it was, by
// one copy; and it cannot grow past its size.
class Arena {
  static constexpr std::size_t kSizeClasses = 128;

  // It comes before each block: a serial number while that is in use, and otherwise the next free one.
  union Header {
    std::uint64_t serial;
    Header* next_free;
  };

  struct Usage {
    std::size_t top = 0;
    std::uint64_t objects = 0;
    std::array<Header*, kSizeClasses> free{};
  };

 public:
  // The system lends the memory only as it is touched.
  explicit Arena(std::size_t bytes) : memory_(new std::byte[bytes]), size_(bytes) {}

  // These return null when there is no room. An object is given the next serial number.
  void* allocate(std::size_t size, bool is_object);
  void* resize(void* block, std::size_t old_size, std::size_t size);

  void release(void* block, std::size_t size);

  // Unlike its address, this is the same in every run. It is 0 for what lies outside the arena.
  std::uint64_t serial_of(const void* object) const;

  bool is_filling_up() const { return usage_.top > size_ / 32; }

  // All that it holds, which only this arena can take back.
  class Image {
    friend Arena;
    Usage usage_;
    std::vector<std::byte> bytes_;
  };
  Image image() const;
  void restore(const Image& image);

  // The same, with an image of its own.
  void save() { saved_ = image(); }
  void restore() { restore(saved_); }

 private:
  std::unique_ptr<std::byte[]> memory_;  // NOLINT(modernize-avoid-c-arrays): a vector would touch it all
  std::size_t size_;
  Usage usage_;
  Image saved_;
};

}  // namespace wargauge::lua
