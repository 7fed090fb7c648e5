#pragma once

#include "sim/crew.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

// As the page drives its workers. It gives the number of times that the job was run.
inline int run_in_crew(int size, const std::function<void(const Execution&)>& job) {
  std::vector<WorkerCrew> members;
  members.reserve(size);
  for (int member = 0; member < size; ++member) members.emplace_back(member, size);
  for (int runs = 1;; ++runs) {
    Strings shares;
    for (WorkerCrew& crew : members) {
      Execution execution;
      execution.crew = &crew;
      crew.begin_again();
      try {
        job(execution);
        return runs;
      } catch (const Stopped&) {
        shares.push_back(crew.take_share().value());
      }
    }
    for (WorkerCrew& crew : members) {
      for (const std::string& share : shares) crew.learn(share);
    }
  }
}

}  // namespace wargauge::test
