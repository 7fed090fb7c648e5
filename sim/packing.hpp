// Values as bytes, for another copy of the same program. It is no format to store.
//
// A type that is more than plain bytes lists its members once, for both ways, in a function beside it:
//   auto members_of(Thing& thing) { return std::tie(thing.name, thing.numbers); }
#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace wargauge {

// `copy` takes the address and size of some plain bytes, and either reads or writes them.
template <class Copy, class Thing>
void transfer_bytes(const Copy& copy, Thing& thing) {
  const auto each = [&copy](auto&... parts) { (transfer_bytes(copy, parts), ...); };
  if constexpr (std::is_trivially_copyable_v<Thing>) {
    copy(static_cast<void*>(&thing), sizeof thing);
  } else if constexpr (requires { members_of(thing); }) {
    std::apply(each, members_of(thing));
  } else if constexpr (requires { thing.second; }) {
    each(thing.first, thing.second);
  } else if constexpr (requires { typename Thing::mapped_type; }) {
    std::vector<std::pair<typename Thing::key_type, typename Thing::mapped_type>> items(thing.begin(),
                                                                                        thing.end());
    each(items);
    thing = {items.begin(), items.end()};
  } else {
    auto size = static_cast<std::uint64_t>(thing.size());
    each(size);
    thing.resize(static_cast<std::size_t>(size));
    if constexpr (std::is_trivially_copyable_v<typename Thing::value_type>) {
      if (size > 0) copy(static_cast<void*>(thing.data()), thing.size() * sizeof thing.front());
    } else {
      for (auto& item : thing) each(item);
    }
  }
}

template <class Thing>
std::string packed(Thing thing) {
  std::string bytes;
  transfer_bytes(
      [&bytes](const void* from, std::size_t size) { bytes.append(static_cast<const char*>(from), size); },
      thing);
  return bytes;
}

template <class Thing>
Thing unpacked(std::string_view bytes) {
  Thing thing{};
  const auto read = [&bytes](void* to, std::size_t size) {
    if (bytes.size() < size) throw std::length_error("a message from another process was cut short");
    std::memcpy(to, bytes.data(), size);
    bytes.remove_prefix(size);
  };
  transfer_bytes(read, thing);
  return thing;
}

}  // namespace wargauge
