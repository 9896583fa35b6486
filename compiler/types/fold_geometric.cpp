// Folding rules for linear algebra and geometric instructions, computed in doubles.
#include <cmath>

#include "types/fold_rules.h"

namespace shadercook {
namespace {

// A scalar is 1 by 1, and a vector is one column.
struct Matrix {
    uint32_t columns = 1;
    uint32_t rows = 1;
    std::array<double, kMaxComponents> values{};

    double& at(uint32_t column, uint32_t row) { return values[column * rows + row]; }
    double at(uint32_t column, uint32_t row) const { return values[column * rows + row]; }
};

template <class Element> Matrix generateMatrix(uint32_t columns, uint32_t rows, Element element) {
    Matrix result{columns, rows};
    for (uint32_t column = 0; column < columns; ++column) {
        for (uint32_t row = 0; row < rows; ++row) result.at(column, row) = element(column, row);
    }
    return result;
}

Matrix makeScalar(double value) { return {1, 1, {value}}; }

Matrix transposeMatrix(const Matrix& m) {
    return generateMatrix(m.rows, m.columns, [&](uint32_t column, uint32_t row) { return m.at(row, column); });
}

Matrix operator*(const Matrix& left, const Matrix& right) {
    return generateMatrix(right.columns, left.rows, [&](uint32_t column, uint32_t row) {
        double sum = left.at(0, row) * right.at(column, 0);
        for (uint32_t k = 1; k < left.columns; ++k) sum += left.at(k, row) * right.at(column, k);
        return sum;
    });
}

Matrix operator*(double factor, Matrix m) {
    for (double& value : m.values) value *= factor;
    return m;
}

Matrix operator-(Matrix left, const Matrix& right) {
    for (size_t i = 0; i < kMaxComponents; ++i) left.values[i] -= right.values[i];
    return left;
}

double computeDot(const Matrix& a, const Matrix& b) { return (transposeMatrix(a) * b).values[0]; }
double computeLength(const Matrix& v) { return std::sqrt(computeDot(v, v)); }

double computeDeterminant(const Matrix& m);

double computeCofactor(const Matrix& m, uint32_t column, uint32_t row) {
    const Matrix submatrix = generateMatrix(m.columns - 1, m.rows - 1, [&](uint32_t c, uint32_t r) {
        return m.at(c < column ? c : c + 1, r < row ? r : r + 1);
    });
    return (column + row) % 2 == 0 ? computeDeterminant(submatrix) : -computeDeterminant(submatrix);
}

double computeDeterminant(const Matrix& m) {
    if (m.rows == 1) return m.values[0];
    double sum = 0;
    for (uint32_t row = 0; row < m.rows; ++row) sum += m.at(0, row) * computeCofactor(m, 0, row);
    return sum;
}

Matrix computeInverse(const Matrix& m) {
    const double divisor = computeDeterminant(m);
    return generateMatrix(m.columns, m.rows,
                          [&](uint32_t column, uint32_t row) { return computeCofactor(m, row, column) / divisor; });
}

Matrix computeCross(const Matrix& a, const Matrix& b) {
    return generateMatrix(1, 3, [&](uint32_t, uint32_t row) {
        const uint32_t next = (row + 1) % 3;
        const uint32_t last = (row + 2) % 3;
        return a.values[next] * b.values[last] - b.values[next] * a.values[last];
    });
}

Matrix computeRefract(const Matrix& incident, const Matrix& normal, double eta) {
    const double cosine = computeDot(normal, incident);
    const double k = 1 - eta * eta * (1 - cosine * cosine);
    return k < 0 ? Matrix{} : eta * incident - (eta * cosine + std::sqrt(k)) * normal;
}

using Inputs = const std::array<Matrix, 3>&;

struct GeometricFoldRule {
    Opcode opcode;
    Matrix (*compute)(Inputs);
};

constexpr auto kGeometricFoldRules = sortByOpcode<GeometricFoldRule>({
    {spv::OpDot, [](Inputs x) { return makeScalar(computeDot(x[0], x[1])); }},
    {spv::OpMatrixTimesMatrix, [](Inputs x) { return x[0] * x[1]; }},
    {spv::OpMatrixTimesVector, [](Inputs x) { return x[0] * x[1]; }},
    {spv::OpVectorTimesMatrix, [](Inputs x) { return transposeMatrix(x[0]) * x[1]; }},
    {spv::OpOuterProduct, [](Inputs x) { return x[0] * transposeMatrix(x[1]); }},
    {spv::OpTranspose, [](Inputs x) { return transposeMatrix(x[0]); }},
    {makeGlslStdOpcode(GLSLstd450Determinant), [](Inputs x) { return makeScalar(computeDeterminant(x[0])); }},
    {makeGlslStdOpcode(GLSLstd450MatrixInverse), [](Inputs x) { return computeInverse(x[0]); }},
    {makeGlslStdOpcode(GLSLstd450Length), [](Inputs x) { return makeScalar(computeLength(x[0])); }},
    {makeGlslStdOpcode(GLSLstd450Distance), [](Inputs x) { return makeScalar(computeLength(x[0] - x[1])); }},
    {makeGlslStdOpcode(GLSLstd450Cross), [](Inputs x) { return computeCross(x[0], x[1]); }},
    {makeGlslStdOpcode(GLSLstd450Normalize), [](Inputs x) { return 1 / computeLength(x[0]) * x[0]; }},
    {makeGlslStdOpcode(GLSLstd450FaceForward), [](Inputs x) { return (computeDot(x[2], x[1]) < 0 ? 1 : -1) * x[0]; }},
    {makeGlslStdOpcode(GLSLstd450Reflect), [](Inputs x) { return x[0] - 2 * computeDot(x[1], x[0]) * x[1]; }},
    {makeGlslStdOpcode(GLSLstd450Refract), [](Inputs x) { return computeRefract(x[0], x[1], x[2].values[0]); }},
});

}  // namespace

ConstId foldGeometric(ConstantPool& constants, Opcode opcode, Type result, std::span<const ConstId> operands) {
    const GeometricFoldRule* rule = findRule(kGeometricFoldRules, opcode);
    if (rule == nullptr) return ConstId::None;

    std::array<Matrix, 3> inputs;
    for (size_t i = 0; i < operands.size(); ++i) {
        const Type declared = constants.getType(operands[i]);
        const Type shape = getCanonicalNumeric(declared);
        inputs[i] = generateMatrix(shape.getColumnCount(), shape.getRowCount(), [&](uint32_t column, uint32_t row) {
            return toDouble(declared.getScalar(),
                            constants.getComponents(operands[i])[column * shape.getRowCount() + row]);
        });
    }
    const Matrix computed = rule->compute(inputs);
    Components values;
    for (uint32_t i = 0; i < result.getComponentCount(); ++i)
        values[i] = fromDouble(result.getScalar(), computed.values[i]);
    return constants.getNumeric(result, {values.data(), result.getComponentCount()});
}

}  // namespace shadercook
