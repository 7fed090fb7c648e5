// Getting the sound points out of a journal that may be damaged.
#pragma once

#include "experiments/sweep/journal.hpp"

namespace wargauge {

struct SoundJournal {
  std::string damage;                   // "FILE is damaged: CAUSE"; empty if the journal is the file itself
  std::unique_ptr<TemporaryFile> copy;  // otherwise, where its sound points have been gathered
  Journal journal;
};

// As Journal::open, but the whole file is checked, and is left as it is. Any copy is made in `workspace`.
// Throws InputError if nothing in it can be trusted.
std::optional<SoundJournal> open_sound_journal(const std::filesystem::path& path,
                                               const std::filesystem::path& workspace);

}  // namespace wargauge
