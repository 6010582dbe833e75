"""Widgets for lesson 16, on textons and retrieval."""

from collections.abc import Callable, Mapping

import numpy as np
from scipy import ndimage

from coursekit.arrays import Array
from coursekit.explore.core import Explorer, choice, panels, slider, steps, tick
from coursekit.features import VocabularyTree, filter_bank
from coursekit.images import to_grey
from coursekit.lessons.keypoint_matching.figures import match_lines, moved_frame, side_by_side
from coursekit.plots import RED, picture


def one_filter(crops: Mapping[str, Array]) -> Explorer:
    """Turn and resize one filter, and see where in a texture it responds."""
    banks = {scale: filter_bank([scale], n_angles=12) for scale in (0.5, 1.0, 2.0)}
    figure, (left, middle, right) = panels(3, height=2.8)
    picture(middle, np.ones((21, 21)), "the filter, enlarged")
    for axes in left, right:
        picture(axes, np.ones_like(next(iter(crops.values())), float))

    def draw(name: str, kind: str, angle: int, scale: float) -> None:
        weights = banks[scale][{"edge": angle // 15, "bar": 12 + angle // 15, "spot": 24}[kind]]
        grey = to_grey(crops[name])
        response = ndimage.correlate(grey / grey.std(), weights)
        picture(left, grey, name)
        picture(middle, np.pad(weights, (21 - len(weights)) // 2), signed=True)
        title = f"typical response {response.std():.2f}"
        picture(right, response, title, signed=True, vmin=-1, vmax=1)

    return Explorer(
        figure,
        draw,
        "A texture, a filter, and the filter's response at every pixel. The response is strongest "
        "where the texture has lines of the filter's own direction and width.",
        angle=slider("Angle (degrees)", 0, 165, 15),
        scale=steps("Scale (pixels)", banks, 1.0),
        kind=choice("Filter", ["edge", "bar", "spot"]),
        name=choice("Material", crops),
    )


def growing_tree() -> Explorer:
    """Divide a plane by a vocabulary tree, and follow one descriptor down to its word."""
    points = np.random.default_rng(0).random((3000, 2)) * [2, 1]
    x, y = np.meshgrid(np.linspace(0, 2, 280), np.linspace(0, 1, 140))
    trees = {branches: VocabularyTree(branches, 4).fit(points) for branches in (2, 3, 4)}
    leaves = {
        branches: tree.predict(np.column_stack([x.ravel(), y.ravel()])).reshape(x.shape)
        for branches, tree in trees.items()
    }
    figure, axes = panels(1, height=3.7)
    axes.set(xlim=(0, 2), ylim=(0, 1), aspect="equal", xlabel="entry 1", ylabel="entry 2")

    def draw(depth: int, branches: int, across: float) -> None:
        star = [across, 0.6]
        leaf = trees[branches].predict([star])[0]
        shade, node = np.ones(x.shape), 0
        for level in range(depth):
            compared = trees[branches].centres_[level][node]
            axes.plot(*compared.T, "o", color=RED, ms=10 - 2 * level)
            node, cells = (each // branches ** (3 - level) for each in (leaf, leaves[branches]))
            shade[cells == node] -= 0.09
            is_border = np.diff(cells, axis=0, append=cells[-1:]) != 0
            is_border |= np.diff(cells, axis=1, append=cells[:, -1:]) != 0
            shade[is_border] = np.minimum(shade[is_border], 0.2 * level)
        axes.imshow(shade, cmap="gray", vmin=0, vmax=1, extent=(0, 2, 0, 1), origin="lower")
        axes.plot(*star, "k*", ms=15, mec="white")
        axes.set_title(f"{branches**depth} words, {branches * depth} comparisons")

    return Explorer(
        figure,
        draw,
        "A plane is cut into cells, and each cell is cut again. A star is compared with only a few "
        "centres on its way down to the smallest cell that holds it.",
        depth=slider("Depth", 1, 4, 1, 2),
        branches=slider("Branches", 2, 4, 1, 3),
        across=slider("Position of the star", 0.1, 1.9, 0.05, 0.6),
    )


def ransac_trials(
    stored: Array,
    query: Array,
    sources: Array,
    targets: Array,
    fit: Callable[[Array, Array], Array],
) -> Explorer:
    """Step through RANSAC's trials. `fit` returns the `(2, 3)` affine map of some matches."""
    random = np.random.default_rng(0)
    samples = [random.choice(len(sources), 3, replace=False) for _ in range(30)]
    maps = [fit(sources[three], targets[three]) for three in samples]
    misses = [sources @ matrix[:, :2].T + matrix[:, 2] - targets for matrix in maps]
    agrees = np.linalg.norm(misses, axis=2) < 3
    counts = agrees.sum(axis=1)

    figure, (pair, chart) = panels(2, height=3.1, width_ratios=[2, 1])
    offset = side_by_side(pair, stored, query)
    chart.set(xlim=(0, 31), ylim=(0, len(sources)), xlabel="trial", ylabel="matches that agree")

    def draw(trial: int, best: bool) -> None:
        shown = int(counts[:trial].argmax()) if best else trial - 1
        match_lines(pair, sources, targets + offset, agrees[shown])
        moved_frame(pair, sources, maps[shown], offset)
        ends = np.vstack([sources[samples[shown]], targets[samples[shown]] + offset])
        pair.plot(*ends.T, "o", mfc="white", mec="black", ms=8)
        pair.set_title(f"trial {shown + 1}: {counts[shown]} of {len(sources)} agree")
        chart.vlines(np.arange(trial) + 1, 0, counts[:trial], lw=3)
        chart.plot(shown + 1, counts[shown], "kv")

    return Explorer(
        figure,
        draw,
        "Lines join matching points on two views of a box. Three random matches decide where a "
        "frame lands. When all three are right, it lands on the box and many others agree.",
        trial=slider("Trial", 1, 30, 1, 10),
        best=tick("Show the best so far", True),
    )
