import numpy as np
from skimage.feature import match_template
from sklearn.metrics import balanced_accuracy_score


def nearest_label(image, known_images, known_labels):
    return min(zip(known_images, known_labels), key=lambda pair: np.sum((pair[0] - image) ** 2))[1]


def balanced_accuracy(true, predicted):
    return balanced_accuracy_score(true, predicted)


def correlations(scene, template):
    return match_template(scene, template)


def best_box(copies, scales, template):
    score, *box, scale = max(
        (score, *corner, *template.shape, scale)
        for copy, scale in zip(copies, scales)
        for corner, score in np.ndenumerate(match_template(copy, template))
    )
    return score, [side / scale for side in box]


def all_peaks(scores, threshold, gap):
    kept = []
    for place in sorted(np.ndindex(scores.shape), key=lambda place: -scores[place]):
        if scores[place] > threshold and all(abs(np.subtract(place, k)).max() > gap for k in kept):
            kept.append(place)
    return kept


def two_accuracies(table):
    cells = np.repeat(np.arange(9), table.ravel())
    true, predicted = divmod(cells, 3)
    return {
        "accuracy": np.mean(true == predicted),
        "balanced": balanced_accuracy_score(true, predicted),
    }


def dim_window(window, template):
    return {
        "distance": np.linalg.norm(window - template),
        "correlation": np.corrcoef(window, template)[0, 1],
    }


def count_windows(scene, template, corner):
    copies = [np.zeros(scene)[::step, ::step] for step in (1, 2)]
    windows = sum(match_template(copy, np.eye(*template)).size for copy in copies)
    return {"windows": windows, "box": [2 * side for side in (*corner, *template)]}
