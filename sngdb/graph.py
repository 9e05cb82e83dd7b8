"""Connected components, for folds and for clusters."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def edge_components(one_end: ArrayLike, other_end: ArrayLike) -> NDArray[np.int32]:
    """The component that each edge belongs to, numbered from 0."""
    if not np.size(one_end):
        return np.empty(0, np.int32)
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    nodes, numbers = np.unique(np.concatenate([one_end, other_end]), return_inverse=True)
    rows, columns = np.split(numbers, 2)
    graph = coo_array((np.ones(len(rows), bool), (rows, columns)), shape=(len(nodes), len(nodes)))
    components: NDArray[np.int32] = connected_components(graph, directed=False)[1]
    return components[rows]
