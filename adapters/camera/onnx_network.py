"""A trained network, run by OpenCV."""

from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

FOLDER = Path(__file__).parent


class OnnxNetwork:
    """A trained network that is loaded from an .onnx file in this folder."""

    def __init__(self, name: str) -> None:
        # From bytes, since OpenCV cannot open every path on Windows.
        model = np.frombuffer((FOLDER / f"{name}.onnx").read_bytes(), np.uint8)
        self._net = cv2.dnn.readNetFromONNX(model)

    def run(self, planes: MatLike) -> MatLike:
        self._net.setInput(planes)
        return self._net.forward()
