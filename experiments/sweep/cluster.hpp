#pragma once

#include <optional>
#include <string>

namespace wargauge {

// The processes that an MPI launcher started together, or else this one alone. Only the thread that made it
// may use it. Waiting takes no processor time from the players.
class Cluster {
 public:
  struct Letter {
    int sender = 0;
    std::string bytes;
  };

  // Throws InputError if a launcher started several, but MPI is missing or has not joined them.
  Cluster();
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  ~Cluster();

  int rank() const { return rank_; }
  int size() const { return size_; }
  int on_this_machine() const { return on_this_machine_; }

  // Rank 0 greets the others once. If it ends without doing so, they are greeted with nothing.
  void greet(const std::string& bytes);

  void send(int rank, const std::string& bytes) const;
  std::optional<Letter> poll() const;
  Letter wait() const;

 private:
  [[maybe_unused]] bool joined_ = false;  // without MPI, never
  bool greeted_ = false;
  int rank_ = 0;
  int size_ = 1;
  int on_this_machine_ = 1;
};

}  // namespace wargauge
