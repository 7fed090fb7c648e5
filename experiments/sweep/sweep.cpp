#include "experiments/sweep/sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "experiments/sweep/coordinator.hpp"
#include "experiments/sweep/journal_rescue.hpp"
#include "experiments/sweep/point_threads.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace fs = std::filesystem;
namespace {

constexpr std::chrono::milliseconds kBetweenLooks(50);

// With any files that SQLite keeps beside it.
fs::path set_aside(const fs::path& journal, const std::string& why) {
  const std::string name = kJournalName;
  return move_aside(journal.parent_path(), {name, name + "-journal", name + "-wal", name + "-shm"}, why);
}

}  // namespace

Sweep::Sweep(const Registry& registry, const Study& study, int threads)
    : player_(registry, study, threads),
      identity_(study),
      validation_(validate(player_)),
      pilot_(run_pilot(player_)),
      done_(study.layout.points()) {
  identity_.sign(pilot_.signature);
}

std::optional<fs::path> Sweep::open(const fs::path& folder, std::vector<OutputFile> record, bool replace) {
  const fs::path path = folder / kJournalName;
  create_directories(folder);
  // SQLite's own locks last only for a transaction, and would keep readers out if they lasted longer.
  lock_.emplace(folder / ".journal.lock", path.string());
  std::optional<fs::path> aside;
  try {
    take_up(path);
  } catch (const InputError& error) {
    if (!replace) {
      throw InputError(
          fmt::format("{}.\nIt is left as it was. To start this sweep, choose another folder with --out, or "
                      "add --replace to move that journal aside",
                      error.what()));
    }
    journal_.reset();
    done_.assign(done_.size(), false);
    played_ = 0;
    aside = set_aside(path, "replaced");
  }
  if (!journal_) journal_ = Journal::begin(path, {pilot_.outline, identity_.facts(), std::move(record)});
  return aside;
}

void Sweep::take_up(const fs::path& path) {
  std::optional<SoundJournal> found = open_sound_journal(path, path.parent_path());
  if (!found) return;
  const std::vector<std::string> differences = identity_.differences_from(found->journal.header().identity);
  if (!differences.empty()) {
    throw InputError(fmt::format("{} holds another sweep:\n  {}\n`wargauge export {}` gives its results",
                                 path.string(), fmt::join(differences, "\n  "),
                                 shell_word(path.parent_path().string())));
  }
  journal_ = std::move(found->journal);
  if (found->copy) {
    journal_.reset();
    repair_ = {found->damage, set_aside(path, "damaged")};
    fs::rename(found->copy->path(), path);
    journal_ = Journal::open(path);
  }
  journal_->points()([this](const Point& point) {
    done_.at(point.number) = true;
    played_ += point.skipped.empty() ? 1 : 0;
  });
}

double Sweep::seconds_left_on_one_thread() const {
  double left = static_cast<double>(done_.size() - validation_.skips.count - played_);
  for (const auto& [point, campaigns] : journal_->unfinished())
    left -= std::min(1.0, static_cast<double>(campaigns) / pilot_.campaigns);
  return std::max(0.0, left) * (pilot_.seconds_preparing + pilot_.seconds_playing);
}

bool Sweep::play(int threads, Cluster& cluster, const Watcher& watcher) {
  const std::uint64_t left = done_.size() - points_done();
  Coordinator coordinator(player_.study(), identity_, *journal_, done_, pilot_.campaigns);
  PointThreads players(player_, share_threads(threads, pilot_, (left + cluster.size() - 1) / cluster.size()));
  cluster.greet(left > 0 ? pack(identity_.facts()) : "");

  const auto watch = [&] {
    if (!watcher({coordinator.points_done(), coordinator.is_held_up()})) coordinator.stop();
  };
  int others = left > 0 ? cluster.size() - 1 : 0;
  for (bool is_dismissed = false; !is_dismissed || others > 0; coordinator.save_if_due()) {
    watch();
    // Other ranks cannot wake this thread, so it looks in often.
    Assignment own =
        coordinator.answer(players.status(others > 0 ? std::chrono::milliseconds(2) : kBetweenLooks));
    is_dismissed = own.dismissed;
    players.follow(std::move(own));
    for (int heard = 0; heard < cluster.size(); ++heard) {
      const std::optional<Cluster::Letter> letter = cluster.poll();
      if (!letter) break;
      Assignment assignment = coordinator.answer(unpack_status(letter->bytes));
      others -= assignment.dismissed ? 1 : 0;
      cluster.send(letter->sender, pack(std::move(assignment)));
    }
  }
  while (!coordinator.save()) watch();
  return coordinator.finish();
}

void assist(const Registry& registry, const std::function<Study()>& load, int threads, const Cluster& cluster,
            const std::function<bool()>& interrupted) {
  const Facts theirs = unpack_facts(cluster.wait().bytes);
  if (theirs.empty()) return;
  const auto exchange = [&cluster](WorkStatus status) {
    cluster.send(0, pack(std::move(status)));
    return unpack_assignment(cluster.wait().bytes);
  };
  try {
    Study study = load();
    keep_built_in_as_it_was(study.rules, theirs);
    const PointPlayer player(registry, study, threads);
    Identity identity(study);
    const Pilot pilot = run_pilot(player);
    identity.sign(pilot.signature);
    if (const std::vector<std::string> differences = identity.differences_from(theirs);
        !differences.empty()) {
      throw InputError(
          fmt::format("it does not have the sweep that rank 0 has: {}", fmt::join(differences, "; ")));
    }
    PointThreads players(
        player, share_threads(threads, pilot, (study.layout.points() + cluster.size() - 1) / cluster.size()));
    for (bool dismissed = false; !dismissed;) {
      WorkStatus status = players.status(kBetweenLooks);
      identity.check_files();  // or a missing file would be sent as a reason to skip points
      status.interrupted = interrupted();
      Assignment assignment = exchange(std::move(status));
      dismissed = assignment.dismissed;
      players.follow(std::move(assignment));
    }
  } catch (const std::exception& error) {
    exchange({{},
              0,
              true,
              false,
              fmt::format("on rank {}, {}", cluster.rank(), error.what()),
              dynamic_cast<const InputError*>(&error) != nullptr});
  }
}

}  // namespace wargauge
