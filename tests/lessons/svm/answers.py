import numpy as np
from scipy.optimize import approx_fprime, minimize_scalar
from sklearn.metrics import hinge_loss
from sklearn.svm import SVC


def classify(points, w, b):
    return 2 * (points.dot(w) > -b) - 1


def soft_margin_cost(points, labels, w, b, C):
    return 0.5 * np.linalg.norm(w) ** 2 + C * len(points) * hinge_loss(labels, points @ w + b)


def cost_gradient(points, labels, w, b, C):
    for_w, for_b = w, 0
    for x, y in zip(points, labels):
        if y * (x @ w + b) < 1:
            for_w, for_b = for_w - C * y * x, for_b - C * y
    return for_w, for_b


def train_svm(points, labels, C, n_steps):
    path = [np.zeros(points.shape[1] + 1)]
    for step in range(n_steps):
        gradient = np.append(*cost_gradient(points, labels, path[-1][:-1], path[-1][-1], C))
        path.append(path[-1] - gradient / (step + 1))
    costs = [soft_margin_cost(points, labels, at[:-1], at[-1], C) for at in path[1:]]
    return path[-1][:-1], path[-1][-1], np.array(costs)


def best_offset(points, labels, w):
    return minimize_scalar(lambda b: hinge_loss(labels, points @ w + b), tol=1e-12).x


def two_point_machine(negative, positive):
    machine = SVC(kernel="linear", C=1e6, tol=1e-10).fit([negative, positive], [-1, 1])
    w = machine.coef_[0]
    return {"w": w, "b": machine.intercept_[0], "margin": 2 / np.linalg.norm(w)}


def slack_and_cost(points, labels, w, b, C):
    slacks = [max(0, 1 - y * (x @ w + b)) for x, y in zip(points, labels)]
    return {"slacks": slacks, "cost": soft_margin_cost(points, labels, w, b, C)}


def one_step(points, labels, w, b, C, rate):
    def cost(at):
        return w @ at[:2] + C * np.clip(1 - labels * (points @ at[:2] + at[2]), 0, None).sum()

    # By finite differences. The first term is ½‖w‖²'s tangent, which makes them exact.
    start = np.append(w, b)
    end = start - rate * approx_fprime(start, cost, 1 / 64)
    return {"w": end[:2], "b": end[2]}
