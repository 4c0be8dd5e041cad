#include <atomic>

#include "base/ct.h"
#include "base/parallel.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {

TEST_CASE("hex takes either case and nothing else", "[base]") {
  CHECK(to_hex(from_hex("00aBfF").value()) == "00abff");
  for (const char* bad : {"0", "0g", " 00", "0x00"}) CHECK_FALSE(from_hex(bad).has_value());
}

TEST_CASE("a span refuses slices past its end", "[base]") {
  const Bytes bytes(4);
  const ByteView view = bytes;
  CHECK(view.subspan(4).empty());
  CHECK_THROWS_AS(view.subspan(5), std::out_of_range);
  CHECK_THROWS_AS(view.subspan(1, SIZE_MAX), std::out_of_range);
  CHECK_THROWS_AS(view.last(5), std::out_of_range);
}

TEST_CASE("constant-time masks hold at the ends of their range", "[base]") {
  CHECK(ct::mask_if_less(0, UINT32_MAX) == UINT32_MAX);
  CHECK(ct::mask_if_less(UINT32_MAX, 0) == 0);
  CHECK(ct::mask_if_less(7, 7) == 0);
  CHECK(ct::equal(as_bytes("abc"), as_bytes("abc")));
  CHECK_FALSE(ct::equal(as_bytes("abc"), as_bytes("abd")));
  CHECK_FALSE(ct::equal(as_bytes("abc"), as_bytes("ab")));
}

TEST_CASE("parallel_for runs each task once and reports the earliest failure", "[base][threads]") {
  std::atomic<size_t> sum{0};
  parallel_for(1000, 4, [&](size_t index) { sum += index + 1; });
  CHECK(sum == 500'500);
  const auto fail_late = [](size_t index) {
    if (index >= 7) throw Error(Errc::kLimit, std::to_string(index));
  };
  CHECK(std::string(error_of([&] { parallel_for(100, 4, fail_late); }).what()) == "7");
}

}  // namespace pqsig::test
