"""The course's order and titles. Each topic's folder holds all that belongs to its lesson."""

from typing import NamedTuple

CORE = {
    "start_here": "Start here",
    "challenges": "Why recognition is hard",
    "pca": "Principal component analysis",
    "eigenfaces": "Eigenfaces",
    "colour_spaces": "Colour spaces",
    "histogram_matching": "Recognising by colour histograms",
    "nearest_neighbours": "Nearest neighbours",
    "svm": "Support vector machines",
    "kernels": "Kernels",
    "local_features": "Local features",
    "keypoint_matching": "Keypoint matching",
    "bag_of_words": "Bags of visual words",
    "naive_bayes": "Naive Bayes",
}
GOING_FURTHER = {
    "fisherfaces_and_lbp": "Fisherfaces and local binary patterns",
    "face_detection": "Face detection",
    "pedestrians_and_parts": "Pedestrians and parts",
    "textons_and_retrieval": "Textons and retrieval",
    "pyramids": "Pyramids",
    "topic_models": "Topic models",
    "your_own_recogniser": "Your own recogniser",
    "learned_features": "Learned features",
}


class Lesson(NamedTuple):
    number: int
    topic: str
    title: str

    @property
    def file_name(self) -> str:
        return f"{self.number:02}_{self.topic}.ipynb"

    @property
    def is_core(self) -> bool:
        return self.topic in CORE


LESSONS = [
    Lesson(number, topic, title)
    for number, (topic, title) in enumerate((CORE | GOING_FURTHER).items())
]
