#include "schemes/mq/rainbow_reference.h"

#include <openssl/evp.h>

#include <algorithm>

#include "base/buffer.h"
#include "base/openssl.h"
#include "kernels/gf256_oracle.h"

namespace pqsig::test {
namespace {

using Matrix = std::vector<Bytes>;

// Uses as much of the matrix as `point` is long.
uint8_t form_value(const Matrix& form, const Bytes& point) {
  Bytes row_values;
  for (size_t i = 0; i < point.size(); ++i) row_values.push_back(oracle::dot(point, form[i]));
  return oracle::dot(point, row_values);
}

Bytes apply_affine(const Matrix& map, ByteView point) {
  Bytes image;
  for (const Bytes& row : map) image.push_back(oracle::dot(with_one(point), row));
  return image;
}

std::optional<Bytes> affine_preimage(const Matrix& map, const Bytes& image) {
  Matrix linear_part;
  Bytes target;
  for (size_t i = 0; i < map.size(); ++i) {
    linear_part.emplace_back(map[i].begin() + 1, map[i].end());
    target.push_back(image[i] ^ map[i][0]);
  }
  return oracle::solve(linear_part, target);
}

// The oil, given the known variables.
std::optional<Bytes> solve_layer(const std::vector<Matrix>& layer, const Bytes& known, ByteView target) {
  Matrix map;
  for (const Matrix& form : layer) {
    Bytes row{form_value(form, known)};
    for (size_t k = 0; k < layer.size(); ++k) {
      Bytes column;
      for (size_t i = 0; i < known.size(); ++i) column.push_back(form[i][known.size() + k]);
      row.push_back(oracle::dot(known, column));
    }
    map.push_back(row);
  }
  return affine_preimage(map, copy_of(target));
}

}  // namespace

Bytes with_one(ByteView point) {
  Bytes extended{1};
  append(extended, point);
  return extended;
}

Bytes openssl_shake256(const std::vector<ByteView>& parts, size_t size) {
  const ossl::Handle<EVP_MD_CTX, EVP_MD_CTX_free> context(ossl::check(EVP_MD_CTX_new(), "hash"));
  ossl::check(EVP_DigestInit_ex(context.get(), EVP_shake256(), nullptr), "hash");
  for (const ByteView part : parts)
    ossl::check(EVP_DigestUpdate(context.get(), part.data(), part.size()), "hash");
  Bytes out(size);
  ossl::check(EVP_DigestFinalXOF(context.get(), out.data(), size), "hash");
  return out;
}

ReferenceRainbow::ReferenceRainbow(const RainbowSet& set, ByteView seed)
    : set_(set), seed_(copy_of(seed)), stream_(openssl_shake256({seed, as_bytes(set.name)}, 120000)) {
  s_inverse_ = draw_affine(set.first_oil + set.second_oil);
  r_inverse_ = draw_affine(set.vinegar + set.first_oil + set.second_oil);
  size_t known = 1 + set.vinegar;
  for (const size_t oil : {set.first_oil, set.second_oil}) {
    std::vector<Matrix> layer(oil, Matrix(known + oil, Bytes(known + oil)));
    draw_vinegar_terms(layer, known);
    draw_oil_terms(layer, known, layers_.empty());
    layers_.push_back(layer);
    known += oil;
  }
}

// Row after row.
Matrix ReferenceRainbow::draw(size_t rows, size_t columns) {
  Matrix matrix;
  for (; matrix.size() < rows; position_ += columns) {
    matrix.push_back(copy_of(ByteView(stream_).subspan(position_, columns)));
  }
  return matrix;
}

Matrix ReferenceRainbow::draw_affine(size_t size) {
  for (;; ++singular_draws_) {
    Matrix map(size);
    for (const Bytes& column : draw(size + 1, size)) {
      for (size_t i = 0; i < size; ++i) map[i].push_back(column[i]);
    }
    if (affine_preimage(map, Bytes(size))) return map;
  }
}

void ReferenceRainbow::draw_vinegar_terms(std::vector<Matrix>& layer, size_t known) {
  const bool nt = set_.name.substr(0, 3) == "nt-";
  for (size_t i = 0; i < (nt ? 1 : known); ++i) {
    const Matrix cells = draw(known - i, layer.size());
    for (size_t j = i; j < known; ++j) {
      for (size_t e = 0; e < layer.size(); ++e) layer[e][i][j] = cells[j - i][e];
    }
  }
  if (!nt) return;
  Matrix turned = draw(known - 1, known - 1);
  for (Matrix& form : layer) {
    for (size_t r = 0; r < turned.size(); ++r) {
      std::copy(turned[r].begin(), turned[r].end(), &form[1 + r][1]);
      std::rotate(turned[r].begin(), turned[r].end() - 1, turned[r].end());
    }
  }
}

void ReferenceRainbow::draw_oil_terms(std::vector<Matrix>& layer, size_t known, bool first) {
  const size_t oil = layer.size();
  const size_t block = first && set_.name.substr(0, 3) == "mb-" ? oil / 2 : oil;
  for (size_t i = 0; i < known; ++i) {
    if (set_.name.substr(0, 10) == "circulant-") {
      Bytes turned = draw(1, oil)[0];
      for (Matrix& form : layer) {
        std::copy(turned.begin(), turned.end(), &form[i][known]);
        std::rotate(turned.begin(), turned.end() - 1, turned.end());
      }
    } else {
      const Matrix rows = draw(block, block);
      for (size_t e = 0; e < oil; ++e) {
        std::copy_n(rows[e % block].begin(), block, &layer[e][i][known + e - e % block]);
      }
    }
  }
}

Bytes ReferenceRainbow::compose(const Bytes& point) const {
  const Bytes central = with_one(affine_preimage(r_inverse_, point).value());
  Bytes values;
  for (const auto& layer : layers_) {
    for (const Matrix& form : layer) {
      values.push_back(form_value(form, copy_of(ByteView(central).first(form.size()))));
    }
  }
  return affine_preimage(s_inverse_, values).value();
}

Bytes ReferenceRainbow::sign(ByteView message, ByteView salt, std::vector<size_t>& singular_layers) const {
  const Bytes target = apply_affine(s_inverse_, openssl_shake256({message, salt}, s_inverse_.size()));
  for (uint8_t counter = 0;; ++counter) {
    Bytes known = with_one(openssl_shake256({message, salt, seed_, {&counter, 1}}, set_.vinegar));
    const auto first = solve_layer(layers_[0], known, ByteView(target).first(set_.first_oil));
    if (first) {
      append(known, *first);
      if (const auto second = solve_layer(layers_[1], known, ByteView(target).last(set_.second_oil))) {
        append(known, *second);
        Bytes signature = apply_affine(r_inverse_, ByteView(known).subspan(1));
        append(signature, salt);
        return signature;
      }
    }
    singular_layers.push_back(first ? 2 : 1);
  }
}

}  // namespace pqsig::test
