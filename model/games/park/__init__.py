"""Park: visitors who walk from node to node, and must never freeze."""
