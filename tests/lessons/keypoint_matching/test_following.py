import numpy as np

from coursekit import datasets
from coursekit.explore.core import Region
from coursekit.lessons.keypoint_matching import explore


def test_a_cover_that_was_shown_once_is_found_again_and_only_where_it_is():
    photographs = datasets.load("photographs")
    box, desk = photographs.named("box"), photographs.named("desk")
    widget = explore.follow([desk], start=(0, 0, 100, 100))
    fit = widget.controls["frame"].fit
    shown = {"kept": fit(box), "part": Region(20, 20, 300, 220)}
    for scene, verdict in (np.rot90(box), "found"), (desk, "not found"):
        widget.render(frame=fit(scene), **shown)
        assert widget.frames.titles[-1].startswith(verdict)
