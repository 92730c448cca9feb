"""Drawing and dragging polygons and ovals, for tracks and parks alike."""
