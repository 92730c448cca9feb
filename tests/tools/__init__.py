"""Programs for maintainers: screenshots, the small-screen survey and fuzzing."""
