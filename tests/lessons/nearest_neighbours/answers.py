from sklearn.metrics import confusion_matrix, zero_one_loss
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler


def error_rate(true, predicted):
    return zero_one_loss(true, predicted)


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
