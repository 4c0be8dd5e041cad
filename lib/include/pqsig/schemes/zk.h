#pragma once

#include "pqsig/scheme.h"
