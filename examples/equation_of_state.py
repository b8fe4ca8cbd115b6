"""Measures the pressure of hard discs over a range of densities, and plots it on the known curve.

Give the address of a Dask scheduler to run there, in place of this machine's cores.
"""

import sys

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import carom

# Kolafa and Rottner (2006): for each power of packing / (1 - packing), its factor.
SERIES = {
    0: 1, 1: 2, 2: 1.12801775, 3: 0.00181895291, 4: -0.0526134737, 5: 0.0504951668,
    6: -0.0325433846, 7: 0.0133946531, 8: 0.00174265604, 9: -0.00944632202, 10: 0.00851111768,
    11: -0.0035963525, 12: 0.000577345106, 19: -1.06399127e-7,
}  # fmt: skip


def published(packing: NDArray[np.float64]) -> NDArray[np.float64]:
    x = packing / (1 - packing)
    return np.asarray(sum(factor * x**power for power, factor in SERIES.items()))


def main(scheduler: str | None = None) -> None:
    grid = {"balls": 400, "dimensions": 2, "periodic": True, "packing": np.arange(2, 13) / 20}
    means = carom.sweep("gas", grid, seeds=4, warmup=5, until=35, scheduler=scheduler).means
    packing, z, error = means["packing"], means["compressibility"], means["compressibility_error"]

    print("packing  PV/NkT   error  published")
    for row in zip(packing, z, error, published(packing), strict=True):
        print("{:7.2f}  {:.4f}  {:.4f}  {:.4f}".format(*row))

    figure, (top, bottom) = plt.subplots(2, sharex=True, height_ratios=[3, 1])
    smooth = np.linspace(0, 0.62, 200)
    top.plot(smooth, published(smooth), color="gray", label="Kolafa and Rottner")
    top.errorbar(packing, z, error, fmt="o", label="carom")
    top.set(title="The equation of state of hard discs", ylabel="PV / NkT")
    top.legend()
    bottom.axhline(0, color="gray")
    bottom.errorbar(packing, 100 * (z / published(packing) - 1), 100 * error / z, fmt="o")
    bottom.set(xlabel="Packing fraction", ylabel="Difference (%)")
    figure.savefig("equation_of_state.png", bbox_inches="tight")
    print("Wrote equation_of_state.png")


if __name__ == "__main__":
    main(*sys.argv[1:2])
