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

// What a thing costs to keep, and how much may be kept along with it.
struct MemoBudget {
  std::size_t cost = 1;
  std::size_t most = 1;    // for the costs of all
  std::size_t fewest = 1;  // things, which are kept whatever they cost
};

// The things most recently wanted, by key.
template <class Key, class Thing>
class Memo {
 public:
  template <class Make>
  std::shared_ptr<const Thing> get(const Key& key, const MemoBudget& budget, const Make& make) {
    return slot(key, budget)->get(make);
  }

  template <class Make>
  std::shared_ptr<const Thing> get(const Key& key, std::size_t most_kept, const Make& make) {
    return get(key, MemoBudget{.most = most_kept}, make);
  }

 private:
  struct Entry {
    Key key;
    std::size_t cost;
    std::shared_ptr<Lazy<Thing>> thing = std::make_shared<Lazy<Thing>>();
  };

  std::shared_ptr<Lazy<Thing>> slot(const Key& key, const MemoBudget& budget) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = std::ranges::find(entries_, key, &Entry::key); found != entries_.end()) {
      entries_.splice(entries_.begin(), entries_, found);
    } else {
      entries_.push_front({key, budget.cost});
      for (total_ += budget.cost; total_ > budget.most && entries_.size() > budget.fewest;
           entries_.pop_back())
        total_ -= entries_.back().cost;
    }
    return entries_.front().thing;
  }

  std::mutex mutex_;
  std::list<Entry> entries_;
  std::size_t total_ = 0;
};

}  // namespace wargauge
