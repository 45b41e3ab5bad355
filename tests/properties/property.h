// Properties, as RapidCheck tries them: on many generated cases, shrinking any that fails.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <cstdlib>

namespace muster {

// The same cases on every run, unless RC_PARAMS says otherwise.
inline const int kPropertiesAreSeeded = setenv("RC_PARAMS", "seed=1", /*replace=*/0);

// Picks any number from `least` to `most`, and shrinks towards `least`.
inline int Between(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

}  // namespace muster
