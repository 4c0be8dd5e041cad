// Forges Circulant Rainbow from the public key alone, by the Kipnis-Shamir attack, as Hashimoto did.
//
// A quadratic form P has a polar form P(x + y) + P(x) + P(y), which is bilinear: x M y for a matrix M. The
// secret is, in effect, each layer's oil space O, on which that layer's forms vanish. In plain Rainbow each
// M sends O somewhere else. But Circulant Rainbow's equations hold one block of oil terms with its columns
// turned, and turning columns keeps their span. So every M sends O into one and the same space, and each
// quotient A = M1 M2^-1 maps O to itself, as a circulant matrix. Circulant matrices commute, so AB - BA is
// zero on O, and a few such commutators have no other kernel in common.
//
// That finds the last layer's oil. The sums of equations that do not involve it are the first layer, which is
// circulant too and falls in the same way. With both oil spaces, the forger signs as the key's owner does.
#include <array>
#include <iostream>

#include "attacks/linear_algebra.h"
#include "math/shake.h"
#include "pqsig/registry.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test::linear {
namespace {

constexpr size_t kSaltBytes = 16;

struct Shape {
  size_t vinegar;
  size_t first_oil;
  size_t second_oil;

  size_t equations() const { return first_oil + second_oil; }
  size_t coordinates() const { return 1 + vinegar + equations(); }  // A point starts with the constant 1.
};

// Quadratic forms x -> x U x, each as its matrix U.
using Forms = std::vector<Matrix>;

Forms parse_public_key(const Shape& shape, ByteView key) {
  const size_t size = shape.coordinates();
  Forms forms(shape.equations(), Matrix(size, Vector(size)));
  for (size_t i = 0, next = 0; i < size; ++i) {
    for (size_t j = i; j < size; ++j) {
      for (Matrix& form : forms) form[i][j] = key[next++];
    }
  }
  return forms;
}

Matrix plus(Matrix sum, const Matrix& term) {
  for (size_t i = 0; i < sum.size(); ++i) add_scaled(sum[i], term[i], 1);
  return sum;
}
using linear::plus;

Matrix polar(const Matrix& form) { return plus(transposed(form), form); }

Matrix combination(const Vector& weights, const Forms& forms) {
  Matrix sum(forms[0].size(), Vector(forms[0].size()));
  for (size_t k = 0; k < forms.size(); ++k) {
    for (size_t i = 0; i < sum.size(); ++i) add_scaled(sum[i], forms[k][i], weights[k]);
  }
  return sum;
}

// The oil space of circulant forms, looked for within `space`. Empty if the commutators' kernels leave less
// than `dimension`, as they do when the forms are not circulant.
std::optional<Matrix> find_oil(const Forms& forms, Matrix space, size_t dimension, SeededRandom& random) {
  // A polar form on a space of odd dimension is never invertible. The constant's axis then evens it out: the
  // linear terms are circulant too.
  if (space.size() % 2 != 0) space.push_back(identity(forms[0].size())[0]);
  const auto random_polar = [&] {
    return times(times(space, polar(combination(random.bytes(forms.size()), forms))), transposed(space));
  };
  const auto random_quotient = [&] {
    std::optional<Matrix> divisor;
    while (!divisor) divisor = inverse(random_polar());
    return times(random_polar(), *divisor);
  };
  Matrix oil = identity(space.size());
  while (oil.size() > dimension) {
    const Matrix a = random_quotient();
    const Matrix b = random_quotient();
    oil = times(Elimination(times(oil, plus(times(a, b), times(b, a)))).kernel(), oil);
  }
  if (oil.size() < dimension) return std::nullopt;
  return times(oil, space);
}

// The weights of all sums of forms in which `oil` does not occur.
Matrix sums_without(const Matrix& oil, const Forms& forms) {
  Matrix oil_terms;
  for (const Matrix& form : forms) {
    Vector& terms = oil_terms.emplace_back();
    for (const Vector& row : times(oil, polar(form))) append(terms, row);
  }
  return Elimination(oil_terms).kernel();
}

// Those of the independent `axes` that complete `oil` to a basis of their span.
Matrix complement(Matrix oil, const Matrix& axes) {
  const size_t skipped = oil.size();
  oil.insert(oil.end(), axes.begin(), axes.end());
  const Elimination elimination(oil);
  // Each vector of the kernel ends at an axis that the rows before it already span.
  std::vector<bool> spanned(oil.size());
  for (const Vector& relation : elimination.kernel()) {
    spanned[as_text(relation).find_last_not_of('\0')] = true;
  }
  Matrix rest;
  for (size_t i = skipped; i < oil.size(); ++i) {
    if (!spanned[i]) rest.push_back(oil[i]);
  }
  return rest;
}

struct Layer {
  Matrix weights;  // Each row makes one of its forms from the public ones.
  Forms forms;
  Matrix oil;
};

// As good as the secret key.
using Trapdoor = std::array<Layer, 2>;

std::optional<Trapdoor> find_trapdoor(const Shape& shape, ByteView public_key, SeededRandom& random) {
  Layer first;
  Layer last{identity(shape.equations()), parse_public_key(shape, public_key), {}};
  Matrix variables = identity(shape.coordinates());
  variables.erase(variables.begin());

  std::optional<Matrix> oil = find_oil(last.forms, variables, shape.second_oil, random);
  if (!oil) return std::nullopt;
  last.oil = *oil;
  first.weights = sums_without(last.oil, last.forms);
  if (first.weights.size() != shape.first_oil) return std::nullopt;
  for (const Vector& weights : first.weights) first.forms.push_back(combination(weights, last.forms));
  oil = find_oil(first.forms, complement(last.oil, variables), shape.first_oil, random);
  if (!oil) return std::nullopt;
  first.oil = *oil;
  return Trapdoor{first, last};
}

// Moves `point` along the layer's oil, where its forms are affine, until they agree with the hash.
bool solve_layer(const Layer& layer, const Vector& hash, Vector& point) {
  Vector gaps = times(hash, transposed(layer.weights));
  Matrix slopes;
  for (size_t k = 0; k < gaps.size(); ++k) {
    gaps[k] ^= times(times(point, layer.forms[k]), transposed({point}))[0];
    slopes.push_back(times(times(point, polar(layer.forms[k])), transposed(layer.oil)));
  }
  const std::optional<Vector> step = Elimination(transposed(slopes)).solve(gaps);
  if (step) point = plus(point, times(*step, layer.oil));
  return step.has_value();
}

std::optional<Bytes> forge(const Shape& shape, ByteView public_key, ByteView message, SeededRandom& random) {
  const std::optional<Trapdoor> trapdoor = find_trapdoor(shape, public_key, random);
  if (!trapdoor) return std::nullopt;
  const Bytes salt = random.bytes(kSaltBytes);
  Vector hash(shape.equations());
  shake256().absorb(message).absorb(salt).squeeze(hash);
  constexpr size_t kMostAttempts = 20;  // Under 2% of them meet a singular system.
  for (size_t attempt = 0; attempt < kMostAttempts; ++attempt) {
    Vector point = random.bytes(shape.coordinates());
    point[0] = 1;
    if (!solve_layer((*trapdoor)[0], hash, point) || !solve_layer((*trapdoor)[1], hash, point)) continue;
    point.erase(point.begin());
    append(point, salt);
    return point;
  }
  return std::nullopt;
}

constexpr Shape kShape80{19, 18, 19};
constexpr Shape kShape100{26, 23, 23};
constexpr size_t kKeys = 100;

// For how many new keys the library's verifier accepts a forgery.
size_t count_forgeries(const char* name, const Shape& shape) {
  const Scheme& scheme = scheme_named(name);
  const ByteView message = as_bytes("the key's owner never signed this");
  SeededRandom random(1);
  size_t accepted = 0;
  for (size_t key = 0; key < kKeys; ++key) {
    const Bytes public_key = scheme.load_signer(random.bytes(scheme.secret_key_bytes))->public_key();
    const std::optional<Bytes> forgery = forge(shape, public_key, message, random);
    if (forgery && scheme.load_verifier(public_key)->verify(message, *forgery)) ++accepted;
  }
  std::cout << name << ": forged from the public key alone for " << accepted << " of " << kKeys << " keys\n";
  return accepted;
}

}  // namespace

TEST_CASE("Circulant Rainbow is forged from its public key", "[circulant]") {
  CHECK(count_forgeries("circulant-rainbow-80", kShape80) == kKeys);
  CHECK(count_forgeries("circulant-rainbow-100", kShape100) == kKeys);
}

TEST_CASE("the attack on Circulant Rainbow fails on plain Rainbow", "[circulant]") {
  CHECK(count_forgeries("rainbow-80", kShape80) == 0);
  CHECK(count_forgeries("rainbow-100", kShape100) == 0);
}

}  // namespace pqsig::test::linear
