#pragma once

#include <emscripten/bind.h>

#include <memory>

#include "conversions.h"
#include "guard.h"

namespace svm::js {

/// Each job is made empty and then started, because a constructor cannot report a failure by its result.
template <class Work>
class Job {
 public:
  std::optional<bool> step(double work) {
    return guard([&] { return work_->step(work); });
  }
  [[nodiscard]] double progress() const { return work_->progress(); }

 protected:
  template <class... More>
  std::optional<bool> begin(const Rows& x, const Float64Array& y, const Request& request,
                            const More&... more) {
    return guard([&] {
      work_ = std::make_unique<Work>(read<Matrix>(x), read<Array>(y), optionsOf(request), more...);
      return true;
    });
  }

  std::unique_ptr<Work> work_;
};

/// Registers a job with the methods that all jobs have. The caller adds those that give its result.
template <class OwnJob>
emscripten::class_<OwnJob> registerJob(const char* name) {
  // Embind would look for the methods of Job on a class of that name, so these take the derived one.
  const auto step = +[](OwnJob& job, double work) { return job.step(work); };
  const auto progress = +[](OwnJob& job) { return job.progress(); };
  return emscripten::class_<OwnJob>(name)
      .constructor()
      .function("start", &OwnJob::start)
      .function("step", step)
      .function("progress", progress);
}

}  // namespace svm::js
