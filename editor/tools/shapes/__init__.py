"""Drawing, dragging, reshaping and listing shapes, for tracks and parks alike."""
