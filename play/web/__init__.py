"""The page that plays tracks and hex maps in a browser: its exporter, and its TypeScript."""
