// Work that is kept between preparations. Several may be under way at once, so both classes lock.
#pragma once

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>
#include <utility>

namespace wargauge {

// Made when first wanted. If `make` throws, the next caller tries again.
template <class Thing>
class Lazy {
 public:
  template <class Make>
  std::shared_ptr<const Thing> get(const Make& make) {
    const std::scoped_lock lock(mutex_);
    if (!thing_) thing_ = make();
    return thing_;
  }

 private:
  std::mutex mutex_;
  std::shared_ptr<const Thing> thing_;
};

// The things most recently wanted, by key.
template <class Key, class Thing>
class Memo {
 public:
  template <class Make>
  std::shared_ptr<const Thing> get(const Key& key, std::size_t most_kept, const Make& make) {
    return slot(key, most_kept)->get(make);
  }

 private:
  using Entry = std::pair<Key, std::shared_ptr<Lazy<Thing>>>;

  std::shared_ptr<Lazy<Thing>> slot(const Key& key, std::size_t most_kept) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = std::ranges::find(entries_, key, &Entry::first); found != entries_.end()) {
      entries_.splice(entries_.begin(), entries_, found);
    } else {
      entries_.emplace_front(key, std::make_shared<Lazy<Thing>>());
      if (entries_.size() > most_kept) entries_.resize(most_kept);
    }
    return entries_.front().second;
  }

  std::mutex mutex_;
  std::list<Entry> entries_;
};

}  // namespace wargauge
