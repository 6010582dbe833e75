import numpy as np
from scipy.optimize import brentq
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support, zero_one_loss
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler


def weighted_votes(apart, labels, k):
    totals = [0] * (max(labels) + 1)
    for distance, label in sorted(zip(apart, labels))[:k]:
        totals[label] += 1 / distance
    return totals


def leave_one_out_error(apart, labels):
    model = KNeighborsClassifier(1, metric="precomputed")
    return 1 - cross_val_score(model, apart, labels, cv=LeaveOneOut()).mean()


def confusion_counts(true, predicted, n_classes):
    return confusion_matrix(true, predicted, labels=range(n_classes))


def standardise(training, new):
    return StandardScaler().fit(training).transform(new)


def predict(apart, labels, k):
    model = KNeighborsClassifier(k, weights="distance", metric="precomputed")
    return model.fit(np.zeros((len(labels), len(labels))), labels).predict(apart)


def fold_errors(apart, labels, fold, k):
    model = KNeighborsClassifier(k, weights="distance", metric="precomputed")
    return 1 - cross_val_score(model, apart, labels, cv=PredefinedSplit(fold))


def three_voters(points, labels, query):
    model = KNeighborsClassifier(3).fit(points, labels)
    return {"distance": model.kneighbors([query])[0][0, 0], "label": model.predict([query])[0]}


def wall(a, b):
    def lead(along, axis):
        return np.linalg.norm(along * axis - a) - np.linalg.norm(along * axis - b)

    return {name: brentq(lead, -99, 99, (axis,)) for name, axis in zip("st", np.eye(2))}


def confusions(counts):
    true, predicted = np.repeat(np.indices((3, 3)).reshape(2, -1), counts.ravel(), axis=1)
    precision, recall, *_ = precision_recall_fscore_support(true, predicted, labels=[0])
    return {"error": zero_one_loss(true, predicted), "found": recall[0], "correct": precision[0]}
