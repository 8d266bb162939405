"""The computing rows in NumPy and pandas: vectorised, in float32 for the network, activations cached."""

import gzip
import json
import sys
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from timing import measure

Array = NDArray[Any]
MNIST = Path(__file__).parent.parent / "notebooks/data/mnist"
GRID = np.linspace(-15, 25, 400, dtype=np.float32)


def digits(part: str) -> tuple[Array, Array]:
    def read(kind: str, skip: int) -> Array:
        return np.frombuffer(gzip.decompress((MNIST / f"{part}-{kind}-ubyte.gz").read_bytes()), np.uint8, offset=skip)

    return read("images-idx3", 16).reshape(-1, 784) / np.float32(255), read("labels-idx1", 8).astype(np.intp)


def plain_step(weights: list[Array], slopes: list[Array]) -> None:
    """The slopes come already multiplied by the rate."""
    for weight, slope in zip(weights, slopes, strict=True):
        weight -= slope


class Adam:
    """In place, with no temporary arrays. It uses the slopes up."""

    def __init__(self) -> None:
        self.t = 0
        self.memory: list[list[Array]] = []

    def __call__(self, weights: list[Array], slopes: list[Array]) -> None:
        self.t += 1
        self.memory = self.memory or [[np.zeros_like(weight) for _ in range(3)] for weight in weights]
        root = (1 - 0.999**self.t) ** 0.5
        for weight, g, (m, s, scratch) in zip(weights, slopes, self.memory, strict=True):
            # The factors 0.1 and 0.001 are left out of the means, and put back in the rate.
            m *= 0.9
            m += g
            g *= g
            s *= 0.999
            s += g
            np.sqrt(s, out=scratch)
            scratch += 1e-8 * root / 0.001**0.5
            np.divide(m, scratch, out=scratch)
            scratch *= 0.001 * 0.1 / 0.001**0.5 * root / (1 - 0.9**self.t)
            weight -= scratch


def train(x: Array, y: Array, epochs: int, with_adam: bool = False) -> list[Array]:
    step, factor = (Adam(), 1.0) if with_adam else (plain_step, 0.1)
    random = np.random.default_rng(1)
    w1, w2 = (random.standard_normal((n, m), np.float32) * np.float32(2 / n) ** 0.5 for n, m in [(784, 128), (128, 10)])
    b1, b2 = np.zeros(128, np.float32), np.zeros(10, np.float32)
    for _ in range(epochs):
        order = random.permutation(len(x))
        for first in range(0, len(x), 64):
            batch = order[first : first + 64]
            inputs = x[batch]
            hidden = np.maximum(inputs @ w1 + b1, 0)
            logits = hidden @ w2 + b2
            errors = np.exp(logits - logits.max(1, keepdims=True))
            errors /= errors.sum(1, keepdims=True)
            errors[np.arange(len(batch)), y[batch]] -= 1
            errors *= factor / len(batch)
            deltas = (errors @ w2.T) * (hidden > 0)
            step([w2, b2, w1, b1], [hidden.T @ errors, errors.sum(0), inputs.T @ deltas, deltas.sum(0)])
    return [w1, b1, w2, b2]


def totals(logits: Array, y: Array) -> Array:
    """The summed cost and the mistakes, from logits laid out digit by digit."""
    top = logits.max(0)
    right = logits[y, np.arange(len(y))]
    return np.array([(np.log(np.exp(logits - top).sum(0)) + top - right).sum(dtype=float), (right < top).sum()])


def score(weights: list[Array], x: Array, y: Array) -> list[float]:
    w1, b1, w2, b2 = weights
    hidden = x @ w1
    hidden += b1
    np.maximum(hidden, 0, out=hidden)
    return list(totals(w2.T @ hidden.T + b2[:, None], y) / len(y))


def sweep_hidden(logits: Array, y: Array, sums: Array, inputs: Array, response: Array, origin: float) -> Array:
    """Only one neuron changes, and only on the images where its input is not zero."""
    moved = inputs > 0
    rest = totals(logits[:, ~moved], y[~moved])
    sums, inputs, y = sums[moved], inputs[moved], y[moved]
    without = np.ascontiguousarray(logits[:, moved]) - response[:, None] * np.maximum(sums, 0)
    outputs = (np.maximum(sums + inputs * (θ - origin), 0) for θ in GRID)
    return np.array([rest + totals(without + response[:, None] * output, y) for output in outputs])


def sweep_output(logits: Array, y: Array, digit: int, inputs: Array, origin: float) -> Array:
    """Only one logit changes, so the nine others are reduced once."""
    moved = inputs > 0
    rest = totals(logits[:, ~moved], y[~moved])
    logits, y, inputs = np.ascontiguousarray(logits[:, moved]), y[moved], inputs[moved]
    others = np.delete(logits, digit, 0)
    top = others.max(0)
    pooled = top + np.log(np.exp(others - top).sum(0))
    is_digit, right = y == digit, logits[y, np.arange(len(y))]
    hopeless = ~is_digit & (right < top)
    constant = (pooled - right).sum(dtype=float)
    pull, gap, margin = inputs[is_digit].sum(dtype=float), logits[digit] - pooled, pooled - top
    results = []
    for shift in GRID - np.float32(origin):
        lead = gap + inputs * shift
        softplus = np.maximum(lead, 0) + np.log(1 + np.exp(-np.abs(lead)))
        mistakes = np.count_nonzero(((lead > -margin) != is_digit) | hopeless)
        results.append(rest + [constant + softplus.sum() - pull * shift, mistakes])
    return np.array(results)


def network(folder: Path) -> None:
    (x, y), unseen = digits("train"), digits("t10k")
    test_error = score(train(x, y, 5), *unseen)[1]
    measure("epoch", lambda: [test_error for _ in train(x, y, 1)[:1]])
    adam_error = score(train(x, y, 3, with_adam=True), *unseen)[1]
    for name in "adam epoch", "own adam epoch":
        measure(name, lambda: [adam_error for _ in train(x, y, 1, with_adam=True)[:1]])

    flat = np.split(
        np.array(json.loads((folder / "weights.json").read_text()), np.float32), [100_352, 100_480, 101_760]
    )
    w1, b1, w2, b2 = weights = [flat[0].reshape(128, 784).T.copy(), flat[1], flat[2].reshape(10, 128).T.copy(), flat[3]]
    measure("score", lambda: score(weights, x, y))

    sums = x @ w1 + b1
    logits, ones = w2.T @ np.maximum(sums, 0).T + b2[:, None], np.ones(len(y), np.float32)
    sweeps = {
        "W1[12, 406]": lambda: sweep_hidden(logits, y, sums[:, 12], x[:, 406], w2[12], w1[406, 12]),
        "b1[12]": lambda: sweep_hidden(logits, y, sums[:, 12], ones, w2[12], b1[12]),
        "W2[3, 12]": lambda: sweep_output(logits, y, 3, np.maximum(sums[:, 12], 0), w2[12, 3]),
        "b2[3]": lambda: sweep_output(logits, y, 3, ones, b2[3]),
    }
    for name, sweep in sweeps.items():
        measure(name, partial(lambda sweep: list((sweep()[[0, 150, 399]] / len(y)).flat), sweep))


def fit_on_rows(x: Array, y: Array) -> list[float]:
    mean, deviation = x.mean(), x.std()
    z, errors = (x - mean) / deviation, np.empty_like(x)
    θ0 = θ1 = 0.0
    for _ in range(1000):
        np.multiply(z, θ1, out=errors)
        errors -= y
        θ0, θ1 = θ0 - 0.01 * (errors.mean() + θ0), θ1 - 0.01 * (errors @ z) / len(z)
    return [θ0 - θ1 * mean / deviation, θ1 / deviation]


def regression(folder: Path) -> None:
    table = pd.read_csv(folder / "million.csv")
    x, y = table["km"].to_numpy(float), table["price"].to_numpy(float)
    slope = np.polyfit(x, y, 1)[0]
    measure("csv", lambda: [slope for _ in pd.read_csv(folder / "million.csv").columns[:1]])
    measure("regression", lambda: fit_on_rows(x, y))


def logistic_epoch(x: Array, y: Array) -> Array:
    """The first column is all ones."""
    order, θ = np.random.default_rng(1).permutation(len(y)), np.zeros(x.shape[1])
    x, y = x.take(order, axis=0), y[order]
    for first in range(0, len(y), 32):
        inputs = x[first : first + 32]
        θ -= 0.01 / 32 * ((1 / (1 + np.exp(-(inputs @ θ))) - y[first : first + 32]) @ inputs)
    return θ


def generate_classes(rows: int, columns: int) -> tuple[Array, Array]:
    random = np.random.default_rng(1)
    x = np.column_stack([np.ones(rows), random.standard_normal((rows, columns))])
    return x, (random.normal(x[:, 1]) > 0).astype(float)


def measure_least_squares(rows: int, columns: int) -> None:
    x, y = generate_classes(rows, columns)
    measure(f"least squares {rows} {columns}", lambda: [np.linalg.lstsq(x, y)[0][0]])


def logistic(rows: int, columns: int) -> None:
    x, y = generate_classes(rows, columns)
    z = x @ logistic_epoch(x, y)
    cost = np.mean(np.logaddexp(0, z) - y * z)
    measure(f"logistic {rows} {columns}", lambda: [cost, logistic_epoch(x, y)[0].round()])


def own_rule() -> list[float]:
    θ, m, s = np.array([-1.2, 1.0]), np.zeros(2), np.zeros(2)
    for t in range(1, 100_001):
        x, y = θ.tolist()
        g = np.array([-2 * (1 - x) - 400 * x * (y - x * x), 200 * (y - x * x)])
        m = 0.9 * m + 0.1 * g
        s = 0.999 * s + 0.001 * g * g
        θ = θ - 1e-5 / (1 - 0.9**t) * m / (np.sqrt(s / (1 - 0.999**t)) + 1e-8)
    return list(θ)


def loop() -> list[float]:
    θ, η = 3.0, 1e-8
    for _ in range(10_000_000):
        θ -= η * 2.0 * θ
    return [θ]


def loop_with_slope() -> list[float]:
    def slope(θ: float) -> float:
        return 2.0 * θ

    θ = 3.0
    for _ in range(10_000_000):
        θ -= 1e-8 * slope(θ)
    return [θ]


if __name__ == "__main__":
    network(Path(sys.argv[1]))
    regression(Path(sys.argv[1]))
    for size in (100_000, 20), (1_000_000, 20), (100_000, 200):
        logistic(*size)
    for size in (300, 3), (1_000_000, 20), (100_000, 200):
        measure_least_squares(*size)
    measure("own rule", own_rule)
    measure("loop", loop)
    measure("loop with slope", loop_with_slope)
