from coursekit import challenges, datasets
from tests.lessons.harness import save

CHANGES = []


def make_files():
    faces = datasets.load("faces").subset(slice(30))
    lit = [challenges.relight(face, side=i % 10 / 10 - 0.5) for i, face in enumerate(faces.images)]
    save("relit", lit, faces.labels)
