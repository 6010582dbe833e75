"""Widgets for lesson 2, on principal component analysis."""

import numpy as np

from coursekit.arrays import Array
from coursekit.explore.core import Explorer, Points, panels, slider
from coursekit.features import PCA
from coursekit.lessons.pca import figures
from coursekit.plots import BLUE, GREY, ORANGE


def _unit_vector(degrees: float | Array) -> Array:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def turning_line(points: Array) -> Explorer:
    """Turn a line through 2-D points, and watch the variance of their positions along it."""
    mean = points.mean(axis=0)
    centred = points - mean
    angles = np.arange(181)
    variances = (centred @ _unit_vector(angles)).var(axis=0, ddof=1)

    figure, (plane, graph) = panels(2, height=3.6)
    figures.cloud(plane, points)
    graph.set(xlim=(-0.6, 1.6), ylim=(0, 1.1 * variances.max()), ylabel="variance")
    graph.set_xticks([0, 1], ["along the line", "across it"])

    def draw(angle: int) -> None:
        direction = _unit_vector(angle)
        some = centred[::5]
        figures.residuals(plane, mean + some, mean + np.outer(some @ direction, direction))
        plane.axline(mean, mean + direction, color="black", lw=1)
        along, across = variances[angle], variances[(angle + 90) % 180]
        graph.bar([0, 1], [along, across], color=[ORANGE, GREY])
        graph.set_title(f"along the line {along:.4f}, across it {across:.4f}")

    return Explorer(
        figure,
        draw,
        "A line turns through the cloud of points. Two bars show the variance of the points "
        "along the line, and across it.",
        angle=slider("Angle (degrees)", 0, 179, 1, 100),
    )


def shape_model(pca: PCA, rows: Array, names: Array) -> Explorer:
    """Build an aircraft from one slider for each mode, beside the nearest real one."""
    n_modes = 4
    deviations = np.sqrt(pca.explained_variance_)
    weights = pca.transform(rows)[:, :n_modes] / deviations[:n_modes]

    figure, (made, real, chart) = panels(3, height=3.2)
    figures.hangar(np.array([made, real]), ["your aircraft"])
    chart.scatter(*weights[:, :2].T, s=10, color=GREY)
    chart.set(xlim=(-3.3, 3.3), ylim=(-3.3, 4.3), title="among the real ones")
    chart.set(xlabel="mode 1 (standard deviations)", ylabel="mode 2 (standard deviations)")

    def draw(**modes: float) -> None:
        chosen = np.array(list(modes.values()))
        row = pca.mean_ + (chosen * deviations[:n_modes]) @ pca.components_[:n_modes]
        nearest = np.linalg.norm(rows - row, axis=1).argmin()
        figures.outline(made, row, BLUE)
        figures.outline(real, rows[nearest], GREY)
        real.set_title(f"nearest: {names[nearest]}", fontsize=10)
        chart.plot(*chosen[:2], "*", color=BLUE, ms=16)

    return Explorer(
        figure,
        draw,
        "An aircraft outline made from the mean and a few modes, the real aircraft that is most "
        "like it, and its place among all the aircraft on a chart of the first two modes.",
        still=None,
        **{f"mode_{i}": slider(f"Mode {i}", -3, 3, 0.1, 0) for i in range(1, n_modes + 1)},
    )


def drag_points(points: Array) -> Explorer:
    """Drag, add and remove 2-D points under their ellipse. One far away turns the components."""
    # Few enough that one point matters, with room around them for an outlier.
    start = points[:: max(1, len(points) // 25)]
    before = PCA().fit(start)
    along, across = before.components_
    reach = 6 * np.sqrt(before.explained_variance_[0])
    (left, bottom), (right, top) = before.mean_ - reach, before.mean_ + reach

    figure, (plane, bars) = panels(2, height=4.2, width_ratios=[3, 2])
    plane.axline(
        before.mean_, before.mean_ + along, color=GREY, ls="--", lw=1, label="at the start"
    )
    plane.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    plane.set(xlabel="pixel A", ylabel="pixel B")
    plane.legend(loc="lower right" if across[1] > 0 else "upper left")  # Away from the outlier.
    bars.set(xlim=(-0.6, 1.6), ylim=(0, 100), ylabel="share of the variance (%)")
    bars.set_xticks([0, 1], ["component 1", "component 2"])

    def draw(cloud: Array) -> None:
        plane.plot(*cloud.T, "o", ms=6, color=BLUE, alpha=0.7, mew=0)
        if not np.ptp(cloud, axis=0).any():
            plane.set_title("the points are all in one place")
            return
        pca = PCA().fit(cloud)
        figures.ellipse(plane, pca.mean_, pca.components_, pca.explained_variance_)
        turn = np.degrees(np.arccos(min(1, abs(pca.components_[0] @ along))))
        plane.set_title(f"component 1 has turned by {turn:.0f}°")
        shares = 100 * pca.explained_variance_ / pca.explained_variance_.sum()
        bars.bar(range(len(shares)), shares, color=[BLUE, ORANGE])
        bars.set_title(f"component 1 holds {shares[0]:.0f}%")

    outlier = before.mean_ + reach * (0.93 * across + 0.3 * along)
    return Explorer(
        figure,
        draw,
        "A thin cloud of points under its ellipse, beside each component's share of the variance. "
        "One point far to the side of the cloud fattens the ellipse, and turns it that way.",
        still={"cloud": np.vstack([start, outlier])},
        cloud=Points("Points", plane, start, least=3),
    )
