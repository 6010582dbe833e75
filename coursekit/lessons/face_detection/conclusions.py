"""What the lesson concludes about its cascade, measured on real photographs."""

import numpy as np

from coursekit import datasets, evaluate, models
from coursekit.lessons.face_detection.material import face_material, tilted


@evaluate.conclusion(
    "The cascade finds most upright faces, with few false alarms, and almost no tilted ones.",
    holds=lambda scores: (
        scores["faces at 0°"] > 0.55
        and scores["faces at 30°"] < 0.15
        and scores["other things"] < 0.05
    ),
)
def tilt() -> dict[str, float]:
    """Caltech-101 at 200 pixels: 60 photographs of a face, and 40 each of chairs, cups, laptops,
    pianos and sunflowers. They have no boxes, so a score is the share of photographs in which
    anything reaches the threshold. It is a mean over ten cascades, each trained as in the lesson.
    """
    caltech = datasets.load("caltech101", per_class=60)
    faces = caltech.subset(caltech.labels == "Faces").images
    sets = {
        f"faces at {angle}°": [tilted(face, np.empty((0, 4)), angle)[0] for face in faces]
        for angle in (0, 30)
    }
    sets["other things"] = [
        image
        for name in ["chair", "cup", "laptop", "grand_piano", "sunflower"]
        for image in caltech.subset(caltech.labels == name).images[:40]
    ]
    train, validation = face_material("train"), face_material("validation")
    found: dict[str, list[bool]] = {name: [] for name in sets}
    for seed in range(10):
        cascade = models.HaarCascade(random_state=seed)
        cascade.fit(train.crops(4, seed), train.non_faces(), validation.crops(4, seed))
        false_scores = np.concatenate([cascade.detect(each)[1] for each in validation.backgrounds])
        threshold = false_scores.max()
        for name, photographs in sets.items():
            found[name] += [bool(any(cascade.detect(each)[1] > threshold)) for each in photographs]
    return {name: float(np.mean(answers)) for name, answers in found.items()}
