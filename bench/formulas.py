"""The rows on typed maths, in SymPy."""

from typing import Any

import numpy as np
import sympy
from sympy.parsing.sympy_parser import convert_xor, implicit_multiplication, parse_expr, standard_transformations
from timing import measure


def read(text: str) -> Any:
    # A student types a new text each time.
    sympy.core.cache.clear_cache()
    return parse_expr(text, transformations=(*standard_transformations, implicit_multiplication, convert_xor))


def typed_cost() -> list[float]:
    cost, variables = read("(1 - x)^2 + 100 (y - x^2)^2"), sympy.symbols("x y")
    gradient = sympy.lambdify(variables, [cost.diff(variable) for variable in variables], "math", cse=True)
    path = [(-1.2, 1.0)]
    for _ in range(100_000):
        x, y = path[-1]
        along_x, along_y = gradient(x, y)
        path.append((x - 1e-4 * along_x, y - 1e-4 * along_y))
    return list(path[-1])


def two_formulas() -> list[float]:
    θ0, θ1, μ, σ = trials = np.random.default_rng(7).uniform(0.5, 4, (4, 200))
    given = sympy.lambdify(sympy.symbols("θ0 θ1 μ σ"), read("θ0 - θ1 μ/σ, θ1/σ"), "numpy")
    return [float(np.allclose(given(*trials), [θ0 - θ1 * μ / σ, θ1 / σ]))]


def inequality() -> list[float]:
    solutions = sympy.solveset(read("Abs(1 - 2 η) < 1"), sympy.Symbol("η"), sympy.S.Reals)
    return [float(solutions == sympy.Interval.open(0, 1))]


if __name__ == "__main__":
    measure("typed cost", typed_cost)
    measure("03c", two_formulas)
    measure("26c", inequality)
