import numpy as np
import pytest

from coursekit import datasets, evaluate


@pytest.mark.filterwarnings("error")
def test_classes_with_fewer_images_than_folds_are_still_spread_evenly():
    labels = np.repeat(np.arange(5), 3)
    data = datasets.Dataset("toy", np.zeros((15, 2, 2)), labels, np.arange(15))
    folds = evaluate.folds(data, 5)
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(15))
    for train, test in folds:
        assert sorted([*train, *test]) == list(range(15))
        assert len(set(labels[test])) == len(test) >= 2
