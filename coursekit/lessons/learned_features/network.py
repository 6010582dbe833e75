"""The pretrained network's weights, arranged for the learner's own forward pass."""

from functools import cache

import numpy as np

from coursekit import features
from coursekit.arrays import Array
from coursekit.features import learned, network
from coursekit.lessons.learned_features.exercises import Layers

SIDE = 112


def channels(image: Array) -> Array:
    """Return `(3, 112, 112)`: red, green and blue, resized and scaled as the network expects."""
    return network.standardise_pixels(learned.square(image, SIDE)).transpose(2, 0, 1)


@cache
def first_layer() -> tuple[Array, Array, Array]:
    """Return the patches' `(588, 384)` matrix, their `(64, 384)` positions, and the class token."""
    matrix = features.load_network()["embeddings.patch_embeddings.projection.weight"]
    matrix = matrix.reshape(network.WIDTH, -1).T
    # What `embed` adds to the product is the same for every picture.
    black = np.zeros((SIDE, SIDE, 3), np.uint8)
    tokens = network.embed(black[None])[0]
    patch = channels(black)[:, : network.PATCH, : network.PATCH].ravel()
    return matrix, tokens[1:] - patch @ matrix, tokens[0]


@cache
def block_layers(number: int) -> Layers:
    """Return the matrix and the bias of each of the six layers in one block, from 0 to 11.

    The published block rescales each column after standardising, and again before adding. Those
    steps are linear, so here they are multiplied into the layers beside them.
    """
    weights, block = features.load_network(), f"encoder.layer.{number}"

    def after(norm: str, layer: str) -> tuple[Array, Array]:
        W, b = weights[f"{block}.{layer}.weight"].T, weights[f"{block}.{layer}.bias"]
        scale, offset = weights[f"{block}.{norm}.weight"], weights[f"{block}.{norm}.bias"]
        return scale[:, None] * W, offset @ W + b

    def before(scaling: str, layer: str) -> tuple[Array, Array]:
        W, b = weights[f"{block}.{layer}.weight"].T, weights[f"{block}.{layer}.bias"]
        scale = weights[f"{block}.{scaling}.lambda1"]
        return W * scale, b * scale

    return {
        "query": after("norm1", "attention.attention.query"),
        "key": after("norm1", "attention.attention.key"),
        "value": after("norm1", "attention.attention.value"),
        "mix": before("layer_scale1", "attention.output.dense"),
        "widen": after("norm2", "mlp.fc1"),
        "narrow": before("layer_scale2", "mlp.fc2"),
    }


def finish(token: Array) -> Array:
    """Standardise and rescale a token for the last time, and give it length 1."""
    row = network.layer_norm(token, "layernorm")
    return row / np.linalg.norm(row)
