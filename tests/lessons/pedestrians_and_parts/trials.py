from coursekit import datasets
from tests.lessons.harness import Change, save

CHANGES = [Change("recall = 0.9", "recall = 0.5", then="alarms['varied'] <= 2")]


def make_files():
    frame = datasets.load("pedestrians").images[40]
    save("street", [frame, frame[:20, :300]])
