// Catch2 2 or 3. Tests keep to the macros that both have.
#pragma once

#if PQSIG_CATCH2_MAJOR >= 3
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif
