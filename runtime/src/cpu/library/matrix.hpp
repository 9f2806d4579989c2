// Matrices of scalar nodes.
#pragma once

#include "cpu/ir/expression.hpp"

namespace fragplay::cpu {

struct Matrix {
    /// Column by column.
    Exprs elements;
    std::size_t rows = 0;

    std::size_t columns() const { return elements.size() / rows; }
    Exprs column(std::size_t index) const { return {&elements[index * rows], &elements[index * rows] + rows}; }
};

Matrix square_matrix(const Exprs& elements);
Matrix transpose(const Matrix& matrix);
Matrix multiply(const Matrix& a, const Matrix& b);
Expr determinant(const Matrix& matrix);
Matrix inverse(const Matrix& matrix);

}  // namespace fragplay::cpu
