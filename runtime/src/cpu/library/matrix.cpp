#include "cpu/library/matrix.hpp"

#include <cmath>

#include "cpu/library/math.hpp"

namespace fragplay::cpu {

namespace {

Expr cofactor(const Matrix& matrix, std::size_t row, std::size_t column) {
    Matrix rest{{}, matrix.rows - 1};
    for (std::size_t index = 0; index < matrix.elements.size(); ++index) {
        if (index % matrix.rows != row && index / matrix.rows != column)
            rest.elements.push_back(matrix.elements[index]);
    }
    return (row + column) % 2 == 0 ? determinant(rest) : -determinant(rest);
}

}  // namespace

Matrix square_matrix(const Exprs& elements) {
    return {elements, static_cast<std::size_t>(std::lround(std::sqrt(elements.size())))};
}

Matrix transpose(const Matrix& matrix) {
    Matrix turned{{}, matrix.columns()};
    for (std::size_t row = 0; row < matrix.rows; ++row) {
        for (std::size_t column = 0; column < matrix.columns(); ++column) {
            turned.elements.push_back(matrix.elements[column * matrix.rows + row]);
        }
    }
    return turned;
}

Matrix multiply(const Matrix& a, const Matrix& b) {
    const Matrix rows = transpose(a);
    Matrix product{{}, a.rows};
    for (std::size_t column = 0; column < b.columns(); ++column) {
        for (std::size_t row = 0; row < a.rows; ++row)
            product.elements.push_back(dot(rows.column(row), b.column(column)));
    }
    return product;
}

Expr determinant(const Matrix& matrix) {
    if (matrix.rows == 1) return matrix.elements.front();
    // Not fused, so that equal columns cancel exactly.
    Expr sum = matrix.elements.front() * cofactor(matrix, 0, 0);
    for (std::size_t row = 1; row < matrix.rows; ++row) sum = sum + matrix.elements[row] * cofactor(matrix, row, 0);
    return sum;
}

Matrix inverse(const Matrix& matrix) {
    const Expr scale = 1.0F / determinant(matrix);
    Matrix inverted{{}, matrix.rows};
    for (std::size_t row = 0; row < matrix.rows; ++row) {
        for (std::size_t column = 0; column < matrix.rows; ++column) {
            inverted.elements.push_back(cofactor(matrix, row, column) * scale);
        }
    }
    return inverted;
}

}  // namespace fragplay::cpu
