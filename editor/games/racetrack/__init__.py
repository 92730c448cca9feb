"""The tools for drawing racetracks."""
