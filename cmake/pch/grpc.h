// The precompiled headers of code that serves or makes calls.
#pragma once

#include <grpcpp/grpcpp.h>

#include "common.h"
