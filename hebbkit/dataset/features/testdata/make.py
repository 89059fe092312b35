"""Writes the NumPy and MATLAB files that the tests read. Run it in this folder.

Each holds the table of clean() in files_test.go, or a fault in it.
"""

import numpy as np
from scipy.io import savemat

rows = np.arange(12)
x = np.stack([rows, rows * rows % 7, -rows / 2, rows % 2], axis=1)
y = rows % 3
np.save("x.npy", x.astype("float32"))
np.save("x_images.npy", np.asfortranarray(x.reshape(12, 2, 2).astype(">f8")))
np.save("x_nan.npy", np.where(x == 11, np.nan, x))
np.save("y.npy", y)
np.save("y_text.npy", y.astype("<U3"))
np.save("y_short.npy", y[:-1].astype("uint8"))
np.save("y_objects.npy", y.astype(object))
np.save("y_one_hot.npy", np.eye(3, dtype=bool)[y])
np.savez_compressed("both.npz", X=x, y=y)
np.savez("split.npz", x_train=x[:9], y_train=y[:9], x_test=x[9:], y_test=y[9:])
savemat("both.mat", {"data": x, "lables": y}, do_compression=True)
