// A sweep in its folder: checked, matched with its journal, and played.
#pragma once

#include "experiments/sweep/cluster.hpp"
#include "experiments/sweep/journal.hpp"
#include "experiments/sweep/pilot.hpp"
#include "experiments/sweep/validation.hpp"
#include "io/file_lock.hpp"

namespace wargauge {

class Sweep {
 public:
  struct Progress {
    double done;   // counting parts of points
    bool held_up;  // another program is holding the journal, so the results wait in memory
  };

  struct Repair {
    std::string damage;           // "FILE is damaged: CAUSE"
    std::filesystem::path aside;  // the folder to which that file was moved
  };

  // Told many times a second. It returns false to stop.
  using Watcher = std::function<bool(Progress)>;

  // Checks the study, and writes nothing. Both must outlive it. Throws InputError.
  Sweep(const Registry& registry, const Study& study, int threads = 1);

  // Takes up the folder's journal, or begins one. If it is in use, or cannot be carried on with, this throws
  // InputError; but with `replace` the latter is moved to a new folder, whose path is returned. Of a damaged
  // journal it keeps the sound points.
  std::optional<std::filesystem::path> open(const std::filesystem::path& folder,
                                            std::vector<OutputFile> record, bool replace);

  // Plays the points that are left, on `threads` here and with the cluster's other ranks, which call
  // `assist`. It saves every second. False if it was stopped first. If it throws, what was saved stays saved.
  bool play(int threads, Cluster& cluster, const Watcher& watcher);

  const Identity& identity() const { return identity_; }
  const Validation& validation() const { return validation_; }
  const Pilot& pilot() const { return pilot_; }

  // Once it is open.
  const Journal& journal() const { return *journal_; }
  const std::optional<Repair>& repair() const { return repair_; }

  // When it was opened.
  std::uint64_t points_done() const { return std::ranges::count(done_, true); }
  double seconds_left_on_one_thread() const;

 private:
  void take_up(const std::filesystem::path& path);

  PointPlayer player_;
  Identity identity_;
  Validation validation_;
  Pilot pilot_;
  std::optional<FileLock> lock_;
  std::optional<Journal> journal_;
  std::optional<Repair> repair_;
  std::vector<bool> done_;
  std::uint64_t played_ = 0;
};

// Plays what rank 0 hands out, once this rank has found that it has the same study and engine. Whatever goes
// wrong is sent to rank 0, not thrown.
void assist(const Registry& registry, const std::function<Study()>& load, int threads, const Cluster& cluster,
            const std::function<bool()>& interrupted);

}  // namespace wargauge
