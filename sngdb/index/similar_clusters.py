"""Clusters: the sentences that a chain of similar pairs connects."""

import numpy as np
import pyarrow as pa

from sngdb.graph import edge_components
from sngdb.index.similar_search import Search
from sngdb.rows import Rows
from sngdb.store.session import Session, clear_errors

BATCH_LINKS = 1_000_000


def find_clusters(session: Session, search: Search) -> Rows:
    """Links can number the square of the sentences, so they are taken in a batch at a time."""
    sentences = components = np.empty(0, np.int32)
    links = session.run("index/similar_links", **search.parameters)
    with clear_errors():
        for batch in links.to_arrow_reader(BATCH_LINKS):
            firsts, seconds = (column.to_numpy() for column in batch.columns)
            # What is known so far joins in as a link from each sentence to its component,
            # which is numbered below 0 to keep it apart from the sentences.
            one_end = np.concatenate([sentences, firsts])
            other_end = np.concatenate([-1 - components, seconds])
            found = edge_components(one_end, other_end)
            component_of = np.full(max(one_end.max(), other_end.max()) + 1, -1, np.int32)
            component_of[one_end] = found
            component_of[seconds] = found[len(sentences) :]
            sentences = np.flatnonzero(component_of >= 0).astype(np.int32)
            components = component_of[sentences]
    with session.tables(components=pa.table({"sentence_id": sentences, "component": components})):
        return session.rows("index/similar_clusters", **search.parameters)
